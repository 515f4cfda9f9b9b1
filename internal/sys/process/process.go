// Package process starts programs that may misbehave. Stopping one stops all
// that it started, and so does the end of bddup, even by SIGKILL.
//
// Only Linux and Windows can find a descendant that has left its process group.
package process

import (
	"context"
	"os/exec"
	"time"
)

// Command is exec.CommandContext for a program that starts others.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second // a process that it left may hold the output open
	cancelAsGroup(cmd)
	return cmd
}

// Start starts a command beside which others may run.
func Start(cmd *exec.Cmd) (Family, error) { return start(cmd) }

// Run is cmd.Run, after which nothing that the command left in its group runs on.
func Run(cmd *exec.Cmd) error {
	family, err := start(cmd)
	if err != nil {
		return err
	}
	defer family.Kill()
	return cmd.Wait()
}
