package gherkin

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// phaseKeywords indexes the Given, When and Then keywords of all dialects by
// their first rune. And and But are left out: many are "A", "I" or "E".
var phaseKeywords = sync.OnceValue(func() map[rune][]keyword {
	index := map[rune][]keyword{}
	for _, d := range orderedDialects() {
		for _, k := range d.keywords {
			if k.phase != Unknown {
				first, _ := utf8.DecodeRuneInString(k.text)
				index[first] = append(index[first], k)
			}
		}
	}
	return index
})

// englishWords are keywords elsewhere that often open an English sentence.
var englishWords = map[string]bool{"Data": true, "Date": true, "Logo": true}

// foreignDialect returns the dialect, other than own, in which a description holds
// steps, or nil. With 80 dialects one word proves little: it takes two phases, or
// a distinctive keyword on a line that does not read as a sentence.
func foreignDialect(description []sourceLine, own *dialect) *dialect {
	var lone *dialect
	var seen map[*dialect]Phase
	for i, line := range description {
		start := tidyStart(line.text)
		first, _ := utf8.DecodeRuneInString(start)
		for _, k := range phaseKeywords()[first] {
			rest, ok := strings.CutPrefix(start, k.text)
			if !ok || k.spaced && !strings.HasPrefix(rest, " ") {
				continue
			}
			if _, shared := own.phases[k.text]; shared {
				continue
			}
			if phase, ok := seen[k.dialect]; ok && phase != k.phase {
				return k.dialect
			}
			if seen == nil {
				seen = map[*dialect]Phase{}
			}
			seen[k.dialect] = k.phase
			if lone == nil && len(k.text) >= 4 && !englishWords[k.text] && !endsSentence(line.text) && stepsGoOn(description[i+1:], k.dialect) {
				lone = k.dialect
			}
		}
	}
	return lone
}

// stepsGoOn reports whether what follows a supposed step is anything but prose.
func stepsGoOn(rest []sourceLine, d *dialect) bool {
	if len(rest) == 0 || isArgument(rest[0].text) {
		return true
	}
	m, _ := d.resemble(rest[0].text)
	return m.kind == stepLine && m.spelledRight()
}
