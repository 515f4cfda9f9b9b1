package fold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// Verify runs the suite, and then the folded suite on a copy of the project in o.Dir. It returns an
// error unless every scenario that changes its turn passed before, and all that passed still passes
// and makes its checks.
func (p *Plan) Verify(ctx context.Context, o record.Options) error {
	before, err := record.Run(ctx, o)
	if err != nil {
		return fmt.Errorf("%w\nfold runs the suite before it writes; --no-verify does without", err)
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

// checks names those that each scenario made.
func checks(set *trace.Set) map[pat.Place][]string {
	made := map[pat.Place][]string{}
	for _, s := range set.Scenarios {
		place := pat.Place{File: s.File, Line: s.Line}
		made[place] = append(made[place], checksOf(s)...)
	}
	return made
}

func checksOf(s trace.Scenario) (names []string) {
	for _, step := range s.Steps {
		for _, e := range step.Events {
			if e.Kind == trace.KindCheck {
				names = append(names, e.Name)
			}
		}
	}
	return names
}

// lostCheck returns one that a scenario made before it became a row, and that the row does not make.
func (p *Plan) lostCheck(s trace.Scenario, made []string) string {
	if s.Status != trace.Passed || !p.rows[pat.Place{File: s.File, Line: s.Line}] {
		return ""
	}
	return cmp.Or(slices.DeleteFunc(checksOf(s), func(name string) bool { return slices.Contains(made, name) })...)
}

func (p *Plan) stillPasses(before, after *trace.Set) error {
	if after.Aborted != "" {
		return fmt.Errorf("the folded suite does not finish: %s", after.Aborted)
	}
	ran := map[pat.Place]bool{}
	for _, s := range after.Scenarios {
		ran[pat.Place{File: s.File, Line: s.Line}] = true
	}
	was, is, made := passes(before), passes(after), checks(after)
	for _, s := range before.Scenarios {
		old := pat.Place{File: s.File, Line: s.Line}
		now := old
		if line, ok := p.lines[old]; ok {
			now.Line = line
		}
		switch {
		case is[now] >= was[old]:
			if lost := p.lostCheck(s, made[now]); lost != "" {
				return fmt.Errorf("%s (%q) no longer checks %s once folded; the glue may go by its title, "+
					"so tag it %s", old, s.Name, lost, pat.KeepTag)
			}
		case ran[now] && len(p.Moved) == 0:
			return fmt.Errorf("%s (%q) no longer passes once folded; the runner or the glue may treat a row "+
				"differently, so tag it %s", old, s.Name, pat.KeepTag)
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
