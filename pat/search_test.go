package pat

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/bddup/bddup/internal/testkit/pattest"
	"github.com/bddup/bddup/trace"
)

// muddled returns a suite with many duplicates, and every kind of obstacle among them.
func muddled(seed uint64) *trace.Set {
	random := rand.New(rand.NewPCG(seed, 11))
	vocabulary := []string{"set x 1", "get x", "set y 1", "get y", "set x 2", "see a"}[:2+random.IntN(5)]
	// Each suite has its own mix of oddities.
	var odds [12]int
	for i := range odds {
		odds[i] = []int{0, 0, 0, 1, 4, 9}[random.IntN(6)]
	}
	odd := func(i int) bool { return random.IntN(10) < odds[i] }
	set, longest, answers := &trace.Set{}, 1+random.IntN(4), 1+random.IntN(30)
	for line := range 40 {
		steps := []string{"set x 1"}
		for range random.IntN(longest) {
			steps = append(steps, vocabulary[random.IntN(len(vocabulary))])
		}
		for _, suite := range []string{"disk", "memory"}[:1+truth(odd(0))] {
			at, variety, answer := random.IntN(len(steps)), fmt.Sprint(random.IntN(3)), fmt.Sprint(random.IntN(answers))
			reworded, unfollowed, tagged, cut, branch, noisy, teardown := odd(1), odd(2), odds[3] == 1 && line%2 == 0, !slices.Contains([]bool{odd(4), odd(4)}, false), odd(5), odd(6), odd(7)
			for look := range 2 - int(truth(odd(8))) + int(truth(odd(8))) {
				s := script(line, steps...)
				s.Suite, s.Look = suite, 1+look
				step, first := &s.Steps[at], &s.Steps[0].Events[0]
				first.Outputs = []trace.Output{{Name: "0", Digest: answer}, {Name: "1", Digest: variety[:odds[9]%2] + "."}}
				change := func(odd bool, field *string, to string) {
					if odd {
						*field = to
					}
				}
				change(reworded, &step.Definition, step.Definition+variety)
				change(unfollowed, (*string)(&step.Gap.Reason), string(trace.Unfollowed))
				change(cut, (*string)(&step.Gap.Reason), string(trace.Cut))
				change(odds[3] > 0 && line%3 > 0, &s.Name, fmt.Sprint(line))
				change(odds[3] > 1, &s.Name, fmt.Sprint(line))
				change(odds[2] == 1, &first.Branches[0], fmt.Sprint(random.IntN(2)))
				s.Position, step.Concurrent = 1+line+(40-2*line)*(look%2), odds[2] == 4 && line%4 == 0
				if tagged {
					s.Tags = []string{"@" + variety}
				}
				change(branch, &first.Branches[0], variety)
				change(noisy, &first.Outputs[0].Digest, fmt.Sprint(random.Int()))
				change(look > 0 && odd(10) && odd(10), &first.Input, "another")
				change(look > 0 && odd(11) && odd(11), (*string)(&s.Status), string(trace.Failed))
				if teardown {
					s.Steps = append(s.Steps, trace.Step{Role: trace.After, Events: []trace.Event{
						{Kind: trace.KindCall, Name: "Close", Branches: []string{variety}},
					}})
				}
				set.Scenarios = append(set.Scenarios, s)
			}
		}
	}
	return set
}

// tryAll is search.best without an index or a short cut.
func tryAll(j *judge, c *candidate, keepers []*candidate, proving bool) (found match) {
	for in := range views {
		for _, keeper := range keepers {
			if keeper == c || keeper.covered.keeper != nil || proving && found.kind == Identical {
				continue
			}
			var h hindrance
			m := cover(c, keeper, in)
			if proving && m.keeper != nil {
				h = j.hindrance(c, keeper, m)
			}
			c.doubted, keeper.doubted = c.doubted || h.doubtsCandidate, keeper.doubted || h.doubtsKeeper
			if h.reason == "" && m.better(found) {
				found = m
			}
		}
	}
	return found
}

func TestSearchAgreesWithTryingAll(t *testing.T) {
	matches, sieves := 0, 0
	for seed := range uint64(150) {
		set := muddled(seed)
		for _, mode := range []struct{ hopeful, proving bool }{{false, false}, {false, true}, {true, true}} {
			steps := usageIn(set, nil)
			fast, plain := newJudge(set, steps, Options{}, mode.hopeful), newJudge(set, steps, Options{}, mode.hopeful)
			s := fast.newSearch(fast.candidates, mode.proving)
			var keepers []*candidate
			for i, c := range fast.candidates {
				got, want := s.best(c), tryAll(plain, plain.candidates[i], keepers, mode.proving)
				if got.kind != want.kind || got.view != want.view || got.keeper != nil && got.keeper.Place != want.keeper.Place {
					t.Fatalf("seed %d, %+v, line %d: got %+v, want %+v", seed, mode, c.Line, got, want)
				}
				if got.keeper != nil {
					matches++
					continue
				}
				s.add(c)
				keepers = append(keepers, plain.candidates[i])
			}
			if mode.hopeful && !slices.EqualFunc(fast.candidates, plain.candidates, func(a, b *candidate) bool { return a.doubted == b.doubted }) {
				t.Fatalf("seed %d, %+v: other scenarios are in doubt", seed, mode)
			}
			for _, on := range s.shelves {
				sieves += len(on.sieves)
			}
		}
	}
	if matches < 3000 || sieves < 50 {
		t.Errorf("only %d matches and %d sieves were checked", matches, sieves)
	}
}

// TestEqualAnswersAreEqualEvidence guards the short cut in contradiction, and the twins of a search.
func TestEqualAnswersAreEqualEvidence(t *testing.T) {
	pairs := 0
	for seed := range uint64(150) {
		first := map[fact]*variant{}
		set := muddled(seed)
		for _, c := range newJudge(set, usageIn(set, nil), Options{}, false).candidates {
			for in := range views {
				a := c.variants[0]
				key := a.answers().and(fact(in)).list(a.forms[in].ids)
				if b := first[key]; b == nil {
					first[key] = a
				} else if in == bySteps || a.steady && b.steady {
					x, y := a.evidence(in, &b.forms[in]), b.evidence(in, &a.forms[in])
					x.met, y.met = nil, nil // these only word a reason
					if pairs++; !reflect.DeepEqual(x, y) {
						t.Fatalf("seed %d: lines %d and %d differ", seed, a.looks[0].Line, b.looks[0].Line)
					}
				}
			}
		}
	}
	if pairs < 1000 {
		t.Errorf("only %d pairs were checked", pairs)
	}
}

// TestWorkGrowsWithTheSuite counts allocations, which do not depend on the machine's
// load. Weighing the evidence of a pair makes dozens.
func TestWorkGrowsWithTheSuite(t *testing.T) {
	for name, suite := range pattest.Crowds {
		work := func(n int) float64 {
			set := suite(n)
			return testing.AllocsPerRun(1, func() {
				Doubts(set, Options{})
				Semantic(set, Options{})
			})
		}
		if few, many := work(40), work(160); many > 6*few {
			t.Errorf("%s: %.0f allocations for 40 scenarios, and %.0f for 160", name, few, many)
		}
	}
}
