package plant_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/plant"
	"github.com/bddup/bddup/trace/godog"
	"github.com/bddup/bddup/trace/jvm"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func project(dir string) record.Options {
	return record.Options{Config: runner.Config{Dir: dir}, Runners: runner.Set{godog.Runner, jvm.Runner}}
}

// open unpacks an archive, and opens the project in its folder dir. The copy will be top/out.
func open(t *testing.T, archive, dir string) (site *plant.Site, top string) {
	top = must(filepath.EvalSymlinks(t.TempDir()))
	if err := os.CopyFS(top, must(txtar.FS(txtar.Parse([]byte(archive))))); err != nil {
		t.Fatal(err)
	}
	site = must(plant.Open(project(filepath.Join(top, dir)), gherkin.Options{}, filepath.Join(top, "out")))
	t.Cleanup(site.Close)
	return site, top
}

const feature = "Feature: F\n  Scenario: one\n    Given a\n"

func TestAppendKeepsTheBackgroundOfItsNeighbour(t *testing.T) {
	const rules = `Feature: F
  Background:
    Given top
  Scenario: one
    Given a note
      """
      Rule: not one
      """

  # about the rule
  @strict
  Rule: R
    Background:
      Given inner
    Scenario: two
      Given b`
	for _, end := range []string{"\n", "\r\n"} {
		site, _ := open(t, "-- a.feature --\n", ".")
		for beside, want := range []string{"top new", "top inner new"} {
			c := site.Changes()
			c.Write("a.feature", []byte(strings.ReplaceAll(rules, "\n", end)))
			index := must(c.Append("a.feature", beside, "  Scenario: added\n    Given new\n"))
			content := must(c.Read("a.feature"))
			var steps []string
			for _, step := range must(gherkin.Parse("a.feature", content)).Scenarios[index].Steps {
				steps = append(steps, step.Text)
			}
			if got := strings.Join(steps, " "); got != want || strings.Count(string(content), end) != strings.Count(string(content), "\n") {
				t.Errorf("beside %d: steps %q, want %q, in %q", beside, got, want, content)
			}
		}
		if _, err := site.Changes().Append("a.feature", 0, "Scenario: x"); err == nil {
			t.Error("appended beside a scenario that is not there")
		}
	}
}

func TestAddedFeatureIsListedWhereItsNeighbourIs(t *testing.T) {
	for file, c := range map[string][2]string{
		"paths_test.go": {`Paths: []string{"x", "features/a.feature"},`,
			`Paths: []string{"x", "features/a.feature", "features/a_2.feature"},`},
		"embed_test.go": {"//go:embed features/a.feature", "//go:embed features/a.feature features/a_2.feature"},
		"other_test.go": {`[]string{"other/a.feature", "features/data.feature"}`, `[]string{"other/a.feature", "features/data.feature"}`},
		"Suite.kt": {`@SelectClasspathResource("features/a.feature")`,
			"@SelectClasspathResource(\"features/a.feature\")\n@SelectClasspathResource(\"features/a_2.feature\")"},
		"One.java": {`(features = "classpath:features/a.feature")`,
			`(features = {"classpath:features/a.feature", "classpath:features/a_2.feature"})`},
		"Many.java":    {`(features = {"features/a.feature"})`, `(features = {"features/a.feature", "features/a_2.feature"})`},
		"c.properties": {"cucumber.features=features/a.feature", "cucumber.features=features/a.feature,features/a_2.feature"},
	} {
		site, _ := open(t, "-- features/a.feature --\n"+feature+"-- "+file+" --\n"+c[0]+"\n", ".")
		changes := site.Changes()
		must(changes.AddFeature("features/a.feature", []byte(feature)))
		if got := string(must(changes.Read(file))); got != c[1]+"\n" {
			t.Errorf("%s is %q, want %q", file, got, c[1])
		}
	}
}

func TestCopyHoldsWhatTheBuildNeeds(t *testing.T) {
	for name, c := range map[string]struct{ archive, project, has, lacks, command string }{
		"alone":   {"-- go.mod --\nmodule top\n-- p/go.mod --\nmodule p\n", ".", "go.mod", "p", ""},
		"replace": {"-- p/go.mod --\nmodule p\nreplace x => ../x\n-- x/go.mod --\nmodule x\n-- y/big --\n", "p", "x/go.mod", "y", ""},
		"nested": {"-- go.mod --\nmodule top\n-- p/go.mod --\nmodule p\nreplace top => ../\n", "p", "go.mod",
			"out", "[go, test, -C, p, ./...]"},
		"workspace": {"-- go.work --\nuse ./p\n-- p/go.mod --\nmodule p\n", "p", "go.work", "out", ""},
		"maven":     {"-- pom.xml --\n<module>p</module>\n-- p/pom.xml --\n<project/>\n", "p", "pom.xml", "out", "--projects, p, --also-make]"},
		"gradle":    {"-- settings.gradle --\n-- p/build.gradle --\n", "p", "settings.gradle", "out", "--project-dir, p, test]"},
	} {
		t.Run(name, func(t *testing.T) {
			site, top := open(t, c.archive+"-- p/a.feature --\n"+feature, "p")
			if err := site.Commit(site.Changes(), nil); err != nil {
				t.Fatal(err)
			}
			for file, want := range map[string]bool{c.has: true, c.lacks: false, plant.LabelsFile: true, c.project + "/a.feature": true} {
				if _, err := os.Stat(filepath.Join(top, "out", file)); (err == nil) != want {
					t.Errorf("%s: %v, want it there: %t", file, err, want)
				}
			}
			settings, _ := os.ReadFile(filepath.Join(top, "out", ".bddup.yaml"))
			if !strings.Contains(string(settings), c.command) || (len(settings) == 0) != (c.command == "") {
				t.Errorf("the settings are %q, want %q", settings, c.command)
			}
			drafts := func(dir string) []string { return must(filepath.Glob(filepath.Join(top, dir, ".bddup-*"))) }
			if left := append(drafts("."), drafts("out")...); len(left) > 0 {
				t.Errorf("%s is left", left)
			}
		})
	}
}

func TestTryUndoesTheLastTry(t *testing.T) {
	site, _ := open(t, "-- a.feature --\n"+feature, ".")
	c := site.Changes()
	must(c.Append("a.feature", 0, "Scenario: two\n  Given b"))
	added := must(c.AddFeature("a.feature", []byte(feature)))
	built := filepath.Join(site.Options.Dir, "target", "test-classes")
	if os.MkdirAll(built, 0o700) != nil || os.WriteFile(filepath.Join(built, added), []byte(feature), 0o600) != nil {
		t.Fatal("cannot make Maven's copy")
	}
	for i, changes := range []*plant.Changes{c, site.Changes()} {
		if err := site.Try(changes); err != nil {
			t.Fatal(err)
		}
		if got, want := len(must(gherkin.Load(site.Options.Dir)).Scenarios), []int{4, 1}[i]; got != want {
			t.Errorf("try %d: %d scenarios, want %d", i+1, got, want)
		}
	}
}

func TestLinkOutOfTheCopyIsNotWritten(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "a.feature")
	top := must(filepath.EvalSymlinks(t.TempDir()))
	if os.WriteFile(outside, []byte(feature), 0o600) != nil || os.Symlink(outside, filepath.Join(top, "a.feature")) != nil {
		t.Fatal("cannot make the project")
	}
	out := filepath.Join(t.TempDir(), "out")
	site := must(plant.Open(project(top), gherkin.Options{}, out))
	defer site.Close()
	c := site.Changes()
	must(c.Append("a.feature", 0, "Scenario: two\n  Given b"))
	if site.Writable("a.feature") || site.Try(c) == nil || site.Commit(c, nil) == nil || string(must(os.ReadFile(outside))) != feature {
		t.Error("wrote through the link")
	}
	if left := must(os.ReadDir(filepath.Dir(out))); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
