package fold

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// marked are the encodings that write a byte order mark. That of UTF-32 may start like that of UTF-16.
var marked = []encoding.Encoding{
	utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	unicode.UTF8BOM,
}

// encodeLike returns UTF-8 text in the encoding of a file, with its byte order mark.
func encodeLike(original, text []byte) ([]byte, error) {
	for _, e := range marked {
		// The encoder puts its own mark before this one.
		twice, _ := e.NewEncoder().Bytes([]byte("\uFEFF")) // each can encode it
		if bytes.HasPrefix(original, twice[:len(twice)/2]) {
			return e.NewEncoder().Bytes(text)
		}
	}
	return text, nil
}
