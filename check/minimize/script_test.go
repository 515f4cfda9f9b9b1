//go:build unix

package minimize

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
)

func TestTheScriptRunsTheSetOnlyWhileTheFeaturesAreAsTheyWere(t *testing.T) {
	const folder = "it's $HOME [1]/"
	for changed, want := range map[string]string{
		"notes.txt":            "set",
		folder + "notes.txt":   "set",
		folder + "a.feature":   "whole",
		folder + "new.feature": "whole",
	} {
		dir := t.TempDir()
		write := func(name, content string) {
			t.Helper()
			_ = os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700) // writing fails if this does
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for _, name := range []string{"a.feature", "B.feature", ".hidden.feature", "é.feature"} {
			write(folder+name, strings.Repeat(name, 50))
		}
		set := &trace.Set{Scenarios: []trace.Scenario{{File: folder + "a.feature"}, {File: "in memory"}}}
		s := script{project: "../..", unchanged: unchanged(dir, set), set: "echo set", whole: "echo whole"}
		write("ci/least/run.sh", string(s.text()))
		write(changed, "Feature: Changed")
		out, err := exec.Command("sh", filepath.Join(dir, "ci/least/run.sh"), "two  words").Output()
		if err != nil || string(out) != want+" two  words\n" {
			t.Errorf("with a change to %s: %v, %q", changed, err, out)
		}
	}
}
