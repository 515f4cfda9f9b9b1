package baseline_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/bddup/bddup/internal/baseline"
	"github.com/bddup/bddup/pat"
)

func TestVersion1Loads(t *testing.T) {
	f, err := baseline.Read("testdata/v1.json")
	if err != nil || f.Mode != "static" || !f.Accepts(pat.Finding{Fingerprint: "9d0c51e7a3b2486f10ce"}) || !f.Knows(pat.Place{Name: `Café "late"`}) {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	sample, err := os.ReadFile("testdata/v1.json")
	path := filepath.Join(t.TempDir(), "cut.json")
	for size := range bytes.TrimSpace(sample) {
		if err = os.WriteFile(path, sample[:size], 0o600); err != nil {
			break
		}
		if f, err := baseline.Read(path); err == nil {
			t.Errorf("%d bytes give %+v", size, f)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
