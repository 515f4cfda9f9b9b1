// Package process starts programs that may misbehave. Stopping one stops all
// that it started, where the system has process groups.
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
