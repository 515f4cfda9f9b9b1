package jvm

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/trace/runner"
)

// stall returns the scenarios of testdata/selection.txtar, of which some lines are kept.
func stall(kept ...int) (choices []runner.Choice) {
	names := map[int]string{2: "Pears (ripe), $5", 4: "Pears", 6: "Plums", 12: "A box", 13: "A box", 14: "A box"}
	for _, line := range []int{2, 4, 6, 12, 13, 14} {
		choices = append(choices, runner.Choice{
			File: "src/test/resources/features/stall.feature", Line: line, Name: names[line],
			Suite: "shop", Dir: ".", Keep: slices.Contains(kept, line),
		})
	}
	return choices
}

func TestASelectionRunsExactlyItsScenariosWithoutBddup(t *testing.T) {
	for name, c := range map[string]struct {
		without string
		kept    []int
		want    string
	}{
		"Maven by lines":  {"build.gradle", []int{2, 12, 14}, "ripe small large"},
		"Maven by titles": {"build.gradle", []int{4, 6}, "pears plums"},
		"Gradle by lines": {"pom.xml", []int{6, 13}, "plums middle"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			fixture, err := txtar.ParseFile("testdata/selection.txtar")
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range fixture.Files {
				if f.Name != c.without {
					write(t, dir, f.Name, string(f.Data))
				}
			}
			s, err := Runner.Select(runner.Config{Dir: dir}, stall(c.kept...), "the set")
			if err != nil {
				t.Fatal(err)
			}
			for name, content := range s.Files {
				write(t, dir, "the set/"+name, string(content))
			}
			cmd := exec.Command("sh", "-c", cmp.Or(s.Shell, inert.Shell(s.Command...)))
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			ran, _ := os.ReadFile(filepath.Join(dir, "ran"))
			if got := strings.TrimSpace(string(ran)); got != c.want {
				t.Errorf("ran %q; want %q", got, c.want)
			}
		})
	}
}

func TestLinesAreNotGivenToSeveralSuites(t *testing.T) {
	dir, choices := t.TempDir(), stall(2, 12)
	write(t, dir, "pom.xml", "<project/>")
	choices[0].Suite = "other"
	if s, err := Runner.Select(runner.Config{Dir: dir}, choices, "set"); err == nil {
		t.Errorf("got %q", s.Command)
	}
}

func TestThePlainCommandOfAModuleFailsWithItsTests(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "pom.xml", "<project><modules><module>app</module></modules></project>")
	write(t, dir, "mvnw", "")
	write(t, dir, "app/pom.xml", "<project/>")
	got := inert.Shell(Runner.Plain(filepath.Join(dir, "app"))...)
	if want := "sh ../mvnw --batch-mode test --projects app --also-make --file ../pom.xml"; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}
