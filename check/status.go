package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// statuses counts the first runs by how they ended, and lists those that did not pass.
func statuses(set *trace.Set) (counts map[trace.Status]int, summary string) {
	counts = map[trace.Status]int{}
	for _, s := range set.Scenarios {
		if s.Look == 1 {
			counts[s.Status]++
		}
	}
	var parts []string
	for status, n := range counts {
		if status != trace.Passed {
			parts = append(parts, fmt.Sprint(n, " ", status))
		}
	}
	slices.Sort(parts)
	return counts, strings.Join(parts, ", ")
}

// usable returns an error if a set allows no verdict.
func usable(set *trace.Set, strict bool) error {
	switch counts, summary := statuses(set); {
	case len(counts) == 0:
		return errors.New("the traces hold no scenario; record them again with bddup trace")
	case counts[trace.Passed] == 0 && counts[trace.Undefined] > 0:
		return fmt.Errorf("nothing was traced: no scenario passed (%s). "+
			"Check that the suite registers its step definitions, give the command that runs it after --, "+
			"or use --mode static", summary)
	case counts[trace.Passed] == 0:
		return fmt.Errorf("nothing was traced: no scenario passed (%s). "+
			"Make the suite pass, or use --mode static; --verbose shows its output", summary)
	}
	return allPassed(set, strict)
}

// allPassed returns an error if strict is set and a scenario ran without passing. A suite
// that does not know the steps of another's scenario does not count.
func allPassed(set *trace.Set, strict bool) error {
	if !strict {
		return nil
	}
	passed := map[pat.Place]bool{}
	for _, s := range Passed(set) {
		passed[pat.Place{File: s.File, Line: s.Line}] = true
	}
	for _, s := range set.Scenarios {
		unknown := s.Status == trace.Undefined || s.Status == trace.NotRun
		foreign := unknown && passed[pat.Place{File: s.File, Line: s.Line}]
		if s.Look == 1 && s.Status != trace.Passed && s.Status != trace.Skipped && !foreign {
			_, summary := statuses(set)
			return fmt.Errorf("--strict: not every scenario passed (%s); the first is %s:%d (%q)",
				summary, s.File, s.Line, s.Name)
		}
	}
	return nil
}

// Aborted returns an error if a run has ended early.
func Aborted(set *trace.Set) error {
	if set.Aborted == "" {
		return nil
	}
	return fmt.Errorf("%s; only the scenarios that had finished were traced", set.Aborted)
}

// compared returns an error if no scenario was traced well enough to be found a duplicate.
func compared(r *pat.Result, set *trace.Set) error {
	kept := slices.ContainsFunc(r.Skipped, func(n pat.Note) bool { return n.Reason == pat.KeepTag })
	if len(r.Skipped) == r.Scenarios && !kept {
		return errors.New("nothing was traced: no scenario's own steps called production code. " +
			"If bddup took that code for glue, name it with --api; " +
			"if the suite drives a program or server, use the default mode")
	}
	counts := func(s trace.Scenario) bool {
		return !slices.ContainsFunc(s.Steps, func(step trace.Step) bool { return !step.Gap.StepsCount() })
	}
	if len(r.Unfollowed) > 0 && !slices.ContainsFunc(Passed(set), counts) {
		first := r.Unfollowed[0]
		return fmt.Errorf("nothing could be compared, since every trace is incomplete; for %s, %s. "+
			"Mend that, or use --mode static", first.Place, first.Reason)
	}
	return nil
}

// Passed returns the first runs of the scenarios that passed.
func Passed(set *trace.Set) (passed []trace.Scenario) {
	for _, s := range set.Scenarios {
		if s.Look == 1 && s.Status == trace.Passed {
			passed = append(passed, s)
		}
	}
	return passed
}
