package fold

import (
	"strings"
	"unicode/utf8"

	"github.com/bddup/bddup/gherkin"
)

// A value is a quoted text, a number or a cell: what may go into a column.
type value struct {
	text string
	// It is written from byte start to end of a line, without its quotes.
	line, start, end int
	// open and close are its quotes.
	open, close string
	cell        bool
	// label is the heading or key of a cell.
	label string
}

// findValues returns the quoted texts and numbers of a step, or of a line of a doc string.
// The key of a JSON object is none: with another key, a step is about something else.
func findValues(text string) (values []value) {
	for t := range gherkin.Tokens(text) {
		_, opening := utf8.DecodeRuneInString(t.Text)
		_, closing := utf8.DecodeLastRuneInString(t.Text)
		switch from, to := t.Start, t.Start+len(t.Text); {
		case t.Kind == gherkin.Number:
			values = append(values, value{text: t.Text, start: from, end: to})
		case t.Kind == gherkin.Quotation && !isKey(text[:from], text[to:]):
			start, end := from+opening, to-closing
			values = append(values, value{
				text: text[start:end], start: start, end: end, open: text[from:start], close: text[end:to],
			})
		}
	}
	return values
}

func isKey(before, after string) bool {
	before = strings.TrimSpace(before)
	return strings.HasPrefix(unindent(after), ":") &&
		(before == "" || strings.HasSuffix(before, "{") || strings.HasSuffix(before, ","))
}
