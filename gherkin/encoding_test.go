package gherkin

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEncodingsAndLineEnds(t *testing.T) {
	text := everything + "      Given café 😀\n"
	want := mustParse(t, text)
	for _, e := range []encoding.Encoding{
		unicode.UTF8,
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	} {
		for _, mark := range []string{"", "\uFEFF"} {
			if mark == "" && e != unicode.UTF8 {
				continue
			}
			for _, variant := range []string{
				text, strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r\r\n"),
				strings.Replace(strings.Replace(text, "\n", "\r", 5), "\n", "\r\n", 5),
			} {
				saved, err := e.NewEncoder().String(mark + variant)
				if err != nil {
					t.Fatal(err)
				}
				if got := mustParse(t, saved); !reflect.DeepEqual(got, want) {
					t.Errorf("%v, %s: got %+v", e, excerpt(mark+variant), got)
				}
			}
		}
	}
}
