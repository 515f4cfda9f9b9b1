// Package e2e sets the scene for tests that use bddup as its users do: the
// built program, the real go command and the real godog. Only tests import it.
//
// Its own tests are the scripts in testdata/TOPIC. To run one:
//
//	go test ./internal/e2e -run TestScripts/TOPIC/NAME
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Install builds bddup below dir, and returns the variables with which a
// process finds it first on PATH and keeps its cache and its key in dir.
//
// A test binary cannot stand in for it, because bddup starts itself again
// under other names.
func Install(dir string) ([]string, error) {
	bin := filepath.Join(dir, "bin") + string(filepath.Separator)
	if _, err := goCommand("", "build", "-o", bin, "github.com/bddup/bddup/cmd/bddup"); err != nil {
		return nil, err
	}
	settings, err := goCommand("", "env", "GOENV")
	if err != nil {
		return nil, err
	}
	flags, err := goCommand("", "env", "GOFLAGS")
	return []string{
		"PATH=" + filepath.Clean(bin) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"BDDUP_CACHE=" + filepath.Join(dir, "cache"),
		"XDG_CONFIG_HOME=" + filepath.Join(dir, "config"), "GOENV=" + settings,
		// Without -trimpath, each temporary folder would compile godog anew.
		"GOFLAGS=" + strings.TrimSpace(flags+" -trimpath"),
	}, err
}

func goCommand(dir string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}
