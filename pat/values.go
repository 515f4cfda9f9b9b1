package pat

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bddup/bddup/gherkin"
)

// A change is a place in which two like steps differ.
type change struct {
	step, other *gherkin.Step
	// noun is "value", "table" or "doc string".
	noun        string
	here, there string
	// literal is set if both are numbers or quotations.
	literal bool
}

// changes returns how two steps differ, and false if they are not the same step with other values.
func changes(a, b *gherkin.Step) (all []change, alike bool) {
	if a.Text != b.Text {
		these, those := slices.Collect(gherkin.Tokens(a.Text)), slices.Collect(gherkin.Tokens(b.Text))
		if len(these) != len(those) {
			return nil, false
		}
		words := 0
		for i := range these {
			if these[i].Text != those[i].Text {
				literal := these[i].IsValue() && those[i].IsValue()
				if all = append(all, change{a, b, "value", these[i].Text, those[i].Text, literal}); !literal {
					words++
				}
			}
		}
		if 3*words > len(these) {
			return nil, false
		}
	}
	if here, there := tableText(a), tableText(b); here != there {
		all = append(all, change{a, b, "table", here, there, false})
	}
	if here, there := docText(a), docText(b); here != there {
		all = append(all, change{a, b, "doc string", here, there, false})
	}
	return all, true
}

func tableText(s *gherkin.Step) string {
	var text strings.Builder
	for _, row := range s.Table {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return text.String()
}

func docText(s *gherkin.Step) string {
	if s.DocString == nil {
		return ""
	}
	return s.DocString.Content
}

// maxLookAhead is how many steps of one scenario may be passed over to find the like of the other's.
const maxLookAhead = 20

// contrast is how the texts of two scenarios differ.
type contrast struct {
	a, b *gherkin.Scenario
	// paired counts the steps that are the same but for their changes.
	paired  int
	changes []change
	// here and there are the steps that have no like in the other.
	here, there []*gherkin.Step
}

// contrastOf pairs the steps of two scenarios in order.
func contrastOf(a, b *gherkin.Scenario) contrast {
	c, next := contrast{a: a, b: b}, 0
steps:
	for i := range a.Steps {
		for j := next; j < min(len(b.Steps), next+maxLookAhead); j++ {
			if found, alike := changes(&a.Steps[i], &b.Steps[j]); alike {
				for ; next < j; next++ {
					c.there = append(c.there, &b.Steps[next])
				}
				c.paired, c.changes, next = c.paired+1, append(c.changes, found...), j+1
				continue steps
			}
		}
		c.here = append(c.here, &a.Steps[i])
	}
	for ; next < len(b.Steps); next++ {
		c.there = append(c.there, &b.Steps[next])
	}
	return c
}

// onlyValues reports whether the two have the same steps but for their values.
func (c contrast) onlyValues() bool { return len(c.here)+len(c.there) == 0 }

// maxDifferences is how many differences are named, and maxValues how many values in one.
const (
	maxDifferences = 4
	maxValues      = 5
)

// differences names the values that differ.
func (c contrast) differences() (phrases []string) {
	for _, ch := range c.changes {
		phrase := fmt.Sprintf("the %s at line %d", ch.noun, ch.step.Line)
		if ch.noun == "value" {
			phrase = ch.phrase()
		}
		if !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	phrases = abridge(phrases, maxDifferences)
	here, there := ownLiterals(c.here, c.b), ownLiterals(c.there, c.a)
	switch {
	case here != "" && there != "":
		phrases = append(phrases, here+" here, but "+there+" there")
	case here != "":
		phrases = append(phrases, here+" only here")
	case there != "":
		phrases = append(phrases, there+" only there")
	}
	return phrases
}

// numbers matches a list of them, which makes one value.
var numbers = regexp.MustCompile(`\(\s*-?[\d.]+(\s*,\s*-?[\d.]+)+\s*\)`)

// phrase names a changed value or, if that is part of a list of numbers, the list.
func (ch change) phrase() string {
	these, those := numbers.FindAllString(ch.step.Text, -1), numbers.FindAllString(ch.other.Text, -1)
	for i := range min(len(these), len(those)) {
		if these[i] != those[i] && hasWhole(these[i], ch.here) {
			return excerpt(these[i]) + " instead of " + excerpt(those[i])
		}
	}
	return excerpt(ch.here) + " instead of " + excerpt(ch.there)
}

// ownLiterals lists the values of some steps that another scenario does not have.
func ownLiterals(steps []*gherkin.Step, other *gherkin.Scenario) string {
	var values []string
	for _, step := range steps {
		for t := range gherkin.Tokens(step.Text) {
			shown := excerpt(t.Text)
			if t.IsValue() && len(values) < 100 && !slices.Contains(values, shown) && uses(other, t.Text) == 0 {
				values = append(values, shown)
			}
		}
	}
	return list(abridge(values, maxValues))
}

// uses counts the steps that have a value, quoted or not.
func uses(s *gherkin.Scenario, value string) (n int) {
	value = strings.Trim(value, `"'`)
	for i := range s.Steps {
		if step := &s.Steps[i]; hasWhole(step.Text+" "+tableText(step)+" "+docText(step), value) {
			n++
		}
	}
	return n
}

// hasWhole reports whether a text has a part that does not run on into a longer word or number.
func hasWhole(text, part string) bool {
	joins := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; part != ""; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			break
		}
		from += at
		if !joins(utf8.DecodeLastRuneInString(text[:from])) && !joins(utf8.DecodeRuneInString(text[from+len(part):])) {
			return true
		}
	}
	return false
}

// abridge cuts a list to n items, and says how many more there are.
func abridge(items []string, n int) []string {
	if len(items) <= n+1 {
		return items
	}
	return append(items[:n:n], fmt.Sprintf("%d more", len(items)-n))
}

// list joins items as a sentence does.
func list(items []string) string {
	if n := len(items); n > 1 {
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}

// maxExcerpt is how many characters of a user's text a reason quotes.
const maxExcerpt = 48

func excerpt(text string) string {
	if runes := []rune(text); len(runes) > maxExcerpt {
		return string(runes[:maxExcerpt-9]) + "…" + string(runes[len(runes)-8:])
	}
	return text
}
