//go:build unix

package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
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

func TestLendingJavaGivesItsLabelledPairs(t *testing.T) {
	t.Parallel()
	dir := copyExample(t, "lending-java")
	report := checkExample(t, dir)
	requireLabelledPairs(t, dir, report)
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

// BenchmarkTracedMaven runs a plain and a traced pass by turns, so that the machine's load falls on both.
func BenchmarkTracedMaven(b *testing.B) {
	dir := copyExample(b, "lending-java")
	timed := func(status int, args ...string) time.Duration {
		start := time.Now()
		runIn(b, dir, status, append([]string{"MAVEN_OPTS=" + os.Getenv("MAVEN_OPTS")}, args...)...)
		return time.Since(start)
	}
	timed(1, "bddup", "check", "--mode", "paper") // builds the agent and the classes
	var plain, traced time.Duration
	for b.Loop() {
		plain += timed(0, "mvn", "--batch-mode", "test")
		traced += timed(1, "bddup", "check", "--mode", "paper")
	}
	b.ReportMetric(plain.Seconds()/float64(b.N), "plain-s/op")
	b.ReportMetric(traced.Seconds()/float64(b.N), "traced-s/op")
	b.ReportMetric(traced.Seconds()/plain.Seconds(), "traced/plain")
}
