package steps

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/internal/e2e"
)

// load writes an archive to a folder and indexes it. The archive's last file is the wanted report.
func load(t *testing.T, name string) (index *glue.Index, dir, want string) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir = filepath.Join(t.TempDir(), "project")
	for _, f := range archive.Files {
		write(t, dir, f.Name, string(f.Data))
	}
	if name != "java" {
		err = e2e.Module{}.Write(dir)
	}
	if err == nil {
		index, err = glue.Load(t.Context(), dir, glue.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return index, dir, string(archive.Files[len(archive.Files)-1].Data)
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestReports(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"same", "suites", "java"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			index, dir, want := load(t, name)
			r, err := examine(index, dir, Options{})
			if err != nil {
				t.Fatal(err)
			}
			if r.Text() != want {
				t.Errorf("got:\n%s\nwant:\n%s", r.Text(), want)
			}
		})
	}
}

func TestDoubtIsNeverCalledUnused(t *testing.T) {
	t.Parallel()
	index, dir, want := load(t, "doubts")
	o := Options{Features: gherkin.Options{Exclude: []string{"old"}}, Root: filepath.Dir(dir)}
	r, err := examine(index, dir, o)
	if err != nil {
		t.Fatal(err)
	}
	if r.Text() != want {
		t.Errorf("got:\n%s\nwant:\n%s", r.Text(), want)
	}
	for name, content := range map[string]string{"bad.feature": "Given no header", "a.feature.md": "# F\n`@tag`"} {
		write(t, dir, name, content)
		r, err := examine(index, dir, o)
		if err != nil || len(r.Unused) > 0 || !strings.Contains(r.Text(), name+" could not be read") {
			t.Errorf("with %s: got %+v, %v", name, r, err)
		}
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
}
