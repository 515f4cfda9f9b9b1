package pat

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
)

// token is a quotation, a number, a word or any other character of a step.
var token = regexp.MustCompile(`"[^"]*"|\B'[^']*'\B|-?\d+(\.\d+)?\b|[\p{L}\p{M}\d_]+|\S`)

// A change is a place in which two like steps differ.
type change struct {
	step *gherkin.Step
	// noun is "value", "table" or "doc string".
	noun        string
	here, there string
}

// changes returns how two steps differ, and false if they are not the same step with other values.
func changes(a, b *gherkin.Step) (all []change, alike bool) {
	if a.Text != b.Text {
		these, those := token.FindAllString(a.Text, -1), token.FindAllString(b.Text, -1)
		if len(these) != len(those) {
			return nil, false
		}
		words := 0
		for i := range these {
			if these[i] != those[i] {
				all = append(all, change{a, "value", these[i], those[i]})
				if !isLiteral(these[i]) || !isLiteral(those[i]) {
					words++
				}
			}
		}
		if 3*words > len(these) {
			return nil, false
		}
	}
	if here, there := tableText(a), tableText(b); here != there {
		all = append(all, change{a, "table", here, there})
	}
	if here, there := docText(a), docText(b); here != there {
		all = append(all, change{a, "doc string", here, there})
	}
	return all, true
}

func isLiteral(token string) bool {
	return strings.ContainsAny(token[:1], "0123456789") || len(token) > 1 && strings.ContainsAny(token[:1], `"'-`)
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
	// paired counts the steps that are the same but for their changes.
	paired  int
	changes []change
	// here and there are the steps that have no like in the other.
	here, there []*gherkin.Step
}

// contrastOf pairs the steps of two scenarios in order.
func contrastOf(a, b *gherkin.Scenario) (c contrast) {
	next := 0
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
		phrase := excerpt(ch.here) + " instead of " + excerpt(ch.there)
		if ch.noun != "value" {
			phrase = fmt.Sprintf("the %s at line %d", ch.noun, ch.step.Line)
		}
		if !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	phrases = abridge(phrases, maxDifferences)
	these, those := literals(c.here), literals(c.there)
	here, there := list(abridge(without(these, those), maxValues)), list(abridge(without(those, these), maxValues))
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

func literals(steps []*gherkin.Step) (values []string) {
	for _, step := range steps {
		for _, t := range token.FindAllString(step.Text, -1) {
			if t = excerpt(t); isLiteral(t) && len(values) < 100 && !slices.Contains(values, t) {
				values = append(values, t)
			}
		}
	}
	return values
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
