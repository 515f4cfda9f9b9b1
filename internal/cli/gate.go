package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/check/history"
	"github.com/bddup/bddup/pat"
)

// gate decides which findings stop a merge.
type gate struct {
	baselinePath, since string
	ignoreBaseline      bool
	failOn              []string

	accepted *baseline.File
	changes  *history.Changes
}

var (
	provableKinds = []string{string(pat.Identical), string(pat.Subsumed)}
	adviceKinds   = []string{string(pat.Reordered), string(pat.SamePath), string(pat.Mergeable)}
)

const baselineUsage = "the file of accepted findings (default DIR/" + baseline.Name + ")"

func (g *gate) register(flags *pflag.FlagSet) {
	flags.StringVar(&g.baselinePath, "baseline", "", baselineUsage)
	flags.BoolVar(&g.ignoreBaseline, "no-baseline", false, "accept no finding")
	flags.StringVar(&g.since, "since", "", "gate only on the pairs made since the merge base with this git revision")
	flags.StringSliceVar(&g.failOn, "fail-on", provableKinds, "the kinds that gate, or none")
}

func validKinds(kinds []string) error {
	for _, kind := range kinds {
		if err := oneOf("fail-on", kind, slices.Concat(provableKinds, adviceKinds, []string{"none"})...); err != nil {
			return err
		}
	}
	return nil
}

// folder returns the folder of a project, which in static mode may be given as one file.
func folder(dir string) string {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return filepath.Dir(dir)
	}
	return dir
}

// load reads the baseline and the history, so that a mistake shows before the suite has run.
func (g *gate) load(ctx context.Context, c *comparison) (err error) {
	if err := validKinds(g.failOn); err != nil {
		return err
	}
	if g.since != "" {
		if g.changes, err = c.changesSince(ctx, g.since); err != nil {
			return err
		}
	}
	switch {
	case g.ignoreBaseline:
	case g.baselinePath != "":
		g.accepted, err = baseline.Read(g.baselinePath)
	default:
		if g.accepted, err = baseline.Read(filepath.Join(folder(c.Dir), baseline.Name)); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	return err
}

func (c *comparison) changesSince(ctx context.Context, revision string) (*history.Changes, error) {
	return history.Since(ctx, c.project(), revision, pat.Options{IgnoreTags: c.ignoreTags})
}

func (g *gate) isNew(p pat.Place) bool {
	if g.changes != nil {
		return g.changes.IsNew(p)
	}
	return g.accepted != nil && !g.accepted.Knows(p)
}

// mayGate reports whether a finding is proven, or is advice of a kind that --fail-on names.
func mayGate(f pat.Finding, failOn []string) bool {
	return f.Gates || slices.Contains(failOn, string(f.Kind)) && slices.Contains(adviceKinds, string(f.Kind))
}

func (g *gate) apply(v *verdict) {
	if g.accepted != nil && g.accepted.Mode != v.Mode {
		v.warnings = append(v.warnings, fmt.Sprintf("the baseline is for --mode %s, so it accepts nothing here", g.accepted.Mode))
		g.accepted = nil
	}
	var accepted map[string]bool
	var stale []baseline.Entry
	if g.accepted != nil {
		accepted, stale = g.accepted.Match(v.Result)
	}
	for i := range v.Findings {
		f := &v.Findings[i]
		chosen := slices.Contains(g.failOn, string(f.Kind))
		switch {
		case !mayGate(*f, g.failOn):
			continue
		case !chosen:
			f.Waived = "not chosen by --fail-on"
		case accepted[f.Fingerprint]:
			f.Waived = "in the baseline"
		case g.changes != nil && !g.changes.Made(*f):
			f.Waived = "unchanged since " + g.since
		}
		f.Gates = f.Waived == ""
	}
	if v.failure == nil {
		for _, e := range stale {
			v.warnings = append(v.warnings, fmt.Sprintf("the baseline's entry for %q is stale: it is no longer found; bddup baseline drops it", e.Redundant))
		}
	}
}

func (a *app) baselineCommand() *cobra.Command {
	var c comparison
	var path string
	var failOn []string
	cmd := &cobra.Command{
		Use:   "baseline [DIR] [-- TEST COMMAND]",
		Short: "Accept today's findings, so that only new ones gate",
	}
	cmd.Flags().StringVar(&path, "baseline", "", baselineUsage)
	cmd.Flags().StringSliceVar(&failOn, "fail-on", provableKinds, "accept advice of these kinds too")
	c.register(a, cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := c.arguments(cmd, args); err != nil {
			return err
		}
		if path == "" {
			path = filepath.Join(folder(c.Dir), baseline.Name)
		}
		if err := cmp.Or(writable("--baseline", path), baseline.Replaceable(path)); err != nil {
			return err
		}
		v, err := a.compare(cmd.Context(), &c, pat.Options{})
		if err != nil {
			return err
		}
		if a.warn(v.warnings); v.failure != nil {
			return v.failure
		}
		accepted := slices.DeleteFunc(v.Findings, func(f pat.Finding) bool { return !mayGate(f, failOn) && !f.Unsettled })
		if err := baseline.Write(path, v.Mode, accepted); err != nil {
			return err
		}
		a.say("bddup: accepted %d findings in %s", len(accepted), path)
		return nil
	}
	return cmd
}
