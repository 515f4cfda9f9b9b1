package clang

import (
	"bytes"
	"testing"
)

// FuzzBodies requires that each body found is a pair of braces, in order and on its lines.
func FuzzBodies(f *testing.F) {
	f.Add([]byte("#define A { \\\n }\nstatic int f(int (*g)(void)) { /* } */ return '}'; }\nstruct s { int a; };\n__attribute__((x)) void g() {\n\"}\"; }"))
	f.Fuzz(func(t *testing.T, source []byte) {
		line := func(offset int) int { return 1 + bytes.Count(source[:offset], []byte("\n")) }
		end := 0
		for _, b := range bodies(source) {
			if b.start < end || b.open < b.start || b.end <= b.open || source[b.open] != '{' || source[b.end-1] != '}' ||
				b.first != line(b.start) || b.last != line(b.end) || b.line < b.first || b.line > b.last {
				t.Fatalf("got %+v", b)
			}
			end = b.end
		}
	})
}

// FuzzParseModule requires that each line of the IR is kept, once.
func FuzzParseModule(f *testing.F) {
	f.Add([]byte("%s = type { i8 }\n@\"a\\22\" = internal global [2 x i8] c\"@b\", !dbg !1\ndeclare i32 @g()\n" +
		"define internal void @f() !dbg !2 {\n  call i32 @g()\n}\n!1 = !X(var: !2)\n!2 = !Y(name: \"f\", line: 3)\n!3 = !{!1, !2}\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		m := parseModule(text)
		lines := len(m.types) + len(m.rest)
		for _, s := range m.symbols {
			if lines += len(s.lines); !s.function {
				s.valueType()
			}
			m.list(m.debug(s)["types"])
		}
		if want := 1 + bytes.Count(text, []byte("\n")); lines != want {
			t.Errorf("got %d lines, want %d", lines, want)
		}
	})
}
