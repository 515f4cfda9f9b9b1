package baseline_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/pat"
)

// FuzzRead requires that a file is refused with its line and then left alone, or accepts the same once written again.
func FuzzRead(f *testing.F) {
	sample, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Add([]byte(`{"version": 1, "mode": "static", "findings": [null], "findings": []}`))
	path, located := filepath.Join(f.TempDir(), "b.json"), regexp.MustCompile(`b\.json:\d+: `)
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := baseline.Read(path)
		if err != nil {
			refused := len(content) == 0 || baseline.Write(path, "static", nil) != nil
			if after, _ := os.ReadFile(path); !located.MatchString(err.Error()) || !refused || !bytes.Equal(after, content) {
				t.Errorf("got %v, and the file is %q", err, after)
			}
			return
		}
		var findings []pat.Finding
		for _, e := range file.Findings {
			findings = append(findings, pat.Finding{Fingerprint: e.Fingerprint, Redundant: pat.Place{Name: e.Redundant}, Keep: pat.Place{Name: e.Keep}})
		}
		if err := baseline.Write(path, "static", findings); err != nil {
			t.Fatal(err)
		}
		again, err := baseline.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, stale := again.Match(&pat.Result{Findings: findings}); len(again.Findings) != len(findings) || len(stale) > 0 {
			t.Errorf("got %+v, %v; want %+v", again, err, file)
		}
	})
}
