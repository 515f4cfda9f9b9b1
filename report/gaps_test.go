package report_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/report"
	"github.com/bddup/bddup/trace"
)

func TestGapsAreCountedAndPlaced(t *testing.T) {
	gap := trace.Gap{Reason: trace.Unfollowed, Detail: "why"}
	unfollowed := []trace.Step{{Role: trace.Own, Definition: "d", Gap: gap}}
	r := pat.Semantic(&trace.Set{Scenarios: []trace.Scenario{
		{File: "a", Line: 2, Look: 1, Status: trace.Passed, Steps: unfollowed},
		{File: "a", Line: 5, Look: 1, Status: trace.NotRun},
	}}, pat.Options{})
	r.Unrun = []pat.Place{{File: "a", Line: 5}}
	for i := range 6 {
		r.Unrun = append(r.Unrun, pat.Place{File: fmt.Sprint("b", i), Line: 2})
	}
	r.Unrun = append(r.Unrun, pat.Place{File: "b5", Line: 4})
	want := []string{
		"8 of the 9 scenarios in the feature files did not run: " +
			"2 in b5, 1 in a, 1 in b0, 1 in b1, 1 in b2, 2 in 2 other files.",
		"1 scenario could not be followed, so a duplicate may be missed: 1 in a.",
	}
	if got := report.Gaps(r); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
