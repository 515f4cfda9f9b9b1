package record

import (
	"context"
	"slices"
	"sync"
	"time"

	child "github.com/bddup/bddup/internal/sys/process"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
)

// Suite is built once, and then runs chosen scenarios to learn only how they end.
// Several of its processes may run at once.
type Suite struct {
	session *session
	listed  []trace.Scenario
	cases   []Case
	// mu guards the rest, and the session's launch. served says that a worker has been ready.
	mu      sync.Mutex
	started int64
	served  bool
}

// Site is where a scenario or an Examples row is written.
type Site struct {
	File string
	Line int
}

// Case is a scenario in one of the suites that run it.
type Case struct {
	Site
	Name, Suite, Dir string
	// Group is the same for the cases that one worker can run.
	Group int
}

// Setup says how to start a process.
type Setup struct {
	// Mutant is on from the start.
	Mutant string
	// Wide gives up the shortcuts: no test is left out because it runs no chosen scenario, and no process is imitated.
	Wide bool
	// Limit, if set, bounds each stretch of time outside scenarios, such as the start.
	Limit time.Duration
	// Confine, if set, rewrites each command so that it can write to little but the given folder.
	Confine func(c runner.Command, scratch string) runner.Command
}

// Trial is one run of one case.
type Trial struct {
	// Case is an index of Suite.Cases.
	Case int
	// Mutant counts only in a worker. Any other process has that of its Setup.
	Mutant string
	// Limit and Hits, if set, say after how much time and how many hits it counts as endless.
	Limit time.Duration
	Hits  int64
	// Reach asks for the mutants that it reaches.
	Reach bool
	// MustPass ends the process unless it passes.
	MustPass bool
}

// Result is how a trial went.
type Result struct {
	// Status is Interrupted if the process died in it, or was ended for its time or memory.
	Status trace.Status
	Took   time.Duration
	Hits   int64
	// Reached names mutants. Outside a worker, they are those of the whole process.
	Reached []string
	// Entered has the ids of the functions that ran. Nil means any.
	Entered []int
}

// Open builds a suite and lists its scenarios. It does not use Options.Timeout.
func Open(ctx context.Context, o Options) (*Suite, error) {
	s, err := newSession(ctx, o)
	if err != nil {
		return nil, err
	}
	first, err := s.start(ctx, true)
	if err == nil && ctx.Err() != nil {
		err = s.nothingRan(ctx, first)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	type group struct {
		suite, dir string
		run        int
		process    *runner.Command
	}
	suite, groups, seen := &Suite{session: s}, map[group]int{}, map[identity]bool{}
	for _, e := range first.scenarios {
		id := identify(&e)
		g := group{e.Suite, e.Dir, s.origins[id].run, s.origins[id].replay}
		if _, known := groups[g]; !known {
			groups[g] = len(groups)
		}
		if !seen[id] {
			seen[id], suite.listed = true, append(suite.listed, e)
			suite.cases = append(suite.cases, Case{Site{e.File, e.Line}, e.Name, e.Suite, e.Dir, groups[g]})
		}
	}
	return suite, nil
}

// Close removes what was built. Its workers must have been closed.
func (s *Suite) Close() {
	child.KillOrphans()
	s.session.close()
}

// Cases are what the test command runs, in its order.
func (s *Suite) Cases() []Case { return s.cases }

// Warnings are those of the build, and those that a probe has sent since.
func (s *Suite) Warnings() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.session.set.Warnings)
}

func (s *Suite) warn(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if warnings := &s.session.set.Warnings; !slices.Contains(*warnings, text) {
		*warnings = append(*warnings, text)
	}
}

// Launch is what the runner has built.
func (s *Suite) Launch() *runner.Launch { return s.session.launch }

// Dir is the folder in which the project was built.
func (s *Suite) Dir() string { return s.session.Dir }

// HasWorkers reports whether the runner declares them.
func (s *Suite) HasWorkers() bool { return s.session.runner.Sees.Has(runner.Workers) }

// Run runs trials of different cases in order, in processes that start for them alone.
// A crash is a result; the end of ctx is an error.
func (s *Suite) Run(ctx context.Context, setup Setup, trials []Trial) ([]Result, error) {
	var cases []int
	reach := false
	for _, t := range trials {
		cases, reach = append(cases, t.Case), reach || t.Reach
	}
	p, err := s.start(setup, cases, reach, false)
	if err != nil {
		return nil, err
	}
	defer p.close()
	b := p.newBatch(trials, 0)
	if err := p.follow(ctx, b); err != nil {
		return nil, err
	}
	if reach {
		names := p.takeReached()
		for i := range b.results {
			b.results[i].Reached = names
		}
	}
	return b.results, nil
}
