package glue

import (
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue/jvmlex"
)

// FuzzJavaPattern requires that the arguments of a match are parts of the step, in order.
func FuzzJavaPattern(f *testing.F) {
	f.Add("{int} hat(s)/cap(s) for {string}", `2 hats for "a \"b\""`, false)
	f.Add(`^a ((b)|c)(?: (\p{Alpha}+))? \u00e9$`, "a b é", false)
	f.Add(`a (\d+) {colour} \{`, "a 1", true)
	f.Fuzz(func(t *testing.T, pattern, text string, old bool) {
		d := Definition{Pattern: pattern}
		if d.compileJava(old, map[string]string{"colour": "red|(gr)een"}) != nil {
			return
		}
		call, _ := d.Match(gherkin.Step{Text: text})
		for _, a := range call.Args {
			if a.Start > a.End || a.End > len(text) || a.Start >= 0 && a.Type != "string" && a.Text != text[a.Start:a.End] {
				t.Errorf("got %+v", a)
			}
		}
	})
}

// FuzzKotlin requires that each span of a definition lies within the source, and within its statement.
func FuzzKotlin(f *testing.F) {
	f.Add("class S {\n@Given(\"a {int} \\$\")\nfun a(n: Int, m: Map<A, B>) { x = n }\ninit { When(\"\"\"b\"\"\") { s: String -> y(s) } }\n}")
	f.Fuzz(func(t *testing.T, source string) {
		file := kotlinFile{"S.kt", source, jvmlex.Scan(source)}
		for i := range file.tokens {
			d := file.definition(i)
			if d == nil {
				continue
			}
			for _, s := range []Span{d.PatternSpan, d.Callee, d.Handler.Decl, d.Handler.Body} {
				if s.Start < d.Statement.Start || s.End < s.Start || d.Statement.End < s.End || len(source) < s.End {
					t.Errorf("%+v is not within %+v", s, d.Statement)
				}
			}
		}
	})
}

// FuzzBuildFlags requires that only flags are taken from a command.
func FuzzBuildFlags(f *testing.F) {
	f.Add("sh|-c|GOFLAGS=-mod=vendor go test -tags 'a b' ./...")
	f.Add("go|test|-tags")
	f.Fuzz(func(t *testing.T, command string) {
		for _, flag := range buildFlags(strings.Split(command, "|")) {
			if !strings.HasPrefix(flag, "-") {
				t.Errorf("got %q", flag)
			}
		}
	})
}
