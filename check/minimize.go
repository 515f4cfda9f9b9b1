package check

import (
	"cmp"
	"context"

	"github.com/bddup/bddup/check/minimize"
	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/trace"
)

// Minimize traces the suite, and finds a least set of the scenarios that pass.
func Minimize(ctx context.Context, o Options, how minimize.Options) (*minimize.Report, error) {
	originals := prune.Take(o.Project())
	// One rerun, which goes backwards, tells a scenario's own branches from those of whichever runs first.
	rounds := 0
	o.Reruns = func(set *trace.Set) []trace.Scenario {
		if rounds++; rounds > 1 {
			return nil
		}
		return Passed(set)
	}
	v, err := o.run(ctx, nil)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(v.Failure, usable(o.Included(v.Set), o.Strict)); err != nil {
		return nil, err
	}
	o.Reruns = nil
	how.Mutants.Run = o.Suite()
	return minimize.Run(ctx, v.Set, originals, how)
}
