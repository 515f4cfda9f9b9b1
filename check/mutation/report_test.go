package mutation

import (
	"strings"
	"testing"

	"github.com/bddup/bddup/pat"
)

func TestReportSaysWhatWasLeftUntried(t *testing.T) {
	fit := []*scenario{{surveyed: true}}
	pair := Finding{
		Kind:      "identical",
		Redundant: pat.Place{File: "a.feature", Line: 6, Name: "Red\x1b[2J"},
		Keep:      pat.Place{File: "a.feature", Line: 2, Name: "Kept\nwrong"},
	}
	partial := pair
	partial.Reached, partial.Tried, partial.Unclear, partial.KilledByRedundant, partial.KilledByKeeper = 6, 3, 1, 1, 2
	report := &Report{Mode: "semantic"}
	for _, h := range []*findingAudit{
		{Finding: pair, redundant: fit, keep: fit, begun: true},
		{Finding: partial, redundant: fit, keep: fit, begun: true, queue: []*mutant{{}, {}}},
	} {
		report.add(h.conclude("the budget ran out"))
	}
	var got strings.Builder
	if err := report.WriteText(&got, false); err != nil {
		t.Fatal(err)
	}
	const want = `not refuted: identical
  redundant  a.feature:6  Red\x1b[2J
  keep       a.feature:2  Kept\nwrong
  mutants    3 of 6 tried; the redundant scenario killed 1, the keeper 2; 1 unclear; the budget ran out with 2 untried

not audited: identical
  redundant  a.feature:6  Red\x1b[2J
  keep       a.feature:2  Kept\nwrong
  because    the redundant scenario reaches no mutant

2 gating findings in semantic mode: 0 wrong, 1 not refuted, 1 not audited.
Of those not refuted, 1 had 2 mutants left untried; a larger --budget tries more.
`
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}
