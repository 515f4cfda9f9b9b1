package python

import (
	"regexp"
	"strconv"
	"strings"
)

// Bindings are read without an interpreter, since fold and static mode need none. That takes
// only the lines of a file and its strings.

const (
	longString  = `"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''`
	shortString = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`
	// literal matches short strings that Python joins.
	literal = `(?:\b[ur])?(?:` + shortString + `)(?:\s*[ur]?(?:` + shortString + `))*`
)

var (
	lexeme       = regexp.MustCompile(`#[^\n]*|` + longString + `|` + shortString + `|\\\r?\n|[()\[\]{}\n]|\z`)
	anyString    = regexp.MustCompile(longString + `|` + literal)
	stringPart   = regexp.MustCompile(`r?(?:` + shortString + `)`)
	simpleEscape = regexp.MustCompile(`\\(?:['"\\tn]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4})`)
)

// A line is a logical one, which brackets and strings may spread over several.
type line struct {
	// code has no comments, and no white space at its ends.
	code               string
	number, start, end int
	indented           bool
}

// A statement stands at the top of a file, with its decorators and its body.
type statement []line

func statementsOf(source string) (all []statement) {
	for _, l := range linesOf(source) {
		if n := len(all) - 1; n >= 0 && (l.indented || all[n].endsInDecorator()) {
			all[n] = append(all[n], l)
		} else {
			all = append(all, statement{l})
		}
	}
	return all
}

func (s statement) endsInDecorator() bool { return s[len(s)-1].code[0] == '@' }

func linesOf(source string) (lines []line) {
	var code strings.Builder
	start, done, depth, number := 0, 0, 0, 1
	for _, at := range lexeme.FindAllStringIndex(source+" ", -1) {
		from, to := min(at[0], len(source)), min(at[1], len(source))
		token := source[from:to]
		if code.WriteString(source[done:from]); !strings.HasPrefix(token, "#") {
			code.WriteString(token)
		}
		switch done = to; token {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case "\n", "":
			if depth > 0 && token != "" {
				continue
			}
			if text := strings.TrimSpace(code.String()); text != "" {
				lines = append(lines, line{text, number, start, to, strings.ContainsAny(source[start:start+1], " \t")})
			}
			code.Reset()
			start, number = to, number+strings.Count(source[start:to], "\n")
		}
	}
	return lines
}

// valueOf returns the text for which a literal stands.
func valueOf(literal string) string {
	var value strings.Builder
	for _, part := range stringPart.FindAllString(literal, -1) {
		if part[0] == 'r' {
			value.WriteString(part[2 : len(part)-1])
			continue
		}
		value.WriteString(simpleEscape.ReplaceAllStringFunc(part[1:len(part)-1], func(escape string) string {
			r, _, _, err := strconv.UnquoteChar(escape, 0)
			if err != nil { // a quotation mark
				return escape[1:]
			}
			return string(r)
		}))
	}
	return value.String()
}
