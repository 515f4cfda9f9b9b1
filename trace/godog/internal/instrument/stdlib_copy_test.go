package instrument_test

import (
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/internal/e2e"
)

const libraryModule = "example.com/shop/"

var (
	importLine    = regexp.MustCompile(`(?m)^(\t(?:[\w.]+ )?|import (?:[\w.]+ )?)"([\w/]+)"`)
	packageClause = regexp.MustCompile(`(?m)^package \w+`)
	testFunction  = regexp.MustCompile(`(?m)^func (Test\w*)\((\w+ \*testing\.T)\)`)
)

// library is a module with copies of standard packages.
type library struct {
	*testing.T
	from, to string
	tested   []string
}

// copyLibrary returns the folder of a new module with the given packages.
func copyLibrary(t *testing.T, packages []string) string {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	must(t, err)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	archive, err := txtar.ParseFile(filepath.Join("testdata", "stdlib.txtar"))
	must(t, err)
	support, err := txtar.FS(archive)
	must(t, err)
	l := &library{t, filepath.Join(strings.TrimSpace(string(goroot)), "src"), filepath.Join(dir, "src"), packages}
	must(t, os.CopyFS(l.to, support))
	must(t, e2e.Module{}.Write(l.to))
	// Some tests read ../../testdata.
	must(t, os.CopyFS(filepath.Join(l.to, "testdata"), os.DirFS(filepath.Join(l.from, "testdata"))))
	shared := filepath.Join("compress", "testdata")
	must(t, os.CopyFS(filepath.Join(l.to, shared), os.DirFS(filepath.Join(l.from, shared))))
	for _, p := range packages {
		l.copy(p)
	}
	return l.to
}

// copy adds a package, and the internal ones that it needs.
func (l *library) copy(pkg string) {
	from, to := filepath.Join(l.from, pkg), filepath.Join(l.to, pkg)
	if have, _ := filepath.Glob(filepath.Join(to, "*.go")); len(have) > 0 {
		return
	}
	must(l.T, os.MkdirAll(to, 0o700))
	tested := slices.Contains(l.tested, pkg)
	if _, err := os.Stat(filepath.Join(from, "testdata")); err == nil && tested {
		must(l.T, os.CopyFS(filepath.Join(to, "testdata"), os.DirFS(filepath.Join(from, "testdata"))))
	}
	var needed []string
	for _, path := range compiledFiles(l.T, from) {
		isTest := strings.HasSuffix(path, "_test.go")
		if isTest && !tested {
			continue
		}
		source := string(readFile(l.T, path))
		// What follows the imports may quote other programs.
		end := len(source)
		if at := regexp.MustCompile(`(?m)^(func|var|const|type) `).FindStringIndex(source); at != nil {
			end = at[0]
		}
		head := importLine.ReplaceAllStringFunc(source[:end], func(line string) string {
			m := importLine.FindStringSubmatch(line)
			if !slices.Contains(l.tested, m[2]) && !strings.Contains(m[2], "internal") {
				return line
			}
			needed = append(needed, m[2])
			return m[1] + `"` + libraryModule + m[2] + `"`
		})
		if source = head + source[end:]; isTest {
			source = asScenarios(source)
		}
		must(l.T, os.WriteFile(filepath.Join(to, filepath.Base(path)), []byte(source), 0o600))
	}
	for _, p := range needed {
		l.copy(p)
	}
}

// asScenarios makes each test of a file the step of a scenario.
func asScenarios(source string) string {
	at := packageClause.FindStringIndex(source)[1]
	source = source[:at] + `; import "` + libraryModule + `scenario"` + source[at:] + "\nvar _ = scenario.Run\n"
	const asScenario = `func $1(t *testing.T) { scenario.Run(t, func() { in$1(t) }) }; func in$1($2)`
	source = testFunction.ReplaceAllString(source, asScenario)
	// Scenarios run one at a time.
	return strings.ReplaceAll(source, "t.Parallel()", "")
}

// compiledFiles lists a folder's Go files for this machine, with its tests.
func compiledFiles(t *testing.T, dir string) (paths []string) {
	pkg, err := build.ImportDir(dir, 0)
	must(t, err)
	for _, name := range slices.Concat(pkg.GoFiles, pkg.TestGoFiles, pkg.XTestGoFiles) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}
