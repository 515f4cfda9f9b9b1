//go:build cgo

package mutate

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/clone/syntax"
)

// Each block leaves its result in n. The first are C, C# and Java alike.
var (
	braceLoops = []string{
		"{\n  for (int i = 0, j = 9; i < j; i++, j--) {\n    if (i == 1) continue;\n    n = n * 3 + j; // last\n  }\n}",
		"{\n  for (int i = 0; i < 9; i++) {\n    switch (i) {\n    case 2:\n      continue;\n    }\n    for (int k = 0; k < i; k++) if (k == 1) continue; else n += k;\n  }\n  for (int i = 0; i < 3; i++) n *= 2;\n}",
		"{\n  for (;; n++) {\n    if (n < 5) { continue; } else { break; }\n  }\n}",
		"{\n  int i = 0;\n  while (i < 20) {\n    n += i;\n    i += 3;\n  }\n  while (i < 40) {\n    if (++i % 4 == 0) continue;\n    n += i;\n    i++;\n  }\n}",
		"{\n  while (n < 50) {\n    int step = n / 2;\n    n += step + 1;\n  }\n}",
	}
	goLoops = []string{
		"{\n\tfor i, j := 0, 9; i < j; i, j = i+1, j-1 {\n\t\tif i == 1 { continue }\n\t\tn = n*3 + j // last\n\t}\n\tfor i := 0; ; i++ { if n += i; i > 3 { break } }\n}",
		"{\n\tfor n < 50 {\n\t\tn *= 2\n\t\tn++\n\t}\n\tfor n < 99 { n += 7 }\n}",
	}
)

func TestReplacedLoopsComputeTheSame(t *testing.T) {
	for _, c := range []struct {
		language                      syntax.Language
		blocks                        []string
		file, program, function, call string
		command                       string
	}{
		{syntax.C, braceLoops, "main.c", "#include <stdio.h>\n%s\nint main(void) {\n%s}\n",
			"int f%d(int n) {\n%s\nreturn n; }\n", "printf(\"%%d \", f%d(1) - f%d(1));\n", "cc main.c && ./a.out"},
		{syntax.Java, braceLoops, "Main.java", "class Main {\n%s\npublic static void main(String[] a) {\n%s}}\n",
			"static int f%d(int n) {\n%s\nreturn n; }\n", "System.out.print(f%d(1) - f%d(1) + \" \");\n",
			"java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC Main.java"},
		{syntax.Go, goLoops, "main.go", "package main\n%s\nfunc main() {\n%s}\n",
			"func f%d(n int) int {\n%s\nreturn n }\n", "print(f%d(1)-f%d(1), \" \")\n", "go run main.go"},
	} {
		t.Run(string(c.language), func(t *testing.T) {
			t.Parallel()
			var functions, calls, want string
			next := 0
			for _, block := range c.blocks {
				mutants := outcomes(t, c.language, block, "mCR")
				if loops := strings.Count(block, "for ") + strings.Count(block, "while "); len(mutants) != loops {
					t.Fatalf("%d mutants of %d loops:\n%s", len(mutants), loops, block)
				}
				for _, mutant := range mutants {
					functions += fmt.Sprintf(c.function, next, block) + fmt.Sprintf(c.function, next+1, mutant)
					calls, want, next = calls+fmt.Sprintf(c.call, next, next+1), want+"0 ", next+2
				}
			}
			run := exec.Command("sh", "-c", c.command)
			run.Dir = t.TempDir()
			if err := os.WriteFile(filepath.Join(run.Dir, c.file), fmt.Appendf(nil, c.program, functions, calls), 0o600); err != nil {
				t.Fatal(err)
			}
			if got, err := run.CombinedOutput(); err != nil || !strings.HasSuffix("\n"+string(got), "\n"+want) {
				t.Errorf("%v: the differences are %s in\n%s", err, got, functions)
			}
		})
	}
}

func TestCSharpLoopsAreRewrittenAsJavasAre(t *testing.T) {
	for _, block := range braceLoops {
		got, want := outcomes(t, syntax.CSharp, block, "mCR"), outcomes(t, syntax.Java, block, "mCR")
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRiskyLoopsAreLeftAlone(t *testing.T) {
	for text, language := range map[string]syntax.Language{
		"{ for (int i = 0; i < 3; i++) { try { continue; } finally { f(i); } } }":   syntax.Java,
		"{ a: for (int i = 0; i < 3; i++) { for (int x : xs) continue a; } }":       syntax.Java,
		"{ for (int i = 0; i < 3; i++) { using var r = Open(); r.Read(); } }":       syntax.CSharp,
		"{ for (i = 0; i < 3; i += step) { int step = 2; f(step); } }":              syntax.C,
		"{ for (i = 0; i < 3; i++) {\n#if A\n continue;\n#endif\n } }":              syntax.C,
		"{ for i := 0; i < 3; i++ { later = append(later, func() { print(i) }) } }": syntax.Go,
	} {
		if got := outcomes(t, language, text, "mCR"); len(got) > 0 {
			t.Errorf("%s became %s", text, got)
		}
	}
}
