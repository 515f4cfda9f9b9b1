package gherkin

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// keywordReach is how many runes of a line can matter to its keyword.
const keywordReach = 80

// A nearMiss is a line that starts with a keyword, give or take the slips of
// typing and pasting. The zero value is a line that does not.
type nearMiss struct {
	keyword
	line    string
	written string // the tidy text in the keyword's place
	colon   bool   // a colon follows it
	bare    bool   // nothing follows it
}

// colourCode matches what comes along with text pasted from a runner's output.
var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// tidy removes the differences that a reader of the file cannot see.
func tidy(s string) string {
	if strings.Contains(s, "\x1b") {
		s = colourCode.ReplaceAllString(s, "")
	}
	s = strings.Map(func(r rune) rune {
		switch {
		case r == '：':
			return ':'
		case r == '’':
			return '\''
		case isOdd(r) && !unicode.IsSpace(r):
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

func isOdd(r rune) bool {
	return r != ' ' && (unicode.IsSpace(r) || unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r))
}

func isBlank(r rune) bool {
	return r == ' ' || r != '\x1b' && isOdd(r) // tidy needs a colour code whole
}

func firstRunes(s string, n int) string {
	for i := range s {
		if n == 0 {
			return s[:i]
		}
		n--
	}
	return s
}

func tidyStart(line string) string {
	return tidy(firstRunes(strings.TrimLeftFunc(line, isBlank), keywordReach))
}

// resemble finds the longest keyword of d with which line nearly starts.
func (d *dialect) resemble(line string) (nearMiss, bool) {
	start := tidyStart(line)
	for _, k := range d.keywords {
		written := firstRunes(start, utf8.RuneCountInString(k.text))
		if !strings.EqualFold(written, k.text) && !transposed(written, k.text) {
			continue
		}
		rest := start[len(written):]
		m := nearMiss{keyword: k, line: line, written: written, bare: rest == ""}
		m.colon = strings.HasPrefix(unindent(rest), ":")
		if m.colon || m.bare || rest[0] == ' ' || k.kind == stepLine && !k.spaced {
			return m, true
		}
	}
	return nearMiss{}, false
}

// transposed reports whether two neighbouring letters are swapped, as in "Gvien".
// Other typos are too often real words: "Give", "They".
func transposed(written, word string) bool {
	if len(written) != len(word) || len(word) < 4 {
		return false
	}
	for i := range len(word) - 1 {
		if written[i] != word[i] {
			return written[i] == word[i+1] && written[i+1] == word[i] && written[i+2:] == word[i+2:]
		}
	}
	return false
}

func (m nearMiss) spelledRight() bool {
	return m.written == m.text
}

// cause says why the line is no keyword in a file of dialect d, and what to do.
// It is empty when the keyword is right and only stands in the wrong place.
func (m nearMiss) cause(d *dialect) string {
	want := m.text
	if m.kind != stepLine {
		want += ":"
	} else if m.spaced {
		want += " "
	}
	if m.dialect != d {
		return fmt.Sprintf(`%q is a keyword of language %s, but the file is in %s; `+
			`translate it or change the "# language:" line`, m.text, m.dialect.language, d.language)
	}
	if strings.HasPrefix(norm.NFC.String(firstRunes(m.line, keywordReach)), want) {
		return ""
	}

	around := firstRunes(m.line, utf8.RuneCountInString(want))
	var cause string
	switch odd := strings.IndexFunc(around, isOdd); {
	case odd >= 0:
		r, _ := utf8.DecodeRuneInString(around[odd:])
		cause = fmt.Sprintf("an unusual space or invisible character (%U) is at the keyword", r)
	case !strings.EqualFold(m.written, m.text):
		cause = "the keyword is misspelled"
	case !m.spelledRight():
		cause = "the keyword is in the wrong case"
	case m.kind == stepLine && m.colon:
		cause = "a step keyword takes no colon"
	case m.kind == stepLine:
		cause = "the keyword's spacing or punctuation differs"
	case !m.colon:
		cause = "the colon is missing"
	case strings.HasSuffix(around, "："):
		cause = "the colon is a full-width one"
	default:
		cause = "there is an extra space before the colon"
	}
	return fmt.Sprintf("%s; write %q", cause, want)
}
