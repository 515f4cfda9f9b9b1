package perf

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkClonesOfJava runs bddup clones and PMD's CPD on the Java below $BDDUP_CLONES_DIR.
func BenchmarkClonesOfJava(b *testing.B) {
	dir := os.Getenv("BDDUP_CLONES_DIR")
	if dir == "" {
		b.Skip("set BDDUP_CLONES_DIR to a folder of Java sources")
	}
	const cpd = "pmd cpd --language java --minimum-tokens 100 --format xml --no-fail-on-violation --no-fail-on-error --dir"
	costs := byTurns(b, command{args: bddup(b, "clones", "--language", "java", "--format", "json", dir)}.measured(b),
		command{args: append(strings.Fields(cpd), dir)}.measured(b))
	costs[0].against(b, costs[1], "cpd")
}

// BenchmarkClonesOfGeneratedCode compares 20,000 near-equal functions, or rows of a table, with 2,000.
func BenchmarkClonesOfGeneratedCode(b *testing.B) {
	for name, piece := range map[string]string{
		"functions.c": "int get#(M *m)\n{\n\tif (!m) return #;\n\tlock(m);\n" +
			"\tm->reads++;\n\tunlock(m);\n\treturn m->size;\n}\n",
		"table.h": strings.Repeat("#,", 12) + "\n",
	} {
		b.Run(name, func(b *testing.B) {
			on := func(n int) func() cost {
				var source []byte
				for i := range n {
					source = append(source, strings.ReplaceAll(piece, "#", fmt.Sprint(i))...)
				}
				path := filepath.Join(b.TempDir(), name)
				if err := os.WriteFile(path, source, 0o644); err != nil {
					b.Fatal(err)
				}
				return command{args: bddup(b, "clones", "--format", "json", path)}.measured(b)
			}
			costs := byTurns(b, on(20_000), on(2_000))
			costs[0].against(b, costs[1], "tenth")
		})
	}
}
