// Package record runs a suite under a runner's probe and turns the probe's
// event stream into traces. It knows no runner: each one says what to start.
//
// When it returns, no process that it started is left, and the traces of all
// scenarios that finished are kept, however the run ended.
package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"time"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
)

// Options say what to record.
type Options struct {
	runner.Config
	// Runners are asked for a suite in Dir. Needs is what its probe must see, besides steps.
	Runners runner.Set
	Needs   runner.Sight
	// Isolate gives each scenario a process of its own.
	Isolate bool
	// Values keeps readable values beside their digests.
	Values bool
	// CountCalls leaves every Step.Calls empty, which is much faster. All else is the same, gaps included.
	CountCalls bool
	// Key, if set, seals the digests. Earlier executions must be under it too.
	Key     *seal.Key
	Timeout time.Duration
	// Output gets the suite's own output: all of it if Verbose is set, and
	// otherwise its end if the suite fails.
	Output  io.Writer
	Verbose bool
	// Progress, if set, is told what is going on, unless Verbose is set.
	Progress func(Progress)
	// Only, if set, chooses among the scenarios that the suite would run.
	Only func(all []trace.Scenario) ([]trace.Scenario, error)
	// Reruns, if set, names the scenarios that need a rerun.
	Reruns func(*trace.Set) []trace.Scenario
	// Earlier, if set, spares the scenarios whose traces still hold.
	Earlier Earlier
	// Built, if set, is told where the code is, before any of it runs.
	Built func(roots []string)
}

// WithTimeout applies Timeout, which is 0 for none.
func (o *Options) WithTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.Timeout <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, o.Timeout, fmt.Errorf("the time limit of %v ran out", o.Timeout))
}

// Progress is the state of a run. Total is 0 while it is not known. The zero Progress ends a stage.
type Progress struct {
	Stage       string
	Done, Total int
	// Unit is what they count, if not scenarios.
	Unit string
}

// maxRuns bounds how often one recording runs a scenario, whatever Reruns asks for.
const maxRuns = 8

// session is one call of Run.
type session struct {
	Options
	runner   *runner.Runner
	suite    runner.Suite
	launch   *runner.Launch
	scratch  string
	files    *locator
	redactor *redactor
	reducer  *reducer
	set      *trace.Set
	// origins says how to run a scenario again.
	origins map[identity]origin
	passes  int
	// reusable are the earlier executions that still hold.
	reusable []trace.Scenario
	// known is the number of reruns that a scenario had before the present series of them.
	known map[identity]int
	// position is the highest one in this round so far.
	position int
	// replayPassed is set once a scenario has passed in a process that imitates the commands' own.
	replayPassed bool
	// focusPassed has the suites in which one has passed without the other tests of its process.
	focusPassed map[identity]bool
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
func Run(ctx context.Context, o Options) (*trace.Set, error) {
	if o.Timeout < 0 {
		return nil, errors.New("--timeout must not be negative")
	}
	ctx, cancel := o.WithTimeout(ctx)
	defer cancel()
	s, err := newSession(ctx, o)
	if err != nil {
		return nil, err
	}
	defer s.close()
	defer s.Report(Progress{})
	if err := s.firstRun(ctx); err != nil {
		return nil, err
	}
	if err := s.settle(ctx); err != nil {
		return nil, err
	}
	slices.SortStableFunc(s.set.Scenarios, func(a, b trace.Scenario) int { return a.Look - b.Look })
	return s.set, nil
}

// rerunDoubts reruns scenarios for as long as Reruns names any.
func (s *session) rerunDoubts(ctx context.Context) error {
	s.markLinked()
	for _, e := range s.set.Scenarios {
		s.known[identify(&e)] = max(s.known[identify(&e)], e.Look-1)
	}
	for round := 2; round <= maxRuns && s.Reruns != nil && s.set.Aborted == ""; round++ {
		s.position = 0
		ranEnough := func(e trace.Scenario) bool { return s.known[identify(&e)]+1 >= maxRuns }
		again := slices.DeleteFunc(s.Reruns(s.set), ranEnough)
		if len(again) == 0 {
			break
		}
		if err := s.rerun(ctx, again, round); err != nil {
			return err
		}
	}
	return nil
}

// Report passes progress on, unless the suite's own output is shown.
func (o *Options) Report(p Progress) {
	if o.Progress != nil && !o.Verbose {
		o.Progress(p)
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
		s.Report(Progress{Stage: "building"})
		var err error
		if s.launch, err = s.suite.Prepare(ctx, s.Config, s.scratch); err != nil {
			return nil, err
		}
		if s.Built != nil {
			s.Built(s.launch.Roots)
		}
		s.noteBuild()
		first = &pass{round: 1, stage: "tracing", planned: listing || len(s.reusable) > 0, commands: s.launch.Commands}
		if err := s.run(ctx, first); err != nil {
			return nil, err
		}
		if retry = ""; first.failure != nil && ctx.Err() == nil {
			if retry, err = s.suite.Diagnose(first.output); err != nil {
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

// firstRun runs the suite once. If scenarios are to be chosen or kept apart,
// that run only lists them.
func (s *session) firstRun(ctx context.Context) error {
	first, err := s.start(ctx, s.Isolate || s.Only != nil)
	if err != nil {
		return err
	}
	if !first.planned || ctx.Err() != nil {
		s.set.CommandFailed = first.failure != nil
		if first.failCrashed(ctx) {
			return s.resume(ctx, first)
		}
		s.keep(ctx, first)
		return nil
	}
	if !s.stillHolds() {
		return s.runWhole(ctx)
	}
	chosen := first.scenarios
	if s.Only != nil {
		if chosen, err = s.Only(chosen); err != nil {
			return err
		}
	}
	return s.replay(ctx, s.reuse(chosen), 1, s.Isolate)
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
	return fmt.Errorf("the test command ran no %s suite; check which tests it selects "+
		"(patterns, build tags, profiles), or give the command that runs the suite after --", s.runner.Name)
}

func cause(ctx context.Context) error {
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return errors.New("the run was interrupted")
}

// show prints the end of a pass's output, unless all of it was printed.
func (s *session) show(p *pass) {
	if s.Report(Progress{}); !s.Verbose && s.Output != nil {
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
		if p.round > 1 && (scenario.Status == trace.NotRun || ctx.Err() != nil && scenario.Status != trace.Passed) {
			continue
		}
		s.position = max(s.position, scenario.Position)
		scenario.Look += s.known[identify(&scenario)]
		s.set.Scenarios = append(s.set.Scenarios, scenario)
		failed = failed || scenario.Status == trace.Failed
	}
	running := ""
	if i := slices.IndexFunc(p.scenarios, wasInterrupted); i >= 0 {
		running = whileRunning(&p.scenarios[i])
	}
	switch {
	case ctx.Err() != nil:
		s.set.Aborted = cause(ctx).Error() + running
	case p.round > 1:
	case p.failure != nil && (failed || !p.planned):
		if s.show(p); !failed {
			s.warn(fmt.Sprintf("the test command failed (%v), though no scenario did", p.failure))
		}
	}
}
