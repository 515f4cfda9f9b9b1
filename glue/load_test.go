package glue_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/internal/e2e"
)

// load indexes an archive, and compares the index with the archive's file "want".
func load(t *testing.T, name string) *glue.Index {
	t.Helper()
	dir := t.TempDir()
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err == nil && name == "go" {
		err = e2e.Module{}.Write(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	x, err := glue.Load(t.Context(), dir, glue.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, d := range x.Definitions {
		h := d.Handler
		fmt.Fprintf(&got, "%s %s %q in «%s»\n", d.Where(), d.Keyword, d.Pattern, x.Text(d.Statement))
		fmt.Fprintf(&got, "  «%s» «%s» «%s»\n", x.Text(d.Callee), x.Text(d.PatternSpan), x.Text(d.HandlerSpan))
		fmt.Fprintf(&got, "  %v %s %v %v «%s»\n", h.Receiver, h.Name, h.Params, h.Results, x.Text(h.Body))
	}
	got.WriteString(strings.Join(x.Warnings, "\n") + "\n")
	if want := archive.Files[len(archive.Files)-1].Data; got.String() != string(want) {
		t.Errorf("got:\n%s\nwant:\n%s", &got, want)
	}
	return x
}

func wantArgs(t *testing.T, x *glue.Index, step gherkin.Step, want string) {
	t.Helper()
	if calls := x.Match(step); len(calls) != 1 || fmt.Sprint(calls[0].Args) != want {
		t.Errorf("%q: got %v; want %s", step.Text, calls, want)
	}
}

func TestGo(t *testing.T) {
	t.Parallel()
	x := load(t, "go")
	wantArgs(t, x, gherkin.Step{Text: "3 of a kind", Phase: gherkin.Then}, "[{3 0 1 } { -1 -1 }]")
	wantArgs(t, x, gherkin.Step{Text: "é a", Keyword: "*", Phase: gherkin.When}, "[{a 3 4 }]")
	if calls := x.Match(gherkin.Step{Text: "é a", Phase: gherkin.When}); len(calls) > 0 {
		t.Errorf("a Given served a When: %v", calls)
	}
}

func TestJava(t *testing.T) {
	t.Parallel()
	x := load(t, "java")
	wantArgs(t, x, gherkin.Step{Text: "a dark blue hat"}, "[{dark blue 2 11 colour}]")
	wantArgs(t, x, gherkin.Step{Text: "I have 2 hats"}, "[{2 7 8 }]")
}

func TestTheIndexerCompilesWithoutWarnings(t *testing.T) {
	t.Parallel()
	sources, _ := filepath.Glob("java/*.java") // javac fails if there are none
	sources = append(sources, "../internal/sys/jdk/Json.java")
	flags := []string{"-J-XX:TieredStopAtLevel=1", "-source", "8", "-target", "8", "-Xlint:all,-options", "-Werror", "-d", t.TempDir()}
	if output, err := exec.Command("javac", append(flags, sources...)...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
