package fold

import (
	"context"
	"errors"
	"fmt"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// Verify runs the suite, and then the folded suite on a copy of the project in o.Dir. It returns an
// error unless every scenario that changes its turn passed before, and all that passed still passes.
func (p *Plan) Verify(ctx context.Context, o record.Options) error {
	before, err := record.Run(ctx, o)
	if err != nil {
		return err
	}
	if before.Aborted != "" {
		return fmt.Errorf("the suite does not finish: %s", before.Aborted)
	}
	passed := passes(before)
	for _, s := range p.Moved {
		if passed[pat.Place{File: s.File, Line: s.Line}] == 0 {
			return fmt.Errorf("%s (%q) does not run and pass, so no run can tell whether it may move; "+
				"mend it, leave its file out with --exclude, or drop --reorder", s, s.Name)
		}
	}
	return p.Trial(o, func(o record.Options) error {
		after, err := record.Run(ctx, o)
		if err != nil {
			return fmt.Errorf("the folded suite does not run: %w", err)
		}
		return p.stillPasses(before, after)
	})
}

// passes counts the suites in which each scenario passed.
func passes(set *trace.Set) map[pat.Place]int {
	count := map[pat.Place]int{}
	for _, s := range set.Scenarios {
		if s.Look == 1 && s.Status == trace.Passed {
			count[pat.Place{File: s.File, Line: s.Line}]++
		}
	}
	return count
}

func (p *Plan) stillPasses(before, after *trace.Set) error {
	if after.Aborted != "" {
		return fmt.Errorf("the folded suite does not finish: %s", after.Aborted)
	}
	ran := map[pat.Place]bool{}
	for _, s := range after.Scenarios {
		ran[pat.Place{File: s.File, Line: s.Line}] = true
	}
	was, is := passes(before), passes(after)
	for _, s := range before.Scenarios {
		old := pat.Place{File: s.File, Line: s.Line}
		now := old
		if line, ok := p.lines[old]; ok {
			now.Line = line
		}
		switch {
		case is[now] >= was[old]:
		case ran[now]:
			return fmt.Errorf("%s (%q) no longer passes in the new order; tag the scenario that must not move %s, "+
				"or drop --reorder",
				old, s.Name, pat.KeepTag)
		default:
			return fmt.Errorf("%s (%q) does not run in the folded copy; the suite may pick scenarios by their lines, "+
				"or read its features from outside the project", old, s.Name)
		}
	}
	if after.CommandFailed && !before.CommandFailed {
		return errors.New("the test command fails on the folded suite, and passed before")
	}
	return nil
}
