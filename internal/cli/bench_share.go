package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/clone/bench"
	"github.com/bddup/bddup/clone/bench/store"
)

func (a *app) benchExportCommand() *cobra.Command {
	var out string
	var tools []string
	var bare bool
	var system int
	cmd := &cobra.Command{
		Use:     "export FILE --out COPY",
		Short:   "Write a checked, compact copy to share, or one mutant system as a folder",
		Example: "  bddup bench export c.db --out dataset.db --no-results\n  bddup bench export c.db --system 17 --out system17",
	}
	flags := cmd.Flags()
	flags.StringVar(&out, "out", "", "the file or folder to write, which must not exist")
	flags.StringArrayVar(&tools, "tool", nil, "only the results of this tool; may be repeated")
	flags.BoolVar(&bare, "no-results", false, "only the mutant systems and the reviews")
	flags.IntVar(&system, "system", 0, "write the source files of the system with this number")
	cmd.MarkFlagsMutuallyExclusive("tool", "no-results", "system")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := os.Lstat(out); err == nil {
			return fmt.Errorf("--out %s exists; give a new name", out)
		}
		if err := cmp.Or(oneExperiment(args), writable("--out", out)); err != nil {
			return err
		}
		e, err := store.Load(cmd.Context(), args[0], tools...)
		switch {
		case err != nil:
			return err
		case flags.Changed("system") && (system < 1 || system > len(e.Systems)):
			return fmt.Errorf("%s has no system %d; give a number from 1 to %d", args[0], system, len(e.Systems))
		case flags.Changed("system"):
			s := e.Systems[system-1]
			if err := bench.Extract(e.Corpus, s, out); err != nil {
				return err
			}
			a.say("bddup: wrote %s, in which %s is the %s mutant of %s", out, s.Mutant.Where(), s.Mutator, s.Selected.Where())
			return nil
		case bare:
			e.Tools = nil
		}
		return a.benchMerge(cmd.Context(), out, args, []*store.Experiment{e})
	}
	return cmd
}

func (a *app) benchJoinCommand(use, short string, checkArgs func([]string) error) *cobra.Command {
	var out string
	cmd := &cobra.Command{Use: use, Short: short}
	cmd.Flags().StringVar(&out, "out", "", "the experiment to add to, which is made if it is missing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(checkArgs(args), writable("--out", out)); err != nil {
			return err
		}
		parts, err := store.LoadCopies(cmd.Context(), args)
		if err != nil {
			return err
		}
		return a.benchMerge(cmd.Context(), out, args, parts)
	}
	return cmd
}

// benchMerge says how much of each tool's work the result has, so that a missing shard shows.
func (a *app) benchMerge(ctx context.Context, out string, paths []string, parts []*store.Experiment) error {
	f, err := store.Create(ctx, out)
	if err != nil {
		return err
	}
	defer f.Close()
	for i, e := range parts {
		warnings, err := f.Merge(ctx, e, paths[i])
		if err != nil {
			return resumable(ctx, err)
		}
		a.warn(warnings)
	}
	e, err := store.Load(ctx, out)
	if err != nil {
		return err
	}
	a.say("bddup: %s has %d mutant systems", out, len(e.Systems))
	for _, t := range e.Tools {
		a.say("bddup: %q has run on %d of them", t.Name, e.Ran(t))
	}
	return nil
}
