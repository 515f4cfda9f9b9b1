package pattest

import (
	"fmt"
	"slices"

	"github.com/bddup/bddup/trace"
)

// Crowds make suites of n scenarios, in which nearly every pair is alike in some way
// and few can go. A comparison that is not careful tries all those pairs.
var Crowds = map[string]func(n int) *trace.Set{
	"nested":  func(n int) *trace.Set { return twice(Suite(Nested, n), func(int, *trace.Scenario) {}) },
	"onelook": func(n int) *trace.Set { return Suite(Equal, n) },
	// The same events come from other steps, whose glue is not followed.
	"untraced": func(n int) *trace.Set {
		return twice(Suite(Equal, n), func(i int, s *trace.Scenario) {
			s.Steps[2].Definition = digest(uint64(i))
			s.Steps[2].Gap = trace.Gap{Reason: trace.Unfollowed, Detail: "glue uses channels"}
		})
	},
	// All are equal, and each has a tag of its own.
	"tags": func(n int) *trace.Set {
		return twice(Suite(Equal, n), func(i int, s *trace.Scenario) { s.Tags = []string{fmt.Sprint("@JIRA-", i)} })
	},
	// All ask the same, and each always gets an answer of its own.
	"answers": func(n int) *trace.Set {
		return twice(Suite(Equal, n), func(i int, s *trace.Scenario) {
			s.Steps[2].Events[0].Outputs = []trace.Output{{Name: "0", Digest: digest(uint64(i))}}
		})
	},
	// All take one path on other data, and every other one is on a boundary.
	"samepath": func(n int) *trace.Set {
		return twice(Suite(Equal, n), func(i int, s *trace.Scenario) {
			e := &s.Steps[2].Events[0]
			if s.Steps[2].Definition, e.Input = digest(uint64(i)), digest(uint64(i)); i%2 == 0 {
				e.Branches = append(slices.Clip(e.Branches), fmt.Sprintf("shop/rules.go:%d:2=", i%20))
			}
		})
	},
}

// twice changes each scenario, and looks at it again.
func twice(set *trace.Set, change func(int, *trace.Scenario)) *trace.Set {
	for i := range set.Scenarios {
		change(i, &set.Scenarios[i])
	}
	LookAgain(set, set.Scenarios)
	return set
}
