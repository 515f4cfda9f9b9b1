package cli

import (
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/sys/tree"
)

func (a *app) pruneCommand() *cobra.Command {
	var c check.Options
	var how check.Pruning
	cmd := &cobra.Command{
		Use:     "prune [DIR] [--write] [-- TEST COMMAND]",
		Short:   "Delete the redundant scenarios; prints a diff unless --write is given",
		Example: "  bddup prune > prune.diff\n  bddup prune --write",
	}
	flags := cmd.Flags()
	flags.BoolVar(&how.Write, "write", false, "change the feature files, once the pruned suite has passed on a copy")
	flags.BoolVar(&how.NoVerify, "no-verify", false, "write without running the pruned suite; needed in static mode")
	flags.StringSliceVar(&c.FailOn, "fail-on", check.ProvableKinds, "the kinds to remove; advice is never removed")
	mutantFlags(flags, &how.Mutants, time.Minute)
	flags.Lookup("budget").Usage = "the time for verifying by mutants, after building; 0 leaves them out"
	a.compareFlags(flags, &c)
	flags.Lookup("traces").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch err := readCheck(cmd, args, &c); {
		case err != nil:
			return err
		case flags.Changed("traces"):
			return errors.New("stored traces may be older than the feature files, " +
				"so prune runs the suite itself; leave --traces out")
		case c.Mode == check.Paper:
			return errors.New("the findings of --mode paper promise nothing, so they are not pruned; " +
				"use the default mode")
		case how.Mutants.Budget < 0:
			return errors.New("--budget must not be negative; give a time such as 30s, or 0 to try no mutants")
		case how.Mutants.Workers < 0 || how.Mutants.Workers > 1024:
			return errWorkers
		case how.Write && c.Mode == check.Static && !how.NoVerify:
			return errors.New("static findings cannot be verified by a run; " +
				"add --no-verify to write them all the same")
		}
		plan, err := check.Prune(cmd.Context(), c, how)
		if err != nil {
			return err
		}
		if how.Write {
			a.say("bddup: removed %d scenarios", len(plan.Removed))
			return nil
		}
		a.say("bddup: %d scenarios can be removed; --write does it", len(plan.Removed))
		for _, file := range plan.StaleCopies(tree.Folder(c.Dir)) {
			a.say("bddup: --write also deletes %s, which a build would go on running", inert.Text(file))
		}
		return a.showDiff(plan, tree.Folder(c.Dir))
	}
	return cmd
}

// showDiff prints the diff: exact for a program, and inert for a person.
func (a *app) showDiff(plan *prune.Plan, dir string) error {
	if terminal(a.stdout) == nil {
		return plan.Diff(a.stdout, patchPrefix(dir))
	}
	var diff strings.Builder
	_ = plan.Diff(&diff, patchPrefix(dir)) // a Builder takes all
	return a.print(term.CleanLines(strings.ReplaceAll(diff.String(), "\r\n", "\n")))
}

// patchPrefix is the path of the project from the current folder, if it lies below that.
func patchPrefix(dir string) string {
	here, _ := projectDir(nil)
	if rel, err := filepath.Rel(here, dir); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return ""
}
