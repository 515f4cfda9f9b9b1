package gherkin

import (
	"strings"
	"testing"
)

func TestWhatPartsEqualSteps(t *testing.T) {
	const row = "Scenario: <c>\nGiven <n>\nExamples:\n|n|c|\n"
	for _, c := range []struct{ a, b, says string }{
		{"Scenario: s\nGiven a\nAnd b", "Background:\nGiven a\nScenario: t\n* b", ""},
		{"Scenario: s\nGiven a\nAnd b", "Scenario: s\nGiven a\nThen b", `"b" is a Given in one and a Then`},
		{"Scenario: s\nGiven a", "Scenario: s\n* a", "no Given, When or Then"},
		{"Scenario: s\nGiven 1", "Scenario: s\nGiven <n>\nExamples:\n|n|\n|1|", ""},
		{row + "|1|x|", "Scenario: s\nGiven <m>\nExamples:\n|c|m|\n|x|1|", ""},
		{row + "|1|x|", row + "|1|y|", `column "c"`},
		{row + "|1||", "Scenario: s\nGiven 1", `column "c"`},
		{row + "|1|x| 5", row + "|1|x| 6", "after the last |"},
		{"Scenario: s\nGiven a\n|1|x", "Scenario: s\nGiven a\n|1| x", ""},
		{"Scenario: s\nGiven a\n|1|x\n|1|", "Scenario: s\nGiven a\n|1|\n|1|x", "after the last |"},
		{"Scenario: s\nGiven a\n|1|x\\|", "Scenario: s\nGiven a\n|1|y\\|", "after the last |"},

		{"Scenario: s\n* def a = 1", "Scenario: t\n* def a = 1", ""},
		{"Scenario: s\n* def a = read('classpath:x')", "Scenario: s\n* def a = read('classpath:x')", ""},
		{"Scenario: s\n* def a = read('x')", "Scenario: s\n* def a = read('x')", "where they stand"},
		{"@ignore\nScenario: s\n* def a = 1", "@ignore\nScenario: s\n* def a = 1", "who calls them"},
		{"Scenario: a == 1\n* def response = 1", "Scenario: a == 2\n* def response = 1", "titles differ"},
		{"Scenario: s\n* print karate.scenario.name", "Scenario: t\n* print karate.scenario.name", "titles differ"},
		{"Scenario: s\nGiven I read (twice)", "Scenario: t\nGiven I read (twice)", ""},
	} {
		file, err := loadFiles(t, Options{}, "a/a.feature", "Feature: f\n"+c.a, "b/b.feature", "Feature: f\n"+c.b)
		if err != nil {
			t.Fatal(err)
		}
		a, b := file.Scenarios[0], file.Scenarios[1]
		got, alike := strings.Join(Differences(a, b), "; "), c.says == ""
		if a.Key() != b.Key() || (a.Context() == b.Context()) != alike ||
			(got == "") != alike || !strings.Contains(got, c.says) {
			t.Errorf("%q and %q: got %q, want %q", c.a, c.b, got, c.says)
		}
	}
}

func TestOnlyAColumnThatPartsEqualRowsIsWarnedOf(t *testing.T) {
	const head = "Feature: f\nScenario: s\nGiven <n>\nExamples:\n|n|note|\n"
	file, _ := loadFiles(t, Options{}, "a.feature", head+"|1|x|\n|2|y|", "b.feature", head+"|3|x|\n|3|y|\n|3|z|")
	const want = `b.feature:5: rows with the same steps differ in column "note"`
	if w := IdleColumns(file.Scenarios); len(w) != 1 || !strings.HasPrefix(w[0].Error(), want) {
		t.Errorf("got %v", w)
	}
}

func TestEqualStepsInTwoProjectsDiffer(t *testing.T) {
	const text = "Feature: f\nScenario: s\nGiven a"
	for marks, says := range map[string]string{
		"go.mod":                                    "",
		"a/go.mod b/go.mod":                         `two projects, "a" and "b"`,
		"pom.xml b/pom.xml":                         `two projects, "." and "b"`,
		"a/A.csproj b/features/B.csproj":            `"a" and "b/features"`,
		"a/features/steps/s.py b/steps/s.py":        `"a/features" and "b"`,
		"a/cucumber.js b/cucumber.js":               `"a" and "b"`,
		"package.json a/steps/s.js b/steps/s.js":    "",
		"steps/s.py a/fixtures/go.mod b/x/setup.py": "",
	} {
		files := []string{"a/features/a.feature", text, "b/features/b.feature", text}
		for mark := range strings.FieldsSeq(marks) {
			files = append(files, mark, "")
		}
		file, err := loadFiles(t, Options{}, files...)
		if err != nil {
			t.Fatal(err)
		}
		a, b := file.Scenarios[0], file.Scenarios[1]
		got := strings.Join(Differences(a, b), "; ")
		if (a.Context() == b.Context()) != (says == "") || !strings.Contains(got, says) {
			t.Errorf("%s: got %q, want %q", marks, got, says)
		}
	}
}
