package syntax

import (
	"slices"
	"testing"
)

// FuzzParse requires that tokens are in order within the source, and that nodes nest.
func FuzzParse(f *testing.F) {
	for language, source := range map[Language]string{
		Go:     "package p\n\nfunc f[T any](a ...T) { for range a { if x := `\n`; x != \"\" { break } } }\nfunc g( {\n",
		C:      "#if A\nint f(void) {\n#else\nint f(int a) {\n#endif\n  FOREACH(x) { return 'a'; }\n}\n",
		Java:   "class A { int f() { return switch (a) { case 1 -> \"\"\"\n\"\"\"; }; } void g( { } }",
		CSharp: "class A { int F() => $\"{a}\".Length; void G() { using (x) { } } }",
	} {
		f.Add(uint8(slices.Index(Languages(), language)), source)
	}
	f.Fuzz(func(t *testing.T, n uint8, source string) {
		file, err := Parse(Languages()[int(n)%len(Languages())], source)
		if err != nil {
			return
		}
		end := 0
		for _, token := range file.Tokens {
			if token.Start < end || token.End < token.Start || token.End > len(source) {
				t.Fatalf("the token %+v follows %d", token, end)
			}
			end = token.End
		}
		for i, node := range file.Nodes {
			if node.Next <= i || node.Next > len(file.Nodes) || i > 0 && node.Parent >= i ||
				node.FirstToken > node.EndToken || node.EndToken > len(file.Tokens) || node.Start > node.End || node.End > len(source) {
				t.Fatalf("node %d is %+v", i, node)
			}
		}
		file.Fragments(Functions)
		file.Fragments(Blocks)
	})
}
