package gherkin

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// TokenKind says what a Token is.
type TokenKind uint8

// The kinds of token.
const (
	Sign      TokenKind = iota // any other character
	Word                       // it may hold digits, hyphens and apostrophes, which then start no value
	Number                     // with its sign; a date, a time or a version is one too
	Quotation                  // with its quotes
)

// A Token is a part of a step's text, from byte Start on.
type Token struct {
	Kind  TokenKind
	Text  string
	Start int
}

// IsValue reports whether a token is plainly data.
func (t Token) IsValue() bool { return t.Kind == Number || t.Kind == Quotation }

// Tokens cuts a text into its tokens, and leaves out the spaces.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for at := 0; at < len(text); {
			first, size := utf8.DecodeRuneInString(text[at:])
			if !unicode.IsSpace(first) {
				var kind TokenKind
				if kind, size = firstToken(text[at:]); !yield(Token{kind, text[at : at+size], at}) {
					return
				}
			}
			at += size
		}
	}
}

// IsNumber reports whether a text is one Number.
func IsNumber(text string) bool { return text != "" && numberLength(text) == len(text) }

func firstToken(text string) (kind TokenKind, length int) {
	first, size := utf8.DecodeRuneInString(text)
	if first == '_' || unicode.IsLetter(first) {
		return Word, wordLength(text, first)
	} else if n := numberLength(text); n > 0 {
		return Number, n
	} else if n := quotedLength(text[size:], first); n > 0 {
		return Quotation, size + n
	}
	return Sign, size
}

func isDigitAt(text string, at int) bool { return at < len(text) && '0' <= text[at] && text[at] <= '9' }

func numberLength(text string) (n int) {
	for joiners := "+-"; ; joiners = ".,:/-" {
		if isDigitAt(text, n+1) && strings.IndexByte(joiners, text[n]) >= 0 {
			n++
		} else if !isDigitAt(text, n) {
			return n
		}
		for isDigitAt(text, n) {
			n++
		}
	}
}

// wordLength lets a number follow a word at once, unless its script is known to put a space between them.
func wordLength(text string, first rune) int {
	spaced := func(r rune) bool {
		return r < utf8.RuneSelf || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
	}
	inSpaced := spaced(first)
	for at, r := range text {
		switch {
		case unicode.IsLetter(r) && spaced(r) == inSpaced, unicode.IsMark(r):
		case inSpaced && (isDigitAt(text, at) || strings.ContainsRune("_'-", r) || r == '.' && isDigitAt(text, at+1)):
		default:
			return at
		}
	}
	return len(text)
}

// closers has the quotes that may end what each one opens.
var closers = map[rune]string{'"': `"`, '\'': "'", '`': "`", '“': "”", '„': "“”", '«': "»", '「': "」"}

// quotedLength returns how much of the text after an opening quote belongs to it, or 0.
func quotedLength(rest string, opener rune) int {
	end := strings.IndexAny(rest, closers[opener])
	if end < 0 {
		return 0
	}
	for at := 0; opener == '"' && at < len(rest); at++ {
		switch rest[at] {
		case '"':
			return at + 1
		case '\\':
			at++
		}
	}
	_, size := utf8.DecodeRuneInString(rest[end:])
	if next, _ := utf8.DecodeRuneInString(rest[end+size:]); opener == '\'' && end > 0 && isWordStart(next) {
		return 0 // an apostrophe
	}
	return end + size
}

func isWordStart(r rune) bool {
	return r < utf8.RuneSelf && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r))
}
