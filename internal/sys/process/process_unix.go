//go:build unix

package process

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func cancelAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// PeakMemory returns the most bytes that a finished process, or one that it waited for, held.
func PeakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	if peak := int64(usage.Maxrss); runtime.GOOS != "darwin" { //nolint:unconvert // it has 32 bits on some systems
		return peak << 10
	}
	return int64(usage.Maxrss) //nolint:unconvert // as above
}
