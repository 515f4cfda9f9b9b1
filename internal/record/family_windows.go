package record

import (
	"os/exec"
	"runtime"

	"golang.org/x/sys/windows"
)

// family is a command and all that it starts, held in a job object.
type family struct{ job windows.Handle }

func startFamily(cmd *exec.Cmd) (family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return family{}, err
	}
	runtime.AddCleanup(cmd, func(job windows.Handle) { _ = windows.CloseHandle(job) }, job)
	if err := cmd.Start(); err != nil {
		return family{}, err
	}
	// It fails only if the process has ended already.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return family{job}, nil
}

func (f family) interrupt() { f.kill() }

func (f family) kill() { _ = windows.TerminateJobObject(f.job, 1) }
