package gherkin

import (
	"strings"
	"testing"
)

func TestMisreadKeywordsWarn(t *testing.T) {
	// Each text follows "Feature: f" on line 1.
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{"scenario: s\nGiven a", 2, "wrong case"},
		{"Scenario outline: s\nSome words.\nGiven a", 2, `write "Scenario Outline:"`},
		{"Scenario s\nGiven a", 2, "colon is missing"},
		{"Scenario : s\nGiven a", 2, "space before the colon"},
		{"Scenario： s\nGiven a", 2, "full-width"},
		{"Scenraio: s\nGiven a", 2, "misspelled"},
		{"\u00a0Scenario: s\nGiven a", 2, "U+00A0"},
		{"BACKGROUND:\n* a\nScenario: s", 2, "wrong case"},
		{"rule: r\nScenario: s", 2, "wrong case"},
		{"Background:\nscenario: s\nGiven a", 3, "wrong case"},
		{"Given a\nWhen b\nScenario: s", 2, "no Scenario"},
		{"When b", 2, "no Scenario"},
		{"Scenario: s\ngiven a\nWhen b", 3, "wrong case"},
		{"Scenario: s\nSome words\ngiven a\nWhen b", 4, "wrong case"},
		{"Scenario: s\nwhen a\nThen b", 3, "wrong case"},
		{"Background:\nGiven a\nScenario: s\nand b\nWhen c", 5, "wrong case"},
		{"Scenario: s\nbut a\n|1|\nWhen b", 3, "wrong case"},
		{"Scenario: s\nGiven a\n|a|b\nWhen b", 4, "after the last |"},
		{"Scenario: s\nGiven\ta\nWhen b", 3, "U+0009"},
		{"Scenario: s\n\u200bGiven a\nWhen b", 3, "U+200B"},
		{"Scenario: s\n\x1b[32mGiven a\x1b[0m\nWhen b", 3, "U+001B"},
		{"Scenario: s\nGiven <é>\nExamples:\n|e\u0301|\n|1|", 3, "is not filled in"},
		{"Scenario: s\nGiven <n> <b>\nExamples:\n|N|\n|1|", 3, "is not filled in"},
		{"Scenario: s\nGiven: a\nWhen b", 3, "no colon"},
		{"Scenario: s\nGvien a\nWhen b", 3, "misspelled"},
		{"Scenario: s\nSoit a\nWhen b", 3, "language fr"},
		{"Scenario: s\nStel a.\nAls b.\nDan c.", 3, "language nl"},
		{"Scenario: s\n假如有钱\nWhen b", 3, "language zh"},
		{"Scenario: s\nGiven a\nExamples:\nThen b\n|a|\n|1|", 5, "no Scenario"},
		{"Scenario: s\nGiven a\nExamples:\n\u00a0|a|\n|1|", 5, "drop the row"},
	} {
		got := mustParse(t, "Feature: f\n"+c.text).Warnings
		if len(got) != 1 || got[0].Line != c.line || !strings.Contains(got[0].Message, c.says) {
			t.Errorf("%q: got %v, want line %d and %q", c.text, got, c.line, c.says)
		}
	}
	if got := mustParse(t, "# language: fr\nFonctionnalité: f\nScénario: s\nGiven a\nQuand b").Warnings; len(got) != 1 || got[0].Line != 4 {
		t.Errorf("English step in a French file: got %v", got)
	}
}

func TestProseIsQuiet(t *testing.T) {
	plain := mustParse(t, "Feature: f\nScenario: s\nGiven a").Scenarios[0].Key()
	check := func(text string) {
		t.Helper()
		if file := mustParse(t, text); len(file.Warnings) > 0 || file.Scenarios[0].Key() != plain {
			t.Errorf("%q: got %v, lost %v", text, file.Warnings, file.Scenarios[0].lost)
		}
	}
	for _, prose := range []string{
		"As a clerk\nAnd as a buyer\nI want a till",
		"When a guest leaves, the table is free.\nThen it is cleaned.",
		"Given the size of the shop, we\nkeep two tills.",
		"Background information\n* one\n* two",
		"Examples: apples, pears",
	} {
		check("Feature: f\n" + prose + "\nScenario: s\nGiven a")
	}
	for _, prose := range []string{
		"The till is counted\nand locked\nwhen the shop closes.",
		"A clerk opens it\nI watch\nDo nothing\nTo be done",
		"but not on a holiday",
		"    and only once\n    when the shop is open",
		"when the shop is open",
		"    given that the shop is open",
		"Data comes from the till",
		"Example of a refund",
		"Rule of thumb: count twice",
		"example: a torn receipt",
		"Scenarios like this one are rare",
		"Wenn der Laden schließt, wird gezählt.",
	} {
		check("Feature: f\n" + prose + "\nScenario: s\nGiven a")
		check("Feature: f\nScenario: s\n" + prose + "\nGiven a")
	}
}

func TestKey(t *testing.T) {
	// Files in one group have one key, and no two groups share one.
	groups := [][]string{
		{
			"Scenario: s\nGiven é\nWhen b", "@t\nScenario: t\n* e\u0301\nThen b",
			"Background:\nGiven é\nScenario: s\nWhen b", "Scenario: s\nGiven <x>\nWhen b\nExamples:\n|x|\n|é|",
			"scenario: lost whole\nGiven z\nScenario: s\nGiven é\nWhen b",
		},
		{"Scenario: s\nGiven éb"},
		{"Scenario: s\nWhen b"},
		{"Scenario: s\nWhen b\n|a|b|"},
		{"Scenario: s\nWhen b\n|a|\n|b|"},
		{"Scenario: s\nWhen b\n|ab||"},
		{"Scenario: s\nWhen b\n```\n```"},
		{"Scenario: s\nWhen b\n```a\n```"},
		{"Scenario: s\nWhen b\n```\na\n```", "Scenario: s\nWhen b\n  \"\"\"\n  a\n  \"\"\""},
		{"Scenario: s\ngiven x\nWhen b", "Background:\ngiven x\nScenario: s\nWhen b", "Scenario: s\ngiven <v>\nWhen b\nExamples:\n|v|\n|x|"},
		{"Scenario: s\ngiven y\nWhen b"},
		{"Scenario: s\ngiven y\n|1|\nWhen b"},
		{"background:\nGiven x\nScenario: s\nWhen b"},
	}
	owner := map[string]int{}
	for i, group := range groups {
		want := mustParse(t, "Feature: f\n"+group[0]).Scenarios[0].Key()
		if j, taken := owner[want]; taken {
			t.Errorf("%q has the key of %q", group[0], groups[j][0])
		}
		owner[want] = i
		for _, text := range group[1:] {
			if mustParse(t, "Feature: f\n"+text).Scenarios[0].Key() != want {
				t.Errorf("%q lacks the key of %q", text, group[0])
			}
		}
	}
}
