package gherkin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The parsers export no error type, so the position has to come from the text.
var parserError = regexp.MustCompile(`^\((\d+):\d+\): `)

// explain merges the parser's errors with the builder's and words them for the
// author of the file.
func explain(err error, b *builder) []*Problem {
	problems := b.problems
	if err == nil {
		return problems[:min(len(problems), maxErrors)]
	}
	previous, reported := -1, 0
	for message := range strings.SplitSeq(err.Error(), "\n") {
		m := parserError.FindStringSubmatch(message)
		if m == nil {
			continue
		}
		line, _ := strconv.Atoi(m[1]) // the pattern admits only digits
		// Errors on adjacent lines nearly always have one cause.
		if line > previous+1 {
			problems = append(problems, &Problem{Line: line, Message: advise(message[len(m[0]):], line, b)})
			reported++
		}
		previous = line
		// Without its language every other line of the file is an error too.
		if reported == maxErrors || strings.Contains(message, "): Language not supported") {
			break
		}
	}
	if len(problems) == 0 {
		problems = append(problems, problemAt(1, "not valid Gherkin (%v); correct the syntax", err))
	}
	slices.SortStableFunc(problems, func(a, b *Problem) int { return cmp.Compare(a.Line, b.Line) })
	return problems[:min(len(problems), maxErrors)]
}

func advise(message string, line int, b *builder) string {
	if language, ok := strings.CutPrefix(message, "Language not supported: "); ok {
		return fmt.Sprintf("unknown language %s; use a Gherkin language code such as en, fr or zh-CN", excerpt(language))
	}
	switch {
	case strings.HasPrefix(message, "A tag may not"):
		return "a tag contains white space; join its words, or start each with @"
	case line > b.scanned && b.fence != 0:
		return fmt.Sprintf("the file ends inside the doc string opened on line %d; close it", b.fence)
	case line > b.scanned:
		return "the file ends too early; add the Feature, Scenario or Examples that the tags or language line belong to"
	}

	text := unindent(b.lines[line-1])
	expected, _, _ := strings.Cut(message, ", got '")
	return fmt.Sprintf("unexpected %s: %s", excerpt(text), adviseOnLine(text, expected, b.dialect))
}

func adviseOnLine(text, expected string, d *dialect) string {
	opening := strings.Contains(expected, "#FeatureLine")
	m, ok := d.resemble(text)
	if !ok && !opening {
		m, ok = dialects()[english].resemble(text)
	}
	if ok && (!opening || m.kind == featureLine) {
		if cause := m.cause(d); cause != "" {
			return cause
		}
	}
	if opening {
		for _, other := range orderedDialects() {
			if m, ok := other.resemble(text); ok && other != d && m.kind == featureLine && m.colon {
				return fmt.Sprintf(`%q is not a keyword of language %s; `+
					`start the file with "# language: %s" or the code of your dialect, or give that with --language`,
					m.text, d.language, other.language)
			}
		}
	}

	var allowed []string
	for _, t := range [][2]string{
		{"#FeatureLine", "a Feature"}, {"#StepLine", "a step"}, {"#TableRow", "a table row"},
		{"#DocStringSeparator", "a doc string"}, {"#ExamplesLine", "Examples"},
		{"#ScenarioLine", "a Scenario"}, {"#RuleLine", "a Rule"},
	} {
		if strings.Contains(expected, t[0]) {
			allowed = append(allowed, t[1])
		}
	}
	return "write " + strings.Join(allowed, ", ") + " or a # comment here"
}

// excerpt quotes the start of s, with invisible characters spelled out.
func excerpt(s string) string {
	const length = 60
	if head := firstRunes(s, length); head != s {
		s = head + "..."
	}
	return strconv.Quote(s)
}
