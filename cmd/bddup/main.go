// Command bddup tells a BDD team which Gherkin scenarios it can delete, and why.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/bddup/bddup/internal/cli"
)

func main() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		aimAt(memoryAim)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	status := cli.Main(ctx, os.Args, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
