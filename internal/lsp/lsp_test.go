package lsp

import (
	"bufio"
	"strings"
	"testing"
)

// The server as a whole is tested from the built program, in internal/e2e.

func TestURIsNameFiles(t *testing.T) {
	for _, c := range []struct {
		system
		uri, path, again string
	}{
		{system{}, "file:///a%20b/%C3%A9%23%25+.feature", "/a b/é#%+.feature", "file:///a%20b/%C3%A9%23%25+.feature"},
		{system{}, "file:/a/../b/", "/b", "file:///b"},
		{system{}, "file://localhost/a", "/a", "file:///a"},
		{system{}, "file://server/a", "", ""},
		{system{}, "git:/a.feature?ref=HEAD", "", ""},
		{system{}, "file:///%zz", "", ""},
		{system{true}, "file:///c%3A/a%20b/c.feature", `C:\a b\c.feature`, "file:///C:/a%20b/c.feature"},
		{system{true}, "file:///C:/", `C:\`, "file:///C:/"},
		{system{true}, "file://server/share/a", `\\server\share\a`, "file://server/share/a"},
		{system{true}, "file:////server/share/a", `\\server\share\a`, "file://server/share/a"},
	} {
		if path := c.pathOf(c.uri); path != c.path || path != "" && c.uriOf(path) != c.again {
			t.Errorf("%s is %q, and that is %s", c.uri, path, c.uriOf(path))
		}
	}
}

func TestChangesCountInUTF16(t *testing.T) {
	const text = "a🍐é\r\nb\rc\n"
	for want, r := range map[string]span{
		"a🍐_é\r\nb\rc\n": {position{0, 3}, position{0, 3}},
		"a🍐é_\r\nb\rc\n": {position{0, 99}, position{0, 99}},
		"a_c\n":          {position{0, 1}, position{2, 0}},
		"_":              {position{1 << 30, 0}, position{-1, -1}},
	} {
		if got := (change{&r, "_"}).apply(text); got != want {
			t.Errorf("%v gives %q, want %q", r, got, want)
		}
	}
}

// FuzzEditBetween requires that the edit leads from one text to the other.
func FuzzEditBetween(f *testing.F) {
	texts := []string{"", "a", "a\n", "a\nb", "a\nb\n", "a\r\n🍐\r\nb\r\n", "a\n\n\nb\n", "b\na\nb\n"}
	for _, before := range texts {
		for _, after := range texts {
			f.Add(before, after)
		}
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		e := editBetween(before, after)
		if got := (change{&e.Range, e.NewText}).apply(before); got != after {
			t.Errorf("%+v gives %q", e, got)
		}
	})
}

// FuzzReadMessage requires a message that can be told apart, a fault or an error.
func FuzzReadMessage(f *testing.F) {
	f.Add("Content-Length: 2\r\n\r\n{}")
	f.Add("content-length:4\n\nnull")
	f.Add("Content-Length: -1\r\n\r\n")
	f.Fuzz(func(t *testing.T, input string) {
		m, err := readMessage(bufio.NewReader(strings.NewReader(input)))
		if err == nil && m.fault == nil && m.Method == "" && m.Result == nil && m.Error == nil {
			t.Errorf("got %+v", m)
		}
	})
}
