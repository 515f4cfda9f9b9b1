package gherkin

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func mustParse(t testing.TB, text string) File {
	t.Helper()
	file, err := Parse("a.feature", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func refusal(t *testing.T, text string) *Problem {
	t.Helper()
	_, err := Parse("a.feature", []byte(text))
	problem, ok := errors.AsType[*Problem](err)
	if !ok {
		t.Fatalf("got error %v, want a *Problem", err)
	}
	return problem
}

const everything = `@shop
Feature: Till
  Background:
    Given an open <till>
  @late @b
  Rule: Refunds
    Background:
      And a receipt
    @money
    Scenario Outline: Refund <n>
      * a float
        | coin | a\|b |
        | <n>  |      |
      When I ask for <n>
        """<type>
        give
          me <n>
        """
      But nothing else
      @small
      Examples:
        | n | type |
        | 5 | text |
  Rule: Other
    Example: Plain
      Then it is <n>
    Example: Empty
`

func TestExpansion(t *testing.T) {
	open := Step{Line: 4, Keyword: "Given", Phase: Given, Text: "an open <till>", Background: true}
	want := File{Scenarios: []Scenario{
		{File: "a.feature", Line: 23, Name: "Refund 5", Tags: []string{"@shop", "@late", "@b", "@money", "@small"}, Steps: []Step{
			open,
			{Line: 8, Keyword: "And", Phase: Given, Text: "a receipt", Background: true},
			{Line: 11, Keyword: "*", Phase: Given, Text: "a float", Table: [][]string{{"coin", "a|b"}, {"5", ""}}},
			{Line: 14, Keyword: "When", Phase: When, Text: "I ask for 5", DocString: &DocString{"text", "give\n  me 5"}},
			{Line: 19, Keyword: "But", Phase: When, Text: "nothing else"},
		}},
		{File: "a.feature", Line: 25, Name: "Plain", Tags: []string{"@shop"}, Steps: []Step{
			open, {Line: 26, Keyword: "Then", Phase: Then, Text: "it is <n>"},
		}},
		{File: "a.feature", Line: 27, Name: "Empty", Tags: []string{"@shop"}},
	}}
	for i := range want.Scenarios {
		want.Scenarios[i].Language, want.Scenarios[i].Heading = "en", want.Scenarios[i].Name
	}
	want.Scenarios[0].Heading, want.Scenarios[0].IsRow = "Refund <n>", true
	if got := mustParse(t, everything); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestEveryKeywordOfEveryDialect(t *testing.T) {
	if len(dialects()) < 80 {
		t.Fatalf("only %d dialects", len(dialects()))
	}
	for language, d := range dialects() {
		words := d.tables[allKeywords]
		// v26 refuses a comment inside a description, so that file goes to v42.
		for _, description := range []string{"", "...\n# c\n...\n"} {
			text := fmt.Sprintf("# language: %s\n%s: f\n%s", language, words["feature"][0], description)
			headers := slices.Concat(words["scenario"], words["scenarioOutline"])
			for _, rule := range words["rule"] {
				text += rule + ": r\n"
				for _, header := range headers {
					text += header + ": s\n" + strings.Join(words["given"], "1\n") + "1\n"
				}
			}
			scenarios := mustParse(t, text).Scenarios
			if want := len(words["rule"]) * len(headers); len(scenarios) != want {
				t.Fatalf("%s: got %d scenarios, want %d", language, len(scenarios), want)
			}
			for i, step := range scenarios[0].Steps {
				if _, known := d.phase(step.Keyword); !known || step.Text != "1" {
					t.Errorf("%s: %q read as %+v", language, words["given"][i], step)
				}
			}
		}
	}
}

func TestNewerKeywordAsOlderProse(t *testing.T) {
	file := mustParse(t, "# language: tr\nÖzellik: f\nSenaryo: s\nAncak bu\nbir not\nDiyelim ki x\n")
	if steps := file.Scenarios[0].Steps; len(steps) != 1 || steps[0].Text != "x" {
		t.Errorf("got %+v", steps)
	}
}

func TestDecomposedFile(t *testing.T) {
	const text = "# language: fr\nFonctionnalité: f\nScénario: s\nÉtant donné que le café\n"
	composed, decomposed := mustParse(t, text), mustParse(t, norm.NFD.String(text))
	if composed.Scenarios[0].Key() != decomposed.Scenarios[0].Key() || decomposed.Scenarios[0].Steps[0].Phase != Given {
		t.Errorf("got %+v, want %+v", decomposed, composed)
	}
	if len(composed.Warnings) != 0 || len(decomposed.Warnings) != 1 {
		t.Errorf("warnings: %v and %v", composed.Warnings, decomposed.Warnings)
	}
}

func TestRefusals(t *testing.T) {
	const head = "Feature: f\nScenario: s\nGiven a\n"
	var doubling strings.Builder
	for i := range 60 {
		fmt.Fprintf(&doubling, "|<c%d><c%[1]d>", i+1)
	}
	columns := "|c0"
	for i := range 59 {
		columns += fmt.Sprintf("|c%d", i+1)
	}
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{"hello\n", 1, "write a Feature"},
		{"feature: f\n", 1, "wrong case"},
		{"Fonctionnalité: f\n", 1, "# language: fr"},
		{"# language: xx\nFeature: f\n", 1, "unknown language"},
		{head + "when b\n", 4, `wrong case; write "When "`},
		{head + "When\u00a0b\n", 4, "U+00A0"},
		{head + "Scenario two\n", 4, "colon is missing"},
		{head + "|a|b|\n|c|\n", 5, "cell count"},
		{head + "```\ntext\n", 6, "opened on line 4"},
		{head + "@tag\n", 5, "ends too early"},
		{"@a b\nFeature: f\n", 1, "white space"},
		{head + "When \x00\n", 4, "NUL"},
		{head + "When é \xe9\n", 4, "save the file as UTF-8"},
		{head + "When caf\xe9\n", 4, "save the file as UTF-8"},
		{"F\x00e\x00", 1, "without a byte order mark"},
		{"\xff\xfe#\x00\n\x00\x00\xd8a\x00", 2, "UTF-16"},
		{"\xff\xfe#\x00\n", 1, "UTF-16"},
		{strings.Repeat("junk\n", maxLines), 1, "unexpected"},
		{strings.Repeat("\n", maxLines+1), maxLines + 1, "lines"},
		{strings.Repeat("#", maxFileBytes+1), 0, "larger"},
		{head + strings.Repeat("|", maxItems+1), 4, "cells"},
		{head + "Examples:\n" + strings.Repeat("|a|\n", maxScenarios+2), 4, "Examples rows"},
		{head + "When <c0>\nExamples:\n" + columns + "|\n" + doubling.String() + "|\n", 7, "too large"},
	} {
		if p := refusal(t, c.text); p.File != "a.feature" || p.Line != c.line || !strings.Contains(p.Message, c.says) {
			t.Errorf("%s: got %v, want line %d and %q", excerpt(c.text), p, c.line, c.says)
		}
	}
}

func TestOrdinaryFiles(t *testing.T) {
	table, err := os.ReadFile("testdata/ordinary/expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		want := strings.Split(line, "\t")
		file, err := Load("testdata/ordinary/" + want[0])
		if err != nil {
			t.Fatal(err)
		}
		findings, seen := 0, map[string]bool{}
		for _, s := range file.Scenarios {
			if len(s.Steps) > 0 && seen[s.Key()] {
				findings++
			}
			seen[s.Key()] = true
		}
		if got := fmt.Sprint(len(file.Scenarios), findings); got != want[1]+" "+want[2] {
			t.Errorf("got %s, want %q", got, want)
		}
		if len(file.Warnings) == 0 && !strings.HasPrefix(want[3], "warn") {
			continue
		}
		if len(file.Warnings) != 1 || !strings.Contains(want[3], fmt.Sprintf("line %d:", file.Warnings[0].Line)) {
			t.Errorf("got warnings %v, want %q", file.Warnings, want)
		}
	}
}

func TestPhases(t *testing.T) {
	for _, c := range []struct {
		language, keywords string
		want               []Phase
	}{
		{"", "Given |And|* |When|Then |But ", []Phase{Given, Given, Given, When, Then, Then}},
		{"en", "*|And|When|Huh|And", []Phase{Unknown, Unknown, When, Unknown, Unknown}},
		{"", "Soit |Lorsqu'|Et |Alors ", []Phase{Given, When, When, Then}},
		{"", "Dan ", []Phase{Then}},
		{"id", "Ketika|Dan", []Phase{When, When}},
		{"ko", "조건|만약 ", []Phase{Given, When}},
		{"tr", "Zaten ", []Phase{Given}},
	} {
		if got := Phases(c.language, strings.Split(c.keywords, "|")); !slices.Equal(got, c.want) {
			t.Errorf("%q %s: got %q, want %q", c.language, c.keywords, got, c.want)
		}
	}
	if got := Phases("", nil); len(got) != 0 {
		t.Errorf("got %q for no keywords", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		everything, "", "\xff\xfe#\x00", "# language: ja\r機能: a\rシナリオ： b\r前提c\r",
		"Feature: f\nbackground\ngiven a\n|b|\nScenario: s\nSoit x\nGiven caf\xe9\n```\n```\n|a|\n@t\nExamples:\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		file, err := Parse("a.feature", content)
		if p, ok := errors.AsType[*Problem](err); err != nil && (!ok || p.Line < 1 || p.File != "a.feature") {
			t.Fatalf("no position in %v", err)
		}
		previous := 0
		for _, s := range file.Scenarios {
			if s.Line <= previous || s.Key() == "" {
				t.Fatalf("bad scenario %+v", s)
			}
			previous = s.Line
		}
	})
}

func BenchmarkTenThousandScenarios(b *testing.B) {
	var text strings.Builder
	text.WriteString("Feature: f\n  Background:\n    Given a shop\n")
	for i := range 10_000 {
		fmt.Fprintf(&text, "  @a @b\n  Scenario: s%d\n    Some words about it.\n    Given %[1]d things\n      | a | b |\n    When I take one\n    Then fewer are left\n", i)
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, s := range mustParse(b, text.String()).Scenarios {
			s.Key()
		}
	}
}
