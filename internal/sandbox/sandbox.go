// Package sandbox starts code that is under study. Where bubblewrap works, that code
// has no network, sees no other process, and can write only to its scratch folder.
// It can still read the user's files, so this guards against accidents, not attacks.
package sandbox

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"

	"github.com/bddup/bddup/internal/process"
)

var walls = []string{"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--unshare-all", "--die-with-parent", "--new-session"}

// Confines reports whether bubblewrap is there and may be used.
var Confines = sync.OnceValue(func() bool { return exec.Command("bwrap", append(walls, "true")...).Run() == nil })

// Command returns a command that runs in scratch, which must be absolute, with
// none of the user's environment but PATH. Cancelling ctx ends all that it started.
func Command(ctx context.Context, scratch string, args ...string) *exec.Cmd {
	if Confines() {
		args = slices.Concat([]string{"bwrap"}, walls, []string{"--bind", scratch, scratch, "--chdir", scratch, "--"}, args)
	}
	cmd := process.Command(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env = scratch, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + scratch, "TMPDIR=" + scratch, "LC_ALL=C.UTF-8"}
	if root := os.Getenv("SystemRoot"); root != "" { // Windows cannot start a program without it
		cmd.Env = append(cmd.Env, "SystemRoot="+root)
	}
	return cmd
}
