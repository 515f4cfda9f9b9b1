package instrument_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
	"github.com/bddup/bddup/trace/godog/internal/probe"
)

const plainMain = `package main

import "example.com/m/forms"

func main() { forms.Run() }
`

// tracedMain runs the fixture as the one step of a scenario, so that every hook is at work.
const tracedMain = `package main

import (
	"regexp"

	probe "bddupprobe"
	"example.com/m/forms"
)

func main() {
	end := probe.Scenario(nil)
	done := probe.StepBody(nil, regexp.MustCompile(""), forms.Run, nil)
	forms.Run()
	done(true)
	probe.StepDone("passed")
	end("passed")
}
`

// A fixture is an archive in testdata. Its Run prints what its code computes.
var fixtures = []struct{ name, goVersion string }{{"forms", "1.26"}, {"old", "1.14"}}

func TestRewrittenProgramBehavesTheSame(t *testing.T) {
	roles := []struct {
		name        string
		glue, loose bool
		// evidence shows that the hooks ran.
		evidence string
	}{
		{name: "glue", glue: true, evidence: `"kind":"library"`},
		{name: "production", evidence: `"ev":"block"`},
		{name: "loose glue", glue: true, loose: true, evidence: "has types that bddup cannot read"},
		{name: "loose production", loose: true, evidence: `"ev":"block"`},
	}
	for _, fixture := range fixtures {
		dir := newModule(t, fixture.name, fixture.goVersion)
		want, _ := run(t, dir, nil)
		for _, role := range roles {
			t.Run(fixture.name+"/"+role.name, func(t *testing.T) {
				fset, pkg := load(t, dir, fixture.goVersion)
				pkg.Loose = role.loose
				for _, f := range pkg.Files {
					f.Glue, f.API = role.glue, !role.glue
				}
				files := instrument.Rewrite(fset, []*instrument.Package{pkg})
				if pkg.Loose != role.loose {
					t.Error("the package fell back to loose probes")
				}
				got, stream := run(t, dir, files)
				requireSameLines(t, got, want)
				if !strings.Contains(stream, role.evidence) {
					t.Errorf("the stream lacks %s", role.evidence)
				}
				if fault := regexp.MustCompile(`"reason":"unread"[^}]*`).FindString(stream); fault != "" {
					t.Errorf("the probe gave up: %s", fault)
				}
			})
		}
	}
}

func TestFaultDegradesOnlyItsPackage(t *testing.T) {
	dir := newModule(t, "old", "1.14")
	want, _ := run(t, dir, nil)
	fset, damaged := load(t, dir, "1.14")
	for _, f := range damaged.Files {
		f.Glue = true
	}
	clear(damaged.Info.Types) // gaps of which the loader gave no warning
	healthy := check(t, fset, "example.com/m", "1.14", nil)
	got, _ := run(t, dir, instrument.Rewrite(fset, []*instrument.Package{healthy, damaged}))
	requireSameLines(t, got, want)
	if !damaged.Loose || healthy.Loose {
		t.Errorf("loose: damaged %t, healthy %t; want only the damaged one", damaged.Loose, healthy.Loose)
	}
}

func requireSameLines(t *testing.T, got, want string) {
	t.Helper()
	a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			t.Errorf("line %d is %q, want %q", i+1, a[i], b[i])
		}
	}
	if len(a) != len(b) || want == "" {
		t.Errorf("got %d lines, want %d", len(a), len(b))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newModule(t *testing.T, fixture, goVersion string) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	archive, err := txtar.ParseFile(filepath.Join("testdata", fixture+".txtar"))
	must(t, err)
	files, err := txtar.FS(archive)
	must(t, err)
	must(t, os.CopyFS(filepath.Join(dir, "forms"), files))
	must(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/m\ngo "+goVersion+"\n"), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(plainMain), 0o600))
	return dir
}

func load(t *testing.T, dir, goVersion string) (*token.FileSet, *instrument.Package) {
	paths, err := filepath.Glob(filepath.Join(dir, "forms", "*.go"))
	must(t, err)
	fset := token.NewFileSet()
	return fset, check(t, fset, "example.com/m/forms", goVersion, paths)
}

func check(t *testing.T, fset *token.FileSet, importPath, goVersion string, paths []string) *instrument.Package {
	pkg := &instrument.Package{Path: importPath, Name: "forms", GoVersion: "go" + goVersion, Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
		Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
	}}
	var files []*ast.File
	for _, path := range paths {
		source, err := os.ReadFile(path)
		must(t, err)
		syntax, err := parser.ParseFile(fset, path, source, parser.ParseComments)
		must(t, err)
		files = append(files, syntax)
		file := &instrument.File{Path: path, Name: filepath.Base(path), Source: source, Syntax: syntax}
		pkg.Files = append(pkg.Files, file)
	}
	var err error
	pkg.Types, err = (&types.Config{Importer: importer.Default()}).Check(importPath, fset, files, pkg.Info)
	must(t, err)
	return pkg
}

// run runs the module, with the rewritten files if there are any, and returns
// its output and its event stream.
func run(t *testing.T, dir string, rewritten map[string][]byte) (output, stream string) {
	args, streams := []string{"run"}, t.TempDir()
	if rewritten != nil {
		rewritten[filepath.Join(dir, "main.go")] = []byte(tracedMain)
		args = append(args, "-overlay", writeOverlay(t, rewritten))
	}
	cmd := exec.Command("go", append(args, ".")...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=", "BDDUP_STREAM="+streams)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	entries, err := os.ReadDir(streams)
	must(t, err)
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(streams, entry.Name()))
		must(t, err)
		stream += string(content)
	}
	return string(out), stream
}

func writeOverlay(t *testing.T, files map[string][]byte) string {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	must(t, err)
	names, err := fs.Glob(probe.Source, "*.go")
	must(t, err)
	isLeftOut := func(name string) bool { return name == "source.go" || strings.HasSuffix(name, "_test.go") }
	for _, name := range slices.DeleteFunc(names, isLeftOut) {
		content, err := probe.Source.ReadFile(name)
		must(t, err)
		files[filepath.Join(string(bytes.TrimSpace(goroot)), "src", instrument.ProbePath, name)] = content
	}
	dir, replace := t.TempDir(), map[string]string{}
	for path, content := range files {
		replace[path] = filepath.Join(dir, filepath.Base(filepath.Dir(path))+"-"+filepath.Base(path))
		must(t, os.WriteFile(replace[path], content, 0o600))
	}
	content, err := json.Marshal(map[string]any{"Replace": replace})
	must(t, err)
	overlay := filepath.Join(dir, "overlay.json")
	must(t, os.WriteFile(overlay, content, 0o600))
	return overlay
}
