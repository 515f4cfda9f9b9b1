//go:build unix

package e2e_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/e2e"
)

func auditIn(t *testing.T, dir string, flags ...string) (report mutation.Report) {
	t.Helper()
	if err := json.Unmarshal(runIn(t, dir, 0, append([]string{"bddup", "audit", "--budget", "10m", "--format", "json"}, flags...)...), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAuditRefutesPaperModeAndNotSemanticMode(t *testing.T) {
	t.Parallel()
	dir := copyExample(t, "lending")
	before, err := e2e.TakeSnapshot(dir)
	if err != nil {
		t.Fatal(err)
	}
	semantic := auditIn(t, dir)
	if semantic.Version != 1 || semantic.NotRefuted != 12 || len(semantic.Findings) != 12 || len(semantic.Warnings) > 0 {
		t.Errorf("want 12 findings, none refuted, got %+v", semantic)
	}
	for _, f := range semantic.Findings {
		if f.Tried != f.Reached || f.KilledByRedundant == 0 || f.KilledByKeeper < f.KilledByRedundant {
			t.Errorf("want every mutant tried, and some killed by both, got %+v", f)
		}
	}
	after, err := e2e.TakeSnapshot(dir)
	if changes := before.Changes(after); err != nil || len(changes) > 0 {
		t.Errorf("the tree has changed: %q, %v", changes, err)
	}
	wantPaperModeRefuted(t, dir, semantic)
}

// wantPaperModeRefuted expects some wrong findings, and none that semantic mode has too.
func wantPaperModeRefuted(t *testing.T, dir string, semantic mutation.Report) {
	// One feature file shows it; all of them take several times as long.
	features, _ := filepath.Glob(filepath.Join(dir, "features", "*.feature"))
	for _, file := range slices.DeleteFunc(features, func(file string) bool { return filepath.Base(file) == "fines.feature" }) {
		if err := os.Remove(file); err != nil {
			t.Fatal(err)
		}
	}
	paper := auditIn(t, dir, "--mode", "paper")
	wrong := 0
	for _, f := range paper.Findings {
		if f.Verdict != mutation.Wrong {
			continue
		}
		wrong++
		source, err := os.ReadFile(filepath.Join(dir, f.Mutant.File))
		if err != nil || !strings.HasPrefix(strings.Split(string(source), "\n")[f.Mutant.Line-1][f.Mutant.Column-1:], f.Mutant.Before) {
			t.Errorf("%+v is not where it says: %v", f.Mutant, err)
		}
		if slices.ContainsFunc(semantic.Findings, func(g mutation.Finding) bool { return g.Redundant == f.Redundant && g.Keep == f.Keep }) {
			t.Errorf("a true duplicate is called wrong: %+v", f)
		}
	}
	if wrong == 0 || wrong != paper.Wrong {
		t.Errorf("want paper mode's wrong findings, got %d, counted as %d", wrong, paper.Wrong)
	}
}
