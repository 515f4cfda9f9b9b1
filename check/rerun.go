package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/check/history"
	"github.com/bddup/bddup/check/reuse"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
)

func (o *Options) recording(set *trace.Set, key *seal.Key) *reuse.Recording {
	return &reuse.Recording{Set: set, Key: key, Project: o.sources(), Pairs: o.pairs, Gating: o.gating, Whole: o.whole}
}

// rerun runs the scenarios for which an earlier recording, which may be nil, cannot stand in.
func (o *Options) rerun(ctx context.Context, earlier *reuse.Recording, warnings []string) (*Verdict, error) {
	if earlier == nil {
		return o.run(ctx, warnings)
	}
	o.Key, o.Earlier = earlier.Key, earlier
	v, err := o.run(ctx, warnings)
	if err != nil {
		return nil, err
	}
	earlier.Finish(v.Set)
	if v.earlier = earlier; v.Failure == nil {
		v.Reran = earlier.Summary(o.Included(v.Set))
	}
	return v, nil
}

// foresee tells a rerun which findings will gate, so that it can confirm them while the suite is at hand.
func (o *Options) foresee(rules pat.Options, find func(*trace.Set, pat.Options) *pat.Result, w *waivers) {
	if o.Reruns != nil {
		o.pairs = func(set *trace.Set) [][2]pat.Place { return pat.Pairs(o.Included(set), rules) }
	}
	isAdvice := func(kind string) bool { return slices.Contains(AdviceKinds, kind) }
	if o.Mode == Semantic && !slices.ContainsFunc(o.FailOn, isAdvice) {
		find = pat.Proven
	}
	o.gating = func(set *trace.Set) []pat.Finding {
		if set = o.Included(set); rules.Written == nil {
			cover := o.coverage(set, false)
			rules.Written, rules.Features = cover.written, cover.features
		}
		v := &Verdict{Result: find(set, rules)}
		if w != nil {
			trial := *w
			trial.apply(v)
		}
		return slices.DeleteFunc(v.Findings, func(f pat.Finding) bool { return !f.Gates })
	}
}

// confirmed returns a verdict in which no finding gates by a trace that this run has reused.
func confirmed(o Options, decide func(Options) (*Verdict, error)) (*Verdict, error) {
	v, err := decide(o)
	if err != nil || v.earlier == nil || v.Failure != nil {
		return v, err
	}
	reused := map[pat.Place]bool{}
	for _, s := range v.Set.Scenarios {
		at := pat.Place{File: s.File, Line: s.Line, Name: s.Name}
		reused[at] = reused[at] || s.Reused
	}
	for _, f := range v.Findings {
		if f.Gates && (reused[f.Redundant] || reused[f.Keep]) {
			o.whole = fmt.Sprintf("the finding about %s had to be confirmed", f.Redundant)
			return decide(o)
		}
	}
	return v, nil
}

// withoutKnown drops the findings that an earlier recording has too, if it was made with the code of the merge base.
func (o *Options) withoutKnown(
	ctx context.Context, findings []pat.Finding, changes *history.Changes, earlier *reuse.Recording,
) []pat.Finding {
	if earlier == nil || len(findings) == 0 || len(earlier.Changed) == 0 ||
		!changes.WasTraced(ctx, o.sources(), earlier.Set.Sources, earlier.Changed) {
		return findings
	}
	// A line may have moved, but a finding's fingerprint stays.
	known := map[string]bool{}
	for _, f := range pat.Proven(o.Included(earlier.Set), pat.Options{IgnoreTags: o.IgnoreTags}).Findings {
		known[f.Fingerprint] = true
	}
	return slices.DeleteFunc(findings, func(f pat.Finding) bool { return known[f.Fingerprint] })
}
