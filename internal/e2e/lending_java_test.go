//go:build unix

package e2e_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func copyLendingJava(tb testing.TB) string {
	dir := tb.TempDir()
	err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "examples", "lending-java")))
	if err = errors.Join(err, os.RemoveAll(filepath.Join(dir, "target"))); err != nil {
		tb.Fatal(err)
	}
	return dir
}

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
	dir := copyLendingJava(t)
	labels, err := os.ReadFile(filepath.Join(dir, "labels.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	// Either of two duplicates may be the one to keep.
	pair := func(subsumed bool, a, b string) string {
		if subsumed {
			return a + " < " + b
		}
		return min(a, b) + " = " + max(a, b)
	}
	var got, want []string
	for line := range strings.Lines(string(labels)) {
		if f := strings.Split(line, "\t"); f[0] == "duplicate" || f[0] == "subsumed" {
			want = append(want, pair(f[0] == "subsumed", f[1], f[2]))
		}
	}
	var report struct {
		Findings []struct {
			Kind            string
			Gates           bool
			Redundant, Keep struct{ File, Name string }
		}
		Skipped, Unstable, Warnings []any
	}
	if err := json.Unmarshal(runIn(t, dir, 1, "bddup", "check", "--format", "json"), &report); err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		if !strings.HasPrefix(f.Redundant.File, "src/test/resources/") {
			t.Errorf("%s is no source file", f.Redundant.File)
		}
		if f.Gates {
			got = append(got, pair(f.Kind == "subsumed", f.Redundant.Name, f.Keep.Name))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if len(want) != 15 || !slices.Equal(got, want) {
		t.Errorf("these gate:\n%s\nwant the 15 labelled pairs:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if notes := slices.Concat(report.Skipped, report.Unstable, report.Warnings); len(notes) > 0 {
		t.Errorf("want nothing skipped, unstable or warned of, got %v", notes)
	}
}

// BenchmarkTracedMaven runs a plain and a traced pass by turns, so that the machine's load falls on both.
func BenchmarkTracedMaven(b *testing.B) {
	dir := copyLendingJava(b)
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
