package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/sandbox"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

func (a *app) auditCommand() *cobra.Command {
	var c comparison
	var o mutation.Options
	var format string
	cmd := &cobra.Command{
		Use:   "audit [DIR] [-- TEST COMMAND]",
		Short: "Test the gating findings of a Go suite by mutating its production code",
		Long: "A mutant that the redundant scenario kills and its keeper does not proves a finding wrong.\n" +
			"Mutants run confined: in a scratch copy of the project, with no network but their own loopback.\n\n" +
			"Exit status: 0 if the audit ran, whatever it found, and 2 if it could not.",
		Example: "  bddup audit\n  bddup audit --mode paper --budget 30s\n  bddup audit --format json -- go test -tags bdd ./...",
	}
	flags := cmd.Flags()
	flags.DurationVar(&o.Budget, "budget", 2*time.Minute, "the time for trying mutants, after tracing and building")
	flags.Uint64Var(&o.Seed, "seed", 1, "decides the order in which mutants are tried")
	flags.StringVar(&format, "format", "text", "text or json")
	flags.BoolVar(&o.Unconfined, "unconfined", false, "run mutants with your files and network, where they can do harm")
	c.register(a, flags)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(c.arguments(cmd, args), oneOf("format", format, "text", "json")); err != nil {
			return err
		}
		if o.Budget <= 0 {
			return errors.New("--budget must be more than nothing, such as 30s or 10m")
		}
		report, err := a.audit(cmd.Context(), &c, o)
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
func (a *app) audit(ctx context.Context, c *comparison, o mutation.Options) (*mutation.Report, error) {
	found, _, err := runners.Detect(c.Config)
	if err != nil {
		return nil, fmt.Errorf("no godog suite found in %s; the audit runs one in every mode, so give the folder of a Go project", c.Dir)
	}
	if !found.Sees.Has(runner.Mutants) {
		return nil, fmt.Errorf("the audit can mutate only Go code, and %s has a %s suite; check a finding there with bddup explain", c.Dir, found.Name)
	}
	if err := sandbox.Require("mutants", o.Unconfined); err != nil {
		return nil, err
	}
	ctx, cancel := withLimit(ctx, c.Timeout)
	defer cancel()
	v, err := a.compare(ctx, c, pat.Options{})
	if err != nil {
		return nil, err
	}
	if v.failure != nil {
		a.warn(v.warnings)
		return nil, v.failure
	}
	o.Run = record.Options{Config: c.Config, Runners: runners, Verbose: c.Verbose, Output: a.stderr}
	if width := terminalWidth(a.stderr); width > 0 && !c.Verbose {
		o.Run.Progress = (&progress{out: a.stderr, width: width}).show
		defer o.Run.Progress(record.Progress{})
	}
	report, err := mutation.Run(ctx, v.Result, o)
	if report != nil {
		report.Warnings = append(report.Warnings, slices.DeleteFunc(v.warnings, func(w string) bool { return slices.Contains(report.Warnings, w) })...)
	}
	return report, err
}
