package mutation

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// Why a scenario is unfit.
const (
	failsAlone = "does not pass on its own"
	flaky      = "fails now and then without any mutant"
	unfinished = "is skipped, pending or undefined"
	notListed  = "is not run by the test command"
	notRun     = "had not ended once when the budget ran out"
)

// scenario is what is known of one in one of the suites that run it.
type scenario struct {
	record.Case
	index int
	group *group
	// surveyed says that it has run without a mutant, and so has the fields below.
	surveyed bool
	unfit    string
	// cold says that it passes only once in a process, and wide that it needs the process's other tests.
	cold, wide bool
	// took is its least time. usual is the time, and hits the count, on which its limits rest.
	took, usual time.Duration
	hits        int64
	entered     functions
	// passedAlone says that it has done so as the first of a process.
	passedAlone bool
	// doubts counts the failures that did not repeat.
	doubts int
}

func (s *scenario) fit() bool { return s.surveyed && s.unfit == "" }

func (s *scenario) warm() bool { return !s.cold && !s.group.noWorker }

// group is the scenarios that one worker can run.
type group struct {
	index int
	// noWorker is set if none can be had, and hadWorker once one was ready.
	noWorker, hadWorker bool
	// startUp is the time until a process runs its first scenario. warmUp and warmUpHits
	// are the most that a scenario's first run in a process has added to its usual ones.
	startUp, warmUp time.Duration
	warmUpHits      int64
	// entered and atLoad have what runs once in a process.
	entered functions
	atLoad  map[*mutant]bool
}

// mutant is what is known of one.
type mutant struct {
	runner.Mutant
	id, key string
	// atLoad and afterOthers are those of Mutant.
	atLoad, afterOthers bool
	// reached and outcomes are by scenario. A stored outcome counts only once the scenario is known to reach it.
	reached  []bool
	outcomes []Outcome
	// entered has the functions that scenarios entered only with it on.
	entered functions
	// proofs has the outcomes that held in every round of a proof.
	proofs map[*scenario]Outcome
}

func (m *mutant) outcome(s *scenario) Outcome {
	if !s.fit() || !m.reached[s.index] {
		return Unreached
	}
	return cmp.Or(m.outcomes[s.index], Untried)
}

// row has no outcomes yet.
func (m *mutant) row(columns int) Mutant {
	return Mutant{m.Mutant, m.id, m.atLoad, m.afterOthers, make([]Outcome, columns)}
}

// across returns the outcome in a scenario that several suites run.
func (m *mutant) across(cases []*scenario) (o Outcome) {
	weights := []Outcome{Unreached, Survived, Unclear, Untried, Killed}
	for _, s := range cases {
		if own := m.outcome(s); slices.Index(weights, own) > slices.Index(weights, o) {
			o = own
		}
	}
	return o
}

// named returns the mutant of a name, or nil for a damaged name.
func (e *Engine) named(id string) *mutant {
	if m := e.byID[id]; m != nil {
		return m
	}
	parsed, ok := runner.ParseMutant(id)
	if !ok {
		return nil
	}
	m := e.keyed(e.prints.mutantKey(id, parsed))
	if m.id != "" { // two read alike
		m = e.keyed(id)
	}
	m.Mutant, m.id, e.byID[id] = parsed, id, m
	return m
}

func (e *Engine) keyed(key string) *mutant {
	if e.mutants[key] == nil {
		n := len(e.scenarios)
		e.mutants[key] = &mutant{key: key, reached: make([]bool, n), outcomes: make([]Outcome, n), entered: functions{}}
	}
	return e.mutants[key]
}

// at returns the cases of a site.
func (e *Engine) at(site Site) (cases []*scenario) {
	return those(e.scenarios, func(s *scenario) bool { return s.Site == site })
}

// unfitness says why nothing is known of a site's kills, or returns "".
func unfitness(cases []*scenario) string {
	why := map[bool]string{true: notListed}[len(cases) == 0]
	for _, s := range cases {
		if why = cmp.Or(s.unfit, why); !s.surveyed && why == "" {
			why = notRun
		}
	}
	return why
}

func those[T any](all []T, keep func(T) bool) (kept []T) {
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// outcomeOf is what one run with a mutant suggests.
func outcomeOf(r record.Result) Outcome {
	switch r.Status {
	case trace.Passed, trace.Skipped:
		return Survived
	case trace.NotRun:
		return Untried
	}
	return Killed
}

// functions is a set of the ids in trace.Body.
type functions map[int]bool

// anyFunction stands for all, where a probe could not tell.
const anyFunction = -1

// add adds the ids that are not in known. Nil means any.
func (f functions) add(ids []int, known functions) {
	if ids == nil {
		f[anyFunction] = true
	}
	for _, id := range ids {
		if !known[id] {
			f[id] = true
		}
	}
}

func (f functions) list() []int { return append([]int{}, slices.Sorted(maps.Keys(f))...) }
