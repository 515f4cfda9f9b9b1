package validate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The validator has a lexer of its own, because a tool may report lines that do not parse, and
// because a fault shared with the detector would hide itself.

// Shapes of the tokens that a type 2 clone may change. No token is spelt like them.
const (
	nameShape    = "<name>"
	literalShape = "<literal>"
)

type token struct {
	text, shape string
	// first marks the first token of a line.
	first bool
}

const (
	comments = `//.*|/\*(?s:.*?)(?:\*/|\z)|`
	rest     = `"(?:[^"\\\n]|\\(?s:\r?.))*"|'(?:[^'\\\n]|\\.)*'|[\pL_$][\pL\pN_$]*|\.?\d(?:[eEpP][-+]|[\w.])*|` +
		`->|=>|::|\+\+|--|&&|\|\||[-+*/%&|^=!<:]=|\S`
	control = "break case continue default else for goto if return switch "
	objects = "catch class do enum finally interface new throw try while "
)

var dialects = map[string]struct {
	pattern *regexp.Regexp
	// keywords leave out the names of types, which a type 2 clone may change.
	keywords []string
}{
	"c": {regexp.MustCompile(comments + rest),
		strings.Fields(control + "const do enum extern sizeof static struct typedef union volatile while")},
	"csharp": {regexp.MustCompile(comments + `\$*"""(?s:.*?)"""|\$?@\$?"(?:[^"]|"")*"|\$?` + rest),
		strings.Fields(control + objects + `as async await base const foreach in internal is lock out override
			private protected public ref static this typeof using virtual yield`)},
	"go": {regexp.MustCompile(comments + "`[^`]*`|" + rest),
		strings.Fields(control + "chan const defer fallthrough func go interface map range select struct type var")},
	"java": {regexp.MustCompile(comments + `"""(?s:.*?)"""|` + rest),
		strings.Fields(control + objects + `assert extends final instanceof private protected public static
			super synchronized this throws`)},
}

func lex(language, source string) []token {
	d, known := dialects[language]
	if !known {
		return nil
	}
	var tokens []token
	end, first := 0, true
	for _, at := range d.pattern.FindAllStringIndex(source, -1) {
		text := source[at[0]:at[1]]
		first = first || strings.Contains(source[end:at[1]], "\n")
		follows := at[0] == end
		end = at[1]
		r, _ := utf8.DecodeRuneInString(text)
		t := token{text: text, shape: text, first: first}
		switch {
		case strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") || text == "\ufeff":
			continue
		case text == "/" && follows && len(tokens) > 0 && tokens[len(tokens)-1].text == "*":
			// The lines began within a comment, which ends here.
			tokens = tokens[:0]
			continue
		case len(text) > 1 && strings.ContainsAny(text[len(text)-1:], "\"'`"),
			strings.ContainsAny(text[:min(2, len(text))], "0123456789") && (r == '.' || unicode.IsDigit(r)),
			text == "true", text == "false":
			t.shape, t.text = literalShape, strings.ReplaceAll(text, "\r", "")
		case (r == '_' || r == '$' || unicode.IsLetter(r)) && !slices.Contains(d.keywords, text):
			t.shape = nameShape
		}
		tokens, first = append(tokens, t), false
	}
	return tokens
}

// statements cuts tokens into the lines of a standard layout: one for each statement, each header
// of a block and each closing brace.
func statements(language string, tokens []token) (lines [][]token) {
	var open []string
	start := 0
	for i, t := range tokens {
		switch t.text {
		case "(", "{":
			open = append(open, t.text)
		case ")", "}":
			open = open[:max(0, len(open)-1)]
		}
		last := i+1 == len(tokens)
		lineEnds := last || tokens[i+1].first
		head := tokens[start].text
		if last || t.text == "{" || t.text == "}" || tokens[i+1].text == "}" ||
			t.text == ";" && (len(open) == 0 || open[len(open)-1] != "(") ||
			t.text == ":" && (head == "case" || head == "default") ||
			lineEnds && (head == "#" || language == "go" && endsGoStatement(t)) {
			lines, start = append(lines, tokens[start:i+1]), i+1
		}
	}
	return lines
}

func endsGoStatement(t token) bool {
	switch t.shape {
	case nameShape, literalShape, ")", "]", "++", "--", "break", "continue", "fallthrough", "return":
		return true
	}
	return false
}
