package mutate

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
	"github.com/bddup/bddup/trace/runner"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// compile builds a program as Go 1.14 code, and returns a function that runs it.
func compile(t *testing.T, source []byte) func(env ...string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{
		"go.mod":  "module m\ngo 1.14\nrequire " + TogglePath + " v0.0.0\nreplace " + TogglePath + " => ./toggle\n",
		"main.go": string(source), "toggle/go.mod": "module " + TogglePath + "\ngo 1.20\n",
		"toggle/toggle.go": string(ToggleSource),
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.Command("go", "build", "-o", "program", ".")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return func(env ...string) string {
		cmd := exec.Command(filepath.Join(dir, "program"))
		cmd.Env = env
		out, _ := cmd.Output() // a mutant may crash it
		return string(out)
	}
}

func TestMutantsCompileSleepAndDoWhatTheySay(t *testing.T) {
	source := must(os.ReadFile("testdata/program.go"))
	fset := token.NewFileSet()
	syntax := must(parser.ParseFile(fset, "main.go", source, parser.ParseComments))
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Implicits: map[ast.Node]types.Object{},
	}
	pkg := &instrument.Package{
		Info: info, Types: must((&types.Config{Importer: importer.Default()}).Check("main", fset, []*ast.File{syntax}, info)),
		Files: []*instrument.File{{Path: "main.go", Name: "main.go", Source: source, Syntax: syntax}},
	}
	files, _ := Rewrite(fset, []*instrument.Package{pkg}, nil)
	mutated := files["main.go"]
	if got, want := strings.Count(string(mutated), "\n"), strings.Count(string(source), "\n"); got != want {
		t.Errorf("it has %d lines, not %d", got, want)
	}
	run, reached := compile(t, mutated), filepath.Join(t.TempDir(), "reached")
	if err := os.WriteFile(reached, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	usual := run("BDDUP_REACHED=" + reached)
	if want := compile(t, source)(); usual != want || want == "" {
		t.Fatalf("with no mutant on, it prints\n%s\nand not\n%s", usual, want)
	}

	var got []string
	lines := strings.Split(string(source), "\n")
	for name := range strings.Lines(string(must(os.ReadFile(reached)))) {
		var m runner.Mutant
		if err := json.Unmarshal([]byte(name), &m); err != nil {
			t.Fatal(err)
		}
		if line := lines[m.Line-1]; strings.HasSuffix(line, "// none") {
			t.Errorf("%+v is on a line that must have none", m)
		} else if strings.HasSuffix(line, "// shown") {
			first, _, _ := strings.Cut(run("BDDUP_MUTANT="+strings.TrimSpace(name)), "\n")
			got = append(got, fmt.Sprintf("%s | %s | %s | %s", m.Kind, m.Before, m.After, first))
		}
	}
	slices.Sort(got)
	// Unchanged, the first line is "13 due <nil> 1 late". No mutant is reached that would change nothing.
	want := []string{
		`arithmetic | days + fee | days - fee | -7 due <nil> 1 late`,
		`boundary | days >= grace | days > grace | 0 due <nil> 1 late`,
		`condition | days >= grace | false | 0 due <nil> 1 late`,
		`constant | "due" | "due" + "~" | 13 due~ <nil> 1 late`,
		`constant | fee | fee + 1 | 14 due <nil> 1 late`,
		`constant | fee | fee - 1 | 12 due <nil> 1 late`,
		`constant | grace | grace + 1 | 0 due <nil> 1 late`,
		`constant | grace | grace - 1 | 13 due <nil> 1 late`,
		`result | errLate | nil | 13 due <nil> 1 <nil>`,
		`result | nil | errors.New("mutant") | 13 due mutant 1 late`,
		`result | owed | owed + 1 | 14 due <nil> 1 late`,
		`statement | calls++ |  | 13 due <nil> 0 late`,
		`statement | owed = days + fee |  | 0 due <nil> 1 late`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
