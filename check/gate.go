package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/check/history"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/record"
)

// Gate says which findings stop a merge.
type Gate struct {
	// FailOn are the kinds that do.
	FailOn []string
	// Baseline is the file of accepted findings. If it is empty, the project's own is read, if there is one.
	Baseline   string
	NoBaseline bool
	// Since, if set, is a git revision. Pairs that are older than the merge base with it pass.
	Since string
}

// The kinds that FailOn may name.
var (
	ProvableKinds = []string{string(pat.Identical), string(pat.Subsumed)}
	AdviceKinds   = []string{string(pat.Reordered), string(pat.SamePath), string(pat.Mergeable), string(pat.Similar)}
)

// BaselinePath returns the file of accepted findings, which need not exist.
func (o *Options) BaselinePath() string {
	return cmp.Or(o.Baseline, filepath.Join(tree.Folder(o.Dir), baseline.Name))
}

// Accepted reads the baseline. It returns nil if none applies.
func (o *Options) Accepted() (accepted *baseline.File, err error) {
	if !o.NoBaseline {
		accepted, err = baseline.Read(o.BaselinePath())
	}
	if o.Baseline == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return accepted, err
}

// Accept writes a verdict's findings as the baseline, and returns how many it holds.
func (o *Options) Accept(v *Verdict) (int, error) {
	harmless := func(f pat.Finding) bool { return !o.mayGate(f) && !f.Unsettled }
	accepted := slices.DeleteFunc(slices.Clone(v.Findings), harmless)
	return len(accepted), baseline.Write(o.BaselinePath(), v.Mode, accepted)
}

// Changes reads the history. It returns nil unless Since is set.
func (o *Options) Changes(ctx context.Context) (changes *history.Changes, err error) {
	if o.Since != "" {
		changes, err = history.Since(ctx, o.Project(), o.Since, pat.Options{IgnoreTags: o.IgnoreTags})
	}
	return changes, err
}

// waivers are all that lets a finding pass.
type waivers struct {
	Gate
	accepted *baseline.File
	changes  *history.Changes
}

func (o *Options) waivers(ctx context.Context) (w *waivers, err error) {
	w = &waivers{Gate: o.Gate}
	if w.changes, err = o.Changes(ctx); err == nil {
		w.accepted, err = o.Accepted()
	}
	return w, err
}

func (w *waivers) isNew(p pat.Place) bool {
	if w.changes != nil {
		return w.changes.IsNew(p)
	}
	return w.accepted != nil && !w.accepted.Knows(p)
}

// mayGate reports whether a finding is proven, or is advice of a kind that --fail-on names.
func (g Gate) mayGate(f pat.Finding) bool {
	return f.Gates || g.names(f.Kind) && slices.Contains(AdviceKinds, string(f.Kind)) || g.resembles(f.Kind)
}

func (g Gate) names(k pat.Kind) bool { return slices.Contains(g.FailOn, string(k)) }

// resembles reports whether --fail-on similar takes in a kind. The others are only more precise
// words for it, but for mergeable scenarios, which check different things.
func (g Gate) resembles(k pat.Kind) bool { return g.names(pat.Similar) && k != pat.Mergeable }

func (g Gate) unchanged() string { return "unchanged since " + g.Since }

// match returns the fingerprints that the baseline accepts, and its entries that are no longer found.
func (w *waivers) match(r *pat.Result) (accepted map[string]bool, stale []baseline.Entry) {
	if w.accepted == nil {
		return nil, nil
	}
	return w.accepted.Match(r)
}

func (w *waivers) isNewAdvice(f pat.Finding, accepted map[string]bool) bool {
	return !f.Proven && w.changes != nil && w.changes.Made(f) && !accepted[f.Fingerprint]
}

func (w *waivers) apply(v *Verdict) {
	if w.accepted != nil && w.accepted.Mode != v.Mode {
		v.Warnings = append(v.Warnings, "the baseline is for --mode "+w.accepted.Mode+", so it accepts nothing here")
		w.accepted = nil
	}
	accepted, stale := w.match(v.Result)
	for i := range v.Findings {
		f := &v.Findings[i]
		chosen := w.names(f.Kind) || w.resembles(f.Kind)
		f.New = w.isNewAdvice(*f, accepted)
		switch {
		case !w.mayGate(*f):
			continue
		case !chosen:
			f.Waived = "not chosen by --fail-on"
		case accepted[f.Fingerprint]:
			f.Waived = "in the baseline"
		case w.changes != nil && !w.changes.Made(*f):
			f.Waived = w.unchanged()
		}
		f.Gates = f.Waived == ""
	}
	if v.Failure == nil {
		for _, e := range stale {
			v.Warnings = append(v.Warnings, fmt.Sprintf("the baseline's entry for %q is stale: "+
				"it is no longer found; bddup baseline drops it", e.Redundant))
		}
	}
}

// gateMadeByCode takes back the waiver of each pair of old scenarios that a change to the code has joined.
func (o *Options) gateMadeByCode(ctx context.Context, changes *history.Changes, v *Verdict) {
	old := slices.DeleteFunc(slices.Clone(v.Findings), func(f pat.Finding) bool {
		return f.Waived != o.unchanged() || !slices.Contains(ProvableKinds, string(f.Kind))
	})
	old = o.withoutKnown(ctx, old, changes, v.earlier)
	made, err := changes.MadeByCode(ctx, old, o.Options, func(suite record.Options) (*pat.Result, error) {
		suite.Output = nil // what the old code prints would be taken for today's
		before, err := Compare(ctx, Options{Options: suite, Features: o.Features, IgnoreTags: o.IgnoreTags})
		if err != nil {
			return nil, err
		}
		return before.Result, Aborted(before.Set)
	})
	if v.Failure = ctx.Err(); err != nil {
		v.Warnings = append(v.Warnings, fmt.Sprintf("the code as of %s does not run, "+
			"so a pair that a change to it has made is taken for old: %v", o.Since, err))
	}
	for i := range v.Findings {
		if f := &v.Findings[i]; made[f.Redundant] {
			f.Gates, f.Waived = true, ""
		}
	}
}
