//go:build unix

package e2e_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func shippedExperiment(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("..", "..", "examples", "experiments", name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestShippedExperimentsReplay(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct{ injected, semantic int }{"lending": {17, 2}, "parcels": {16, 2}, "lending-java": {18, 0}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			type score struct {
				Injected, Detected, NearMissesReported int
				Wrong                                  []any
				Misses                                 []struct{ Reason string }
			}
			var got struct {
				score
				Tools []score
			}
			out := runIn(t, copyExample(t, name), 0, "bddup", "eval", "--from", shippedExperiment(t, name), "--mode", "semantic", "--tool", "cpd", "--tool", "jscpd", "--format", "json")
			if err := json.Unmarshal(out, &got); err != nil {
				t.Fatal(err)
			}
			if got.Injected != want.injected || got.Detected != want.semantic || got.NearMissesReported+len(got.Wrong) > 0 || len(got.Tools) != 2 {
				t.Errorf("want %+v and nothing wrong, got %+v", want, got)
			}
			for _, m := range got.Misses {
				if strings.Contains(m.Reason, "does not run") || strings.Contains(m.Reason, "was skipped") && !strings.Contains(m.Reason, "empty trace") {
					t.Errorf("a scenario does not pass: %s", m.Reason)
				}
			}
		})
	}
}

func TestAnExperimentRefusesAChangedOriginal(t *testing.T) {
	t.Parallel()
	dir := copyExample(t, "lending")
	file := filepath.Join(dir, "features", "fines.feature")
	content, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, bytes.ReplaceAll(content, []byte("Middlemarch"), []byte("Romola")), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("env", "bddup", "eval", "--from", shippedExperiment(t, "lending"))
	cmd.Dir, cmd.Env = dir, environment
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !bytes.Contains(out, []byte("has changed or gone since the kit was made")) {
		t.Errorf("got %s", out)
	}
}
