package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/report"
)

func (a *app) similarCommand() *cobra.Command {
	var c check.Options
	var format, dir string
	var count int
	cmd := &cobra.Command{
		Use:     "similar FILE:LINE [--traces TRACES...] [-- TEST COMMAND]",
		Short:   "List the scenarios that are nearest to one, and how each differs",
		Example: "  bddup similar features/fines.feature:15\n  bddup similar --mode static features/fines.feature:15",
	}
	flags := cmd.Flags()
	flags.StringVar(&format, "format", "text", "text or json")
	flags.StringVar(&dir, "dir", "", "the project's folder (default: the project that holds the file)")
	flags.IntVar(&count, "count", 5, "how many scenarios to list")
	flags.StringVar(&c.Mode, "mode", check.Semantic, "semantic, or static (by steps and words; runs nothing)")
	flags.StringArrayVar(&c.Traces, "traces", nil, "compare stored traces and run nothing; more files may follow")
	a.traceFlags(flags, &c)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || cmd.ArgsLenAtDash() == 0 {
			return errors.New("similar takes one scenario, as FILE:LINE")
		}
		if count < 1 {
			return fmt.Errorf("--count %d: give 1 or more", count)
		}
		inProject := slices.Concat([]string{cmp.Or(dir, projectOf(args[0]))}, args[1:])
		err := cmp.Or(readCheck(cmd, inProject, &c), oneOf("format", format, "text", "json"))
		if c.Mode == check.Paper && !flags.Changed("mode") { // the project's setting, which ranks nothing
			c.Mode = check.Semantic
		}
		at, wrong := parsePlace(c.Dir, args[0])
		if err := cmp.Or(wrong, err, oneOf("mode", c.Mode, check.Semantic, check.Static)); err != nil {
			return err
		}
		v, err := check.Around(cmd.Context(), c, at)
		if err != nil {
			return err
		}
		found, nearest, err := v.Nearest(at, count)
		if err != nil {
			return err
		}
		return report.WriteNearest(a.stdout, format, found, nearest, a.reportOptions())
	}
	return cmd
}
