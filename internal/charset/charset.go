// Package charset decodes the text files that people save: UTF-8, UTF-16 and
// UTF-32, with or without a mark, and Windows-1252 as a guess.
package charset

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const byteOrderMark = "\uFEFF"

// Problem is a warning or a refusal, with its line.
type Problem struct {
	Line    int
	Message string
}

func problemAt(line int, format string, args ...any) *Problem {
	return &Problem{line, fmt.Sprintf(format, args...)}
}

// lineAfter returns the number of the line on which the text after prefix starts.
func lineAfter(prefix string) int {
	return strings.Count(UnixLineEnds(prefix), "\n") + 1
}

// UnixLineEnds turns every kind of line end into a line feed.
func UnixLineEnds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	// A file converted to CRLF twice has CR CR LF throughout. In any other file
	// that sequence is two line ends.
	if strings.Count(text, "\r\r\n") == strings.Count(text, "\n") {
		text = strings.ReplaceAll(text, "\r\r\n", "\n")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Decode returns content as UTF-8 without a byte order mark, and a warning if the
// encoding is a guess. It never substitutes U+FFFD, which would make different
// texts equal.
func Decode(content []byte) (text string, guess, refusal *Problem) {
	switch width, order := Wide(content); {
	case width > 0:
		text, refusal = decodeWide(content, width, order)
	case utf8.Valid(content):
		text = string(content)
	default:
		text, guess, refusal = decodeLegacy(content)
	}
	if refusal != nil {
		return "", nil, refusal
	}
	if i := strings.IndexByte(text, 0); i >= 0 {
		return "", nil, problemAt(lineAfter(text[:i]), "a NUL byte: the file is binary or mixes encodings; save it as UTF-8 text")
	}
	// DOS tools end a file with Ctrl-Z.
	return strings.TrimSuffix(strings.TrimLeft(text, byteOrderMark), "\x1a"), guess, nil
}

// Wide recognises UTF-16 and UTF-32. Without a mark the first character
// tells, since each kind of file that bddup reads opens with an ASCII one.
func Wide(content []byte) (width int, order binary.ByteOrder) {
	for _, width := range []int{4, 2} {
		if len(content) < width {
			continue
		}
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			if first := CodeUnit(content, width, order); first == 0xFEFF || 0 < first && first < utf8.RuneSelf {
				return width, order
			}
		}
	}
	return 0, nil
}

// CodeUnit reads the first unit of a wide encoding.
func CodeUnit(b []byte, width int, order binary.ByteOrder) rune {
	if width == 2 {
		return rune(order.Uint16(b))
	}
	return rune(order.Uint32(b))
}

// decodeWide stands in for x/text's decoders, which repair bad input silently.
func decodeWide(content []byte, width int, order binary.ByteOrder) (string, *Problem) {
	var text strings.Builder
	text.Grow(len(content) / width)
	for len(content) >= width {
		r, size := CodeUnit(content, width, order), width
		if width == 2 && utf16.IsSurrogate(r) && len(content) >= 4 {
			if pair := utf16.DecodeRune(r, CodeUnit(content[2:], width, order)); pair != utf8.RuneError {
				r, size = pair, 4
			}
		}
		if !utf8.ValidRune(r) {
			break
		}
		text.WriteRune(r)
		content = content[size:]
	}
	if len(content) > 0 {
		return "", problemAt(lineAfter(text.String()), "broken or truncated UTF-%d; repair the text and save the file as UTF-8", width*8)
	}
	return text.String(), nil
}

// decodeLegacy reads content that is not valid UTF-8 as Windows-1252, which maps
// different bytes to different characters, unless the content rules that out.
func decodeLegacy(content []byte) (text string, guess, refusal *Problem) {
	first, mixed := -1, false
	for i := 0; i < len(content); {
		r, size := utf8.DecodeRune(content[i:])
		if size > 1 {
			mixed = true
		} else if r == utf8.RuneError && first < 0 {
			first = i
		}
		i += size
	}
	line := lineAfter(string(content[:first]))
	if mixed || bytes.ContainsAny(content, "\x00") {
		return "", nil, problemAt(line, "byte 0x%02X is not UTF-8, and the file is in no single encoding that can be recognised; save it as UTF-8", content[first])
	}

	var decoded strings.Builder
	decoded.Grow(len(content))
	for _, b := range content {
		r := charmap.Windows1252.DecodeByte(b)
		if r == utf8.RuneError {
			return "", nil, problemAt(lineAfter(decoded.String()), "byte 0x%02X is neither UTF-8 nor Windows-1252; save the file as UTF-8", b)
		}
		decoded.WriteRune(r)
	}
	return decoded.String(), problemAt(line, "byte 0x%02X is not UTF-8, so the file was read as Windows-1252; save it as UTF-8", content[first]), nil
}
