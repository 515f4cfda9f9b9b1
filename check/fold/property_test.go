package fold

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	cucumber "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"github.com/bddup/bddup/gherkin"
)

// A writer makes features whose scenarios often share a shape, with awkward values and much prose.
type writer struct {
	*rand.Rand
	strings.Builder
	// prose has each comment and line of description. No two are equal.
	prose []string
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.Builder, format, args...) }

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) text() string {
	return w.pick("fig", "fig", "", " padded ", "a|b", `C:\new`, `\\`, "<title>", "<name>",
		"<", ">", "#1", "@a", "日本", "$1", "7")
}

func (w *writer) sometimes(format string) {
	if w.IntN(6) == 0 {
		w.prose = append(w.prose, fmt.Sprintf("remark %d.", len(w.prose)))
		w.printf(format, w.prose[len(w.prose)-1])
	}
}

func (w *writer) scenario(shape int) {
	w.WriteString(w.pick("\n", "\n", "", "\n\n"))
	w.sometimes("  # %s\n")
	w.WriteString(w.pick("", "", "", "  @a\n", "  @a @b\n", "  @b\n  @a\n"))
	w.sometimes("  @c # %s\n")
	n := w.IntN(1000)
	w.printf("  %s: %s\n", w.pick("Scenario", "Example"),
		w.pick(fmt.Sprint("Add ", n), "Same", w.text(), "With <figs>"))
	w.sometimes("    A %s\n")
	w.printf("    Given a shop\n    When I add %d figs\n", n)
	w.sometimes("    # %s\n")
	switch shape {
	case 0:
		w.printf("    Then the name is \"%s\" and not '%s'\n", w.text(), w.text())
	case 1:
		w.WriteString("    Then I see:\n      | name | size | note |\n")
		w.sometimes("      # %s\n")
		w.printf("      | %s | %d | %s |\n", escapeCell.Replace(w.text()), n, w.pick(`a\nb`, `\d`, "x"))
	default:
		w.printf("    * I send:\n      \"\"\"json\n      {\"name\": \"%s\",\n\n"+
			"        # \\\"\\\"\\\" <b>\n       \"n\": %d}\n      \"\"\"\n",
			w.text(), w.IntN(3))
	}
	w.sometimes("    # %s\n")
}

func (w *writer) feature() string {
	w.WriteString("@f\nFeature: F\n  Background:\n    Given the <name> \"x\"\n")
	shape := 0
	for i := range 12 {
		switch w.IntN(20) {
		case 0:
			w.printf("\n  @r\n  Rule: R\n  Background:\n    Given rule %d\n", i)
		case 1:
			w.WriteString("\n  Scenario Outline: Old\n    Given <n>\n    Examples:\n      | n |\n      | 1 |\n")
		case 2:
			w.WriteString("\n  # --- a banner ---\n")
		case 3, 4, 5, 6:
			shape = w.IntN(3)
		}
		w.scenario(shape)
	}
	return w.String()
}

// pickles spells what Cucumber's own compiler makes of a text.
func pickles(t *testing.T, text string) (all []string) {
	t.Helper()
	id := (&messages.Incrementing{}).NewId
	doc, err := cucumber.ParseGherkinDocument(strings.NewReader(text), id)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	for _, p := range cucumber.Pickles(*doc, "a.feature", id) {
		spelt := fmt.Sprintf("%q", p.Name)
		for _, tag := range p.Tags {
			spelt += tag.Name
		}
		for _, step := range p.Steps {
			spelt += fmt.Sprintf("\n%s %q", step.Type, step.Text)
			if a := step.Argument; a != nil && a.DocString != nil {
				spelt += fmt.Sprintf("%q", []string{a.DocString.MediaType, a.DocString.Content})
			} else if a != nil {
				for _, row := range a.DataTable.Rows {
					for _, cell := range row.Cells {
						spelt += fmt.Sprintf("%q", cell.Value)
					}
				}
			}
		}
		all = append(all, spelt)
	}
	return all
}

// The outlines go unchecked here, so that a wrong one is not just left out.
func TestFoldedFeaturesCompileToTheSamePickles(t *testing.T) {
	project, rows := gherkin.Open(t.TempDir(), gherkin.Options{}), 0
	for seed := range uint64(400) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 17))}
		before, o := w.feature(), Options{Reorder: seed%2 == 1}
		f, err := read(project, "a.feature", []byte(before))
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, before)
		}
		outlines := choose(f.scenarios, o)
		for _, table := range outlines {
			rows += len(table.rows)
		}
		after, err := f.rewrite(outlines)
		want, got := pickles(t, before), pickles(t, string(after))
		if o.Reorder {
			slices.Sort(want)
			slices.Sort(got)
		}
		lost := slices.ContainsFunc(w.prose, func(text string) bool { return strings.Count(string(after), text) != 1 })
		if err != nil || lost || !slices.Equal(got, want) {
			t.Fatalf("seed %d: %v\n%s\nbecame\n%s", seed, err, before, after)
		}
		if result, err := f.fold(outlines); err != nil || !o.Reorder && result.moved != nil {
			t.Fatalf("seed %d: %v, and %v moved in\n%s", seed, err, result.moved, after)
		}
	}
	if rows < 1000 {
		t.Errorf("only %d scenarios were folded", rows)
	}
}
