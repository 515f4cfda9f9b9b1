package charset_test

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/bddup/bddup/internal/charset"
)

// FuzzDecode requires a refusal with its line, or text that reads the same from each Unicode encoding.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"", "café 🍐\r\r\n", "caf\xe9\x1a", "\xff\xfea\x00\x3c\xd8", "\x00\x00\xfe\xff\x00\x00\x00a", "é\n\xe9", "a\n\x81"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		text, _, refusal := charset.Decode(content)
		if refusal != nil {
			if refusal.Line < 1 || refusal.Line > 1+bytes.Count(content, []byte("\n"))+bytes.Count(content, []byte("\r")) {
				t.Errorf("got %+v", refusal)
			}
			return
		}
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") || strings.Contains(charset.UnixLineEnds(text), "\r") {
			t.Fatalf("got %q", text)
		}
		want := "#" + text + "."
		for _, e := range []encoding.Encoding{
			unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
			utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		} {
			saved, err := e.NewEncoder().Bytes([]byte(want))
			if got, guess, refusal := charset.Decode(saved); err != nil || got != want || guess != nil || refusal != nil {
				t.Errorf("%v: got %q, %v, %v, %v; want %q", e, got, guess, refusal, err, want)
			}
		}
	})
}
