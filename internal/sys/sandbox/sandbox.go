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
	// Overlay keeps all changes in memory, and drops them when the command ends. Ask CanOverlay first.
	Overlay bool
}

func (m Mount) options() []string {
	switch {
	case m.Overlay:
		return []string{"--overlay-src", m.From, "--tmp-overlay", m.At}
	case m.ReadOnly:
		return []string{"--ro-bind", m.From, m.At}
	}
	return []string{"--bind", m.From, m.At}
}

// CanOverlay reports whether a folder can be mounted with Overlay. That takes
// bubblewrap 0.11, Linux 5.11, and a file system that goes with them.
func CanOverlay(dir string) bool {
	write := []string{"sh", "-c", "mkdir .bddup-probe && rmdir .bddup-probe"}
	line := Confine(write, dir, Mount{From: dir, At: dir, Overlay: true})
	return exec.Command(line[0], line[1:]...).Run() == nil
}

// Confine returns the command line that runs args in dir, confined.
func Confine(args []string, dir string, mounts ...Mount) []string {
	line := slices.Concat([]string{"bwrap"}, isolation)
	// A read-only socket still leads to a server that writes, such as Docker or a database.
	for _, socket := range sockets(mounts) {
		line = append(line, "--ro-bind", os.DevNull, socket)
	}
	for _, m := range mounts {
		line = append(line, m.options()...)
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
