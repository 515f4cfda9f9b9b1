package kit

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
)

func TestVersion1Loads(t *testing.T) {
	a, err := Load("testdata/v1", gherkin.Open("testdata/project", gherkin.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(a.Unmapped)
	for _, r := range a.rows {
		got += fmt.Sprintln(r.Source, r.written, r.Relation, r.original, r.InjectedA)
	}
	const want = "[answers.feature:8]\nrewrite answers.feature:2 duplicate cart.feature:2 false\ntitles answers.feature:5 subsumed cart.feature:5 true\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

// FuzzLoad requires a refusal that names the file, or an experiment in which each scenario is mapped or listed as unmapped.
func FuzzLoad(f *testing.F) {
	dir := f.TempDir()
	err := os.CopyFS(dir, os.DirFS("testdata/v1"))
	manifest, _ := os.ReadFile(filepath.Join(dir, manifestName))
	mapping, _ := os.ReadFile(filepath.Join(dir, mappingName))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(manifest, mapping)
	f.Add(manifest, []byte("scenario;protocol;original\nanswers.feature:8;samples;Figs\nOne fig;titles;\n"))
	f.Fuzz(func(t *testing.T, manifest, mapping []byte) {
		for name, content := range map[string][]byte{manifestName: manifest, mappingName: mapping} {
			if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		a, err := Load(dir, gherkin.Open("testdata/project", gherkin.Options{}))
		if err != nil {
			if !strings.HasPrefix(err.Error(), filepath.Join(dir, manifestName)) &&
				!strings.HasPrefix(err.Error(), filepath.Join(dir, mappingName)) {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		mapped := map[int]bool{}
		for _, r := range a.rows {
			if mapped[r.written.Line] = true; r.original.File != "cart.feature" {
				t.Errorf("%+v has no original", r)
			}
		}
		if len(mapped)+len(a.Unmapped) != len(a.written) {
			t.Errorf("got %+v", a)
		}
	})
}
