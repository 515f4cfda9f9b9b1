// Package sandbox starts code that is under study, with bubblewrap. That code has no
// network but a loopback of its own, sees no other process, and can write only to scratch
// folders. It can still read the user's files, so this guards against accidents, not attacks.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/bddup/bddup/internal/sys/process"
)

var isolation = []string{
	"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc",
	"--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session",
}

// Check says why code cannot be confined here, or returns nil.
var Check = sync.OnceValue(func() error {
	if _, err := exec.LookPath("bwrap"); err != nil {
		return errors.New("bubblewrap, which needs Linux, is not on PATH")
	}
	if out, err := exec.Command("bwrap", append(isolation, "true")...).CombinedOutput(); err != nil {
		return fmt.Errorf("bubblewrap does not work (%s)", cmp.Or(strings.TrimSpace(string(out)), err.Error()))
	}
	return nil
})

// Require refuses to let code run where it cannot be confined, unless the user has agreed to that.
func Require(code string, agreed bool) error {
	if agreed || Check() == nil {
		return nil
	}
	return fmt.Errorf("%s cannot be confined: %w. Install bubblewrap and allow it user namespaces; "+
		"or, on a machine where harm to files and servers does not matter, pass --unconfined", code, Check())
}

// A Mount shows a file or folder at a path. It is writable unless ReadOnly is set.
type Mount struct {
	From, At string
	ReadOnly bool
}

// Confine returns the command line that runs args in dir, confined.
func Confine(args []string, dir string, mounts ...Mount) []string {
	line := slices.Concat([]string{"bwrap"}, isolation)
	// A read-only socket still leads to a server that writes, such as Docker or a database.
	for _, socket := range sockets(mounts) {
		line = append(line, "--ro-bind", os.DevNull, socket)
	}
	for _, m := range mounts {
		line = append(line, map[bool]string{true: "--ro-bind", false: "--bind"}[m.ReadOnly], m.From, m.At)
	}
	return slices.Concat(line, []string{"--chdir", dir, "--"}, args)
}

// Command returns a command that runs in scratch, which must be absolute, with none of the
// user's environment but PATH. It is confined wherever it can be; the caller must have
// asked Require. Cancelling ctx ends all that it started.
func Command(ctx context.Context, scratch string, args ...string) *exec.Cmd {
	if Check() == nil {
		args = Confine(args, scratch, Mount{From: scratch, At: scratch})
	}
	cmd := process.Command(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env = scratch, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + scratch, "TMPDIR=" + scratch, "LC_ALL=C.UTF-8"}
	if root := os.Getenv("SystemRoot"); root != "" { // Windows cannot start a program without it
		cmd.Env = append(cmd.Env, "SystemRoot="+root)
	}
	return cmd
}
