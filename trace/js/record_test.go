//go:build unix

package js

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/testkit/jstest"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// onNewestNode returns a shell command that runs on Node 22 or later.
func onNewestNode(t *testing.T, script string) []string {
	t.Helper()
	bin, err := jstest.NewestNode()
	if err != nil {
		t.Fatal(err)
	}
	return []string{"sh", "-c", "PATH=" + bin + ":$PATH; " + script}
}

func mustRecord(t *testing.T, o record.Options) *trace.Set {
	t.Helper()
	o.Runners, o.Output = runner.Set{Runner}, t.Output()
	set, err := record.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	if set.Aborted != "" || len(set.Warnings) > 0 {
		t.Fatalf("aborted: %q; warnings: %q", set.Aborted, set.Warnings)
	}
	return set
}

var column = regexp.MustCompile(`:\d+(=?)$`)

// events lists the calls with the lines of their branches, and the checks.
func events(s *trace.Scenario) (lines []string) {
	for _, step := range s.Steps {
		for _, e := range step.Events {
			var branches []string
			for _, b := range e.Branches {
				branches = append(branches, column.ReplaceAllString(b, "$1"))
			}
			if slices.Sort(branches); e.Kind == trace.KindCall || e.Kind == trace.KindCheck || len(branches) > 0 {
				lines = append(lines, strings.Join(append([]string{e.Name}, slices.Compact(branches)...), " "))
			}
		}
	}
	return lines
}

func requireLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// The script overwrites NODE_OPTIONS, asks for workers and retries, and would stop at its first scenario.
func TestEachVersionObeysAPlan(t *testing.T) {
	for version := range strings.FieldsSeq("7.0 7 8 9 10 11 12 13") {
		t.Run(version, func(t *testing.T) {
			o := record.Options{Config: runner.Config{Dir: copyProject(t, "till", version)}}
			if version == "13" {
				o.Command = onNewestNode(t, "node_modules/.bin/cucumber-js --parallel 2 --fail-fast --retry 1")
			}
			o.Reruns = func(set *trace.Set) []trace.Scenario {
				return map[int][]trace.Scenario{3: slices.Clone(set.Scenarios[1:])}[len(set.Scenarios)]
			}
			set := mustRecord(t, o)
			var got []string
			for _, s := range set.Scenarios {
				line := fmt.Sprintf("%s:%d %s, run %d place %d", s.File, s.Line, s.Status, s.Look, s.Position)
				got = append(got, line)
			}
			requireLines(t, got,
				"features/till.feature:6 failed, run 1 place 1", "features/till.feature:18 passed, run 1 place 2",
				"features/till.feature:19 passed, run 1 place 3", "features/till.feature:18 passed, run 2 place 2",
				"features/till.feature:19 passed, run 2 place 1")
			got = nil
			for _, s := range set.Scenarios[2].Steps {
				got = append(got, fmt.Sprint(s.Role, " ", s.Line, " ", s.Phase, " ", s.Text, " ", len(s.Calls)))
			}
			requireLines(t, got,
				"background 4 given a till 1", "own 13 when 50 is added 1", "own 14 then the total is 50 1")
			requireLines(t, events(&set.Scenarios[2]),
				"src/till.Till.<init> src/till.js:4", "src/till.Till.add src/till.js:8",
				"src/till.Till.total src/till.js:12 src/till.js:13 src/till.js:13=", "total() == _")
		})
	}
}

func TestEachLoaderGivesTheLinesOfTheSource(t *testing.T) {
	const (
		cucumber = "node_modules/.bin/cucumber-js "
		steps    = " features/support/steps.ts"
	)
	for name, c := range map[string]struct {
		kind, extension, script string
		newest                  bool
	}{
		"ts-node": {
			"commonjs", "ts", cucumber + "--require-module ts-node/register --require" + steps, false,
		},
		"tsx":             {"commonjs", "js", cucumber + "--require-module tsx/cjs --require" + steps, false},
		"tsx by import":   {"commonjs", "js", "NODE_OPTIONS='--import tsx' " + cucumber + "--import" + steps, false},
		"ts-node for ESM": {"module", "js", cucumber + "--loader ts-node/esm --import" + steps, false},
		"ts-node as loader": {
			"module", "js", "NODE_OPTIONS='--loader ts-node/esm' " + cucumber + "--import" + steps, false,
		},
		"tsx for ESM":       {"module", "js", cucumber + "--import ./tsx.mjs --import" + steps, false},
		"tsx on a new Node": {"module", "js", "node --import tsx " + cucumber + "--import" + steps, true},
		"Node's own types":  {"module", "ts", cucumber + "--import" + steps, true},
		"built, and required": {
			"module", "js", "node_modules/.bin/tsc; " + cucumber + "--require built/features/support/steps.js", false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := copyProject(t, "typed", "12")
			glue, err := os.ReadFile(filepath.Join(dir, steps[1:]))
			if err != nil {
				t.Fatal(err)
			}
			write(t, dir, map[string]string{
				steps[1:]:      strings.Replace(string(glue), "EXTENSION", c.extension, 1),
				"package.json": `{"type": "` + c.kind + `", "devDependencies": {"@cucumber/cucumber": "*"}}`,
				"tsx.mjs":      "import { register } from 'tsx/esm/api';\nregister();\n",
			})
			command := []string{"sh", "-c", c.script}
			if c.newest {
				command = onNewestNode(t, c.script)
			}
			set := mustRecord(t, record.Options{Config: runner.Config{Dir: dir, Command: command}})
			requireLines(t, events(&set.Scenarios[0]), "src/till.Till.add src/till.ts:8",
				"src/till.Till.pay src/till.ts:12 src/till.ts:13 src/till.ts:13=", "pay().total == _")
		})
	}
}

func TestRequestsActionsAndAssertionsAreSeen(t *testing.T) {
	var chromium string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			chromium = path
		}
	}
	command := []string{"env", "CHROMIUM=" + chromium, "node_modules/.bin/cucumber-js"}
	set := mustRecord(t, record.Options{Config: runner.Config{Dir: copyProject(t, "web", "12"), Command: command}})
	var got []string
	for _, s := range set.Scenarios {
		line := s.Name + " " + string(s.Status)
		for _, step := range s.Steps {
			for _, r := range step.Requests {
				line += fmt.Sprintf(", %s %d", r.String(), r.Status)
				first := set.Scenarios[0].Steps[0].Requests[0]
				if r.Method == "POST" && (r.Shape == "" || r.Shape != first.Shape) {
					t.Errorf("%s sends the shape %q, and fetch %q", s.Name, r.Shape, first.Shape)
				}
			}
		}
		got = append(got, line)
	}
	requireLines(t, got,
		"fetch passed, POST /orders/{} 201", "axios passed, POST /orders/{} 201",
		"supertest passed, POST /orders/{} 201",
		"Playwright passed, open /orders 0, type #item 0, find #buy 0, click #buy 0",
		"Selenium passed, open /orders 0, find #buy 0, find #item 0, type #item 0, click #buy 0",
		"A program passed", "Assertions passed")
	requireLines(t, events(&set.Scenarios[0]), "POST src/shop.js:5 src/shop.js:6 src/shop.js:8")
	requireLines(t, events(&set.Scenarios[5]), "the step's glue src/cli.js:1 src/cli.js:2")

	var spellings []string
	for _, e := range set.Scenarios[6].Steps[0].Events {
		if e.Kind == trace.KindCheck {
			spellings = append(spellings, e.Name+" "+e.Input)
		}
	}
	if got = events(&set.Scenarios[6]); len(got) != 12 || len(slices.Compact(spellings)) != 3 {
		t.Errorf("want 12 checks in 3 spellings, got %q", spellings)
	}
	requireLines(t, slices.Compact(got), "receipt.total == _", "not receipt.total == _", "above(receipt.total, _)")
}

func TestProbesChangeNoBehaviour(t *testing.T) {
	dir, _ := filepath.Abs("testdata/syntax")
	probe, err := installProbe(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	output := func(env ...string) string {
		cmd := exec.Command("node", "awkward.js")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return string(out)
	}
	want := output()
	for name, o := range map[string]runner.Config{
		"production": {API: []string{"."}}, "glue": {Glue: []string{"."}},
		"mutants": {API: []string{"."}, Mutants: true},
	} {
		kept := t.TempDir()
		env := append(project{dir: dir, root: dir}.settings(o), "BDDUP_STREAM="+t.TempDir(), "BDDUP_REWRITTEN="+kept,
			`NODE_OPTIONS=--require "`+filepath.Join(probe, "preload.js")+`"`)
		if got := output(env...); got != want {
			t.Errorf("as %s, it prints\n%s\nand not\n%s", name, got, want)
		}
		if files, _ := os.ReadDir(kept); len(files) != 1 {
			t.Errorf("as %s, it was not rewritten", name)
		}
	}
}
