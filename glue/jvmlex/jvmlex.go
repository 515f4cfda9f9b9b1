// Package jvmlex cuts Java and Kotlin into tokens, and pairs their brackets. It
// knows no grammar, and takes any input.
package jvmlex

import (
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A Token is a name, a literal or an operator. Comments and spaces give none.
type Token struct {
	Text       string
	Start, End int
	// Pair is the index of the bracket that matches this one, or the token's own.
	Pair int
}

// IsName reports whether the token is an identifier or a keyword.
func (t Token) IsName() bool {
	r, _ := utf8.DecodeRuneInString(t.Text)
	return r == '_' || unicode.IsLetter(r)
}

// Tokens are those of one source.
type Tokens []Token

// At returns the text of a token, or "" beyond either end.
func (ts Tokens) At(i int) string {
	if i < 0 || i >= len(ts) {
		return ""
	}
	return ts[i].Text
}

// Is reports whether token i has one of the texts.
func (ts Tokens) Is(i int, texts ...string) bool { return slices.Contains(texts, ts.At(i)) }

// Index returns the first token with a text, or -1.
func (ts Tokens) Index(text string) int {
	return slices.IndexFunc(ts, func(t Token) bool { return t.Text == text })
}

// Name reports whether there is a name at i.
func (ts Tokens) Name(i int) bool { return Token{Text: ts.At(i)}.IsName() }

var token = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` +
	"`[^`\n]*`" + `|[\pL_][\pL\pN_$]*|\d[\w.]*|->|::|\+\+|--|(?:<<|>>>?|[-+*/%&|^=!<>])=|\S`)

// Scan returns the tokens of a source.
func Scan(source string) (ts Tokens) {
	var open []int
	for _, at := range token.FindAllStringIndex(source, -1) {
		t := Token{source[at[0]:at[1]], at[0], at[1], len(ts)}
		switch {
		case len(t.Text) > 1 && (t.Text[:2] == "//" || t.Text[:2] == "/*"):
			continue
		case t.Text == "(" || t.Text == "[" || t.Text == "{":
			open = append(open, len(ts))
		case (t.Text == ")" || t.Text == "]" || t.Text == "}") && len(open) > 0:
			t.Pair, open = open[len(open)-1], open[:len(open)-1]
			ts[t.Pair].Pair = len(ts)
		}
		ts = append(ts, t)
	}
	return ts
}
