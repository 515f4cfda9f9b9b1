package check

import (
	"context"
	"fmt"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// Explain sets two scenarios side by side, and prefers the keeper that Run would. So it
// reads the same feature files, baseline and history, though Only may run just the two.
func Explain(ctx context.Context, o Options, a, b pat.Place) (*pat.Alignment, error) {
	for _, at := range []pat.Place{a, b} {
		if o.Features.Excludes(at.File) {
			return nil, fmt.Errorf("%s is excluded; to explain it all the same, add --exclude=", at)
		}
	}
	w, err := o.waivers(ctx)
	if err != nil {
		return nil, err
	}
	o.Reruns = AllDoubts
	o.pairs = func(*trace.Set) [][2]pat.Place { return [][2]pat.Place{{a, b}} }
	v, err := Traces(ctx, o)
	if err != nil {
		return nil, err
	} else if v.Failure != nil {
		return nil, v.Failure
	}
	set := o.Included(v.Set)
	cover := o.coverage(set, v.elsewhere)
	rules := pat.Options{IgnoreTags: o.IgnoreTags, IsNew: w.isNew, Written: cover.written, Features: cover.features}
	return pat.Align(set, a, b, rules)
}
