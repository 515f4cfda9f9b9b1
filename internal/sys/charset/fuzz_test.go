package charset_test

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/bddup/bddup/internal/sys/charset"
)

var marked = []encoding.Encoding{
	unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
}

// FuzzDecode requires a refusal with its line, or text that reads the same from each encoding with a mark.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		"", "café 🍐\r\r\n", "a\r\n\né\rb", "caf\xe9\x1a",
		"\xff\xfea\x00\x3c\xd8", "\x00\x00\xfe\xff\x00\x00\x00a", "é\n\xe9",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		text, refusal := charset.Decode(content)
		if refusal != nil {
			if refusal.Line < 1 || refusal.Line > 1+bytes.Count(content, []byte("\n"))+bytes.Count(content, []byte("\r")) {
				t.Errorf("got %+v", refusal)
			}
			return
		}
		if !utf8.ValidString(text) || strings.ContainsAny(charset.UnixLineEnds(text), "\r\x00") {
			t.Fatalf("got %q", text)
		}
		want := "#" + strings.ReplaceAll(text, "\uFFFD", "?") + "."
		for _, e := range marked {
			saved, err := e.NewEncoder().Bytes([]byte(want))
			if got, refusal := charset.Decode(saved); err != nil || got != want || refusal != nil {
				t.Errorf("%v: got %q, %v, %v; want %q", e, got, refusal, err, want)
			}
			lines := charset.RawLines(saved)
			for i, line := range strings.SplitAfter(charset.UnixLineEnds(want), "\n") {
				start := charset.Text(bytes.Join(lines[:i+1], nil))
				if !strings.HasSuffix(strings.TrimRight(start, "\r\n"), strings.TrimSuffix(line, "\n")) {
					t.Errorf("%v: the first %d lines are %q, and do not end in %q", e, i+1, start, line)
				}
			}
		}
	})
}
