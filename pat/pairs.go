package pat

import (
	"slices"

	"github.com/bddup/bddup/trace"
)

// Pairs returns the scenarios that Doubts would name if each had run only once. Each
// stands with the keeper that seems to cover it, or else with itself.
func Pairs(set *trace.Set, o Options) (pairs [][2]Place) {
	first := *set
	first.Scenarios = slices.DeleteFunc(slices.Clone(set.Scenarios), func(s trace.Scenario) bool { return s.Look > 1 })
	j := newJudge(&first, usageIn(&first, o.Features), o, true)
	j.gate()
	for _, c := range j.candidates {
		if keeper := c.covered.keeper; keeper != nil {
			pairs = append(pairs, [2]Place{c.Place, keeper.Place})
		} else if c.doubted {
			pairs = append(pairs, [2]Place{c.Place, c.Place})
		}
	}
	return pairs
}

// Proven is Semantic without the advice, which takes most of its time.
func Proven(set *trace.Set, o Options) *Result {
	j := newFinalJudge(set, usageIn(set, o.Features), o)
	j.gate()
	return j.result.finish(o)
}
