//go:build unix

package e2e_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/testkit/lsptest"
)

const (
	pearSteps = "    Given an empty cart\n    When I add 3 \"pears\"\n    Then the total is 90 cents\n"
	pears     = "\n  Scenario: Pears\n" + pearSteps
	again     = "\n  Scenario: Pears again\n" + pearSteps
	refund    = "\n  Scenario: A refund\n    Given a paid order\n    When it is lost\n    Then money comes back\n"
	cartHead  = "Feature: Cart\n"
)

type object = lsptest.Object

// An editing is a project with a server, and an editor on it.
type editing struct {
	*lsptest.Editor
	t   *testing.T
	dir string
}

func (e *editing) command(args ...string) *exec.Cmd {
	cmd := exec.Command("env", args...) // which looks on the PATH of the environment
	cmd.Dir, cmd.Env = e.dir, environment
	return cmd
}

// newEditing takes names and contents by turns. The folder's name needs escaping in a URI.
func newEditing(t *testing.T, files ...string) *editing {
	t.Parallel()
	e := &editing{t: t, dir: filepath.Join(t.TempDir(), "shop é#1%")}
	e.save(append(files, "README", "")...)
	cmd := e.command("bddup", "lsp", "--stdio")
	cmd.Dir, cmd.Stderr = t.TempDir(), t.Output()
	e.Editor = lsptest.Start(t, cmd)
	return e
}

func edit(t *testing.T, files ...string) *editing {
	e := newEditing(t, files...)
	e.Initialize(e.dir)
	return e
}

func (e *editing) must(err error) {
	if e.t.Helper(); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editing) save(files ...string) {
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(e.dir, pair[0])
		e.must(os.MkdirAll(filepath.Dir(path), 0o755))
		e.must(os.WriteFile(path, []byte(pair[1]), 0o644))
	}
}

func (e *editing) run(args ...string) string {
	e.t.Helper()
	cmd := e.command(args...)
	cmd.Stderr = e.t.Output()
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != 1 {
		e.must(err)
	}
	return string(out)
}

func (e *editing) uri(name string) string { return lsptest.URI(e.dir, name) }

func (e *editing) open(name string) {
	e.t.Helper()
	text, _ := os.ReadFile(filepath.Join(e.dir, name)) // a new file is empty
	e.Open(e.uri(name), string(text))
}

func (e *editing) close(name string) {
	e.Notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri(name)}})
}

// add types at the end of a file.
func (e *editing) add(name, text string) {
	e.t.Helper()
	before := e.Texts[e.uri(name)]
	last := before[strings.LastIndex(before, "\n")+1:]
	e.Type(e.uri(name), lsptest.Position{Line: strings.Count(before, "\n"), Character: len(last)}, text)
}

func (e *editing) changedOnDisk() {
	e.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
}

// marks gives those of a file, each as "LINE SEVERITY KIND FILE:LINE".
func (e *editing) marks(name string) string {
	var marks []string
	for _, d := range e.Marks[e.uri(name)] {
		twin := d.Related[0].Location
		marks = append(marks, fmt.Sprintf("%d %s %s %s:%d", d.Range.Start.Line+1,
			[]string{2: "warning", "information", "hint"}[d.Severity], d.Code,
			strings.TrimPrefix(twin.URI, e.uri("")+"/"), twin.Range.Start.Line+1))
	}
	return strings.Join(marks, ", ")
}

func (e *editing) has(name, want string) {
	e.t.Helper()
	if got := e.marks(name); got != want {
		e.t.Fatalf("%s has the marks %q, want %q", name, got, want)
	}
}

func (e *editing) gets(name, want string) {
	e.t.Helper()
	e.Until(func() bool { return e.marks(name) == want })
}

type action struct {
	Title   string
	Command object
	Edit    lsptest.WorkspaceEdit
}

// actions gives those on a line by the first words of their titles.
func (e *editing) actions(name string, line int, only ...string) (byVerb map[string]action, verbs string) {
	var all []action
	at := lsptest.Position{Line: line - 1}
	e.Request("textDocument/codeAction", object{
		"textDocument": object{"uri": e.uri(name)}, "range": lsptest.Range{Start: at, End: at},
		"context": object{"diagnostics": []object{}, "only": only},
	}, &all)
	byVerb = map[string]action{}
	for _, a := range all {
		verb := strings.Fields(a.Title)[0]
		byVerb[verb], verbs = a, verbs+" "+verb
	}
	return byVerb, strings.TrimSpace(verbs)
}

func (e *editing) offers(name string, line int, want string) map[string]action {
	e.t.Helper()
	actions, got := e.actions(name, line)
	if got != want {
		e.t.Fatalf("%s:%d offers %q, want %q", name, line, got, want)
	}
	return actions
}

func (e *editing) choose(a action) (done bool) {
	return e.Request("workspace/executeCommand", a.Command, nil).Error == nil
}

func (e *editing) reads(name, want string) {
	e.t.Helper()
	if got := e.Texts[e.uri(name)]; got != want {
		e.t.Fatalf("%s reads\n%q, want\n%q", name, got, want)
	}
}

func (e *editing) hover(name string, line int) string {
	var hover struct{ Contents struct{ Value string } }
	e.Request("textDocument/hover", object{
		"textDocument": object{"uri": e.uri(name)}, "position": lsptest.Position{Line: line - 1, Character: 5},
	}, &hover)
	return hover.Contents.Value
}

// agrees opens all files, and requires just the findings of check.
func (e *editing) agrees(flags ...string) (findings int) {
	e.t.Helper()
	type place struct {
		File string
		Line int
	}
	var report struct {
		Findings []struct {
			Kind, Waived    string
			Gates           bool
			Redundant, Keep place
		}
	}
	e.must(json.Unmarshal([]byte(e.run(append([]string{"bddup", "check", "--format", "json"}, flags...)...)), &report))
	want := map[string][]string{}
	for _, f := range report.Findings {
		severity := []string{"hint", "warning", "information"}[slices.Index([]bool{f.Waived != "", f.Gates, true}, true)]
		want[f.Redundant.File] = append(want[f.Redundant.File],
			fmt.Sprintf("%d %s %s %s:%d", f.Redundant.Line, severity, f.Kind, f.Keep.File, f.Keep.Line))
	}
	names, _ := filepath.Glob(filepath.Join(e.dir, "features", "*.feature"))
	for _, path := range names {
		name := "features/" + filepath.Base(path)
		e.open(name)
		got := strings.Split(e.marks(name), ", ")
		if slices.Sort(got); strings.Join(got, ", ") != strings.Join(slices.Sorted(slices.Values(want[name])), ", ") {
			e.t.Errorf("%s has the marks\n%q, and check finds\n%q", name, got, want[name])
		}
	}
	return len(report.Findings)
}
