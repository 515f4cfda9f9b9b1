package record

import (
	"context"
	"slices"

	"github.com/bddup/bddup/trace"
)

// Earlier is a recording that may stand in for a part of this one.
type Earlier interface {
	// Holding returns its executions that still hold for a build. If the probe sends the outlines, it is
	// asked without them first, and again with them.
	Holding(now *trace.Basis) []trace.Scenario
	// Renew is asked after each series of runs. It names the scenarios to trace anew, together, of which one
	// at least is reused. Or it asks for the whole suite. It may drop reused reruns from the set.
	Renew(set *trace.Set) (again []trace.Scenario, whole bool)
}

// clear forgets all that has run.
func (s *session) clear() {
	s.set = &trace.Set{Runner: s.runner.Name}
	s.origins, s.known, s.reusable, s.position = map[identity]origin{}, map[identity]int{}, nil, 0
}

// runWhole starts again, without the earlier recording.
func (s *session) runWhole(ctx context.Context) error {
	s.Earlier = nil
	s.clear()
	return s.firstRun(ctx)
}

// reuse takes over the earlier executions of the scenarios that the suite still
// runs, and returns the scenarios that have none.
func (s *session) reuse(chosen []trace.Scenario) (rest []trace.Scenario) {
	earlier := map[identity][]trace.Scenario{}
	for _, e := range s.reusable {
		e.Reused = true
		earlier[identify(&e)] = append(earlier[identify(&e)], e)
	}
	for _, c := range chosen {
		id := identify(&c)
		if runs, ok := earlier[id]; ok {
			s.set.Scenarios, earlier[id] = append(s.set.Scenarios, runs...), nil
		} else {
			rest = append(rest, c)
		}
	}
	return rest
}

// settle does all that follows the first run. Reruns may make a reused trace matter, which then has to be renewed.
func (s *session) settle(ctx context.Context) error {
	for first := true; ; first = false {
		renewed, err := s.renew(ctx)
		if err != nil || !renewed && !first {
			return err
		}
		if err := s.rerunDoubts(ctx); err != nil {
			return err
		}
	}
}

// renew traces scenarios anew for as long as Earlier names any, and reports whether it did.
func (s *session) renew(ctx context.Context) (renewed bool, err error) {
	for err == nil && len(s.reusable) > 0 && s.set.Aborted == "" {
		again, whole := s.Earlier.Renew(s.set)
		switch {
		case whole:
			err = s.runWhole(ctx)
		case len(again) > 0:
			err = s.traceAnew(ctx, again)
		default:
			return renewed, nil
		}
		renewed = true
	}
	return renewed, err
}

// traceAnew drops all executions of some scenarios, and runs those in the suite's order.
func (s *session) traceAnew(ctx context.Context, again []trace.Scenario) error {
	again = except(again, nil)
	dropped := map[identity]bool{}
	for i := range again {
		dropped[identify(&again[i])] = true
		delete(s.known, identify(&again[i]))
	}
	s.set.Scenarios = slices.DeleteFunc(s.set.Scenarios, func(e trace.Scenario) bool { return dropped[identify(&e)] })
	slices.SortFunc(again, func(a, b trace.Scenario) int {
		return s.origins[identify(&a)].rank - s.origins[identify(&b)].rank
	})
	s.position = 0
	return s.replay(ctx, again, 1, s.Isolate)
}
