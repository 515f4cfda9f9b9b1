//go:build install && unix

// Package install_test gets bddup in each way that a user can, outside the
// checkout, and runs it. scripts/test-install provides the tools and runs these tests.
package install_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/bddup/bddup/internal/e2e"
)

const (
	checkout = "../../.."
	tag      = "v0.987.0"
	// duplicates is the number of findings that gate in each lending example.
	duplicates = 12
)

var (
	// scratch holds what the tests share.
	scratch string
	// source is a git repository of the work tree as it is now, tagged.
	source string
	// environment is what every program starts with.
	environment []string
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "bddup-install-"); err == nil {
		defer func() { _ = os.RemoveAll(scratch) }() // it is in the temporary folder
		err = prepare()
	}
	if err != nil {
		panic(fmt.Errorf("cannot copy the checkout: %w", err))
	}
	m.Run()
}

func prepare() error {
	modules, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		return err
	}
	environment = append(
		slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT") }),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_ALLOW_PROTOCOL=file",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"BDDUP_CACHE="+filepath.Join(scratch, "cache"),
		// With these two, every build shares its downloads and compiled packages with the others.
		"GOFLAGS=-trimpath -buildvcs=false", "GOMODCACHE="+strings.TrimSpace(string(modules)),
		// Java's runs are too short for the optimising compiler to pay.
		"JAVA_TOOL_OPTIONS="+os.Getenv("JAVA_TOOL_OPTIONS")+" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC")

	source = filepath.Join(scratch, "source")
	names, err := exec.Command("git", "-C", checkout, "ls-files", "-z", "--cached", "--others", "--exclude-standard").Output()
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(names), "\x00"), "\x00") {
		content, err := os.ReadFile(filepath.Join(checkout, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue // deleted, and not yet committed
		}
		path, mode := filepath.Join(source, name), fs.FileMode(0o666)
		if bytes.HasPrefix(content, []byte("#!")) {
			mode = 0o777
		}
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, mode)); err != nil {
			return err
		}
	}
	cmd := exec.Command("sh", "-ec", commitAll+"; git tag "+tag)
	cmd.Dir, cmd.Env, cmd.Stderr = source, environment, os.Stderr
	return cmd.Run()
}

const commitAll = "git init -q -b main; git add -A; git commit -q -m start"

// A folder is where programs run, with variables of its own.
type folder struct {
	t   *testing.T
	dir string
	env []string
}

func newFolder(t *testing.T) folder { return folder{t: t, dir: t.TempDir()} }

// example returns a git repository that holds a copy of an example.
func example(t *testing.T, name string) folder {
	t.Helper()
	f := newFolder(t)
	must(t, os.CopyFS(f.dir, os.DirFS(filepath.Join(source, "examples", name))))
	f.run(0, "sh", "-ec", commitAll)
	return f
}

func (f folder) with(variables ...string) folder {
	f.env = slices.Concat(f.env, variables)
	return f
}

// try returns all that a program printed, and its exit status.
func (f folder) try(args ...string) (string, int) {
	f.t.Helper()
	cmd := exec.Command("env", args...) // env searches the PATH that it is given
	cmd.Dir, cmd.Env = f.dir, slices.Concat(environment, f.env)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		f.t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// run is try with a required exit status.
func (f folder) run(want int, args ...string) string {
	f.t.Helper()
	out, status := f.try(args...)
	if status != want {
		f.t.Fatalf("%q: exit status %d, want %d\n%s", args, status, want, out)
	}
	return out
}

func (f folder) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, name)
}

func (f folder) read(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(f.path(name))
	must(f.t, err)
	return string(content)
}

func (f folder) write(name, content string) {
	f.t.Helper()
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	must(f.t, os.WriteFile(f.path(name), []byte(content), 0o666))
}

// addTwin gives a lending example one more duplicate, which static mode finds too.
func (f folder) addTwin() {
	f.t.Helper()
	f.write("features/twin.feature", `Feature: Twin
  Scenario: Two weeks once more
    Given an open library
    Given Lou has "Nana" on loan
    When "Nana" is returned 14 days late
    Then the fine is 350 cents
`)
}

// requireGating counts the findings that gate in a JSON report.
func (f folder) requireGating(report string, want int) {
	f.t.Helper()
	lines, err := e2e.Findings(f.read(report), nil)
	must(f.t, err)
	if got := strings.Count("\n"+strings.Join(lines, "\n"), "\ngates "); got != want {
		f.t.Errorf("%d findings gate, want %d:\n%s", got, want, strings.Join(lines, "\n"))
	}
}

// readYAML decodes a file of the source.
func readYAML(t *testing.T, name string, into any) {
	t.Helper()
	must(t, yaml.Unmarshal([]byte(folder{t: t, dir: source}.read(name)), into))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func requireCount(t *testing.T, text, part string, want int) {
	t.Helper()
	if got := strings.Count(text, part); got != want {
		t.Errorf("%q occurs %d times, want %d, in:\n%s", part, got, want, text)
	}
}

func requireText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
