package equiv

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// FuzzReport requires that a counterexample which fits its functions can be described.
func FuzzReport(f *testing.F) {
	f.Add([]byte(`{"version": 1, "settings": {"elements": 1, "timeoutSeconds": 2}, "pairs": [{"order": [1, 0], "counterexample": ` +
		`{"input": {"args": [7, "a"], "globals": {"g": [1]}}, "a": {"status": "finished", "args": ["", "b"]}, "b": {"status": "finished", "args": ["c"], "globals": {"g": "2"}}}}]}`))
	path, function := filepath.Join(f.TempDir(), "report.json"), &subject.Function{Params: make([]subject.Type, 2)}
	f.Fuzz(func(t *testing.T, content []byte) {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		var d document
		if err := reportFormat.Read(path, &d); err != nil {
			if !strings.HasPrefix(err.Error(), path+":") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for _, p := range d.Pairs {
			if p.Counterexample != nil && p.fits(function, function) && p.contrast() == "" {
				t.Errorf("%+v is not described", p)
			}
		}
	})
}
