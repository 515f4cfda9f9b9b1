//go:build cgo

package syntax

import (
	"strings"
	"testing"
)

func TestTheParserSeesOnlyTheEndsOfABareTable(t *testing.T) {
	const after = "\nint f(void)\n{\n\treturn 1;\n}\n"
	for _, row := range []string{"1,-2,0x3,\n", "{1, 2},", "\"a;\", ';', /* { */\r\n", "X(1) X(2) // ;\n", "[1] = 2,"} {
		table := strings.Repeat(row, 20_000)
		for _, source := range []string{table, "int t[] = {\n#if A\n" + table + "\n#endif\n};" + after} {
			f, err := Parse(C, source)
			if err != nil || len(f.Tokens) > 500 {
				t.Fatalf("%q: %v", row, err)
			}
			if got, _ := f.Fragments(Functions); source != table && (len(got) != 1 || got[0].EndLine != strings.Count(source, "\n")) {
				t.Errorf("%q: the function after it is %+v", row, got)
			}
		}
	}
}

func TestCodeIsNoBareTable(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("void f(int a, int b)\n{\n}\n", 500), strings.Repeat("int a,\nb;\n", 500),
		"#define LIST \\\r\n" + strings.Repeat("X(1), \\\r\n", 500), "void f() { int t[] = {" + strings.Repeat("1,\n", 500) + "}; }",
	} {
		if withoutBareTables(source) != source {
			t.Errorf("a part of %.40q is blanked", source)
		}
	}
}
