package process

import (
	"os/exec"
	"runtime"
	"unsafe"

	"os"

	"golang.org/x/sys/windows"

	"github.com/bddup/bddup/internal/sys/putback"
)

// Family is a command and all that it starts, held in a job object.
type Family struct {
	job *windows.Handle
}

// StartAlone starts a command beside which bddup runs no other.
func StartAlone(cmd *exec.Cmd) (Family, error) { return start(cmd) }

func start(cmd *exec.Cmd) (Family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return Family{}, err
	}
	f := Family{&job}
	runtime.AddCleanup(f.job, func(job windows.Handle) { _ = windows.CloseHandle(job) }, job)
	// The handle closes when bddup ends, however it ends.
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err := cmd.Start(); err != nil {
		return Family{}, err
	}
	// It fails only if the process has ended already.
	_ = cmd.Process.WithHandle(func(p uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(p)) })
	return f, nil
}

// RecoverIfKilled leaves that to the next run, since no process outlives bddup here.
func RecoverIfKilled(putback.Journal) {}

// Interrupt is Kill, since Windows has no Ctrl-C for a job.
func (f Family) Interrupt() { f.Kill() }

// Kill ends the family. It must be called even if the command has ended by itself.
func (f Family) Kill() {
	_ = windows.TerminateJobObject(*f.job, 1)
	runtime.KeepAlive(f.job)
}

// End is Kill for a command that may still run. It calls wait, which must return once the command has been waited for.
func (f Family) End(wait func()) {
	f.Kill()
	wait()
}

// Memory returns 0, because this system does not say.
func (f Family) Memory() int64 { return 0 }

// KillOrphans does nothing, since no process leaves its job.
func KillOrphans() {}

func cancelAsGroup(*exec.Cmd) {}

// PeakMemory returns 0, because this system does not say.
func PeakMemory(*os.ProcessState) int64 { return 0 }
