package rank

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/bddup/bddup/gherkin"
)

// wordingOf returns a step's text with _ for each value, and those values.
func wordingOf(text string) (wording string, values []string) {
	var rest strings.Builder
	for t := range gherkin.Tokens(text) {
		if t.IsValue() {
			values, t.Text = append(values, t.Text), "_"
		}
		rest.WriteString(t.Text)
		rest.WriteByte(' ')
	}
	return rest.String(), values
}

// stems cuts a text into the stems of its words, in lower case.
func stems(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	for i, word := range words {
		words[i] = stem(word)
	}
	return words
}

// stemLength is how many letters of a word count. Cutting serves in any language that inflects at the end.
const stemLength = 5

func stem(word string) string {
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "s")
	}
	letters := 0
	for i := range word {
		if letters++; letters > stemLength {
			return word[:i]
		}
	}
	return word
}

// maxArgument is how many bytes of a doc string or a cell are read.
const maxArgument = 2000

// addText adds what a scenario says. If it has not run, its Thens are all that is known of what it expects.
func (b *builder) addText(s *gherkin.Scenario, ran bool) {
	for _, w := range stems(s.Name) {
		b.add(trait{title, w, ""}, 1)
	}
	phases := make([]string, len(s.Steps))
	for i, step := range s.Steps {
		phases[i] = string(step.Phase)
	}
	for i, step := range s.Steps {
		weight := emphasis(phases, i, step.Background)
		parts := b.parse(step.Text)
		b.addSize(parts[0], len(step.Table), weight)
		for _, id := range parts {
			b.raise(id, weight)
		}
		if !ran && phases[i] == "then" {
			b.add(trait{expected, step.Text, ""}, weight)
		}
		if step.DocString != nil {
			b.addArgument(step.DocString.Content, weight)
		}
		for _, row := range step.Table {
			b.addArgument(strings.Join(row, " "), weight)
		}
	}
}

// maxRows is from how many rows on a table is just a long one.
const maxRows = 4

// addSize tells a step from the same one with more rows, or from one that comes a second time.
func (b *builder) addSize(wording int32, rows int, weight float32) {
	if at := b.at[wording]; at != 0 && b.marks[at-1].emphasis() > inBackground {
		b.add(trait{step, strconv.Itoa(int(wording)), "again"}, weight)
	}
	for n := 2; n <= min(rows, maxRows); n++ {
		b.add(trait{step, strconv.Itoa(int(wording)), strconv.Itoa(n)}, weight)
	}
}

// maxTexts bounds the step texts whose traits are remembered. The common ones come early.
const maxTexts = 1 << 14

// parse returns the traits of a step's text, its wording first.
func (b *builder) parse(text string) []int32 {
	ids, known := b.texts[text]
	if known {
		return ids
	}
	wording, values := wordingOf(text)
	ids = append(ids, b.id(trait{step, wording, ""}))
	for _, w := range stems(wording) {
		ids = append(ids, b.id(trait{word, w, ""}))
	}
	for _, w := range stems(strings.Join(values, " ")) {
		ids = append(ids, b.id(trait{data, w, ""}))
	}
	if len(b.texts) < maxTexts {
		b.texts[text] = ids
	}
	return ids
}

func (b *builder) addArgument(text string, weight float32) {
	for _, w := range stems(text[:min(len(text), maxArgument)]) {
		b.add(trait{argument, w, ""}, weight)
	}
}
