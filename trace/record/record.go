// Package record runs a suite under a runner's probe and turns the probe's
// event stream into traces. It knows no runner: each one says what to start.
//
// When it returns, no process that it started is left, and the traces of all
// scenarios that finished are kept, however the run ended.
package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"time"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
)

// Options say what to record.
type Options struct {
	// Dir is the project's folder, absolute and without symbolic links.
	Dir string
	// Command replaces the runner's own, if it is set.
	Command   []string
	API, Glue []string
	// Isolate gives each scenario a process of its own.
	Isolate bool
	// Values keeps readable values beside their digests.
	Values bool
	// Key, if set, seals the digests. Known executions must be under it too.
	Key *seal.Key
	// Excludes, if set, tells the folders whose suites a runner need not start.
	Excludes func(path string) bool
	Timeout  time.Duration
	// Output gets the suite's own output: all of it if Verbose is set, and
	// otherwise its end if the suite fails.
	Output  io.Writer
	Verbose bool
	// Progress, if set, hears what is going on.
	Progress func(Progress)
	// Only, if set, chooses among the scenarios that the suite would run.
	Only func(all []trace.Scenario) ([]trace.Scenario, error)
	// Again, if set, names the scenarios that need another look.
	Again func(*trace.Set) []trace.Scenario
	// Known are executions from an earlier run. A scenario that has some runs only
	// if it needs another look.
	Known []trace.Scenario
	// Built, if set, hears where the code is, before any of it runs.
	Built func(roots []string)
}

// Progress is the state of a run. Total is 0 while it is not known.
type Progress struct {
	Stage       string
	Done, Total int
}

// Runner is a test runner for which bddup has a probe.
type Runner interface {
	Name() string
	// Prepare builds what is needed to run the suite with the probe. It may
	// keep files in scratch.
	Prepare(ctx context.Context, o Options, scratch string) (*Launch, error)
	// Diagnose reads the output of a command that failed. It returns an error
	// if there can be no verdict, or a warning if Prepare should try again.
	Diagnose(output []byte) (retry string, err error)
}

// Launch is a suite that is ready to run.
type Launch struct {
	Commands []Command
	// Replayable says that a test process may be started again as it was,
	// without the commands around it.
	Replayable bool
	// Retries says that the commands may try a failed scenario again.
	Retries bool
	// PlannedEnv is added when only chosen scenarios run.
	PlannedEnv []string
	// NarrowEnv is added after that, to leave out the tests that run no scenario. It is
	// given up if a chosen scenario does not run with it.
	NarrowEnv []string
	// Focus, if set, narrows the arguments of a replayed process to the tests
	// that run these suites.
	Focus func(args, suites []string) []string
	// Finished are called once the commands have run scenarios and ended by themselves.
	Finished []func()
	// Noise, if set, matches the output that would bury the cause of a failure.
	Noise *regexp.Regexp
	// Roots are the folders that hold the code.
	Roots    []string
	Warnings []string
}

// Command is a process to start. Env adds to the environment.
type Command struct {
	Args []string
	Dir  string
	Env  []string
}

// maxLooks bounds how often one recording runs a scenario, whatever Again asks for.
const maxLooks = 8

// session is one call of Run.
type session struct {
	Options
	runner   Runner
	launch   *Launch
	scratch  string
	files    *locator
	redactor *redactor
	reducer  *reducer
	set      *trace.Set
	// origins says how to run a scenario again.
	origins map[identity]origin
	passes  int
	// known is the number of further looks that a scenario had in an earlier run.
	known map[identity]int
	// position is the highest one in this look so far.
	position int
	// cleanups are what close calls, the last first.
	cleanups []func()
}

type identity struct {
	file       string
	line       int
	suite, dir string
}

func identify(s *trace.Scenario) identity { return identity{s.File, s.Line, s.Suite, s.Dir} }

// Run records a suite. A scenario that kills its process counts as failed, and the
// others still run. If the run ends early, Set.Aborted says why.
func Run(ctx context.Context, runner Runner, o Options) (*trace.Set, error) {
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, o.Timeout, fmt.Errorf("the time limit of %v ran out", o.Timeout))
		defer cancel()
	}
	s, err := newSession(ctx, runner, o)
	if err != nil {
		return nil, err
	}
	defer s.close()
	if err := s.firstLook(ctx); err != nil {
		return nil, err
	}
	s.holdBackTwins()
	for look := 2; look <= maxLooks && o.Again != nil && s.set.Aborted == ""; look++ {
		s.position = 0
		again := slices.DeleteFunc(o.Again(s.set), func(e trace.Scenario) bool { return s.known[identify(&e)]+1 >= maxLooks })
		if len(again) == 0 {
			break
		}
		if err := s.lookAgain(ctx, again, look); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(s.set.Scenarios, func(a, b trace.Scenario) int { return a.Look - b.Look })
	return s.set, nil
}

func (s *session) report(p Progress) {
	if s.Progress != nil {
		s.Progress(p)
	}
}

func (s *session) warn(warnings ...string) {
	for _, w := range warnings {
		if !slices.Contains(s.set.Warnings, w) {
			s.set.Warnings = append(s.set.Warnings, w)
		}
	}
}

// start builds the suite and runs it, or only lists its scenarios.
func (s *session) start(ctx context.Context, listing bool) (*pass, error) {
	var first *pass
	for retry := "first"; retry != ""; {
		s.report(Progress{Stage: "building"})
		var err error
		if s.launch, err = s.runner.Prepare(ctx, s.Options, s.scratch); err != nil {
			return nil, err
		}
		if s.Built != nil {
			s.Built(s.launch.Roots)
		}
		first = &pass{look: 1, stage: "tracing", planned: listing, commands: s.launch.Commands}
		if err := s.run(ctx, first); err != nil {
			return nil, err
		}
		if retry = ""; first.failure != nil && ctx.Err() == nil {
			if retry, err = s.runner.Diagnose(first.output); err != nil {
				s.show(first)
				return nil, err
			} else if retry != "" {
				s.warn(retry)
			}
		}
	}
	s.warn(s.launch.Warnings...)
	if len(first.scenarios) == 0 {
		s.show(first)
		return nil, s.nothingRan(ctx, first)
	}
	if exit, failed := errors.AsType[*exec.ExitError](first.failure); ctx.Err() == nil && (!failed || exit.Exited()) {
		for _, finished := range s.launch.Finished {
			finished()
		}
	}
	return first, nil
}

// firstLook runs the suite once. If scenarios are to be chosen or kept apart,
// that run only lists them.
func (s *session) firstLook(ctx context.Context) error {
	listing := s.Isolate || s.Only != nil || len(s.Known) > 0
	first, err := s.start(ctx, listing)
	if err != nil {
		return err
	}
	if !listing || ctx.Err() != nil {
		s.set.CommandFailed = first.failure != nil
		if first.blame(ctx) {
			return s.resume(ctx, first)
		}
		s.keep(ctx, first)
		return nil
	}
	chosen := first.scenarios
	if s.Only != nil {
		if chosen, err = s.Only(chosen); err != nil {
			return err
		}
	}
	return s.replay(ctx, s.reuse(chosen), 1, s.Isolate)
}

// reuse takes over the known executions of the scenarios that the suite still
// runs, and returns the scenarios that have none.
func (s *session) reuse(chosen []trace.Scenario) (rest []trace.Scenario) {
	earlier := map[identity][]trace.Scenario{}
	for _, e := range s.Known {
		earlier[identify(&e)] = append(earlier[identify(&e)], e)
	}
	for _, c := range chosen {
		id := identify(&c)
		if looks := earlier[id]; len(looks) == 0 || looks[0].Status == trace.NotRun || looks[0].Status == trace.Interrupted {
			rest = append(rest, c)
		} else if _, taken := s.known[id]; !taken {
			s.set.Scenarios, s.known[id] = append(s.set.Scenarios, looks...), looks[len(looks)-1].Look-1
		}
	}
	return rest
}

func (s *session) nothingRan(ctx context.Context, p *pass) error {
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%w before any scenario ran", cause(ctx))
	case p.suites > 0:
		return errors.New("the suite found no scenario; check its paths and tags, and the folder that it runs in")
	case p.failure != nil:
		return fmt.Errorf("the test command failed before any scenario ran (%w); its output is above", p.failure)
	}
	return fmt.Errorf("the test command ran no %s suite; check which tests it selects (patterns, build tags, profiles), "+
		"or give the command that runs the suite after --", s.runner.Name())
}

func cause(ctx context.Context) error {
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New("the run was interrupted")
}

// show prints the end of a pass's output, unless all of it was printed.
func (s *session) show(p *pass) {
	if s.report(Progress{}); !s.Verbose && s.Output != nil {
		output := p.output
		if s.launch.Noise != nil {
			output = s.launch.Noise.ReplaceAll(output, nil)
		}
		_, _ = s.Output.Write(output)
	}
}

// keep adds a pass's executions to the set.
func (s *session) keep(ctx context.Context, p *pass) {
	if s.warn(p.warnings...); s.launch.Retries {
		failRetried(p.scenarios)
	}
	failed := false
	for _, scenario := range p.scenarios {
		if p.look > 1 && (scenario.Status == trace.NotRun || ctx.Err() != nil && scenario.Status != trace.Passed) {
			continue
		}
		s.position = max(s.position, scenario.Position)
		scenario.Look += s.known[identify(&scenario)]
		s.set.Scenarios = append(s.set.Scenarios, scenario)
		failed = failed || scenario.Status == trace.Failed
	}
	running := ""
	if i := slices.IndexFunc(p.scenarios, func(s trace.Scenario) bool { return s.Status == trace.Interrupted }); i >= 0 {
		running = whileRunning(&p.scenarios[i])
	}
	switch {
	case ctx.Err() != nil:
		s.set.Aborted = cause(ctx).Error() + running
	case p.look > 1:
	case p.failure != nil && (failed || !p.planned):
		if s.show(p); !failed {
			s.warn(fmt.Sprintf("the test command failed (%v), though no scenario did", p.failure))
		}
	}
}

// lookAgain runs the scenarios in doubt once more: backwards, then each on its
// own if they are few, and so on by turns.
func (s *session) lookAgain(ctx context.Context, again []trace.Scenario, look int) error {
	slices.SortFunc(again, func(a, b trace.Scenario) int {
		return cmp.Or(a.Position-b.Position, s.origins[identify(&a)].rank-s.origins[identify(&b)].rank)
	})
	if look%2 == 0 {
		slices.Reverse(again)
	}
	const few = 24
	return s.replay(ctx, again, look, s.Isolate || look == 3 && s.launch.Replayable && len(again) <= few)
}

// replay runs chosen scenarios, in the given order. After a crash, a new process takes over.
func (s *session) replay(ctx context.Context, chosen []trace.Scenario, look int, apart bool) error {
	stage := "tracing"
	if look > 1 {
		stage = "looking again"
	}
	var p *pass
	ran := false
	for rest := chosen; len(rest) > 0; {
		batch := rest
		if apart && ctx.Err() == nil {
			batch = rest[:1]
		}
		p = &pass{look: look, stage: stage, planned: true, before: len(chosen) - len(rest), total: len(chosen)}
		p.apart = apart || len(chosen) == 1 && s.position == 0
		s.aim(p, batch)
		if err := s.run(ctx, p); err != nil {
			return err
		}
		ran = ran || slices.ContainsFunc(p.scenarios, func(e trace.Scenario) bool { return !didNotRun(e) })
		missed := except(batch, p.scenarios)
		if rest = rest[len(batch):]; p.blame(ctx) && len(missed) < len(batch) {
			rest, missed = slices.Concat(missed, rest), nil
		} else if len(missed) > 0 && s.launch.NarrowEnv != nil {
			rest, missed, s.launch.NarrowEnv = slices.Concat(missed, rest), nil, nil
		}
		for _, e := range missed {
			e.Look, e.Status, e.Steps = look, trace.NotRun, nil
			p.scenarios = append(p.scenarios, e)
		}
		s.keep(ctx, p)
	}
	if p != nil && !ran && s.set.Aborted == "" {
		s.show(p)
		s.set.Aborted = fmt.Sprintf("a rerun of the suite ran none of the scenarios that it was given, such as %s:%d; "+
			"see that the test command runs the suite each time, and does not skip or cache it",
			chosen[0].File, chosen[0].Line)
	}
	return nil
}

// aim gives a pass the plan and the commands that run chosen scenarios. It
// reports whether those start test processes directly.
func (s *session) aim(p *pass, chosen []trace.Scenario) (direct bool) {
	direct = s.launch.Replayable
	for i := range chosen {
		o := s.origins[identify(&chosen[i])]
		p.plan, direct = append(p.plan, o.place), direct && o.replay != nil
		if direct && !slices.ContainsFunc(p.commands, func(c Command) bool { return c.Args[0] == o.replay.Args[0] }) {
			p.commands = append(p.commands, *o.replay)
		}
	}
	if !direct {
		p.commands = slices.Clone(s.launch.Commands)
	}
	return direct
}
