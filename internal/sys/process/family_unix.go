//go:build unix

package process

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// Family is a command and all that it starts.
type Family struct {
	leader int
	alone  bool
}

// StartAlone starts a command beside which bddup runs no other. Each further
// child of bddup's is therefore an orphan of this family.
func StartAlone(cmd *exec.Cmd) (Family, error) {
	adoptOrphans()
	f, err := start(cmd)
	f.alone = true
	return f, err
}

func start(cmd *exec.Cmd) (Family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	cmd.Env = append(cmd.Environ(), theWatchdog().mark)
	if err := cmd.Start(); err != nil {
		return Family{}, err
	}
	theWatchdog().tell(cmd.Process.Pid)
	return Family{leader: cmd.Process.Pid}, nil
}

// Signals fail only when nobody is left to get them.

// Interrupt asks the family to stop, as Ctrl-C would.
func (f Family) Interrupt() { _ = syscall.Kill(-f.leader, syscall.SIGINT) }

// Kill ends the family. It must be called even if the command has ended by itself.
func (f Family) Kill() {
	_ = syscall.Kill(-f.leader, syscall.SIGKILL)
	if f.alone {
		killOrphans(f.leader, theWatchdog().pid)
	}
	theWatchdog().tell(-f.leader)
}

// End is Kill for a command that may still run, beside others. It also ends the descendants
// in other groups. It calls wait, which must return once the command has been waited for.
func (f Family) End(wait func()) {
	members := descendants(f.leader)
	f.Kill()
	for _, pid := range members {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	wait()
	for _, pid := range members {
		_, _ = syscall.Wait4(pid, nil, 0, nil) // it fails unless bddup has adopted it
	}
}

// Memory returns the bytes that the family holds now, or 0 if the system does not say.
func (f Family) Memory() (bytes int64) {
	for _, pid := range append(descendants(f.leader), f.leader) {
		bytes += residentBytes(pid)
	}
	return bytes
}

// KillOrphans ends what earlier commands have left behind. No command may be running.
func KillOrphans() { killOrphans(theWatchdog().pid) }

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
