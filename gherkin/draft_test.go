package gherkin

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const drafted = `@f
Feature: Cart
  """
  Background:
    Given a shop

  # why
  @t
  Scenario: One
    When b
      """
      Scenario: within
      @text
      """
    Then c

  @r
  Rule: R
    Background:
      Given a rule

    Scenario Outline: <n>
      Then <n>
      @e
      Examples:
        | n | m |
        | 1 | 3 |
        | 2 | 3 |

    Scenario: Last
      * d
        | x |
`

func scenariosOf(d *Draft) (scenarios []Scenario) {
	for i := range d.Entries {
		scenarios = append(scenarios, d.Entries[i].Scenario())
	}
	return scenarios
}

// agrees requires that a draft has what Parse gives, and is whole only if that accepts the file.
func agrees(t *testing.T, p *Project, name string, content []byte, earlier *Draft) *Draft {
	t.Helper()
	d := p.Draft(name, content, earlier)
	want, err := p.Parse(name, content)
	if got := scenariosOf(d); d.Whole != (err == nil) || err == nil && !reflect.DeepEqual(got, want.Scenarios) {
		t.Fatalf("%s\nis whole: %v, and has\n%+v, want\n%+v, %v", content, d.Whole, got, want.Scenarios, err)
	}
	return d
}

func TestADraftOfAnOrdinaryFileHasItsScenarios(t *testing.T) {
	paths, _ := filepath.Glob("testdata/ordinary/*.feature")
	if len(paths) == 0 {
		t.Fatal("there are no files")
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		agrees(t, Open(t.TempDir(), Options{}), "a.feature", content, nil)
	}
}

func TestADraftFollowsRandomEdits(t *testing.T) {
	plain, behave := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(behave, "behave.ini"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	markdown := strings.Join(InMarkdown(strings.Split(strings.Replace(drafted, "  \"\"\"\n", "", 1), "\n"), "en"), "\n")
	for _, c := range []struct{ dir, name, text string }{
		{plain, "a.feature", drafted},
		{plain, "a.feature.md", markdown},
		{plain, "a.feature", strings.Replace(drafted, "* d", "* def a = karate.scenario", 1)},
		{behave, "a.feature", strings.NewReplacer(`"""`, "'''", "When", "when").Replace(drafted)},
	} {
		random, p, first := rand.New(rand.NewPCG(1, 2)), Open(c.dir, Options{}), strings.SplitAfter(c.text, "\n")
		var d *Draft
		for range 100 {
			lines := slices.Clone(first)
			for range 6 {
				d = agrees(t, p, c.name, []byte(strings.Join(lines, "")), d)
				at, from := random.IntN(len(lines)), random.IntN(len(first))
				some := first[from:min(from+random.IntN(4), len(first))]
				lines = slices.Replace(lines, at, at+random.IntN(2), some...)
			}
		}
	}
}

func TestADraftParsesOnlyWhatHasChanged(t *testing.T) {
	p := Open(t.TempDir(), Options{})
	before := p.Draft("a.feature", []byte(drafted), nil)
	after := p.Draft("a.feature", []byte(strings.Replace(drafted, "Then c", "Then c\nAnd more", 1)), before)
	for i, e := range after.Entries {
		if reused := e.part.reading == before.Entries[i].part.reading; reused != (i > 0) {
			t.Errorf("the reading of %q is used again: %v", e.Name, reused)
		}
	}
}

func TestAHalfTypedScenarioCostsNoOther(t *testing.T) {
	for typed, want := range map[string]string{
		"Then c\n\n  Scen":         "One 1 2 Last",
		"Then c\nAn":               "1 2 Last",
		"Then c\n| a |\n| a | b |": "1 2 Last",
		"Then c\n```":              "1 2 Last",
	} {
		d := Open(t.TempDir(), Options{}).Draft("a.feature", []byte(strings.Replace(drafted, "Then c", typed, 1)), nil)
		var names []string
		for _, e := range d.Entries {
			names = append(names, e.Name)
		}
		if got := strings.Join(names, " "); got != want || d.Whole {
			t.Errorf("after %q there are %q, want %q; whole: %v", typed, got, want, d.Whole)
		}
	}
}

func TestTagGoesAboveAScenarioOrItsExamples(t *testing.T) {
	p := Open(t.TempDir(), Options{})
	for line, header := range map[int]string{9: "  Scenario: One", 28: "      Examples:"} {
		got, err := p.Tag("a.feature", []byte(drafted), line, "@new")
		if string(got) != strings.Replace(drafted, header, header[:indentation(header)]+"@new\n"+header, 1) {
			t.Errorf("got %s, %v", got, err)
		}
	}
	if _, err := p.Tag("a.feature", []byte(drafted), 10, "@new"); err == nil {
		t.Error("a step is tagged")
	}
}

// FuzzDraft requires the same of a draft whatever came before it.
func FuzzDraft(f *testing.F) {
	f.Add(drafted, strings.Replace(drafted, "Given a rule", "Given a rule\n\nAn", 1))
	f.Add(drafted+"@", "Scenario:\nRule:\n@a\n")
	p := Open(f.TempDir(), Options{})
	f.Fuzz(func(t *testing.T, first, second string) {
		got := p.Draft("a.feature", []byte(second), p.Draft("a.feature", []byte(first), nil))
		if want := p.Draft("a.feature", []byte(second), nil); got.Whole != want.Whole ||
			!reflect.DeepEqual(scenariosOf(got), scenariosOf(want)) {
			t.Errorf("got %+v, want %+v", scenariosOf(got), scenariosOf(want))
		}
	})
}
