package pat

import (
	"reflect"
	"slices"
	"testing"

	"github.com/bddup/bddup/gherkin"
)

const withdrawals = `
Scenario: Thirty
  When I withdraw 30
  Then the balance is 70
Scenario: Forty
  When I withdraw 40
  Then the balance is 60
Scenario: Paying in
  When I deposit 30
  Then the balance is 130
Scenario: Paying in again
  When I deposit 30
  Then the balance is 130
`

// killsOf has a mutant for each text. Its letters say what each scenario does: kill, survive, open, or nothing.
func killsOf(mutants ...string) *Kills {
	k := &Kills{Why: "the budget ran out"}
	for line := 3; line <= 12; line += 3 {
		k.Scenarios = append(k.Scenarios, Place{File: "a.feature", Line: line})
	}
	for i, outcomes := range mutants {
		m := Mutant{Change: Change{File: "bank.go", Line: i + 1, Before: "<", After: "<="}}
		for column, letter := range outcomes {
			if list := map[rune]*[]int32{'k': &m.Killers, 's': &m.Survivors, 'o': &m.Open}[letter]; list != nil {
				*list = append(*list, int32(column))
			}
		}
		k.Mutants = append(k.Mutants, m)
	}
	return k
}

func TestTheScenarioWithAKillOfItsOwnIsKept(t *testing.T) {
	const gate = "Paying in again identical Paying in"
	for mutant, want := range map[string][]string{
		"ks--": {"Forty same-path Thirty", gate},
		"sk--": {"Thirty same-path Forty", gate},
		"ok--": {"Forty same-path Thirty", gate},
	} {
		r := played(parsed(t, withdrawals), Options{Kills: killsOf("kk--", "--kk", mutant)}, bank)
		if !slices.Equal(pairs(r), want) || r.Findings[0].Gates || !r.Findings[1].Gates {
			t.Errorf("%s: got %q", mutant, pairs(r))
		}
	}
	r := played(parsed(t, withdrawals), Options{Kills: killsOf("kk--", "ks--", "sk--")}, bank)
	if !slices.Equal(pairs(r), []string{gate}) {
		t.Errorf("each has its own, but got %q", pairs(r))
	}
}

func TestEvidenceCountsOnlyWhatIsSettled(t *testing.T) {
	isNew := func(p Place) bool { return p.Name == "Forty" }
	second := &Change{File: "bank.go", Line: 2, Before: "<", After: "<="}
	for _, c := range []struct {
		mutants []string
		want    Evidence
	}{
		{[]string{"kk--", "ks--", "--kk"}, Evidence{Verdict: Spare, Tried: 2, Killed: 1}},
		{[]string{"kko-", "ok--", "ko--", "os--"}, Evidence{Verdict: Spare, Tried: 2, Untried: 2, Killed: 1}},
		{[]string{"kk--", "sk--", "-k--"}, Evidence{Verdict: Needed, Tried: 3, Killed: 3, Alone: 2, Change: second}},
		{[]string{"oo--"}, Evidence{Verdict: Untried, Untried: 1, Reason: "the budget ran out"}},
		{[]string{"--kk"}, Evidence{Verdict: Untried, Reason: "it reaches no code that can be changed"}},
	} {
		f := played(parsed(t, withdrawals), Options{Kills: killsOf(c.mutants...), IsNew: isNew}, bank).Findings[0]
		if f.Redundant.Name != "Forty" || !reflect.DeepEqual(*f.Mutants, c.want) {
			t.Errorf("%q: %s has %+v", c.mutants, f.Redundant.Name, *f.Mutants)
		}
	}
	kills := killsOf("k---", "o-kk")
	kills.Unfit = map[int32]string{1: "does not pass on its own"}
	r := played(parsed(t, withdrawals), Options{Kills: kills, IsNew: isNew}, bank)
	if e := r.Findings[0].Mutants; e.Verdict != Untried || e.Reason != "it does not pass on its own" {
		t.Errorf("an unfit scenario has %+v", e)
	}
	if want := (Trial{Tried: 1, Untried: 1, Unfit: 1, Reason: "the budget ran out"}); *r.Mutants != want {
		t.Errorf("got %+v", r.Mutants)
	}
}

func TestOnlyAProofMakesAdviceOfAGate(t *testing.T) {
	kills := killsOf("kk--", "--sk")
	unproven := played(parsed(t, withdrawals), Options{Kills: kills}, bank).Findings[1]
	if !unproven.Gates || unproven.Mutants.Verdict != Untried || unproven.Mutants.Change != nil {
		t.Errorf("%+v, %+v", unproven, unproven.Mutants)
	}
	kills.Refuted = map[Place]Change{{"a.feature", 12, "Paying in again"}: kills.Mutants[1].Change}
	r := played(parsed(t, withdrawals), Options{Kills: kills}, bank)
	f := r.Findings[len(r.Findings)-1]
	if f.Gates || f.Proven || f.Saves != 0 || f.Mutants.Verdict != Refuted || f.Mutants.Change.Line != 2 ||
		f.Alike[0].Name != "Paying in" {
		t.Errorf("%+v, %+v", f, f.Mutants)
	}
}

func TestSharedKillsRaiseAScore(t *testing.T) {
	scenarios := parsed(t, withdrawals)
	glue := func(step gherkin.Step) string {
		switch step.Text {
		case "I withdraw 40":
			return "Withdraw withdraw pay fee=40"
		case "I withdraw 30":
			return "Withdraw withdraw pay bonus=30"
		}
		return bank(step)
	}
	plain := played(scenarios, Options{}, glue)
	ranked := played(scenarios, Options{Kills: killsOf(slices.Repeat([]string{"kk--"}, 30)...)}, glue)
	before, after := nearestScore(t, plain), nearestScore(t, ranked)
	if after <= before || len(plain.Findings) != 1 || len(plain.Candidates()) == 0 {
		t.Errorf("%v without kills and %v with them: %q", before, after, pairs(plain))
	}
}

func nearestScore(t *testing.T, r *Result) float64 {
	t.Helper()
	_, nearest, err := r.Nearest(Place{File: "a.feature", Line: 3}, 1)
	if err != nil || nearest[0].Name != "Forty" {
		t.Fatal(nearest, err)
	}
	return nearest[0].Score
}
