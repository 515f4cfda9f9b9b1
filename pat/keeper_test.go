package pat

import (
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// saying gives a script's steps other words, and no other events.
func saying(s trace.Scenario, texts ...string) trace.Scenario {
	for i, text := range texts {
		s.Steps[i].Text, s.Steps[i].Definition = text, text
	}
	return s
}

func TestAPairHasTheKeeperThatItHasInItsSuite(t *testing.T) {
	rare, common := saying(script(1, "set x 1", "get x"), "put one", "look"), script(2, "set x 1", "get x")
	other := script(3, "set x 2", "set x 3", "get x")
	features := &gherkin.File{}
	for _, s := range []trace.Scenario{rare, common, other} {
		features.Scenarios = append(features.Scenarios, *Options{}.textOf(&subject{suites: [][]*trace.Scenario{{&s}}}))
	}
	a, b := Place{File: "a.feature", Line: 1}, Place{File: "a.feature", Line: 2}
	for name, c := range map[string]struct {
		ran     *trace.Set
		options Options
	}{
		"by the feature files": {twice(nil, rare, common), Options{Features: features}},
		"by stored traces":     {twice(nil, rare, common, other), Options{}},
	} {
		al, err := Align(c.ran, a, b, c.options)
		if err != nil {
			t.Fatal(err)
		}
		inSuite := Semantic(twice(nil, rare, common, other), c.options).Findings[0]
		for _, f := range []Finding{inSuite, *al.Finding} {
			if f.Keep.Line != 2 || f.KeepReason != "its steps are more common" {
				t.Errorf("%s: line %d stays because %s", name, f.Keep.Line, f.KeepReason)
			}
		}
	}
}

func TestFewerStepsAreFewerToAReader(t *testing.T) {
	own, background, table := gherkin.Step{}, gherkin.Step{Background: true}, gherkin.Step{Table: make([][]string, 2)}
	longer := &gherkin.Scenario{Steps: []gherkin.Step{own, own, own}}
	for want, steps := range map[string][]gherkin.Step{
		"it has fewer steps":                          {background, own},
		"it leaves more of its steps to a Background": {background, own, own},
		"it has a table in place of some steps":       {table, own},
	} {
		keeper := &candidate{subject: &subject{written: &gherkin.Scenario{Steps: steps}}, ownSteps: 2}
		if got := whyKeep(keeper, &candidate{subject: &subject{written: longer}, ownSteps: 3}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAKeeperAgainstTheCriteriaSaysWhy(t *testing.T) {
	strict := script(2, "set x 1", "get x")
	strict.Steps[0].Definition, strict.Steps[1].Events[1].From = "other", []trace.Ref{{Event: 2}}
	strict.Steps[0].Events = append(strict.Steps[0].Events, trace.Event{Kind: trace.KindExtra, From: []trace.Ref{{}}})
	failing := twice(nil, script(1, "set x 1", "get x"), script(2, "set x 1", "get x"))
	failing.Scenarios = append(failing.Scenarios,
		trace.Scenario{File: "a.feature", Line: 2, Suite: "other", Look: 1, Status: trace.Failed})
	for want, set := range map[string]*trace.Set{
		"it checks more along the way": twice(nil, script(1, "set x 1", "get x"), strict),
		"it fails in another suite":    failing,
	} {
		f := Semantic(set, Options{IsNew: func(p Place) bool { return p.Line == 2 }}).Findings[0]
		if f.Keep.Line != 2 || f.KeepReason != want {
			t.Errorf("line %d stays because %s, want 2 because %s", f.Keep.Line, f.KeepReason, want)
		}
	}
}

func TestTimeSavedLeavesOutWarmUp(t *testing.T) {
	for name, c := range map[string]struct {
		second string
		// times are those of the keeper and the other, in the first run and in the second.
		times [4]time.Duration
		want  time.Duration
	}{
		"first in the rerun": {"get x", [4]time.Duration{900, 4, 5, 800}, 4},
		"first in every run": {"get x", [4]time.Duration{6, 900, 5, 800}, 5},
		"advice":             {"get y", [4]time.Duration{9, 9, 9, 9}, 0},
	} {
		set := twice(nil, script(1, "set x 1", "get x"), script(2, "set x 1", c.second))
		for i, d := range c.times {
			set.Scenarios[i].Duration = d
		}
		if got := Semantic(set, Options{}).Findings[0].Saves; got != c.want {
			t.Errorf("%s: saves %d, want %d", name, got, c.want)
		}
	}
}

func TestReasonsNameARequestByItsRoute(t *testing.T) {
	post := func(line int, reply string) trace.Scenario {
		s := script(line, "set x 1", "get x")
		s.Steps[0].Requests = []trace.Request{{Method: "POST", Route: "/carts/{}"}}
		s.Steps[0].Events[0] = trace.Event{
			Kind: trace.KindHTTP, Name: "POST", Text: `"a secret"`, Outputs: []trace.Output{{Name: "0", Digest: reply}},
		}
		return s
	}
	got := Semantic(twice(nil, post(1, "one"), post(2, "two")), Options{}).Findings[0].Reason
	for _, want := range []string{"1 call (getx), 1 HTTP call (POST /carts/{}) and", "in the request POST /carts/{}."} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in: %s", want, got)
		}
	}
}
