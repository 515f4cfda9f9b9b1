package check

import (
	"context"
	"slices"

	"github.com/bddup/bddup/pat"
)

// Around compares the scenarios so that the nearest to one can be asked for. It runs each once, since
// nothing is to gate. A place at which no scenario starts is refused before the suite has run.
func Around(ctx context.Context, o Options, at pat.Place) (*Verdict, error) {
	if features, err := o.Project().Load(); err == nil && len(o.Traces) == 0 {
		places := make([]pat.Place, len(features.Scenarios))
		for i, s := range features.Scenarios {
			places[i] = pat.Place{File: s.File, Line: s.Line}
		}
		if !slices.Contains(places, at) {
			return nil, pat.NoScenario(at, places)
		}
	}
	o.once = true
	return Decide(ctx, o)
}
