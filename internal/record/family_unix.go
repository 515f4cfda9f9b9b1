//go:build unix

package record

import (
	"os/exec"
	"syscall"
)

// family is a command and all that it starts.
type family struct{ leader int }

func startFamily(cmd *exec.Cmd) (family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	adoptOrphans(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return family{}, err
	}
	return family{cmd.Process.Pid}, nil
}

// Signals fail only when nobody is left to get them.

func (f family) interrupt() { _ = syscall.Kill(-f.leader, syscall.SIGINT) }

func (f family) kill() {
	_ = syscall.Kill(-f.leader, syscall.SIGKILL)
	killOrphans(f.leader)
}
