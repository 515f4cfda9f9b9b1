package godog_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/trace/godog"
	"github.com/bddup/bddup/trace/runnertest"
)

// An archive in testdata/gate adds files to one module. Each NAME_test.go has a function whose
// name ends in Steps, which serves features/NAME.feature. An archive has that file and rows
// for labels.tsv, or else its glue gives pairs of scenarios like this:
//
//	// distinct cast: only the second fails on another type
//	sc.Step(`^cast a$`, …)
//	sc.Step(`^cast b$`, …)
//
// Both scenarios also get "cast given" before that step, and "cast when" and "cast then" after it,
// if the glue has them. A last step keeps either from being the start of the other.
var (
	initializer = regexp.MustCompile(`func (\w+Steps)\(sc \*godog.ScenarioContext\)`)
	pairComment = regexp.MustCompile(`// (distinct|duplicate|subsumed|paste) ([\w -]+): (.+)`)
)

// What callbacks may touch is worked out for the whole module, so other archives can hide a fault.
var archives = flag.String("archives", "*", "run only the `pattern`'s archives of testdata/gate")

func TestJustTheLabelledPairsGate(t *testing.T) {
	paths, err := filepath.Glob("testdata/gate/" + *archives + ".txtar")
	must(t, err)
	paths = append(paths, "testdata/gate/module.txtar", "testdata/gate/shared.txtar")
	slices.Sort(paths)
	files := map[string]string{"all_test.go": "package shop_test\n\n" +
		`import ("testing"; "example.com/shop/shop"; "github.com/cucumber/godog")` + "\n"}
	for _, path := range slices.Compact(paths) {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		for _, f := range archive.Files {
			files[f.Name] += string(f.Data)
			addSuite(files, f.Name, string(f.Data))
		}
	}
	dir := t.TempDir()
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	if out, err := exec.Command("go", "-C", dir, "mod", "tidy").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	runnertest.Run(t, runnertest.Project{Runner: godog.Runner, Dir: dir, Features: "features"})
}

// addSuite adds the test that runs a file of glue, and the scenarios that its comments ask for.
func addSuite(files map[string]string, path, glue string) {
	steps := initializer.FindStringSubmatch(glue)
	if steps == nil {
		return
	}
	feature := strings.TrimSuffix(path, "_test.go") + ".feature"
	files["all_test.go"] += fmt.Sprintf("func Test_%s(t *testing.T) { run(t, %q, func(sc *godog.ScenarioContext) {\n"+
		"%[1]s(sc); sc.Step(`^it ends$`, func() { shop.End() }) }) }\n", steps[1], feature)
	for i, pair := range pairComment.FindAllStringSubmatch(glue, -1) {
		relation, name, why := pair[1], pair[2], pair[3]
		if i == 0 {
			files["features/"+feature] = "Feature: " + path + "\n"
		}
		files["labels.tsv"] += fmt.Sprintf("%s\t%[2]s a\t%[2]s b\t%s\n", relation, name, why)
		for _, side := range []string{"a", "b"} {
			text := fmt.Sprintf("@pair%d\n", i) + "Scenario: " + name + " " + side + "\n"
			for _, step := range [][2]string{{"Given", "given"}, {"When", side}, {"When", "when"}, {"Then", "then"}} {
				if strings.Contains(glue, "`^"+name+" "+step[1]+"$`") {
					text += step[0] + " " + name + " " + step[1] + "\n"
				}
			}
			files["features/"+feature] += text + "When it ends\n"
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
