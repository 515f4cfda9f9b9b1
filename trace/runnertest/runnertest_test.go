package runnertest

import (
	"strings"
	"testing"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

func TestEachDepartureFromTheLabelsIsFound(t *testing.T) {
	a, b := pat.Place{Name: "A"}, pat.Place{Name: "B"}
	r := &pat.Result{Places: []pat.Place{a, b}, Findings: []pat.Finding{{Gates: true, Redundant: b, Keep: a}}}
	for labels, want := range map[string]string{
		"paste\tA\tB\twhy":     "",
		"duplicate\tB\tA\twhy": "",
		"subsumed\tA\tB\twhy":  "no gate for",
		"distinct\tA\tB\twhy":  "wrong gate: B goes because of A",
		"distinct\tA\tC\twhy":  "this row does not name two scenarios",
		"":                     "wrong gate",
	} {
		if got := strings.Join(compare(r, labels, runner.Values), "\n"); !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q, want %q", labels, got, want)
		}
	}
}

func TestWithoutValuesADuplicateMustBeAdvice(t *testing.T) {
	a, b := pat.Place{Name: "A"}, pat.Place{Name: "B"}
	for want, f := range map[string]pat.Finding{
		"":              {Redundant: b, Keep: a, Alike: []pat.Neighbour{{Place: a}}},
		"no advice for": {Redundant: b, Keep: a, Gates: true},
	} {
		r := &pat.Result{Places: []pat.Place{a, b}, Findings: []pat.Finding{f}}
		got := strings.Join(compare(r, "duplicate\tA\tB\twhy", runner.Steps), "\n")
		if !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
