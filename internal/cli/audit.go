package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/sandbox"
)

func (a *app) auditCommand() *cobra.Command {
	var c check.Options
	var o mutation.Options
	var format string
	cmd := &cobra.Command{
		Use:   "audit [DIR] [-- TEST COMMAND]",
		Short: "Test the gating findings of a Go suite by mutating its production code",
		Long: "A mutant that the redundant scenario kills and its keeper does not proves a finding wrong.\n" +
			"Mutants run confined: in a scratch copy of the project, with no network but their own loopback.\n\n" +
			"Exit status: 0 if the audit ran, whatever it found, and 2 if it could not.",
		Example: "  bddup audit\n  bddup audit --mode paper --budget 30s\n" +
			"  bddup audit --format json -- go test -tags bdd ./...",
	}
	flags := cmd.Flags()
	flags.DurationVar(&o.Budget, "budget", 2*time.Minute, "the time for trying mutants, after tracing and building")
	flags.Uint64Var(&o.Seed, "seed", 1, "decides the order in which mutants are tried")
	flags.StringVar(&format, "format", "text", "text or json")
	flags.BoolVar(&o.Unconfined, "unconfined", false, "run mutants with your files and network, where they can do harm")
	a.compareFlags(flags, &c)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(readCheck(cmd, args, &c), oneOf("format", format, "text", "json")); err != nil {
			return err
		}
		if o.Budget <= 0 {
			return errors.New("--budget must be more than nothing, such as 30s or 10m")
		}
		report, err := a.audit(cmd.Context(), c, o)
		if report == nil {
			return err
		}
		if a.warn(report.Warnings); format == "text" {
			return cmp.Or(report.WriteText(a.stdout, a.reportOptions().Colour), err)
		}
		_, failure := io.WriteString(a.stdout, inert.JSON(report))
		return cmp.Or(failure, err)
	}
	return cmd
}

// audit returns a report with its error if it got far enough to have one.
func (a *app) audit(ctx context.Context, c check.Options, o mutation.Options) (*mutation.Report, error) {
	if err := mutation.Supported(c.Options); err != nil {
		return nil, err
	}
	if err := sandbox.Require("mutants", o.Unconfined); err != nil {
		return nil, err
	}
	ctx, cancel := c.WithTimeout(ctx)
	defer cancel()
	v, err := check.Compare(ctx, c)
	if err != nil {
		return nil, err
	}
	if v.Failure != nil {
		a.warn(v.Warnings)
		return nil, v.Failure
	}
	o.Run = c.Suite()
	report, err := mutation.Run(ctx, v.Result, o)
	if report != nil {
		report.Warnings = append([]string{}, union(report.Warnings, v.Warnings)...)
	}
	return report, err
}
