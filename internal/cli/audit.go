package cli

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/render/inert"
)

func (a *app) auditCommand() *cobra.Command {
	var c check.Options
	var o mutation.Options
	var format string
	cmd := &cobra.Command{
		Use:   "audit [DIR] [-- TEST COMMAND]",
		Short: "Test the gating findings of a suite by mutating its production code",
		Long: "A mutant that the redundant scenario kills and its keeper does not proves a finding wrong.\n" +
			"Mutants run confined: in a scratch copy of the project, with no network but their own loopback.\n\n" +
			"Exit status: 0 if the audit ran, whatever it found, and 2 if it could not.",
		Example: "  bddup audit\n  bddup audit --mode paper --budget 30s\n" +
			"  bddup audit --format json -- go test -tags bdd ./...",
	}
	flags := cmd.Flags()
	mutantFlags(flags, &o, 2*time.Minute)
	shardFlags(flags, &o)
	flags.StringVar(&format, "format", "text", "text or json")
	a.compareFlags(flags, &c)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(readCheck(cmd, args, &c), oneOf("format", format, "text", "json")); err != nil {
			return err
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
	if err := a.prepareMutants(c, &o); err != nil {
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
	report, err := mutation.Audit(ctx, v.Result, o)
	if report != nil {
		report.Warnings = append([]string{}, union(report.Warnings, v.Warnings)...)
	}
	return report, err
}
