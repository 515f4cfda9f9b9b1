package check

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store"
	"github.com/bddup/bddup/trace/store/sources"
)

// Traces returns a verdict without findings, whose Set is the stored traces or those of a run.
func Traces(ctx context.Context, o Options) (*Verdict, error) {
	switch {
	case len(o.Traces) > 0 && !o.Full:
		return o.fromStored(ctx)
	case o.Local && o.Mode == Semantic:
		return o.fromLocal(ctx)
	}
	return o.run(ctx, nil)
}

func (o *Options) run(ctx context.Context, warnings []string) (*Verdict, error) {
	set, err := record.Run(ctx, o.Suite())
	if err != nil {
		return nil, err
	}
	return &Verdict{Result: &pat.Result{}, Set: set, Warnings: warnings, Failure: Aborted(set)}, nil
}

// AllDoubts names the scenarios that a comparison would rerun, whichever tags it ignores.
func AllDoubts(set *trace.Set) []trace.Scenario {
	return pat.Doubts(set, pat.Options{IgnoreTags: []string{"*"}})
}

// Record runs the suite, or a shard of it unless that is zero. It returns a verdict
// without findings, whose Set is sealed and notes its sources, so that it can be stored.
func Record(ctx context.Context, o Options, shard trace.Shard) (v *Verdict, err error) {
	if o.Reruns = AllDoubts; shard.Count > 0 {
		o.Only = func(all []trace.Scenario) ([]trace.Scenario, error) { return store.Divide(all, &shard), nil }
		o.Reruns = allThenDoubts
	}
	split := shard.Count > 1
	if o.Key, err = seal.New(split); err != nil {
		return nil, err
	}
	if split && !seal.IsGiven() {
		o.Say(seal.Variable + " is not set, so this shard fits only those recorded on this machine")
	}
	var files trace.Sources
	began := time.Now()
	o.Built = func(roots []string) { files = o.sources().Take(ctx, roots, o.Key) }
	if v, err = o.run(ctx, nil); err != nil {
		return nil, err
	}
	v.Set.Sources, v.Set.Settings, v.Set.Shard, v.Set.Key = files, o.settings(o.Key), shard, o.Key.ID
	o.sources().Complete(ctx, v.Set)
	o.sources().NoteInputs(v.Set, o.Key, began)
	set := o.Included(v.Set)
	if v.Warnings = set.Warnings; split { // whether anything passed is a question for all shards together
		v.Failure = cmp.Or(v.Failure, allPassed(set, o.Strict))
		return v, nil
	}
	cover := o.coverage(set, false)
	v.Unrun, v.Warnings = cover.unrun, slices.Concat(v.Warnings, cover.warnings())
	v.Failure = cmp.Or(v.Failure, usable(set, o.Strict), cover.complete(o.Strict))
	return v, nil
}

// allThenDoubts reruns every scenario of a shard once, since its duplicate may be in another.
func allThenDoubts(set *trace.Set) []trace.Scenario {
	if n := len(set.Scenarios); n > 0 && set.Scenarios[n-1].Look > 1 {
		return AllDoubts(set)
	}
	return Passed(set)
}

func (o *Options) sources() sources.Project { return sources.Project{Dir: o.Dir, Runners: o.Runners} }
