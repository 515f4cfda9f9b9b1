package record

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

// Suite is built once, and then runs chosen scenarios to learn only how they end.
type Suite struct {
	session *session
	// listed has an entry for each suite that runs a scenario.
	listed map[Site][]trace.Scenario
}

// Site is where a scenario or an Examples row is written.
type Site struct {
	File string
	Line int
}

// Trial is one run of chosen scenarios, in their order.
type Trial struct {
	Scenarios []Site
	// Env adds to the environment.
	Env []string
	// Limit, if set, ends the run after that long.
	Limit time.Duration
	// Focused leaves out the tests that run no chosen scenario, where the runner can,
	// and gives the run a temporary folder of its own, which a crash cannot litter.
	Focused bool
	// Dry starts the same processes, but lets no scenario run.
	Dry bool
	// Confine, if set, rewrites each command so that it can write to little but the given folder.
	Confine func(c runner.Command, scratch string) runner.Command
}

// Outcome is how a trial went.
type Outcome struct {
	// Status has each chosen scenario. It has passed if it did so in every suite.
	// Interrupted marks the one in which the process died or the limit ran out.
	Status map[Site]trace.Status
	// Took is the time within each scenario, and Elapsed that of the whole run.
	Took    map[Site]time.Duration
	Elapsed time.Duration
	// Failed is set if a process did not exit with 0, and Late if the limit ran out.
	Failed, Late bool
}

// Open builds a suite and lists its scenarios. It does not use Options.Timeout.
func Open(ctx context.Context, o Options) (*Suite, error) {
	s, err := newSession(ctx, o)
	if err != nil {
		return nil, err
	}
	first, err := s.start(ctx, true)
	if err != nil {
		s.close()
		return nil, err
	}
	suite := &Suite{s, map[Site][]trace.Scenario{}}
	for _, e := range first.scenarios {
		suite.listed[Site{e.File, e.Line}] = append(suite.listed[Site{e.File, e.Line}], e)
	}
	// A caller's progress is not that of one trial.
	s.Progress = nil
	return suite, nil
}

// Close removes what was built.
func (s *Suite) Close() { s.session.close() }

// Warnings are those of the build.
func (s *Suite) Warnings() []string { return s.session.set.Warnings }

// Runs reports whether the suite has a scenario.
func (s *Suite) Runs(site Site) bool { return len(s.listed[site]) > 0 }

// Try runs a trial. A crash is an outcome; the end of ctx is an error.
func (s *Suite) Try(ctx context.Context, t Trial) (Outcome, error) {
	var chosen []trace.Scenario
	var suites []string
	for _, site := range t.Scenarios {
		for _, e := range s.listed[site] {
			chosen, suites = append(chosen, e), append(suites, e.Suite)
		}
	}
	if t.Focused || t.Confine != nil {
		dir := filepath.Join(s.session.scratch, "t") // short, since a socket's path must be
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return Outcome{}, scratch.NoRoom(err)
		}
		defer func() { _ = os.RemoveAll(dir) }() // Close gets what this leaves
		t.Env = slices.Concat(t.Env, []string{"TMPDIR=" + dir, "TMP=" + dir})
	}
	p := &pass{round: 1, planned: true, confined: t.Confine != nil}
	direct := s.session.setPlan(p, chosen)
	for i := range p.commands {
		c := &p.commands[i]
		if c.Env = slices.Concat(c.Env, t.Env); direct && t.Focused && s.session.launch.Focus != nil {
			c.Args = s.session.launch.Focus(c.Args, suites)
		}
		if t.Confine != nil {
			*c = t.Confine(*c, s.session.scratch)
		}
	}
	if t.Dry || len(p.plan) == 0 {
		p.plan = []wire.Place{{}} // an empty plan would ask for a listing
	}
	limited := ctx
	if t.Limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, t.Limit)
		defer cancel()
	}
	began := time.Now()
	if err := s.session.run(limited, p); ctx.Err() != nil {
		return Outcome{}, cause(ctx)
	} else if err != nil {
		return Outcome{}, err
	}
	o := p.outcome(chosen)
	o.Elapsed, o.Late = time.Since(began), o.Failed && limited.Err() != nil
	return o, nil
}

func (p *pass) outcome(chosen []trace.Scenario) Outcome {
	o := Outcome{Status: map[Site]trace.Status{}, Took: map[Site]time.Duration{}, Failed: p.failure != nil}
	for _, e := range chosen {
		if !p.has[identify(&e)] {
			o.Status[Site{e.File, e.Line}] = trace.NotRun
		}
	}
	for _, e := range p.scenarios {
		site := Site{e.File, e.Line}
		if o.Took[site] += e.Duration; weight(e.Status) > weight(o.Status[site]) {
			o.Status[site] = e.Status
		}
	}
	return o
}

// weight says which status stands for a scenario that ran in several suites.
func weight(status trace.Status) int {
	if i := slices.Index([]trace.Status{"", trace.Skipped, trace.Passed, trace.NotRun}, status); i >= 0 {
		return i
	}
	return 4
}
