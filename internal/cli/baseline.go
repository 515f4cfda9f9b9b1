package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/baseline"
)

func (a *app) baselineCommand() *cobra.Command {
	var c check.Options
	cmd := &cobra.Command{
		Use:   "baseline [DIR] [-- TEST COMMAND]",
		Short: "Accept today's findings, so that only new ones gate",
	}
	cmd.Flags().StringVar(&c.Baseline, "baseline", "", baselineUsage)
	cmd.Flags().StringSliceVar(&c.FailOn, "fail-on", check.ProvableKinds, "accept advice of these kinds too")
	a.compareFlags(cmd.Flags(), &c)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := readCheck(cmd, args, &c); err != nil {
			return err
		}
		path := c.BaselinePath()
		if err := cmp.Or(writable("--baseline", path), baseline.Replaceable(path)); err != nil {
			return err
		}
		v, err := check.Decide(cmd.Context(), c)
		if err != nil {
			return err
		}
		n, err := c.Accept(v)
		if err == nil {
			a.say("bddup: accepted %d findings in %s", n, path)
		}
		return err
	}
	return cmd
}
