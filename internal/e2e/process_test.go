//go:build unix

package e2e_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/testscript"
)

// process prepares what testscript's exec cannot run. It does not see a script's env commands.
func process(ts *testscript.TestScript, args []string) *exec.Cmd {
	cmd := exec.Command("env", args...) // env searches the script's PATH, not the test's
	cmd.Dir, cmd.Env = ts.MkAbs("."), slices.Concat(stateOf(ts).env, []string{"TERM=xterm"})
	cmd.Stdout, cmd.Stderr = ts.Stdout(), ts.Stderr()
	return cmd
}

// terminal is status with standard error on a pseudo-terminal. The file
// "screen" has what was shown so far.
func terminal(ts *testscript.TestScript, args []string) {
	screen, tty, err := pty.Open()
	ts.Check(err)
	shown, err := os.Create(ts.MkAbs("screen"))
	ts.Check(err)
	defer func() { ts.Check(errors.Join(screen.Close(), shown.Close())) }()
	cmd := process(ts, args[1:])
	cmd.Stderr = tty
	ts.Check(errors.Join(cmd.Start(), tty.Close()))
	_, _ = io.Copy(io.MultiWriter(ts.Stderr(), shown), screen) // Linux reports the end as an error
	requireStatus(ts, args[0], cmd.Wait())
}

// interrupt is status with a Ctrl-C as soon as a file exists.
func interrupt(ts *testscript.TestScript, args []string) {
	cmd := process(ts, args[2:])
	ts.Check(cmd.Start())
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			ts.Fatalf("the program ended (%v) before %s existed", err, args[0])
		case <-time.After(20 * time.Millisecond):
		}
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			ts.Check(cmd.Process.Signal(os.Interrupt))
			requireStatus(ts, args[1], <-done)
			return
		}
	}
}

// gone requires that the processes whose ids are in the files have ended.
func gone(ts *testscript.TestScript, files []string) {
	for _, file := range files {
		for _, id := range strings.Split(strings.TrimSpace(ts.ReadFile(file)), "\n") {
			pid, err := strconv.Atoi(id)
			ts.Check(err)
			// A killed process takes a moment to end; one that was missed sleeps for minutes.
			for tries := 0; alive(pid); tries++ {
				if tries == 1000 {
					ts.Fatalf("process %d of %s is still there", pid, file)
				}
				time.Sleep(20 * time.Millisecond)
			}
		}
	}
}

// alive does not count a zombie, which a container may have nobody to reap.
func alive(pid int) bool {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}
