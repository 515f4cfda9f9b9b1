package minimize

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
)

// sketch is a scenario. Outcomes has a letter for each mutant: Killed, Survived, ? for unclear,
// Untried, or a dot if it is not reached. Branches has one for each branch; a slash starts those of the rerun.
type sketch struct {
	name, outcomes, branches string
	ms                       float64
	unfit, tag               string
	status                   trace.Status
}

func at(line int) mutation.Site { return mutation.Site{File: "a.feature", Line: line} }

func execution(line, look int, k sketch, branches string) trace.Scenario {
	e := trace.Scenario{File: "a.feature", Line: line, Name: k.name, Look: look, Tags: []string{k.tag}}
	e.Status = cmp.Or(k.status, trace.Passed)
	e.Steps = []trace.Step{{Events: []trace.Event{{Branches: strings.Split(branches, "")}}}}
	return e
}

// chosen gives the scenarios the lines 1, 2 and so on.
func chosen(sketches ...sketch) *suite {
	set, matrix := &trace.Set{}, &mutation.Matrix{Mutants: make([]mutation.Mutant, len(sketches[0].outcomes))}
	outcomes := map[rune]mutation.Outcome{
		'K': mutation.Killed, 'S': mutation.Survived, '?': mutation.Unclear, 'U': mutation.Untried,
	}
	for i, k := range sketches {
		first, again, differs := strings.Cut(k.branches, "/")
		if !differs {
			again = first
		}
		set.Scenarios = append(set.Scenarios, execution(i+1, 1, k, first), execution(i+1, 2, k, again))
		took := time.Duration(k.ms * float64(time.Millisecond))
		matrix.Scenarios = append(matrix.Scenarios, mutation.Scenario{Site: at(i + 1), Took: took, Unfit: k.unfit})
		for n, letter := range k.outcomes {
			m := &matrix.Mutants[n]
			m.ID = fmt.Sprint(n)
			m.Mutant = runner.Mutant{File: "shop.go", Line: n + 1, Before: "a < b", After: "a <= b"}
			if m.Outcomes = append(m.Outcomes, outcomes[letter]); letter == 'U' {
				matrix.Why = mutation.OutOfBudget
			}
		}
	}
	s := newSuite(set, matrix, nil)
	s.choose()
	return s
}

func names(places []pat.Place) (all string) {
	for _, p := range places {
		all += p.Name
	}
	return all
}

func TestWhatIsKept(t *testing.T) {
	for name, c := range map[string]struct {
		sketches          []sketch
		keep, spare, held string
	}{
		"two quick ones beat a slow one": {[]sketch{
			{name: "a", outcomes: "KK", ms: 50}, {name: "b", outcomes: "KS", ms: 9}, {name: "c", outcomes: "SK", ms: 9},
		}, "bc", "a", ""},
		"noise does not decide": {[]sketch{
			{name: "a", outcomes: "K.", ms: 0.9}, {name: "b", outcomes: "K.", ms: 0.1},
			{name: "c", outcomes: ".K", ms: 110}, {name: "d", outcomes: ".K", ms: 105},
		}, "ac", "bd", ""},
		"a branch counts like a kill": {[]sketch{
			{name: "a", outcomes: "K", branches: "x"}, {name: "b", outcomes: "S", branches: "xy"},
			{name: "c", outcomes: "S", branches: "x"},
		}, "ab", "c", ""},
		"a branch of whichever runs first does not": {[]sketch{
			{name: "a", outcomes: "KS", branches: "x/"}, {name: "b", outcomes: "KK", branches: "/x"},
		}, "b", "a", ""},
		"a branch that needs the suite's order does": {[]sketch{
			{name: "a", outcomes: "KK"}, {name: "b", outcomes: "KS", branches: "x/"},
		}, "ab", "", ""},
		"an open mutant holds a scenario": {[]sketch{
			{name: "a", outcomes: "KSS"}, {name: "b", outcomes: "SUS"}, {name: "c", outcomes: "SS?"},
		}, "abc", "", "bc"},
		"unless another kills it": {[]sketch{
			{name: "a", outcomes: "KK"}, {name: "b", outcomes: "U?"},
		}, "a", "b", ""},
		"what mutants cannot judge stays": {[]sketch{
			{name: "a", outcomes: "K"}, {name: "b", outcomes: ".", unfit: "does not pass on its own"},
			{name: "c", outcomes: "."},
		}, "abc", "", "bc"},
		"a held scenario covers for others": {[]sketch{
			{name: "a", outcomes: "K"}, {name: "b", outcomes: "K", ms: 99, tag: pat.KeepTag},
		}, "b", "a", "b"},
		"one that fails is in neither list": {[]sketch{
			{name: "a", outcomes: "K"}, {name: "b", outcomes: ".", branches: "x", status: trace.Failed},
		}, "a", "", ""},
	} {
		r, held := chosen(c.sketches...).report(1), ""
		for _, h := range r.Held {
			held += h.Name
		}
		if names(r.Keep) != c.keep || names(r.Spare) != c.spare || held != c.held {
			t.Errorf("%s: keeps %q, spares %q, holds %v", name, names(r.Keep), names(r.Spare), r.Held)
		}
	}
}

func TestOnlyClearOutcomesMakeASurvivorOrAScenarioThatKillsNothing(t *testing.T) {
	r := chosen(sketch{name: "a", outcomes: "KSSS"}, sketch{name: "b", outcomes: "SS.."},
		sketch{name: "c", outcomes: "US.."}, sketch{name: "d", outcomes: "..U?"}).report(1)
	got := fmt.Sprint(r.Mutants, r.Killed, r.Untried, r.Unclear, len(r.Survivors), r.Survivors[0].Line)
	if got != "4 1 1 1 1 2" || names(r.KillNothing) != "b" || r.Incomplete != mutation.OutOfBudget {
		t.Errorf("got %s, %q", got, r.Incomplete)
	}
}

// afterLine kills the second mutant in line 3, if that line has run before.
type afterLine int

func (a afterLine) InOrder(_ context.Context, ms []mutation.Mutant, out []mutation.Site) ([]mutation.Replay, error) {
	replays := slices.Repeat([]mutation.Replay{{Outcome: mutation.Survived}}, len(ms))
	for i, m := range ms {
		if m.ID == "1" && !slices.Contains(out, at(int(a))) && !slices.Contains(out, at(3)) {
			replays[i] = mutation.Replay{Outcome: mutation.Killed, Killer: at(3)}
		}
	}
	return replays, nil
}

func TestAKillThatNeedsAnEarlierScenarioKeepsBoth(t *testing.T) {
	s := chosen(sketch{name: "a", outcomes: "SS"}, sketch{name: "b", outcomes: "SS"}, sketch{name: "c", outcomes: "SS"},
		sketch{name: "d", outcomes: "KS"})
	if err := s.killInOrder(t.Context(), afterLine(1)); err != nil {
		t.Fatal(err)
	}
	if r := s.report(1); names(r.Keep) != "acd" || r.Killed != 2 || names(r.KillNothing) != "ab" {
		t.Errorf("keeps %q and kills %d; %q kill nothing", names(r.Keep), r.Killed, names(r.KillNothing))
	}
}

func TestWithoutTimeForTheOrderAllThatReachSuchAMutantStay(t *testing.T) {
	s := chosen(sketch{name: "a", outcomes: "SS"}, sketch{name: "b", outcomes: "S."}, sketch{name: "c", outcomes: "KS"})
	s.mutants[1].needsOrder = true
	s.holdUnsettled()
	if r := s.report(1); names(r.Keep) != "ac" || r.Untried != 1 || names(r.KillNothing) != "b" {
		t.Errorf("keeps %q, with %d untried; %q kill nothing", names(r.Keep), r.Untried, names(r.KillNothing))
	}
}

func TestTheSetIsMadeToPassAlone(t *testing.T) {
	type runs = func(line int) bool
	round := 0
	for name, c := range map[string]struct {
		// fails says whether the last scenario does, and misses whether it takes no branch.
		fails, misses func(runs) bool
		keep          string
		alone         bool
		warnings      int
	}{
		"it does":            {keep: "e", alone: true},
		"it needs two":       {fails: func(r runs) bool { return !r(1) || !r(3) }, keep: "ace", alone: true},
		"its branch needs b": {misses: func(r runs) bool { return !r(2) }, keep: "be", alone: true},
		"it fails anyway":    {fails: func(runs) bool { return true }, keep: "e", warnings: 1},
		"it fails once":      {fails: func(runs) bool { round++; return round == 1 }, keep: "e", warnings: 1},
	} {
		other := func(name string) sketch { return sketch{name: name, outcomes: "S"} }
		s := chosen(other("a"), other("b"), other("c"), other("d"), sketch{name: "e", outcomes: "K", branches: "x"})
		err := s.passAlone(func(without []mutation.Site) (*trace.Set, error) {
			runs, set := func(line int) bool { return !slices.Contains(without, at(line)) }, &trace.Set{}
			for line := 1; line < 5; line++ {
				if runs(line) {
					set.Scenarios = append(set.Scenarios, execution(line, 1, sketch{}, ""))
				}
			}
			last := execution(5, 1, sketch{}, "x")
			if c.fails != nil && c.fails(runs) {
				last.Status = trace.Failed
			} else if c.misses != nil && c.misses(runs) {
				last.Steps = nil
			}
			set.Scenarios = append(set.Scenarios, last)
			return set, nil
		})
		r := s.report(1)
		if err != nil || names(r.Keep) != c.keep || r.PassesAlone != c.alone || len(r.Warnings) != c.warnings {
			t.Errorf("%s: %v; keeps %q, alone %t, warnings %q", name, err, names(r.Keep), r.PassesAlone, r.Warnings)
		}
	}
}

func TestTheFairTestHidesHalfOfTheMutants(t *testing.T) {
	// If each scenario has a mutant of its own, the known half says nothing of the other.
	var own []sketch
	for i := range 40 {
		own = append(own, sketch{outcomes: strings.Repeat("S", i) + "K" + strings.Repeat("S", 39-i)})
	}
	if f := chosen(own...).fairTest(1); f.Scenarios != 20 || f.Least != 0 || f.Random < 0.4 || f.Random > 0.6 {
		t.Errorf("got %+v", f)
	}
	// Kills find the one scenario that checks. Coverage has no reason to prefer it.
	weak := slices.Repeat([]sketch{{outcomes: strings.Repeat("S", 40), branches: "x"}}, 30)
	s := chosen(append(weak, sketch{outcomes: strings.Repeat("K", 40), branches: "x"})...)
	if f := s.fairTest(1); f.Least < 0.999 || f.Coverage > 0.3 || *f != *s.fairTest(1) {
		t.Errorf("got %+v", f)
	}
	weak[0].outcomes = strings.Repeat("U", 15) + strings.Repeat("S", 25)
	if f := chosen(append(weak, sketch{outcomes: strings.Repeat("K", 40)})...).fairTest(1); f.Mutants != 25 {
		t.Errorf("%d mutants count, of which 25 were tried in full", f.Mutants)
	}
}

func TestCoverageStartsAnewOnceAllBranchesAreTaken(t *testing.T) {
	got := byCoverage([][]int{{1, 3, 4}, {3, 4}, {2}}, []int{0, 1, 2, 3, 4}, 5)
	if !slices.Equal(got, []int{3, 2, 4, 1, 0}) {
		t.Errorf("got %v", got)
	}
}
