package pat

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bddup/bddup/trace"
)

// functions has enough entries for symbols of one, two and three bytes.
var functions = func() []*trace.Function {
	all := make([]*trace.Function, 3000)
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

// algorithm1 is the paper's loop over all pairs.
func algorithm1(sequences [][]int, gaps bool) []string {
	within := func(short, long []int) bool {
		if gaps {
			for _, call := range long {
				if len(short) > 0 && short[0] == call {
					short = short[1:]
				}
			}
			return len(short) == 0
		}
		for i := 0; i+len(short) <= len(long); i++ {
			if slices.Equal(short, long[i:i+len(short)]) {
				return true
			}
		}
		return false
	}
	var pairs []string
	for i, a := range sequences {
		for j, b := range sequences[:i] {
			switch {
			case len(a) == 0 || len(b) == 0:
			case slices.Equal(a, b):
				pairs = append(pairs, fmt.Sprint(i+1, " identical ", j+1))
			case within(a, b):
				pairs = append(pairs, fmt.Sprint(i+1, " subsumed ", j+1))
			case within(b, a):
				pairs = append(pairs, fmt.Sprint(j+1, " subsumed ", i+1))
			}
		}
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
		// The first sequence uses up the short symbols, by a random amount.
		sequences := [][]int{random.Perm(random.IntN(1500))}
		letters := make([]int, 1+random.IntN(4))
		for i := range letters {
			letters[i] = random.IntN(len(functions))
		}
		for range random.IntN(25) {
			var s []int
			for range random.IntN(7) {
				s = append(s, letters[random.IntN(len(letters))])
			}
			sequences = append(sequences, s)
		}
		for _, gaps := range []bool{false, true} {
			got, want := pairsOf(Paper(callSet(sequences), Options{Gaps: gaps})), algorithm1(sequences, gaps)
			if found += len(want); !slices.Equal(got, want) {
				t.Fatalf("round %d, gaps %v: %v\ngot  %v\nwant %v", round, gaps, sequences[1:], got, want)
			}
		}
	}
	if found < 10_000 {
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

// BenchmarkPaper sets the index against the plain algorithm, on 10,000
// scenarios of 100 calls that share their first 50.
func BenchmarkPaper(b *testing.B) {
	random := rand.New(rand.NewPCG(3, 4))
	sequences := make([][]int, 10_000)
	for i := range sequences {
		for j := range 90 + random.IntN(20) {
			if sequences[i] = append(sequences[i], j); j >= 50 {
				sequences[i][j] = random.IntN(200)
			}
		}
	}
	set := callSet(sequences)
	b.Run("indexed", func(b *testing.B) {
		for b.Loop() {
			Paper(set, Options{})
		}
	})
	b.Run("all-pairs", func(b *testing.B) {
		for b.Loop() {
			algorithm1(sequences, false)
		}
	})
}
