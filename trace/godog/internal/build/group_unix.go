//go:build unix

package build

import (
	"os/exec"
	"syscall"
)

// cancelAsGroup makes a cancelled go command take its compilers with it.
func cancelAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
