// Package pythontest gives tests the real behave and pytest-bdd.
package pythontest

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Environment returns the folder of a virtual environment that scripts/python-tools makes.
// The test must run two folders below the top of the repository.
func Environment(tb testing.TB, name string) string {
	tb.Helper()
	var stderr strings.Builder
	cmd := exec.Command(filepath.Join("..", "..", "scripts", "python-tools"), name)
	cmd.Stderr = &stderr
	folder, err := cmd.Output()
	if err != nil {
		tb.Fatalf("cannot install the Python tools: %v\n%s", err, &stderr)
	}
	return strings.TrimSpace(string(folder))
}
