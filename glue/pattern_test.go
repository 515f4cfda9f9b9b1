package glue

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
)

func TestJavaPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{"{int} hat(s)", "-1 hat", `["-1"]`},
		{"{int} hat(s)", "2 hats on", "none"},
		{"{int} hat(s)", "1.5 hats", "none"},
		{"{int}st/nd/rd place", "2nd place", `["2"]`},
		{"a hat(s)/cap(s) here", "a caps here", `[]`},
		{"a hat/cap here", "cap here", "none"},
		{"{string} and {string}", `"a \"b\"" and ''`, `["a \"b\"" ""]`},
		{"{word} is {}", "é-1 is all of it", `["é-1" "all of it"]`},
		{"{float} or {double}", ".5 or -1,000.25E2", `[".5" "-1,000.25E2"]`},
		{`a \(b) \{c} d\/e f.g?`, "a (b) {c} d/e f.g?", `[]`},
		{"a.c", "abc", "none"},
		{`^a ((b)|c)(?: (d))?$`, "a b", `["b" ""]`},
		{`^a`, "a b", "none"},
		{`/a (\d+)/`, "a 12", `["12"]`},
		{`^(?<n>\p{Alpha}+) \u00e9 \\u00e9$`, `ab é \u00e9`, `["ab"]`},
		{"a {int", "", "its { is not closed"},
		{"a (b", "", "its ( is not closed"},
	} {
		d, got := Definition{Pattern: c.pattern}, "none"
		if err := d.compileJava(false, nil); err != nil {
			got = err.Error()
		} else if call, ok := d.Match(gherkin.Step{Text: c.text}); ok {
			var args []string
			for _, arg := range call.Args {
				args = append(args, arg.Text)
			}
			got = fmt.Sprintf("%q", args)
		}
		if got != c.want {
			t.Errorf("%s on %s: got %s, want %s", c.pattern, c.text, got, c.want)
		}
	}
}

func TestBuildFlags(t *testing.T) {
	for command, want := range map[string]string{
		"go|test|-tags|a b|./...":               "[-tags=a b]",
		"go|test|--tags=a,b|-mod=vendor|-v":     "[-tags=a,b -mod=vendor]",
		"sh|-c|go test -tags 'a b' ./...":       "[-tags=a b]",
		"env|GOFLAGS=-tags=a|make":              "[-tags=a]",
		"go|test|-godog.tags=@a|-args|-tags=@b": "[]",
	} {
		if got := fmt.Sprint(buildFlags(strings.Split(command, "|"))); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}
