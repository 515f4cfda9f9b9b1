package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/report"
)

func (a *app) checkCommand() *cobra.Command {
	var c comparison
	var g gate
	var out outputs
	cmd := &cobra.Command{
		Use:   "check [DIR] [--traces TRACES...] [-- TEST COMMAND]",
		Short: "Run the suite and report the scenarios that can be deleted",
		Example: "  bddup check\n  bddup check --mode static features\n  bddup check --since origin/main\n" +
			"  bddup check -- go test -tags bdd ./...\n  bddup check --traces traces.xml --format json",
	}
	flags := cmd.Flags()
	out.register(flags, report.Formats())
	advice := flags.Bool("advice", false, "list the findings that do not gate too")
	c.register(a, flags)
	g.register(flags)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(c.arguments(cmd, args), out.validate()); err != nil {
			return err
		}
		if err := g.load(cmd.Context(), &c); err != nil {
			return err
		}
		v, err := a.compare(cmd.Context(), &c, pat.Options{IsNew: g.isNew})
		if err != nil {
			return err
		}
		g.apply(v)
		if a.warn(v.warnings); !slices.Contains([]string{"text", "json"}, out.format) { // these two say it themselves
			a.warn(report.Gaps(v.Result))
		}
		if err := cmp.Or(a.write(&out, folder(c.Dir), v, *advice), v.failure); err != nil {
			return err
		}
		if slices.ContainsFunc(v.Findings, func(f pat.Finding) bool { return f.Gates }) {
			return errGates
		}
		return nil
	}
	return cmd
}
