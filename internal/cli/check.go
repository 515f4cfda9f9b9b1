package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/report"
)

func (a *app) checkCommand() *cobra.Command {
	c := check.Options{Local: true}
	var out outputs
	var mutants mutation.Options
	cmd := &cobra.Command{
		Use:   "check [DIR] [--traces TRACES...] [-- TEST COMMAND]",
		Short: "Run the suite, report the scenarios that can be deleted, and rank the similar ones",
		Example: "  bddup check\n  bddup check --mode static features\n  bddup check --since origin/main\n" +
			"  bddup check -- go test -tags bdd ./...\n  bddup check --traces traces.xml --format json\n" +
			"  bddup check --mutate --budget 5m",
	}
	flags := cmd.Flags()
	out.register(flags, report.Formats())
	advice := flags.Bool("advice", false, "list all findings that do not gate, not only the ten best")
	mutate := flags.Bool("mutate", false, "rank the advice by the mutants that each scenario catches")
	flags.BoolVar(&c.Full, "full", false, "run every scenario, whatever traces the cache or --traces holds")
	mutantFlags(flags, &mutants, checkBudget)
	resultsFlag(flags, &mutants)
	a.compareFlags(flags, &c)
	gateFlags(flags, &c.Gate)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(readCheck(cmd, args, &c), out.validate()); err != nil {
			return err
		}
		ctx := cmd.Context()
		c.Outputs = out.paths()
		if *mutate {
			limited, cancel := c.WithTimeout(ctx)
			defer cancel()
			ctx, c.Mutants = limited, &mutants
		}
		if err := a.prepareCheck(flags, &c); err != nil {
			return err
		}
		v, err := check.Run(ctx, c)
		if err != nil {
			return err
		}
		if a.warn(v.Warnings); out.format != "text" && out.format != "json" { // these two say it themselves
			a.warn(report.Gaps(v.Result))
		}
		if v.Reran != "" && out.format != "text" {
			c.Say(v.Reran)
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

// checkBudget is the default of --budget where mutants rank advice.
const checkBudget = 2 * time.Minute

// prepareCheck returns an error unless the flags for mutants fit the others, and the suite.
func (a *app) prepareCheck(flags *pflag.FlagSet, c *check.Options) error {
	if c.Mutants == nil {
		return unusedMutantFlag(flags, "--mutate")
	} else if c.Mode != check.Semantic {
		return fmt.Errorf("--mutate does not work with --mode %s; leave the mode out, or add --mutate=false", c.Mode)
	}
	return a.prepareMutants(*c, c.Mutants)
}

// unusedMutantFlag refuses a flag that would have no effect without another.
func unusedMutantFlag(flags *pflag.FlagSet, other string) error {
	for _, name := range []string{"budget", "seed", "unconfined", "workers", "results"} {
		if flags.Changed(name) {
			return fmt.Errorf("--%s is for mutants; add %s", name, other)
		}
	}
	return nil
}
