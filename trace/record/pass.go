package record

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/wire"
)

// pass is one run of the suite's commands.
type pass struct {
	round    int
	stage    string
	commands []runner.Command
	// If planned is set, only the scenarios in plan run.
	planned bool
	plan    []wire.Place
	// apart says that its scenario has the process to itself, and so no position.
	apart bool
	// confined says that the processes have numbers of their own, which mean others here.
	confined bool
	// before and total place the pass within its stage.
	before, total int

	scenarios []trace.Scenario
	has       map[identity]bool
	warnings  []string
	suites    int
	surveys   []*wire.Line
	// problem is why a probe could not do its work.
	problem string
	// failure is how the first command that failed ended, and output the end of what all printed.
	failure error
	output  []byte
}

// origin says where in the first pass a scenario came from.
type origin struct {
	place  wire.Place
	rank   int
	replay *runner.Command
	run    int
}

func (s *session) run(ctx context.Context, p *pass) error {
	s.passes++
	dir := filepath.Join(s.scratch, "pass-"+strconv.Itoa(s.passes))
	env, err := s.settings(p, dir)
	if err != nil {
		return scratch.NoRoom(err)
	}
	if len(p.plan) > 0 { // only a pass without one leaves a program to start again
		defer func() { _ = os.RemoveAll(dir) }() // close gets what this leaves
	}
	streams := newStreams(dir)
	defer streams.close()
	out := &tail{}
	var sink io.Writer = out
	if s.Verbose && s.Output != nil {
		sink = io.MultiWriter(out, ignoreErrors{s.Output})
	}
	p.has = map[identity]bool{}
	running, stop := context.WithCancel(ctx)
	defer stop()
	killSuite := streams.kill
	if p.confined {
		killSuite = func() {}
	}
	for _, c := range p.commands {
		c.Env = slices.Concat(c.Env, env)
		err := execute(running, c, sink, killSuite, func() {
			if streams.poll(); !isWhole(dir) {
				stop()
			}
			done, total := streams.count()
			if p.planned {
				total = p.total
			}
			s.Report(Progress{Stage: p.stage, Done: p.before + done, Total: total})
		})
		if !isWhole(dir) {
			return scratch.NoRoom(errors.New("the probe's event stream was cut short, so there is no verdict"))
		}
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited && ctx.Err() == nil {
			return fmt.Errorf("cannot run %s: %w; check the command after --", c.Args[0], err)
		} else if p.failure == nil {
			p.failure = err
		}
		if streams.poll(); streams.err != nil {
			return streams.err
		}
		s.collect(p, c, streams.take())
	}
	s.reviewReplays(p)
	if p.output = out.bytes(); p.problem != "" {
		return errors.New(p.problem)
	}
	if p.failure != nil && len(p.scenarios) == 0 && diskFull.Match(p.output) {
		s.show(p)
		return fmt.Errorf("the test command ran out of room before any scenario ran; "+
			"make room in %s, the project and the build tool's cache", os.TempDir())
	}
	return nil
}

var diskFull = regexp.MustCompile(`(?i)no space left on device|disk quota exceeded|not enough space on the disk`)

// wholeName is the file that a probe deletes if it cannot write its stream. Deleting
// needs no room, and a stream that is missing or ends between two lines shows no damage.
const wholeName = "whole"

func isWhole(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, wholeName))
	return !errors.Is(err, os.ErrNotExist)
}

// settings prepares a pass's folder and returns the variables that tell the probe of it.
func (s *session) settings(p *pass, dir string) ([]string, error) {
	flag := func(on bool) string { return map[bool]string{true: "1"}[on] }
	plan := ""
	if err := cmp.Or(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, wholeName), nil, 0o600)); err != nil {
		return nil, err
	}
	if p.planned {
		plan = filepath.Join(dir, "plan.json")
		content, err := json.Marshal(append([]wire.Place{}, p.plan...))
		if err == nil {
			err = os.WriteFile(plan, content, 0o600)
		}
		if err != nil {
			return nil, err
		}
	}
	keep := len(p.plan) == 0 && s.launch.Replayable && (p.planned || s.Reruns != nil)
	env := []string{
		"BDDUP_STREAM=" + dir, "BDDUP_PLAN=" + plan, "BDDUP_REORDER=" + flag(p.round%2 == 0),
		"BDDUP_VALUES=" + flag(s.Values), "BDDUP_KEEP=" + flag(keep), "BDDUP_PARENT=", seal.Variable + "=",
		"BDDUP_COUNT=" + flag(s.CountCalls),
	}
	if p.planned {
		env = append(env, s.launch.PlannedEnv...)
	}
	if len(p.plan) > 0 {
		env = append(env, s.launch.NarrowEnv...)
	}
	return env, nil
}

const strayWarning = "%s:%d left a goroutine or thread that ran production code during later scenarios; " +
	"that work is not counted as theirs"

// isSplit reports whether several processes ran scenarios, so that no position says which ran after which.
func isSplit(processes []*process) bool {
	ran := func(p *process) bool { return p.done > 0 }
	first := slices.IndexFunc(processes, ran)
	return first >= 0 && slices.ContainsFunc(processes[first+1:], ran)
}

// collect turns what the processes of a command sent into executions.
func (s *session) collect(p *pass, c runner.Command, processes []*process) {
	ordered := !p.apart && (s.runner.Sees.Has(runner.Values) || !isSplit(processes))
	for _, proc := range processes {
		p.suites, p.surveys = p.suites+proc.suites, append(p.surveys, proc.surveys...)
		s.noteOutlines(proc)
		s.noteBetween(proc)
		var replay *runner.Command
		if proc.replay != nil {
			replay = &runner.Command{Args: proc.replay, Dir: proc.dir, Env: slices.Concat(c.Env, proc.env)}
		}
		for _, e := range proc.executions {
			if len(p.plan) > 0 && e.steps == nil && e.status == trace.NotRun {
				continue // it was listed, but not asked for
			}
			sent := e.steps
			scenario := e.scenario(s.files, proc, processes, !s.CountCalls)
			scenario.Used = s.usage(e.used, proc)
			s.reducer.addRequests(&scenario, sent)
			if s.redactor.redact(&scenario, e.Content); s.Key != nil {
				scenario.MapDigests(s.Key.Seal)
			}
			if p.has[identify(&scenario)] && s.launch.NeedsCommands != nil {
				replay = nil // no one process runs it wherever the commands do
			}
			scenario.Look, p.has[identify(&scenario)] = p.round, true
			if ordered && e.position > 0 {
				scenario.Position = s.position + e.position
			}
			if len(p.plan) == 0 {
				s.origins[identify(&scenario)] = origin{e.Place, len(s.origins), replay, e.Run}
			}
			p.scenarios = append(p.scenarios, scenario)
			if e.stray != nil && p.round == 1 {
				file := s.files.locate(proc.announced[*e.stray])
				p.warnings = append(p.warnings, fmt.Sprintf(strayWarning, file, e.stray.Line))
			}
		}
		p.warnings, p.problem = append(p.warnings, proc.warnings...), cmp.Or(p.problem, proc.problem)
		for _, file := range proc.unprobed {
			p.warnings = append(p.warnings, file+" was compiled without probes, so nothing gates; "+
				"give its build tags in the command, as in: bddup check -- go test -tags TAG ./...")
		}
	}
}
