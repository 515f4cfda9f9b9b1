package gherkin

import (
	"slices"
	"testing"
)

// FuzzRemove requires that removing any scenarios of a file that parses leaves exactly the others, or is refused.
func FuzzRemove(f *testing.F) {
	const feature = "@f\nFeature: F\n  Background:\n    Given a\n\n  # why\n  @t\n  Scenario: One\n    When b\n      \"\"\"\n      # c\n\n      \"\"\"\n\n" +
		"  Rule: R\n    Scenario Outline: <n>\n      Then <n>\n      @e\n      Examples:\n        | n |\n        | 1 |\n        | 2 |\n" +
		"      Examples:\n        | n |\n        | 3 |\n    Scenario: Last\n      Then d"
	for _, chosen := range []uint16{1, 2, 6, 14, 30, 31} {
		f.Add([]byte(feature), chosen)
	}
	f.Add([]byte("Feature:\r\r\nScenario:\r\r\n* café\r\r\nScenario:\r\r\n"), uint16(2))
	f.Add([]byte("Feature:\rScenario:\r\nScenario:\nScenario:\r"), uint16(2))
	project := Open(f.TempDir(), Options{})
	f.Fuzz(func(t *testing.T, content []byte, chosen uint16) {
		before, err := Parse("a.feature", content)
		if err != nil {
			return
		}
		var lines []int
		var want []string
		for i, s := range before.Scenarios {
			if chosen>>i&1 == 1 {
				lines = append(lines, s.Line)
			} else {
				want = append(want, s.Name+s.Key())
			}
		}
		pruned, err := project.Remove("a.feature", content, lines)
		if err != nil {
			return
		}
		after, err := Parse("a.feature", pruned)
		if err != nil || !slices.EqualFunc(after.Scenarios, want, func(s Scenario, w string) bool { return s.Name+s.Key() == w }) {
			t.Errorf("got %q, %v", pruned, err)
		}
		if len(lines) == 0 && len(want) > 0 && !slices.Equal(pruned, content) {
			t.Errorf("removing nothing gives %q", pruned)
		}
	})
}
