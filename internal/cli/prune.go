package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/sys/lock"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
)

func (a *app) pruneCommand() *cobra.Command {
	var c check.Options
	var write, unverified bool
	cmd := &cobra.Command{
		Use:     "prune [DIR] [--write] [-- TEST COMMAND]",
		Short:   "Remove the scenarios that can go; prints a diff unless --write is given",
		Example: "  bddup prune > prune.diff\n  bddup prune --write",
	}
	flags := cmd.Flags()
	flags.BoolVar(&write, "write", false, "change the feature files, once the pruned suite has passed on a copy")
	flags.BoolVar(&unverified, "no-verify", false, "write without running the pruned suite; needed in static mode")
	flags.StringSliceVar(&c.FailOn, "fail-on", check.ProvableKinds, "the kinds to remove; advice is never removed")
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
		case write && c.Mode == check.Static && !unverified:
			return errors.New("static findings cannot be verified by a run; " +
				"add --no-verify to write them all the same")
		}
		return a.prune(cmd.Context(), c, write, !unverified)
	}
	return cmd
}

func (a *app) prune(ctx context.Context, c check.Options, write, verify bool) error {
	dir := tree.Folder(c.Dir)
	if write {
		// Two runs may choose other keepers, and then each would remove the other's.
		release, err := a.lockProject(ctx, dir)
		if err != nil {
			return err
		}
		defer release()
	}
	originals := prune.Take(c.Project())
	if write {
		if err := originals.Writable(); err != nil {
			return err
		}
	}
	v, err := a.compare(ctx, c)
	if err != nil {
		return err
	}
	unchosen := func(f pat.Finding) bool { return !slices.Contains(c.FailOn, string(f.Kind)) }
	plan, err := prune.New(originals, slices.DeleteFunc(v.Findings, unchosen), runners)
	if err != nil {
		return err
	}
	for _, n := range plan.Left {
		a.say("bddup: %s", term.Clean(fmt.Sprintf("%s (%q) stays: %s", n.Place, n.Name, n.Reason)))
	}
	if !write {
		return a.showPlan(plan, dir)
	}
	if err = plan.Writable(dir); err == nil && len(plan.Removed) > 0 && verify {
		err = plan.Verify(ctx, c.Suite(), v.Set)
	}
	if err != nil {
		return fmt.Errorf("nothing was written: %w", err)
	}
	if err = plan.Apply(dir); err == nil {
		a.say("bddup: removed %d scenarios", len(plan.Removed))
	}
	return err
}

// lockProject waits until no other run of bddup writes to a project's feature files.
func (a *app) lockProject(ctx context.Context, dir string) (release func(), err error) {
	release, err = lock.Wait(ctx, cmp.Or(tree.Repository(dir), runners.BuildRoot(dir)), func() {
		a.say("bddup: waiting for another run of bddup that writes to this project")
	})
	if err != nil {
		return nil, errors.New("the run was interrupted, and nothing was written")
	}
	return release, nil
}

func (a *app) showPlan(plan *prune.Plan, dir string) error {
	a.say("bddup: %d scenarios can be removed; --write does it", len(plan.Removed))
	for _, file := range plan.StaleCopies(dir) {
		a.say("bddup: --write also deletes %s, which a build would go on running", inert.Text(file))
	}
	return a.showDiff(plan, dir)
}

// showDiff prints the diff: exact for a program, and inert for a person.
func (a *app) showDiff(plan *prune.Plan, dir string) error {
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
