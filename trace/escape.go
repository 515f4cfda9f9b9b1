package trace

import (
	"slices"
	"unicode/utf8"
)

// XML 1.0 cannot hold most control characters or bytes that are not UTF-8, so each
// such byte becomes U+E000 plus its value, as do the bytes of a character in that range.
const escapedBytes = 0xE000

func isEscapedByte(r rune) bool { return r >= escapedBytes && r < escapedBytes+256 }

// isForbidden reports whether an attribute cannot hold a decoded character as it is.
func isForbidden(r rune, size int) bool {
	return r < ' ' || r == 0xFFFE || r == 0xFFFF || r == utf8.RuneError && size == 1
}

type entity struct {
	char     rune
	spelling string
}

var entities = []entity{
	{'"', "&quot;"}, {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'\t', "&#9;"}, {'\n', "&#10;"}, {'\r', "&#13;"},
}

// appendEscaped appends the value of an attribute.
func appendEscaped(b []byte, s string) []byte {
	for {
		n := 0
		for n < len(s) && ordinary[s[n]] {
			n++
		}
		if b, s = append(b, s[:n]...), s[n:]; s == "" {
			return b
		}
		r, size := utf8.DecodeRuneInString(s)
		switch i := slices.IndexFunc(entities, func(e entity) bool { return e.char == r }); {
		case i >= 0:
			b = append(b, entities[i].spelling...)
		case isForbidden(r, size), isEscapedByte(r):
			for i := range size {
				b = utf8.AppendRune(b, escapedBytes+rune(s[i]))
			}
		default:
			b = append(b, s[:size]...)
		}
		s = s[size:]
	}
}

func appendUnescaped(b []byte, r rune) []byte {
	if isEscapedByte(r) {
		return append(b, byte(r-escapedBytes))
	}
	return utf8.AppendRune(b, r)
}
