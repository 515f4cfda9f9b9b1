package mutation

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// fakeSuite runs functions for scenarios, in processes that are only values.
type fakeSuite struct {
	load      func(*fakeProcess)
	scenarios []fakeScenario
	// noWorkers makes it a runner that declares none, and deaf one whose processes do not become any.
	noWorkers, deaf bool
	// apart gives each scenario a group of its own.
	apart bool

	// mu lets one scenario run at a time.
	mu                    sync.Mutex
	processes, mutantRuns int
}

// fakeScenario reports whether it has passed. It panics to end its process.
type fakeScenario func(*fakeProcess) bool

type fakeProcess struct {
	suite           *fakeSuite
	mutant          string
	state           map[string]int
	loaded, current record.Result
	dead            bool
}

func nameOf(mutant string) string { return runner.Mutant{File: "f", Before: mutant}.Name(0) }

// on is the switch of a mutant.
func (p *fakeProcess) on(mutant string) bool { return p.asks(nameOf(mutant)) }

func (p *fakeProcess) asks(name string) bool {
	p.current.Reached = append(p.current.Reached, name)
	return p.mutant == name
}

func (p *fakeProcess) enter(function int) { p.current.Entered = append(p.current.Entered, function) }

func (p *fakeProcess) do(s fakeScenario) (r record.Result) {
	p.suite.mu.Lock()
	defer p.suite.mu.Unlock()
	p.current = record.Result{Status: trace.Interrupted, Took: time.Millisecond, Entered: []int{}}
	defer func() { r, p.dead = p.current, recover() != nil }()
	p.current.Status = map[bool]trace.Status{true: trace.Passed, false: trace.Failed}[s(p)]
	return r
}

func (p *fakeProcess) Run(ctx context.Context, trials []record.Trial) ([]record.Result, error) {
	results := slices.Repeat([]record.Result{{Status: trace.NotRun}}, len(trials))
	for i := 0; i < len(trials) && !p.dead; i++ {
		if ctx.Err() != nil {
			return nil, ended(ctx)
		}
		p.mutant = trials[i].Mutant
		results[i] = p.do(func(p *fakeProcess) bool {
			if p.mutant != "" {
				p.suite.mutantRuns++
			}
			return p.suite.scenarios[trials[i].Case](p)
		})
		if p.dead = p.dead || trials[i].MustPass && failed(results[i]); !trials[i].Reach {
			results[i].Reached = nil
		}
	}
	return results, nil
}

func (p *fakeProcess) Loaded() record.Result { return p.loaded }
func (p *fakeProcess) Alive() bool           { return !p.dead }
func (p *fakeProcess) Close()                { p.dead = true }

func (s *fakeSuite) HasWorkers() bool { return !s.noWorkers }

func (s *fakeSuite) Warnings() []string { return nil }

func site(scenario int) Site { return Site{File: "a.feature", Line: scenario + 1} }

func (s *fakeSuite) Cases() (cases []record.Case) {
	for i := range s.scenarios {
		cases = append(cases, record.Case{Site: site(i), Group: map[bool]int{true: i}[s.apart]})
	}
	return cases
}

func (s *fakeSuite) newProcess(mutant string) *fakeProcess {
	p := &fakeProcess{suite: s, mutant: mutant, state: map[string]int{}}
	p.loaded = p.do(func(p *fakeProcess) bool {
		if s.processes++; s.load != nil {
			s.load(p)
		}
		return true
	})
	return p
}

func (s *fakeSuite) start(_ context.Context, setup record.Setup, _ int) (worker, error) {
	if p := s.newProcess(setup.Mutant); !p.dead && !s.deaf {
		return p, nil
	}
	return nil, record.ErrNoWorker
}

func (s *fakeSuite) Run(ctx context.Context, setup record.Setup, trials []record.Trial) ([]record.Result, error) {
	return runOnce(ctx, s.newProcess(setup.Mutant), trials)
}

// open returns an engine that has read the results in o.Results, or in a new folder.
func (s *fakeSuite) open(t *testing.T, o Options, prints *fingerprints) *Engine {
	t.Helper()
	if prints == nil {
		prints = &fingerprints{inputs: "inputs", whole: "whole"}
		for i := range s.scenarios {
			prints.scenarios = append(prints.scenarios, fmt.Sprint(i))
		}
	}
	if prints.current == nil {
		prints.current = func(context.Context) bool { return true }
	}
	if o.Results == "" {
		o.Results = t.TempDir()
	}
	if o.Budget == 0 {
		o.Budget = time.Hour
	}
	e := newEngine(o, s, prints)
	t.Cleanup(e.Close)
	if err := e.load(); err != nil {
		t.Fatal(err)
	}
	return e
}

func measure(t *testing.T, e *Engine, p Priority) *Matrix {
	t.Helper()
	m, err := e.Measure(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// picture has a word such as "name:.?sku" for each mutant.
func picture(mutants []Mutant) string {
	var words []string
	for _, m := range mutants {
		word := m.Before + ":"
		for _, o := range m.Outcomes {
			word += string(outcomeLetters[o])
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func want[T comparable](t *testing.T, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("got  %v\nwant %v", got, wanted)
	}
}

// kills returns a scenario that kills some mutants and only reaches others, each given as a letter.
func kills(killed, survivors string) fakeScenario {
	return func(p *fakeProcess) bool {
		ok := true
		for _, m := range strings.Split(killed+survivors, "") {
			if p.on(m) && strings.Contains(killed, m) {
				ok = false
			}
		}
		return ok
	}
}
