package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/record"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/report"
	"github.com/bddup/bddup/trace"
)

// comparison holds the flags that decide a result.
type comparison struct {
	record.Options
	mode         string
	traces       []string
	gaps, strict bool
}

// verdict is a result, and what to say along with it.
type verdict struct {
	*pat.Result
	warnings []string
	// failure means that the result is shown but decides nothing.
	failure error
}

func (a *app) checkCommand() *cobra.Command {
	var c comparison
	var format string
	var advice bool
	cmd := &cobra.Command{
		Use:   "check [DIR] [--traces TRACES...] [-- TEST COMMAND]",
		Short: "Run the suite and report the scenarios that can be deleted",
		Example: "  bddup check\n  bddup check --mode static features\n" +
			"  bddup check -- go test -tags bdd ./...\n  bddup check --traces traces.xml --format json",
	}
	flags := cmd.Flags()
	flags.StringVar(&c.mode, "mode", "semantic", "semantic, paper (call signatures only) or static (equal steps; runs nothing)")
	flags.StringVar(&format, "format", "text", "the report's format: "+fmt.Sprint(report.Formats()))
	flags.StringArrayVar(&c.traces, "traces", nil, "compare stored traces and run nothing; more files may follow")
	flags.BoolVar(&c.gaps, "gaps", false, "in paper mode, let one trace be any subsequence of another")
	flags.BoolVar(&c.strict, "strict", false, "exit with 2 if a scenario failed, is pending or is undefined")
	flags.BoolVar(&advice, "advice", false, "list the findings that do not gate too")
	recordFlags(flags, &c.Options)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(oneOf("format", format, report.Formats()...), c.arguments(cmd, args)); err != nil {
			return err
		}
		v, err := a.compare(cmd.Context(), &c)
		if err != nil {
			return err
		}
		a.warn(v.warnings)
		o := a.reportOptions()
		o.Advice, o.Warnings = advice, v.warnings
		if err := cmp.Or(report.Write(a.stdout, format, v.Result, o), v.failure); err != nil {
			return err
		}
		if slices.ContainsFunc(v.Findings, func(f pat.Finding) bool { return f.Gates }) {
			return errGates
		}
		return nil
	}
	return cmd
}

// arguments reads the folder, the further trace files and the test command.
func (c *comparison) arguments(cmd *cobra.Command, args []string) (err error) {
	if args, c.Command, err = splitCommand(cmd, args); err != nil {
		return err
	}
	if len(c.traces) > 0 {
		args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
			info, err := os.Stat(arg)
			if err != nil || !info.IsDir() {
				c.traces = append(c.traces, arg)
			}
			return err != nil || !info.IsDir()
		})
	}
	switch {
	case c.gaps && c.mode != "paper":
		return errors.New("--gaps belongs to the paper's algorithm; add --mode paper")
	case c.mode == "static" && len(c.traces) > 0:
		return errors.New("--mode static reads feature files, not traces; drop --traces or choose another mode")
	case len(c.traces) > 0 && len(c.Command) > 0:
		return errors.New("--traces runs nothing, so it takes no test command")
	}
	c.Dir, err = projectDir(args)
	return cmp.Or(oneOf("mode", c.mode, "semantic", "paper", "static"), err)
}

func (a *app) compare(ctx context.Context, c *comparison) (*verdict, error) {
	if c.mode == "static" {
		return compareFeatures(c.Dir)
	}
	v := &verdict{}
	var set *trace.Set
	var err error
	if len(c.traces) > 0 {
		if set, err = readTraces(c.traces); err == nil && set.Aborted != "" {
			v.warnings = append(v.warnings, aborted(set).Error())
		}
	} else {
		if c.mode == "semantic" {
			c.Again = pat.Doubts
		}
		if set, err = a.record(ctx, c.Options); err == nil {
			v.failure = aborted(set)
		}
	}
	if err != nil {
		return nil, err
	}
	if c.mode == "paper" {
		v.Result = pat.Paper(set, c.gaps)
	} else {
		v.Result = pat.Semantic(set)
	}
	v.warnings, v.failure = append(v.warnings, set.Warnings...), cmp.Or(v.failure, usable(set, c.strict))
	if v.failure == nil && len(v.Skipped) == v.Scenarios {
		v.failure = errors.New("nothing was traced: no scenario's own steps called production code. " +
			"If bddup took that code for glue, name it with --api; if the suite drives a program or server, use the default mode")
	}
	return v, nil
}

func compareFeatures(dir string) (*verdict, error) {
	features, err := gherkin.Load(dir)
	if err != nil {
		return nil, err
	}
	v := &verdict{Result: pat.Static(features.Scenarios)}
	for _, w := range features.Warnings {
		v.warnings = append(v.warnings, w.Error())
	}
	if v.Scenarios == 0 {
		v.failure = fmt.Errorf("no scenario found in %s; give a folder with .feature files", dir)
	}
	return v, nil
}
