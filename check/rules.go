package check

import (
	"context"
	"reflect"
	"slices"

	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/check/history"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// Rules compare and gate as Run does, for a caller that has the scenarios and traces at hand.
// They read and run nothing, and are safe for concurrent use.
type Rules struct {
	gate       Gate
	mode       string
	ignoreTags []string
	accepted   *baseline.File
	old        *history.Old
}

// Rules reads the baseline and the history. It returns known, which may be nil, if nothing differs from it.
func (o *Options) Rules(ctx context.Context, known *Rules) (r *Rules, err error) {
	r = &Rules{gate: o.Gate, mode: o.Mode, ignoreTags: o.IgnoreTags}
	if o.Since != "" {
		if known != nil {
			r.old = known.old
		}
		if r.old, err = history.ReadOld(ctx, o.Project(), o.Since, r.old); err != nil {
			return nil, err
		}
	}
	if r.accepted, err = o.Accepted(); err != nil {
		return nil, err
	}
	if reflect.DeepEqual(r, known) {
		return known, nil
	}
	return r, nil
}

// Prunes reports whether Prune takes up a finding, though a gate may have waived it.
func (r *Rules) Prunes(f *pat.Finding) bool {
	return f.Proven && slices.Contains(r.gate.FailOn, string(f.Kind))
}

// BySteps compares scenarios as static mode does. They may be few, if they are all that have their steps.
func (r *Rules) BySteps(scenarios []gherkin.Scenario) *pat.Result {
	w, o := r.over(scenarios)
	v := &Verdict{Result: pat.Static(scenarios, o)}
	if w.accepted != nil && w.accepted.Mode == r.mode && r.mode != Static {
		w.accepted = w.accepted.ByTitles(v.Result)
	}
	w.apply(v)
	return v.Result
}

// ByTraces compares as semantic mode does. The set has the files and lines of the scenarios, which are all.
func (r *Rules) ByTraces(set *trace.Set, scenarios []gherkin.Scenario) *pat.Result {
	w, o := r.over(scenarios)
	byPlace := make(map[pat.Place]*gherkin.Scenario, len(scenarios))
	for i, s := range scenarios {
		byPlace[pat.Place{File: s.File, Line: s.Line}] = &scenarios[i]
	}
	o.Written = func(p pat.Place) *gherkin.Scenario { return byPlace[pat.Place{File: p.File, Line: p.Line}] }
	o.Features = &gherkin.File{Scenarios: scenarios}
	v := &Verdict{Result: pat.Semantic(set, o)}
	w.apply(v)
	return v.Result
}

func (r *Rules) over(scenarios []gherkin.Scenario) (*waivers, pat.Options) {
	w := &waivers{Gate: r.gate, accepted: r.accepted}
	o := pat.Options{IgnoreTags: r.ignoreTags, IsNew: w.isNew, GuessesNew: r.old == nil}
	if r.old != nil {
		w.changes = r.old.Changes(scenarios, o)
	}
	return w, o
}
