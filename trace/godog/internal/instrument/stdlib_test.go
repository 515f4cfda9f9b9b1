package instrument_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace/godog/internal/build"
)

var wholeLibrary = flag.Bool("stdlib", false, "rewrite and test the larger set of standard packages")

var (
	quickPackages = []string{"text/template/parse", "archive/tar"}
	morePackages  = strings.Fields(`archive/zip compress/flate encoding/csv encoding/gob encoding/json encoding/xml
		go/ast go/constant go/doc go/format go/parser go/printer go/scanner go/token html/template image/png
		net/url regexp regexp/syntax text/tabwriter text/template`)
	// Each statement of glue is followed, so packages with long loops would take minutes in that role.
	lightPackages = []string{
		"text/template/parse", "encoding/csv", "go/ast", "go/scanner", "net/url", "text/tabwriter", "text/template",
	}
)

// TestStandardLibraryPassesItsOwnTests copies packages of the installed Go into a
// module, and runs each of their tests as a scenario of a real godog suite.
func TestStandardLibraryPassesItsOwnTests(t *testing.T) {
	packages := quickPackages
	if *wholeLibrary {
		packages = slices.Concat(quickPackages, morePackages)
	}
	t.Setenv("BDDUP_CACHE", t.TempDir())
	t.Setenv("GOWORK", "off")
	// Without -trimpath, each temporary folder would compile all anew.
	t.Setenv("GOFLAGS", "-trimpath")
	dir := copyLibrary(t, packages)
	want := runTests(t, dir, packages, &build.Overlay{Go: "go"}, "")
	for _, p := range packages {
		if len(want.passed[p]) == 0 {
			t.Errorf("no test of %s passes as it is:\n%s", p, want.output[p])
		}
	}
	isHeavy := func(p string) bool { return !slices.Contains(lightPackages, p) }
	light := slices.DeleteFunc(slices.Clone(packages), isHeavy)
	// In both, the tests are glue.
	for _, role := range []struct {
		name           string
		glue, packages []string
		// probe is in each rewritten package, and evidence in its stream.
		probe, evidence string
	}{
		{"production", nil, packages, "_bddup.Hit(", `"ev":"block"`},
		{"glue", []string{"./..."}, light, "_bddup.Begin(", `"kind":"`},
	} {
		t.Run(role.name, func(t *testing.T) {
			request := build.Request{Go: "go", Dir: dir, Root: dir, Glue: role.glue, Strict: true}
			o, err := build.Prepare(t.Context(), request)
			must(t, err)
			probes := countProbes(t, dir, role.packages, o, role.probe)
			streams := t.TempDir()
			got := runTests(t, dir, role.packages, o, streams)
			recorded := readStreams(t, dir, streams, role.evidence)
			for _, p := range role.packages {
				for name := range want.passed[p] {
					if !got.passed[p][name] {
						t.Errorf("%s: %s no longer passes:\n%s", p, name, got.output[p+" "+name])
					}
				}
				if !maps.Equal(got.passed[p], want.passed[p]) {
					passed, wanted := len(got.passed[p]), len(want.passed[p])
					t.Errorf("%s: %d tests pass, want %d:\n%s", p, passed, wanted, got.output[p])
				}
				if r := recorded[p]; probes[p] == 0 || r.scenarios == 0 || r.evidence == 0 {
					t.Errorf("%s has %d probes, and recorded %+v", p, probes[p], r)
				}
				scenarios := recorded[p].scenarios
				t.Logf("%s: %d tests pass, %d probes, %d scenarios", p, len(got.passed[p]), probes[p], scenarios)
			}
		})
	}
}

// countProbes counts a probe in each package's files other than tests. All files must have got full probes.
func countProbes(t *testing.T, dir string, packages []string, o *build.Overlay, probe string) map[string]int {
	var overlay struct{ Replace map[string]string }
	must(t, json.Unmarshal(readFile(t, o.File), &overlay))
	counts := map[string]int{}
	for _, p := range packages {
		for _, path := range compiledFiles(t, filepath.Join(dir, p)) {
			if overlay.Replace[path] == "" {
				t.Errorf("%s was not rewritten", path)
				continue
			}
			content := string(readFile(t, overlay.Replace[path]))
			isLoose := strings.Contains(content, "has types that bddup cannot read")
			if isLoose || strings.Contains(content, "_bddup.Blind(") {
				t.Errorf("%s fell back to loose probes, or none", path)
			}
			if !strings.HasSuffix(path, "_test.go") {
				counts[p] += strings.Count(content, probe)
			}
		}
	}
	return counts
}

type testRun struct {
	// passed has the names of tests, subtests and examples by package, and "" if the package passed.
	passed map[string]map[string]bool
	// output is by package, and by package and name.
	output map[string]string
}

func runTests(t *testing.T, dir string, packages []string, o *build.Overlay, streams string) testRun {
	args := []string{"test", "-json", "-short", "-vet=off", "-count=1", "-timeout=0", "-overlay=" + o.File}
	run := testRun{map[string]map[string]bool{}, map[string]string{}}
	for _, p := range packages {
		args, run.passed[p] = append(args, "./"+p), map[string]bool{}
	}
	cmd := exec.CommandContext(t.Context(), o.Go, args...)
	cmd.Dir, cmd.Stderr = dir, t.Output()
	cmd.Env = slices.Concat(os.Environ(), o.Env, []string{"BDDUP_STREAM=" + streams})
	out, err := cmd.Output()
	if _, failed := errors.AsType[*exec.ExitError](err); !failed {
		must(t, err)
	}
	for d := json.NewDecoder(bytes.NewReader(out)); d.More(); {
		var e struct{ Action, Package, Test, Output string }
		must(t, d.Decode(&e))
		p := strings.TrimPrefix(e.Package, libraryModule)
		switch key := strings.TrimSpace(p + " " + e.Test); {
		case e.Action == "build-output":
			t.Error(e.Output)
		case e.Action == "pass":
			run.passed[p][e.Test] = true
		case len(run.output[key]) < 2000:
			run.output[key] += e.Output
		}
	}
	return run
}

type recording struct{ scenarios, evidence int }

// readStreams sums up, by package, what the probes sent.
func readStreams(t *testing.T, dir, streams, evidence string) map[string]recording {
	all := map[string]recording{}
	paths, err := filepath.Glob(filepath.Join(streams, "*.ndjson"))
	must(t, err)
	for _, path := range paths {
		f, err := os.Open(path)
		must(t, err)
		var start struct{ Dir string }
		lines := bufio.NewScanner(f)
		if lines.Buffer(nil, 1<<30); lines.Scan() {
			must(t, json.Unmarshal(lines.Bytes(), &start))
		}
		p := filepath.ToSlash(strings.TrimPrefix(start.Dir, dir+string(filepath.Separator)))
		r := all[p]
		for lines.Scan() {
			r.scenarios += bytes.Count(lines.Bytes(), []byte(`"ev":"end"`))
			r.evidence += bytes.Count(lines.Bytes(), []byte(evidence))
			if _, fault, ok := bytes.Cut(lines.Bytes(), []byte(`"detail":"the probe could not`)); ok {
				t.Errorf("%s: the probe could not%.150s", p, fault)
			}
		}
		must(t, errors.Join(lines.Err(), f.Close()))
		all[p] = r
	}
	return all
}
