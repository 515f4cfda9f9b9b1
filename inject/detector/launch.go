package detector

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/bddup/bddup/internal/sys/process"
)

// launch prepares a program as its user's shell would. conda-forge's pmd needs both steps:
// it is a script without #!, and finds its files by CONDA_PREFIX.
func launch(ctx context.Context, program string, args ...string) *exec.Cmd {
	path, err := exec.LookPath(program)
	if err == nil && isBareScript(path) {
		program, args = "/bin/sh", append([]string{path}, args...)
	}
	cmd := process.Command(ctx, program, args...)
	if prefix := condaPrefix(path); prefix != "" {
		cmd.Env = append(os.Environ(), "CONDA_PREFIX="+prefix)
	}
	return cmd
}

func isBareScript(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }() // it was only read
	head, _ := io.ReadAll(io.LimitReader(f, 256))
	return runtime.GOOS != "windows" && !bytes.HasPrefix(head, []byte("#!")) && !bytes.Contains(head, []byte{0})
}

// condaPrefix returns the conda environment that a program belongs to, or "".
func condaPrefix(program string) string {
	program, err := filepath.EvalSymlinks(program)
	if err != nil {
		return ""
	}
	prefix, _ := filepath.Abs(filepath.Dir(filepath.Dir(program)))
	if _, err := os.Stat(filepath.Join(prefix, "conda-meta")); err != nil {
		return ""
	}
	return prefix
}

func (t *Tool) cannotStart(why string) error {
	return fmt.Errorf("%s cannot start: %s; %s", t.Name, why, t.install)
}
