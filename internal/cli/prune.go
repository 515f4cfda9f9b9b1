package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/sys/lock"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
)

func (a *app) pruneCommand() *cobra.Command {
	var c comparison
	var write, unverified bool
	var failOn []string
	cmd := &cobra.Command{
		Use:     "prune [DIR] [--write] [-- TEST COMMAND]",
		Short:   "Remove the scenarios that can go; prints a diff unless --write is given",
		Example: "  bddup prune > prune.diff\n  bddup prune --write",
	}
	cmd.Flags().BoolVar(&write, "write", false, "change the feature files, once the pruned suite has passed on a copy")
	cmd.Flags().BoolVar(&unverified, "no-verify", false, "write without running the pruned suite; needed in static mode")
	cmd.Flags().StringSliceVar(&failOn, "fail-on", provableKinds, "the kinds to remove; advice is never removed")
	c.register(a, cmd.Flags())
	cmd.Flags().Lookup("traces").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch err := cmp.Or(c.arguments(cmd, args), validKinds(failOn)); {
		case err != nil:
			return err
		case cmd.Flags().Changed("traces"):
			return errors.New("stored traces may be older than the feature files, so prune runs the suite itself; leave --traces out")
		case c.mode == "paper":
			return errors.New("the findings of --mode paper promise nothing, so they are not pruned; use the default mode")
		case write && c.mode == "static" && !unverified:
			return errors.New("static findings cannot be verified by a run; add --no-verify to write them all the same")
		}
		dir := folder(c.Dir)
		if write {
			// Two runs may choose other keepers, and then each would remove the other's.
			release, err := lock.Wait(cmd.Context(), cmp.Or(tree.Repository(dir), runners.BuildRoot(dir)), func() {
				a.say("bddup: waiting for another run of bddup that writes to this project")
			})
			if err != nil {
				return errors.New("the run was interrupted, and nothing was written")
			}
			defer release()
		}
		originals := prune.Take(c.project())
		if write {
			if err := originals.Writable(); err != nil {
				return err
			}
		}
		v, err := a.compare(cmd.Context(), &c, pat.Options{})
		if err != nil {
			return err
		}
		if a.warn(v.warnings); v.failure != nil {
			return v.failure
		}
		chosen := slices.DeleteFunc(v.Findings, func(f pat.Finding) bool { return !slices.Contains(failOn, string(f.Kind)) })
		plan, err := prune.New(originals, chosen, runners)
		if err != nil {
			return err
		}
		for _, n := range plan.Left {
			a.say("bddup: %s", term.Clean(fmt.Sprintf("%s (%q) stays: %s", n.Place, n.Name, n.Reason)))
		}
		if !write {
			return a.showPlan(plan, dir)
		}
		if err = plan.Writable(dir); err == nil && len(plan.Removed) > 0 && !unverified {
			err = plan.Verify(cmd.Context(), c.Options, v.set)
		}
		if err != nil {
			return fmt.Errorf("nothing was written: %w", err)
		}
		if err = plan.Apply(dir); err == nil {
			a.say("bddup: removed %d scenarios", len(plan.Removed))
		}
		return err
	}
	return cmd
}

// showPlan prints the diff: exact for a program, and inert for a person.
func (a *app) showPlan(plan *prune.Plan, dir string) error {
	a.say("bddup: %d scenarios can be removed; --write does it", len(plan.Removed))
	for _, file := range plan.StaleCopies(dir) {
		a.say("bddup: --write also deletes %s, which a build would go on running", inert.Text(file))
	}
	if terminal(a.stdout) == nil {
		return plan.Diff(a.stdout, patchPrefix(dir))
	}
	var diff strings.Builder
	_ = plan.Diff(&diff, patchPrefix(dir)) // a Builder takes all
	_, err := io.WriteString(a.stdout, term.CleanLines(strings.ReplaceAll(diff.String(), "\r\n", "\n")))
	return err
}

// patchPrefix is the path of the project from the current folder, if it lies below that.
func patchPrefix(dir string) string {
	here, _ := projectDir(nil)
	if rel, err := filepath.Rel(here, dir); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return ""
}
