// Package check is the way from a project to a verdict: it records traces or reuses
// stored ones, compares them, and decides which findings stop a merge.
//
// It knows no runner, no flag and no format, so any front end can call it.
package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/check/reuse"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// The modes.
const (
	Semantic = "semantic"
	Paper    = "paper"
	Static   = "static"
)

// Options say what to compare, and how.
type Options struct {
	// Options say how the suite runs. In static mode, Dir may name one file.
	record.Options
	Gate
	Features gherkin.Options
	Mode     string
	// Traces are stored ones, used in place of a run. What has changed since is traced anew.
	Traces []string
	// Local does the same with the traces of the last such check, in semantic mode. Full runs all regardless.
	Local, Full bool
	// Outputs are the files to which reports will go, and which are therefore no input of the suite's.
	Outputs    []string
	IgnoreTags []string
	// Gaps lets a trace be any subsequence of another in paper mode.
	Gaps bool
	// Strict gives no verdict unless every scenario ran and passed.
	Strict bool
	// Mutants, if set, lets Run try mutants. That needs semantic mode.
	Mutants *mutation.Options
	// Program names this bddup. New traces are added only to those that the same one has stored.
	Program func() string

	// once spares the reruns that only a gate needs.
	once bool
	// pairs and gating are those of a reuse.Recording, and whole says why it must not be used.
	pairs  func(*trace.Set) [][2]pat.Place
	gating func(*trace.Set) []pat.Finding
	whole  string
}

// Verdict is a result, and what to say along with it.
type Verdict struct {
	*pat.Result
	Warnings []string
	// Set is all that ran, unless the mode is static.
	Set   *trace.Set
	Align func(a, b pat.Place) []pat.Row
	// Written gives a scenario of Set as its feature file has it, or nil.
	Written func(pat.Place) *gherkin.Scenario
	// Failure means that the result may be shown, but decides nothing.
	Failure error
	// Reran says how many scenarios ran and why, if there were earlier traces.
	Reran   string
	earlier *reuse.Recording
	// elsewhere is set for stored traces that come without their project.
	elsewhere bool
	// kept, if set, waits until Set is in the cache. Until then, its steps must not change.
	kept func()
	// rerank compares the same traces again.
	rerank func(*pat.Kills) *pat.Result
}

// Gates reports whether a finding stops a merge.
func (v *Verdict) Gates() bool {
	return slices.ContainsFunc(v.Findings, func(f pat.Finding) bool { return f.Gates })
}

// Run compares the scenarios, and waives the findings that the gate lets pass. It
// reads the baseline and the history first, so that a mistake shows before the suite has run.
func Run(ctx context.Context, o Options) (*Verdict, error) {
	w, err := o.waivers(ctx)
	if err != nil {
		return nil, err
	}
	o.CountCalls = o.Mode == Semantic // only paper mode reads the calls
	return confirmed(o, func(o Options) (*Verdict, error) { return o.judge(ctx, *w) })
}

func (o *Options) judge(ctx context.Context, w waivers) (*Verdict, error) {
	v, err := o.compare(ctx, &w)
	if err != nil {
		return nil, err
	}
	if w.apply(v); w.changes != nil && o.Mode == Semantic && v.Failure == nil {
		o.gateMadeByCode(ctx, w.changes, v)
	}
	if o.Mutants == nil || v.Failure != nil {
		return v, nil
	}
	ranked := Mutate(ctx, v, *o.Mutants)
	w.carry(v, ranked)
	return ranked, nil
}

// Compare is Run without the gate: every proven finding gates.
func Compare(ctx context.Context, o Options) (*Verdict, error) {
	return confirmed(o, func(o Options) (*Verdict, error) { return o.compare(ctx, nil) })
}

// Decide is Compare for a caller that acts on the findings: it says the warnings, and a Failure is an error.
func Decide(ctx context.Context, o Options) (*Verdict, error) {
	v, err := Compare(ctx, o)
	if err != nil {
		return nil, err
	}
	for _, w := range v.Warnings {
		o.Say("warning: " + w)
	}
	if v.Reran != "" {
		o.Say(v.Reran)
	}
	return v, v.Failure
}

func (o *Options) compare(ctx context.Context, w *waivers) (*Verdict, error) {
	rules := pat.Options{Gaps: o.Gaps, IgnoreTags: o.IgnoreTags, GuessesNew: o.Since == "", Memory: pat.Memory{}}
	if w != nil {
		rules.IsNew = w.isNew
	}
	find := pat.Semantic
	switch {
	case o.Mode == Static:
		return o.compareFeatures(rules)
	case o.Mode == Paper:
		find, o.Needs = pat.Paper, runner.Calls
	case !o.once:
		o.Reruns = func(set *trace.Set) []trace.Scenario { return pat.Doubts(o.Included(set), rules) }
	}
	o.foresee(rules, find, w)
	v, err := Traces(ctx, *o)
	if err != nil {
		return nil, err
	}
	if v.kept != nil {
		defer v.kept()
	} else if o.CountCalls {
		dropCalls(v.Set)
	}
	set := o.Included(v.Set)
	cover := o.coverage(set, v.elsewhere)
	rules.Written, rules.Features, v.Written = cover.written, cover.features, cover.written
	v.Result, v.Align = find(set, rules), pat.Aligner(set, rules)
	v.rerank = func(kills *pat.Kills) *pat.Result {
		rules.Kills = kills
		return find(set, rules)
	}
	if v.Abridged {
		v.Warnings = append(v.Warnings, fmt.Sprintf("there are over %d pairs, so each redundant scenario "+
			"is listed with only one identical and one longer scenario", pat.MaxPairs))
	}
	v.Unrun, v.Warnings = cover.unrun, slices.Concat(v.Warnings, set.Warnings, cover.warnings())
	v.Failure = cmp.Or(v.Failure, usable(set, o.Strict), compared(v.Result, set), cover.complete(o.Strict))
	return v, nil
}

func dropCalls(set *trace.Set) {
	for _, s := range set.Scenarios {
		for i := range s.Steps {
			s.Steps[i].Calls = nil
		}
	}
}

func (o *Options) compareFeatures(rules pat.Options) (*Verdict, error) {
	features, err := o.Project().Load()
	if err != nil {
		return nil, err
	}
	v := &Verdict{Result: pat.Static(features.Scenarios, rules), Align: pat.StepAligner(features.Scenarios)}
	for _, w := range append(features.Warnings, gherkin.IdleColumns(features.Scenarios)...) {
		v.Warnings = append(v.Warnings, w.Error())
	}
	if v.Scenarios == 0 {
		v.Failure = fmt.Errorf("no scenario found in %s; give a folder with .feature files", o.Dir)
	}
	return v, nil
}

// Suite returns the options that run the suite, without the folders that are excluded.
func (o *Options) Suite() record.Options {
	suite := o.Options
	suite.Excludes = o.Features.Excludes
	return suite
}

// Project returns the feature files that a comparison is about.
func (o *Options) Project() *gherkin.Project { return gherkin.Open(o.Dir, o.Features) }

// Included returns a set without the excluded scenarios, which the runner may have run all the same.
func (o *Options) Included(set *trace.Set) *trace.Set {
	if len(o.Features.Exclude) == 0 {
		return set
	}
	rest := *set
	rest.Scenarios = slices.DeleteFunc(slices.Clone(set.Scenarios), func(s trace.Scenario) bool {
		return o.Features.Excludes(s.File)
	})
	return &rest
}
