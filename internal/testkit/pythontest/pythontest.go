// Package pythontest gives tests the real behave and pytest-bdd.
package pythontest

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Environment returns the folder of a virtual environment that scripts/python-tools makes.
// The test must run two folders below the top of the repository.
func Environment(name string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command(filepath.Join("..", "..", "scripts", "python-tools"), name)
	cmd.Stderr = &stderr
	folder, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("cannot install the Python tools: %w\n%s", err, &stderr)
	}
	return strings.TrimSpace(string(folder)), nil
}
