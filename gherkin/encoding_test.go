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

func TestWindows1252(t *testing.T) {
	file := mustParse(t, "Feature: f\nScenario: a\nGiven caf\xe9\nScenario: b\nGiven caf\xe8\n")
	if a, b := file.Scenarios[0].Steps[0].Text, file.Scenarios[1].Steps[0].Text; a != "café" || b != "cafè" {
		t.Errorf("got %q and %q", a, b)
	}
	if len(file.Warnings) != 1 || file.Warnings[0].Line != 3 {
		t.Errorf("got warnings %v", file.Warnings)
	}
}
