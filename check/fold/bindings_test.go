package fold

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/runner"
)

// foldByTitle folds scenarios, each given by its title and its first step, for a runner that goes by titles.
func foldByTitle(t *testing.T, bound map[runner.Title][]runner.Binding, scenarios ...string) (string, *Plan) {
	t.Helper()
	text := "Feature: F\n"
	for _, s := range scenarios {
		title, step, _ := strings.Cut(s, ": ")
		text += fmt.Sprintf("  Scenario: %s\n    When %s\n    Then all is well\n", title, step)
	}
	bindings := func(*gherkin.Project) *runner.Bindings { return &runner.Bindings{Titles: bound, ByTitle: true} }
	got, plan := apply(t, []byte(text), Options{Runners: runner.Set{{Bindings: bindings}}})
	return string(got), plan
}

func TestOutlinesGetTitlesOfTheirOwn(t *testing.T) {
	got, _ := foldByTitle(t, nil, "A: I add 1", "B: I add 2", "C: I drop 1", "D: I drop 2",
		"3 figs: I eat 3 figs", "4 figs: I eat 4 figs", "5 figs: I sell 5 figs", "6 figs: I sell 6 figs")
	for _, title := range []string{"<title>", "<title_1>", "<figs> figs", "<title_2>"} {
		if strings.Count(got, "Scenario Outline: "+title+"\n") != 1 {
			t.Errorf("want %s once in\n%s", title, got)
		}
	}
}

func TestFoldingStartsNoScenarioThatDidNotRun(t *testing.T) {
	if _, plan := foldByTitle(t, nil, "A: I add 1", "A: I add 2"); plan.Left[0].Reason != sharesTitle {
		t.Errorf("got %+v", plan.Left)
	}
	onlyA := map[runner.Title][]runner.Binding{{File: "a.feature", Heading: "A"}: {{Bare: true}}}
	if _, plan := foldByTitle(t, onlyA, "A: I add 1", "B: I add 2"); plan.Left[0].Reason != otherBinding {
		t.Errorf("got %+v", plan.Left)
	}
}
