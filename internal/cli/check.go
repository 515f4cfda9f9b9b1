package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/report"
)

func (a *app) checkCommand() *cobra.Command {
	var c check.Options
	var out outputs
	cmd := &cobra.Command{
		Use:   "check [DIR] [--traces TRACES...] [-- TEST COMMAND]",
		Short: "Run the suite, report the scenarios that can be deleted, and rank the similar ones",
		Example: "  bddup check\n  bddup check --mode static features\n  bddup check --since origin/main\n" +
			"  bddup check -- go test -tags bdd ./...\n  bddup check --traces traces.xml --format json",
	}
	flags := cmd.Flags()
	out.register(flags, report.Formats())
	advice := flags.Bool("advice", false, "list all findings that do not gate, not only the ten best")
	a.compareFlags(flags, &c)
	gateFlags(flags, &c.Gate)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(readCheck(cmd, args, &c), out.validate()); err != nil {
			return err
		}
		v, err := check.Run(cmd.Context(), c)
		if err != nil {
			return err
		}
		if a.warn(v.Warnings); out.format != "text" && out.format != "json" { // these two say it themselves
			a.warn(report.Gaps(v.Result))
		}
		if err := cmp.Or(a.write(&out, tree.Folder(c.Dir), v, *advice), v.Failure); err != nil {
			return err
		}
		if v.Gates() {
			return errGates
		}
		return nil
	}
	return cmd
}
