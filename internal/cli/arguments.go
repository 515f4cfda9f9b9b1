package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/trace/record"
)

// readProject reads "[DIR] [-- TEST COMMAND]", and then the project's .bddup.yaml.
func readProject(cmd *cobra.Command, args []string, o *record.Options) (err error) {
	if args, o.Command, err = splitCommand(cmd, args); err != nil {
		return err
	}
	if o.Dir, err = projectDir(args); err != nil {
		return err
	}
	return configure(cmd, o)
}

// withLimit applies --timeout, which is 0 for none.
func withLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("the time limit of %v ran out", limit))
}
