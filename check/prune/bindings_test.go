package prune

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

func TestAScenarioStaysIfCodeNeedsIt(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"a.feature": {Data: []byte("Feature: A\n" +
			"Scenario Outline: Rows\n Given <n>\n Examples:\n |n|\n |1|\n |2|\n" +
			"Scenario: Twice\n Given x\nScenario: Twice\n Given y\n")},
		"b.feature": {Data: []byte("Feature: B\nScenario: One\n Given x\nScenario: Last\n Given y\n")},
	}); err != nil {
		t.Fatal(err)
	}
	bindings := func(*gherkin.Project) *runner.Bindings {
		return &runner.Bindings{
			Titles: map[runner.Title][]runner.Binding{{File: "a.feature", Heading: "Rows"}: {{File: "t.py", Line: 3}}},
			Files:  map[string][]runner.Binding{"b.feature": {{File: "t.py", Line: 9}}}, ByTitle: true,
		}
	}
	a := func(line int) pat.Place { return pat.Place{File: "a.feature", Line: line} }
	b := func(line int) pat.Place { return pat.Place{File: "b.feature", Line: line} }
	originals := Take(gherkin.Open(dir, gherkin.Options{}))
	plan, err := Without(originals, []pat.Place{a(6), a(7), a(10), b(2), b(4)}, runner.Set{{Bindings: bindings}})
	if err != nil || !slices.Equal(plan.Removed, []pat.Place{a(6), b(2)}) {
		t.Fatalf("got %+v, %v", plan, err)
	}
	for i, want := range []string{"t.py:3 needs it", "another scenario in its file has its title", "t.py:9 needs it"} {
		if !strings.HasPrefix(plan.Left[i].Reason, want) {
			t.Errorf("got %+v, want %q", plan.Left[i], want)
		}
	}
}
