package record

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	child "github.com/bddup/bddup/internal/sys/process"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

// trialRun is the commands that run trials, one after another, and the files by which they report.
type trialRun struct {
	suite *Suite
	setup Setup
	dir   string
	// waiting are the commands that are yet to start. family is the one that has, until it is
	// ended, and exited is closed once it has ended by itself.
	waiting []runner.Command
	family  *child.Family
	exited  chan struct{}

	// streams has an entry for each file seen. It is nil for those of subprocesses.
	streams map[string]*growing
	reached *growing
	// ready is the line by which a worker has said so, and lines are those not yet used.
	ready *wire.Line
	lines []*wire.Line
	// mutated says that a mutant has been on, and so may have damaged the stream.
	mutated bool
}

// start prepares a folder and the commands. They start when the run is followed.
func (s *Suite) start(setup Setup, cases []int, reach, worker bool) (*trialRun, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started++
	// The name is short, since a socket's path must be.
	dir := filepath.Join(s.session.scratch, "w"+strconv.FormatInt(s.started, 36))
	r := &trialRun{suite: s, setup: setup, dir: dir, streams: map[string]*growing{}, mutated: setup.Mutant != ""}
	p := &pass{round: 1, planned: true}
	if !slices.IsSorted(cases) {
		p.round = 2
	}
	commands := s.commands(p, cases, setup.Wide)
	env, err := s.session.settings(p, dir)
	if setup.Wide {
		env = slices.DeleteFunc(env, func(v string) bool { return slices.Contains(s.Launch().NarrowEnv, v) })
	}
	temp := filepath.Join(dir, "t")
	env = append(env, "TMPDIR="+temp, "TMP="+temp, runner.MutantVariable+"="+setup.Mutant)
	for variable, wanted := range map[string]bool{runner.ReachedVariable: reach, runner.JobsVariable: worker} {
		path := ""
		if wanted {
			path = filepath.Join(dir, variable)
			err = cmp.Or(err, os.WriteFile(path, nil, 0o600))
		}
		env = append(env, variable+"="+path)
	}
	if err = cmp.Or(err, os.Mkdir(temp, 0o700)); err != nil {
		return nil, scratch.NoRoom(err)
	}
	r.reached = &growing{path: filepath.Join(dir, runner.ReachedVariable)}
	for _, c := range commands {
		if c.Env = slices.Concat(c.Env, env); setup.Confine != nil {
			c = setup.Confine(c, s.session.scratch)
		}
		r.waiting = append(r.waiting, c)
	}
	return r, nil
}

// commands gives a pass its plan, and returns the commands that run it.
func (s *Suite) commands(p *pass, cases []int, wide bool) []runner.Command {
	var chosen []trace.Scenario
	for _, c := range cases {
		chosen = append(chosen, s.listed[c])
	}
	switch direct := s.session.setPlan(p, chosen); {
	case wide && s.Launch().NeedsCommands != nil:
		return s.Launch().Commands
	case direct && !wide:
		s.session.focus(p, chosen)
	}
	return p.commands
}

func (s *Suite) place(c int) wire.Place { return s.session.origins[identify(&s.listed[c])].place }

// running starts the next command if the last has ended, and reports whether one runs.
func (r *trialRun) running() (bool, error) {
	if r.family != nil {
		select {
		case <-r.exited:
			r.endCommand()
		default:
			return true, nil
		}
	}
	if len(r.waiting) == 0 {
		return false, nil
	}
	c := r.waiting[0]
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.WaitDelay = c.Dir, 200*time.Millisecond // a process that it left may hold the output open
	cmd.Env = append(cmd.Environ(), c.Env...)
	if s := r.suite.session; s.Verbose && s.Output != nil {
		cmd.Stdout, cmd.Stderr = ignoreErrors{s.Output}, ignoreErrors{s.Output}
	}
	family, err := child.Start(cmd)
	if err != nil {
		return false, fmt.Errorf("cannot run %s: %w; check the command after --", c.Args[0], err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // only the stream counts
		close(exited)
	}()
	r.waiting, r.family, r.exited = r.waiting[1:], &family, exited
	return true, nil
}

func (r *trialRun) endCommand() {
	if r.family != nil {
		r.family.End(func() { <-r.exited })
		r.family = nil
	}
}

// kill ends the run at once.
func (r *trialRun) kill() {
	r.waiting = nil
	r.endCommand()
}

// lastWords is the time that a suite gets to stop the servers that it has started. Those of a confined one die with it.
const lastWords = 10 * time.Second

func (r *trialRun) close() {
	if r.setup.Confine == nil && r.family != nil {
		select {
		case <-r.exited:
		case <-time.After(lastWords):
		}
	}
	r.kill()
	for _, stream := range r.streams {
		stream.close()
	}
	r.reached.close()
	_ = os.RemoveAll(r.dir) // Suite.Close gets what this leaves
}

// takeReached returns the mutants that have been noted since it was last called.
func (r *trialRun) takeReached() (names []string) {
	for line := range bytes.Lines(r.reached.take()) {
		names = append(names, string(bytes.TrimSpace(line)))
	}
	return names
}

// forgetReached empties the file, which would otherwise grow by every scenario's names.
func (r *trialRun) forgetReached() {
	if r.reached.take(); os.Truncate(r.reached.path, 0) == nil {
		_, _ = r.reached.file.Seek(0, io.SeekStart) // it fails only if the file could not be opened
		r.reached.partial.Reset()
	}
}

// poll adds the lines that are complete by now.
func (r *trialRun) poll() error {
	if r.ready == nil {
		entries, _ := os.ReadDir(r.dir) // a folder that is gone has no new files
		for _, e := range entries {
			if _, seen := r.streams[e.Name()]; !seen && strings.HasSuffix(e.Name(), ".ndjson") {
				r.streams[e.Name()] = &growing{path: filepath.Join(r.dir, e.Name())}
			}
		}
	}
	for name, stream := range r.streams {
		for text := range bytes.Lines(stream.take()) {
			l, err := wire.Decode(text)
			switch {
			case err != nil && r.mutated:
				r.kill()
				return nil
			case err != nil:
				return fmt.Errorf("the probe's event stream is damaged: %w; "+
					"check that the temporary folder has room", err)
			case l.Ev == "problem" && !r.mutated:
				return errors.New(l.Text)
			case l.Ev == "warning" && !r.mutated:
				r.suite.warn(l.Text)
			case l.Ev == "start" && l.Parent != "":
				stream.close()
				r.streams[name] = nil
			case r.streams[name] != nil:
				r.lines = append(r.lines, l)
			}
		}
	}
	return nil
}

// follow runs the commands until a batch is done. If it cannot be, they are killed.
func (r *trialRun) follow(ctx context.Context, b *trialBatch) error {
	for {
		running, err := r.running()
		if err = cmp.Or(err, r.poll()); ctx.Err() != nil {
			err = cause(ctx)
		}
		for len(r.lines) > 0 && !b.done && !b.failed {
			b.apply(r.lines[0])
			r.lines = r.lines[1:]
		}
		switch {
		case err == nil && b.done && !b.failed:
			return nil
		case err == nil && !isWhole(r.dir):
			err = scratch.NoRoom(errors.New("the probe's event stream was cut short, so there is no verdict"))
		case err == nil && running && !b.failed && !b.isLate() && !b.hasOutgrown(r.family):
			time.Sleep(min(max(time.Since(b.since)/4, 200*time.Microsecond), 10*time.Millisecond))
			continue
		}
		r.kill()
		b.abandon()
		return err
	}
}

// growing is a file to which others append lines. A nil one has none.
type growing struct {
	path    string
	file    *os.File
	partial bytes.Buffer
}

// take returns the lines that have become complete. They are valid until the next call.
func (g *growing) take() []byte {
	if g == nil {
		return nil
	}
	if g.file == nil {
		g.file, _ = os.Open(g.path) // one that cannot be read tells nothing, as if its process had died
	}
	_, _ = io.Copy(&g.partial, io.LimitReader(g.file, 1<<30))
	return g.partial.Next(bytes.LastIndexByte(g.partial.Bytes(), '\n') + 1)
}

func (g *growing) close() {
	if g != nil {
		_ = g.file.Close() // it was only read
	}
}
