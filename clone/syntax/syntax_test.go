//go:build cgo

package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

var samples = map[Language]string{
	C:      "#include <a.h>\nstatic int *sum(int n) {\n  int s = 0; // é\n  for (int i = 0; i < n; i++) {\n    if (i) put(\"a\\n\", 'c');\n  }\n  return s;\n}\n",
	CSharp: "class A {\nint sum(int n) {\n  int s = 0; // é\n  for (int i = 0; i < n; i++) {\n    if (i > s) put($\"a{i}\", 'c');\n  }\n  return s;\n}\nabstract void none(); }\n",
	Java:   "class A {\nint sum(int n) {\n  int s = 0; // é\n  for (int i = 0; i < n; i++) {\n    if (i > s) put(\"a\\n\", 'c');\n  }\n  return s;\n}\nabstract void none(); }\n",
	Go:     "package a\nfunc (a A) sum(n int) int {\n  s := 0 // é\n  for i := 0; i < n; i++ {\n    if i > s { put(`a`, 'c') }\n  }\n  return s\n}\nfunc none()\n",
}

func parse(t *testing.T, language Language, source string) *File {
	t.Helper()
	f, err := Parse(language, source)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestLanguagesLookAlike(t *testing.T) {
	for language, source := range samples {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			f := parse(t, language, strings.ReplaceAll(source, "\n", lineEnd))
			functions, broken := f.Fragments(Functions)
			if len(f.Errors) > 0 || broken > 0 || len(functions) != 1 {
				t.Fatalf("%s: errors %v, %d broken, functions %v", language, f.Errors, broken, functions)
			}
			if got := functions[0]; got.Name != "sum" || got.StartLine != 2 || got.EndLine != 8 {
				t.Errorf("%s: %+v", language, got)
			}
			for _, role := range []Role{Parameters, Block, Declaration, For, If, Call, Arguments, Statement, Name, Literal} {
				if !slices.ContainsFunc(f.Nodes, func(n Node) bool { return n.Role == role }) {
					t.Errorf("%s: no node has role %d", language, role)
				}
			}
			loop := slices.IndexFunc(f.Nodes, func(n Node) bool { return n.Role == For })
			got := f.Text(f.Child(loop, "condition")) + "|" + f.Text(f.Child(loop, "update"))
			if got != "i < n|i++" || f.Child(loop, "init") < 0 || f.Child(loop, "body") < 0 {
				t.Errorf("%s: the loop's clauses are %q", language, got)
			}
			kinds := map[string]Kind{}
			var joined string
			for i, token := range f.Tokens {
				kinds[f.TokenText(i)] = token.Kind
				joined += f.TokenText(i)
			}
			for text, want := range map[string]Kind{"s": Identifier, "for": Keyword, "0": Number, "'c'": Character,
				"// é": Comment, "++": Operator} {
				if got, ok := kinds[text]; !ok || got != want {
					t.Errorf("%s: %s has kind %d, want %d", language, text, got, want)
				}
			}
			squeeze := func(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsSpace), "") }
			if squeeze(joined) != squeeze(source) {
				t.Errorf("%s: the tokens spell %q", language, joined)
			}
		}
	}
}

func TestPartOfAFileParses(t *testing.T) {
	for source, language := range map[string]Language{
		"int good(void) { return 1; }\nint bad(void) { return 1 + ; }\nint fine(void) { return 2; }\n":                C,
		"API int good(void) { return 1; }\nint bad(void) { EACH(int, x, ) 1 2; }\nint WINAPI fine(int a UNUSED) {}\n": C,
		"class A { int good() { return 1; }\nint bad() { return 1 + ; }\nint fine() { return 2; } }\n":                Java,
		"package a; func good() { f() }\nfunc bad() { f(1 2) }\nfunc fine() { g() }\n":                                Go,
		"package a; func good() { f() }\nfunc bad() { if a { f(1 2 \n}\nfunc fine() { g() }\n":                        Go,
	} {
		f := parse(t, language, source)
		good, broken := f.Fragments(Functions)
		var names []string
		for _, g := range good {
			names = append(names, g.Name)
		}
		if got := fmt.Sprint(names, broken); got != "[good fine] 1" || f.Errors[0].Line != 2 {
			t.Errorf("%s: got %s, errors %v", language, got, f.Errors)
		}
	}
}

func TestLimits(t *testing.T) {
	deep := strings.Repeat("(", MaxDepth) + "1" + strings.Repeat(")", MaxDepth)
	for _, c := range []struct {
		language     Language
		source, want string
	}{
		{Go, "package a; var a = " + deep, "levels deep"},
		{C, "int a = " + deep + ";", "levels deep"},
		{Java, strings.Repeat(" ", MaxBytes+1), "4 MiB"},
		{"cobol", "", "unknown language"},
	} {
		if _, err := Parse(c.language, c.source); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.language, err, c.want)
		}
	}
}

func TestDamagedSourceGivesASoundTree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		language := rapid.SampledFrom(Languages()).Draw(t, "language")
		source := samples[language]
		from := rapid.IntRange(0, len(source)).Draw(t, "from")
		to := rapid.IntRange(from, len(source)).Draw(t, "to")
		f, err := Parse(language, source[:from]+rapid.StringOf(rapid.RuneFrom([]rune("{}()\"'`/*#\n\ra;"))).Draw(t, "text")+source[to:])
		if err != nil {
			t.Fatal(err)
		}
		for n, node := range f.Nodes {
			if node.Parent >= n || node.Next <= n || node.Start > node.End || node.End > len(f.Source) ||
				node.FirstToken > node.EndToken || node.EndToken > len(f.Tokens) {
				t.Fatalf("node %d is %+v", n, node)
			}
		}
		f.Fragments(Functions)
		f.Fragments(Blocks)
	})
}
