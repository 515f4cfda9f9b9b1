//go:build unix

package e2e_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// runIn requires an exit status of a command, and returns its standard output.
func runIn(tb testing.TB, dir string, status int, args ...string) []byte {
	tb.Helper()
	cmd := exec.Command("env", args...) // env searches the PATH that it is given
	var stderr strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = dir, environment, &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status {
		tb.Fatalf("%s: want exit status %d, got %v\n%s\n%s", args, status, err, out, &stderr)
	}
	return out
}

func TestGettingStartedWithJavaGivesTheLabelledPairs(t *testing.T) {
	t.Parallel()
	dir := follow(t, "docs/java.md", "lending-java")
	var report exampleReport
	if err := json.Unmarshal(runIn(t, dir, 0, "cat", "bddup.json"), &report); err != nil {
		t.Fatal(err)
	}
	requireLabelledPairs(t, dir, report, 11)
	requireShardsGive(t, report, "lending-java", 2)
	for _, f := range report.Findings {
		if !strings.HasPrefix(f.Redundant.File, "src/test/resources/") {
			t.Errorf("%s is no source file", f.Redundant.File)
		}
	}

	// Maven goes on running its copy of a deleted file, whose scenarios must keep nothing.
	if err := os.Remove(filepath.Join(dir, "src", "test", "resources", "features", "borrowing.feature")); err != nil {
		t.Fatal(err)
	}
	for _, f := range checkExample(t, dir).Findings {
		if f.Gates && strings.Contains(f.Keep.File+f.Redundant.File, "borrowing") {
			t.Errorf("%v gates because of %v", f.Redundant, f.Keep)
		}
	}
}
