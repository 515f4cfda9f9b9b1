package detector

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func run(cmd *exec.Cmd) error {
	// Linux counts the parent's peak memory towards a child's. This lowers it to what is held now.
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	// A tool that hangs must not outlive a bddup that is killed. The signal is tied to the thread.
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return cmd.Run()
}
