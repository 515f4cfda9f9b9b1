//go:build unix

package process

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"

	"github.com/bddup/bddup/internal/sys/putback"
)

// A process that is killed cannot end its children, so a second one does. It reads
// a pipe that only bddup holds open, and acts when that ends.

const watchdogName = "bddup-watchdog"

// Any program that links this package may be started as a watchdog, so main cannot be the one to check.
func init() {
	if len(os.Args) == 2 && os.Args[0] == watchdogName {
		watch(os.Stdin, os.Args[1])
		os.Exit(0)
	}
}

type watchdog struct {
	pid  int
	pipe io.Writer
	// mark is in the environment of all that it watches.
	mark string
}

var theWatchdog = sync.OnceValue(func() watchdog {
	w := watchdog{pipe: io.Discard, mark: "BDDUP_RUN=" + rand.Text()}
	// It has a session of its own, so that a signal for bddup's group spares it.
	cmd := &exec.Cmd{Path: ownProgram(), Args: []string{watchdogName, w.mark}, Dir: "/"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if pipe, err := cmd.StdinPipe(); err == nil && cmd.Start() == nil { // a run is better without one than none at all
		w.pid, w.pipe = cmd.Process.Pid, pipe
	}
	return w
})

// tell names a process group that has started or, negated, one that has ended.
func (w watchdog) tell(group int) { _, _ = fmt.Fprintln(w.pipe, group) }

// RecoverIfKilled has the reports of a journal put back if bddup dies before it has done so.
func RecoverIfKilled(j putback.Journal) { _, _ = fmt.Fprintf(theWatchdog().pipe, "%q\n", j) }

func watch(pipe io.Reader, mark string) {
	groups := map[int]bool{}
	for lines := bufio.NewScanner(pipe); lines.Scan(); {
		if journal, err := strconv.Unquote(lines.Text()); err == nil {
			defer putback.Journal(journal).Recover()
		} else if group, _ := strconv.Atoi(lines.Text()); group > 1 {
			groups[group] = true
		} else {
			delete(groups, -group)
		}
	}
	if len(groups) > 0 {
		killStrays(groups, mark)
	}
	for group := range groups {
		_ = syscall.Kill(-group, syscall.SIGKILL) // it may be empty by now
	}
}
