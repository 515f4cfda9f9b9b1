package pat

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/gherkin"
)

// A scenario that does just what another does may have been meant to do something else.
// Deleting it loses no test, but it does lose the only sign that a test is missing.

// suspicion says why a scenario that does the same as its keeper should be mended, or is empty.
// The glue is known to have made nothing of their differences if ran is set.
func suspicion(s, keeper *gherkin.Scenario, kind Kind, ran bool) string {
	c := contrastOf(s, keeper)
	if columns := gherkin.IdleBetween(*s, *keeper); columns != "" && len(c.changes) == 0 {
		return "no step uses the " + columns + "; the rows run the same steps"
	}
	if ran && kind != Reordered && len(c.here) == 0 {
		if ignored := ignoredArgument(c); ignored != "" {
			return ignored
		}
	}
	if kind == Subsumed { // the keeper's title is about its further steps too
		return ""
	}
	return otherCase(s, keeper)
}

// ignoredArgument names an argument whose meaning differs, though the glue did the same with it.
func ignoredArgument(c contrast) string {
	for _, ch := range c.changes {
		if slices.Equal(meaning(ch.here), meaning(ch.there)) {
			continue
		}
		if ch.noun != "value" && !slices.ContainsFunc(c.b.Steps, ch.movedTo) {
			return fmt.Sprintf("the glue ignores what differs in the %s at line %d", ch.noun, ch.step.Line)
		}
		// A name that steps share only ties them together, and a number beside another unit is the same amount.
		otherWords := slices.ContainsFunc(c.changes, func(o change) bool { return o.step == ch.step && !o.literal })
		if ch.literal && !otherWords && uses(c.a, ch.here) == 1 && uses(c.b, ch.here) == 0 {
			return fmt.Sprintf("the glue does the same for %s at line %d as for %s",
				excerpt(ch.here), ch.step.Line, excerpt(ch.there))
		}
	}
	return ""
}

// movedTo reports whether a step has the table or doc string that its like lacks.
func (ch change) movedTo(step gherkin.Step) bool {
	return tableText(&step) == ch.here || docText(&step) == ch.here
}

// meaning is what is left of a text without its layout, order, letter case and way of writing numbers.
func meaning(text string) []string { return slices.Sorted(slices.Values(wordsOf(text))) }

var word = regexp.MustCompile(`\d+(\.\d+)?\b|[\p{L}\p{M}\d]+`)

var contractions = strings.NewReplacer("n't", " not", "n’t", " not", "cannot", "can not")

func wordsOf(text string) []string {
	words := word.FindAllString(contractions.Replace(strings.ToLower(text)), -1)
	for i, w := range words {
		if w[0] > '9' {
			continue
		}
		if n, err := strconv.ParseFloat(w, 64); err == nil {
			words[i] = strconv.FormatFloat(n, 'g', -1, 64)
		}
	}
	return words
}

// otherCase says how two titles that are nearly the same name different cases.
func otherCase(s, keeper *gherkin.Scenario) string {
	these, those := wordsOf(s.Name), wordsOf(keeper.Name)
	here, there := without(these, those), without(those, these)
	if opposite(these, those) {
		return fmt.Sprintf("its title says the opposite of %q, but both do the same", keeper.Name)
	}
	if len(here) != 1 || len(there) != 1 || len(these) < 2 || serial.MatchString(s.Name) {
		return ""
	}
	return cmp.Or(misnamed(here[0], there[0], s, "its"), misnamed(there[0], here[0], keeper, "the keeper's"))
}

// serial matches a title that ends in a small number or a letter, which only counts scenarios.
var serial = regexp.MustCompile(`[ #(](\d\d?|\pL)\)?$`)

// misnamed finds a title that has changed a word which its steps still have.
func misnamed(title, other string, s *gherkin.Scenario, whose string) string {
	var said []string
	for i := range s.Steps {
		step := &s.Steps[i]
		whole := strings.ToLower(step.Text + " " + tableText(step) + " " + docText(step))
		if !strings.Contains(whole, title) && !strings.Contains(whole, other) {
			continue
		}
		var values []string
		for t := range gherkin.Tokens(step.Text) {
			if t.IsValue() || len(t.Text) > 1 && t.Text == strings.ToUpper(t.Text) {
				values = append(values, t.Text)
			}
		}
		said = append(said, wordsOf(strings.Join(values, " ")+" "+tableText(step)+" "+docText(step))...)
	}
	if slices.Contains(said, title) || !slices.Contains(said, other) {
		return ""
	}
	return fmt.Sprintf("%s title says %q where the steps have %q", whose, title, other)
}
