package clang

import (
	"bytes"
	"regexp"
	"slices"
)

// body is a function's definition, found by its braces, so that it is found where clang refuses it too.
// For any other declaration at file level, open is 0.
type body struct {
	name string
	// The offsets of its first token, its opening brace, and what follows its closing one.
	start, open, end int
	// The lines of start, of its name and of end.
	first, line, last int
}

var token = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|#(?:\\\r?\n|/\*.*?\*/|[^\n])*|` +
	`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\pL\w$]+|\S`)

func bodies(source []byte) []body {
	return slices.DeleteFunc(declarations(source), func(b body) bool { return b.open == 0 })
}

var identifier = regexp.MustCompile(`^[\pL_$]`)

func isName(text string) bool { return identifier.MatchString(text) && text != "__attribute__" }

// isIgnored reports whether a token is a comment or a line for the preprocessor.
func isIgnored(text string) bool { return text[0] == '#' || text[0] == '/' && len(text) > 1 }

func declarations(source []byte) (all []body) {
	var b body
	var previous string
	braces, parens, line, counted := 0, 0, 1, 0
	for _, at := range token.FindAllIndex(source, -1) {
		text := string(source[at[0]:at[1]])
		if isIgnored(text) {
			continue
		}
		line, counted = line+bytes.Count(source[counted:at[0]], []byte("\n")), at[0]
		if b.first == 0 {
			b.start, b.first = at[0], line
		}
		switch {
		case text == "{":
			if braces++; braces == 1 && previous == ")" && b.name != "" {
				b.open = at[0]
			}
		case text == "}":
			if braces = max(0, braces-1); braces == 0 && b.open > 0 {
				b.end, b.last = at[1], line
				all, b = append(all, b), body{}
			}
		case braces > 0:
		case text == ";":
			b.end, b.last = at[1], line
			all, b, parens = append(all, b), body{}, 0
		case text == "(":
			if parens++; parens == 1 && isName(previous) {
				b.name, b.line = previous, line
			}
		case text == ")":
			parens--
		}
		previous = text
	}
	if b.first > 0 && b.open == 0 {
		b.end, b.last = len(source), line
		all = append(all, b)
	}
	return all
}

// blank overwrites a part of source with spaces, and keeps its lines.
func blank(source []byte) {
	for i, c := range source {
		if c != '\n' && c != '\r' {
			source[i] = ' '
		}
	}
}
