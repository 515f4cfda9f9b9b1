package pat

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/testkit/pattest"
	"github.com/bddup/bddup/trace"
)

var functions = func() []*trace.Function {
	all := make([]*trace.Function, 4)
	for i := range all {
		all[i] = &trace.Function{Type: "shop.Cart", Name: fmt.Sprint("F", i)}
	}
	return all
}()

func callSet(sequences [][]int) *trace.Set {
	set := &trace.Set{}
	for i, sequence := range sequences {
		step := trace.Step{Role: trace.Own, Text: fmt.Sprint(i)}
		for _, f := range sequence {
			step.Calls = append(step.Calls, trace.Call{Function: functions[f]})
		}
		set.Scenarios = append(set.Scenarios, trace.Scenario{File: "a.feature", Line: i + 1, Look: 1, Status: trace.Passed, Steps: []trace.Step{step}})
	}
	return set
}

func algorithm1(set *trace.Set, gaps bool) []string {
	var pairs []string
	for _, p := range pattest.Algorithm1(set, gaps) {
		pairs = append(pairs, fmt.Sprint(p.A+1, " ", map[bool]Kind{true: Identical, false: Subsumed}[p.Equal], " ", p.B+1))
	}
	slices.Sort(pairs)
	return pairs
}

func pairsOf(r *Result) []string {
	var pairs []string
	for _, f := range r.Findings {
		pairs = append(pairs, fmt.Sprint(f.Redundant.Line, " ", f.Kind, " ", f.Keep.Line))
	}
	slices.Sort(pairs)
	return pairs
}

func TestPaperAgreesWithAlgorithm1(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	found := 0
	for round := range 400 {
		var sequences [][]int
		letters, longest := 1+random.IntN(len(functions)), 1+random.IntN(20)
		for range random.IntN(25) {
			var s []int
			for range random.IntN(longest) {
				s = append(s, random.IntN(letters))
			}
			sequences = append(sequences, s)
		}
		for _, gaps := range []bool{false, true} {
			got, want := pairsOf(Paper(callSet(sequences), Options{Gaps: gaps})), algorithm1(callSet(sequences), gaps)
			if found += len(want); !slices.Equal(got, want) {
				t.Fatalf("round %d, gaps %v: %v\ngot  %v\nwant %v", round, gaps, sequences, got, want)
			}
		}
	}
	if found < 10_000 {
		t.Errorf("only %d pairs were compared", found)
	}
}

// Long random sequences meet only where one was cut from another, so most are ruled out by their hashes.
func TestPaperFindsPartsOfLongSequences(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	found := 0
	for round := range 50 {
		sequences := make([][]int, 60)
		for i := range sequences {
			if i > 0 && random.IntN(4) == 0 {
				whole := sequences[random.IntN(i)]
				from := random.IntN(1 + len(whole)/2)
				sequences[i] = whole[from : len(whole)-random.IntN(1+(len(whole)-from)/2)]
				continue
			}
			for range 16 + random.IntN(300) {
				sequences[i] = append(sequences[i], random.IntN(len(functions)))
			}
		}
		got, want := pairsOf(Paper(callSet(sequences), Options{})), algorithm1(callSet(sequences), false)
		if found += len(want); !slices.Equal(got, want) {
			t.Fatalf("round %d:\ngot  %v\nwant %v", round, got, want)
		}
	}
	if found < 500 {
		t.Errorf("only %d pairs were compared", found)
	}
}

func TestPaperDropsBackgroundsAndFoldsOverrides(t *testing.T) {
	set := callSet([][]int{{1}, {}, {}, {2}})
	set.Scenarios[1].Steps = []trace.Step{{Role: trace.Background, Calls: []trace.Call{{Function: functions[1]}}}}
	set.Scenarios[2].Steps[0].Calls = []trace.Call{{Function: &trace.Function{Type: "shop.Basket", Name: "F1", Overrides: "shop.Cart"}}}
	set.Scenarios[3].Status = trace.Pending
	r := Paper(set, Options{})
	if got := pairsOf(r); !slices.Equal(got, []string{"3 identical 1"}) {
		t.Errorf("pairs: %v", got)
	}
	want := []Note{{Place{File: "a.feature", Line: 2}, "empty trace"}, {Place{File: "a.feature", Line: 4}, "pending"}}
	if !slices.Equal(r.Skipped, want) || r.Scenarios != 4 {
		t.Errorf("%d scenarios, skipped %v", r.Scenarios, r.Skipped)
	}
}

func TestTooManyPairsAreAbridged(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 13))
	for range 200 {
		sequences := make([][]int, 20)
		for i := range sequences {
			for range 1 + random.IntN(5) {
				sequences[i] = append(sequences[i], random.IntN(2))
			}
		}
		set, o := callSet(sequences), Options{Gaps: random.IntN(2) == 0}
		all := algorithm1(set, o.Gaps)
		if r := paper(set, o, int64(len(all))); r.Abridged || !slices.Equal(pairsOf(r), all) {
			t.Fatalf("%v: at the limit, got %v", sequences, pairsOf(r))
		}
		// What is left has each scenario and kind once, in a pair that is one.
		verdict := func(pair string) string { return pair[:strings.LastIndex(pair, " ")] }
		r := paper(set, o, int64(len(all)-1))
		got, want := pairsOf(r), slices.CompactFunc(slices.Clone(all), func(a, b string) bool { return verdict(a) == verdict(b) })
		if !r.Abridged || !slices.EqualFunc(got, want, func(a, b string) bool { return verdict(a) == verdict(b) && slices.Contains(all, a) }) {
			t.Fatalf("%v: past the limit, got %v of %v", sequences, got, all)
		}
	}
}
