//go:build install && unix

package install_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const twins = `Feature: Twins
  Scenario: One
    Given a book
  Scenario: Two ##[warning]
    Given a book
`

func requireOutputs(t *testing.T, o outcome, status, gating string) {
	t.Helper()
	if o.outputs["status"] != status || o.outputs["gating"] != gating {
		t.Errorf("the outputs are %v, want status %q and gating %q", o.outputs, status, gating)
	}
}

func TestWorkflowsPassActionlint(t *testing.T) {
	t.Parallel()
	names, err := filepath.Glob(filepath.Join(source, "examples", "ci", "github*.yml"))
	must(t, err)
	// actionlint checks inputs and outputs only for an action in the same repository.
	f := newFolder(t)
	f.write("bddup/action.yml", f.read(filepath.Join(source, "action.yml")))
	for _, name := range names {
		requireText(t, f.read(name), placeholder)
		f.write(".github/workflows/"+filepath.Base(name), strings.ReplaceAll(f.read(name), placeholder, "./bddup"))
	}
	f.run(0, "git", "init", "-q")
	f.run(0, "actionlint")

	f.write(".github/workflows/github.yml", strings.Replace(f.read(".github/workflows/github.yml"), "since: ", "snice: ", 1))
	requireText(t, f.run(1, "actionlint"), `input "snice" is not defined`)
}

func TestActionReports(t *testing.T) {
	f := newFolder(t)
	f.write("-my $(specs)/twins.feature", twins)
	f.run(0, "git", "init", "-q")
	o := f.action(1, values{"directory": "-my $(specs)", "mode": "static", "sarif": "new folder/a.sarif", "html": "a.html"})
	requireOutputs(t, o, "1", "1")
	requireCount(t, o.commands(), "::error file=-my $(specs)/twins.feature,line=4,", 1)
	requireCount(t, o.commands(), "##[", 0)
	requireText(t, o.summary, "## bddup", "twins.feature:4")
	requireText(t, f.read("new folder/a.sarif"), `"2.1.0"`)
	requireText(t, f.read("a.html"), "twins.feature")
	f.requireGating(o.outputs["json"], 1)

	o = f.action(1, values{"mode": "static", "fail-on": "identical, reordered", "annotations": "false", "summary": "false"})
	requireOutputs(t, o, "1", "1")
	if o.commands() != "" || o.summary != "" {
		t.Errorf("want no annotation and no summary, got %q and %q", o.commands(), o.summary)
	}
}

func TestActionLeavesEmptyInputsToTheConfiguration(t *testing.T) {
	// The settings of the job's own build must not reach bddup's.
	f := newFolder(t).with("GOFLAGS=-mod=vendor", "GOOS=plan9")
	f.write("twins.feature", twins)
	f.write(".bddup.yaml", "version: 1\nmode: static\nfail-on: [none]\n")
	requireOutputs(t, f.action(0, values{"args": "--advice\n"}), "0", "0")
	requireOutputs(t, f.action(1, values{"fail-on": "identical"}), "1", "1")
}

func TestActionSplitsWordsWithoutAShell(t *testing.T) {
	f := example(t, "lending")
	o := f.action(1, values{"args": "--output 'text:my report'\n--output text:$HOME;*", "test-command": `go test -skip "No such|Thing" .`})
	requireOutputs(t, o, "1", strconv.Itoa(duplicates))
	requireText(t, f.read("my report"), "can be deleted")
	requireText(t, f.read("$HOME;*"), "can be deleted")
	requireText(t, f.action(2, values{"test-command": "no-such-runner"}).log, "no-such-runner")
}

func TestActionWithoutAVerdict(t *testing.T) {
	f := newFolder(t)
	for message, with := range map[string]values{
		"no scenario found":                 {"mode": "static"},
		`"quick" is unknown`:                {"mode": "quick"},
		"part-*.xml.gz":                     {"traces": "part-*.xml.gz"},
		"args has a quote":                  {"args": "--api 'open"},
		"annotations must be true or false": {"annotations": "yes"},
	} {
		o := f.action(2, with)
		requireOutputs(t, o, "2", "")
		requireText(t, o.log, message)
		requireCount(t, o.commands(), "::error ", 1)
	}

	bin := newFolder(t)
	must(t, os.Symlink(strings.TrimSpace(f.run(0, "sh", "-c", "command -v bash")), bin.path("bash")))
	requireText(t, f.with("PATH="+bin.dir).action(2, nil).log, "needs Go; run actions/setup-go")
}

// pullRequest returns the lending example with origin/main where it is now.
func pullRequest(t *testing.T) folder {
	f := example(t, "lending")
	f.run(0, "git", "update-ref", "refs/remotes/origin/main", "HEAD")
	return f
}

func TestGitHubExample(t *testing.T) {
	f := pullRequest(t)
	f.addTwin()
	o := f.job(1, "github.yml", "check", values{"github.base_ref": "main"})
	requireOutputs(t, o, "1", "1")
	requireText(t, f.read("bddup.sarif"), "features/twin.feature")
}
