package fold

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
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

const numberPattern = `[-+]?\d+(?:[.,:/-]\d+)*`

var (
	number = regexp.MustCompile(`^` + numberPattern + `$`)
	// token matches a word too, so that a digit or an apostrophe within one starts no value.
	token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|"[^"]*"|'[^']*'\B|''|` + "`[^`]*`" +
		`|“[^”]*”|„[^“”]*[“”]|«[^»]*»|「[^」]*」|` + numberPattern +
		`|[\p{Latin}\p{Cyrillic}\p{Greek}_](?:[\p{Latin}\p{Cyrillic}\p{Greek}\pM\d_]|['-]|\.\d)*`)
)

func isNumber(text string) bool { return number.MatchString(text) }

// findValues returns the quoted texts and numbers of a step, or of a line of a doc string.
// The key of a JSON object is none: with another key, a step is about something else.
func findValues(text string) (values []value) {
	for _, at := range token.FindAllStringIndex(text, -1) {
		found := text[at[0]:at[1]]
		first, opening := utf8.DecodeRuneInString(found)
		_, closing := utf8.DecodeLastRuneInString(found)
		switch {
		case first == '_' || unicode.IsLetter(first) || unicode.IsMark(first):
		case isNumber(found):
			values = append(values, value{text: found, start: at[0], end: at[1]})
		case len(found) >= opening+closing && !isKey(text[:at[0]], text[at[1]:]):
			start, end := at[0]+opening, at[1]-closing
			values = append(values, value{
				text: text[start:end], start: start, end: end, open: text[at[0]:start], close: text[end:at[1]],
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
