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

// terminal is status with standard error on a pseudo-terminal.
func terminal(ts *testscript.TestScript, args []string) {
	screen, tty, err := pty.Open()
	ts.Check(err)
	defer func() { ts.Check(screen.Close()) }()
	cmd := process(ts, args[1:])
	cmd.Stderr = tty
	ts.Check(errors.Join(cmd.Start(), tty.Close()))
	_, _ = io.Copy(ts.Stderr(), screen) // Linux reports the end as an error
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
	var alive []string
	for _, file := range files {
		pid, err := strconv.Atoi(strings.TrimSpace(ts.ReadFile(file)))
		ts.Check(err)
		if pid > 1 && !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			alive = append(alive, file)
		}
	}
	if len(alive) > 0 {
		ts.Fatalf("the processes in %q are still there", alive)
	}
}
