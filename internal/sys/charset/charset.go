// Package charset turns the bytes of a text file into UTF-8. A file is UTF-8 unless
// a byte order mark says otherwise; nothing is guessed from its content.
package charset

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// Problem is the reason for a refusal, with its line.
type Problem struct {
	Line    int
	Message string
}

func decoder(content []byte) transform.Transformer {
	// BOMOverride does not know UTF-32, and would take its mark for that of UTF-16.
	if bytes.HasPrefix(content, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(content, []byte("\x00\x00\xfe\xff")) {
		return utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM).NewDecoder()
	}
	return unicode.BOMOverride(unicode.UTF8.NewDecoder())
}

// Text returns content as UTF-8 without its mark, and with U+FFFD for whatever is no text.
func Text(content []byte) string {
	if utf8.Valid(content) {
		return strings.TrimPrefix(string(content), "\uFEFF")
	}
	text, _, _ := transform.Bytes(decoder(content), content) // the decoders replace, and never fail
	return string(text)
}

// Decode is Text for a file whose every character counts. It refuses what Text
// would replace, since that would make different texts equal.
func Decode(content []byte) (string, *Problem) {
	text := Text(content)
	refuse := func(at int, message string) (string, *Problem) {
		return "", &Problem{strings.Count(UnixLineEnds(text[:at]), "\n") + 1, message + "; save the file as UTF-8"}
	}
	if at := strings.IndexByte(text, 0); at >= 0 {
		return refuse(at, "a NUL byte: the file is binary, or UTF-16 without a byte order mark")
	}
	if at := strings.Index(text, string(utf8.RuneError)); at >= 0 && !utf8.Valid(content) {
		return refuse(at, "the line is neither UTF-8 nor whole UTF-16 with a byte order mark")
	}
	// A tool may have added a second mark, and DOS tools end a file with Ctrl-Z.
	return strings.TrimSuffix(strings.TrimLeft(text, "\uFEFF"), "\x1a"), nil
}
