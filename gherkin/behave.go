package gherkin

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// translateBehave rewrites, line for line, what behave reads in its own way: doc strings
// between triple single quotes, step keywords in any case, and backslashes in tables.
func translateBehave(s *source) {
	s.plain, s.verbatim = slices.Clone(s.lines), map[int]string{}
	takesSteps, afterStep := false, false
	for i := 0; i < len(s.lines); i++ {
		text := unindent(s.lines[i])
		indent := s.lines[i][:indentation(s.lines[i])]
		if header := s.dialect.header(text); header != ignoredLine {
			takesSteps, afterStep = header == scenarioLine || header == backgroundLine, false
		} else if step, ok := s.dialect.respell(text); ok && takesSteps {
			s.plain[i], afterStep = indent+step, true
		} else if strings.HasPrefix(text, "|") {
			s.plain[i] = indent + literalBackslashes.Replace(text)
		} else if afterStep && slices.Contains([]string{`'''`, `"""`, "```"}, firstRunes(text, 3)) {
			i = translateDocString(s, i)
		}
	}
}

// literalBackslashes leaves \| as the only escape.
var literalBackslashes = strings.NewReplacer(`\|`, `\|`, `\`, `\\`)

// translateDocString returns the index of the closing line.
func translateDocString(s *source, open int) int {
	depth := indentation(s.lines[open])
	fence := s.lines[open][depth : depth+3]
	end := open + 1
	for end < len(s.lines) && !strings.HasPrefix(unindent(s.lines[end]), fence) {
		end++
	}
	if fence != `'''` {
		return end
	}
	for i := open; i <= end && i < len(s.lines); i++ {
		if line := s.lines[i]; i == open || i == end {
			s.plain[i] = `"""`
		} else {
			s.plain[i], s.verbatim[i+1] = "", line[min(depth, indentation(line)):]
		}
	}
	return end
}

// header returns the kind of section that a line opens, if any.
func (d *dialect) header(text string) kind {
	if word, _, ok := strings.Cut(text, ":"); ok {
		for role, k := range headerKinds {
			if slices.Contains(d.tables[allKeywords][role], word) {
				return k
			}
		}
	}
	return ignoredLine
}

// respell returns a step whose keyword is in any case with the keyword as the dialect has it.
func (d *dialect) respell(text string) (string, bool) {
	for _, word := range d.tables[allKeywords]["given"] {
		if written := firstRunes(text, utf8.RuneCountInString(word)); strings.EqualFold(written, word) {
			return word + text[len(written):], true
		}
	}
	return "", false
}
