package runnertest

import (
	"strings"
	"testing"

	"github.com/bddup/bddup/pat"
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
		if got := strings.Join(compare(r, labels), "\n"); !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q, want %q", labels, got, want)
		}
	}
}
