package minimize

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bddup/bddup/check/inorder"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// runWithout runs the suite in its order, without some scenarios.
func runWithout(ctx context.Context, o record.Options, without []mutation.Site) (*trace.Set, error) {
	out := map[mutation.Site]bool{}
	for _, site := range without {
		out[site] = true
	}
	o.Only = func(all []trace.Scenario) ([]trace.Scenario, error) {
		return slices.DeleteFunc(slices.Clone(all), func(e trace.Scenario) bool { return out[siteOf(e)] }), nil
	}
	return runQuietly(ctx, o)
}

// runQuietly shows no output of a suite that fails, since the caller expects that it may.
func runQuietly(ctx context.Context, o record.Options) (*trace.Set, error) {
	if !o.Verbose {
		o.Output = nil
	}
	set, err := record.Run(ctx, o)
	if err == nil && set.Aborted != "" {
		err = errors.New(set.Aborted)
	}
	return set, err
}

// A flaw is a kept scenario that does not pass, or a branch that is not taken.
type flaw struct {
	scenario mutation.Site
	branch   string
}

func (f flaw) String() string {
	if f.branch != "" {
		return "the branch at " + f.branch + " is not taken"
	}
	return fmt.Sprintf("%s:%d does not pass", f.scenario.File, f.scenario.Line)
}

// flaws lists those of a run, the scenarios first.
func (s *suite) flaws(run *trace.Set) (flaws []flaw) {
	passes, missing := map[mutation.Site]int{}, maps.Clone(s.takers)
	for _, e := range s.set.Scenarios {
		if e.Look == 1 && e.Status == trace.Passed {
			passes[siteOf(e)]--
		}
	}
	for _, e := range run.Scenarios {
		if e.Status == trace.Passed {
			passes[siteOf(e)]++
		}
		for branch := range e.Branches() {
			delete(missing, branch)
		}
	}
	for _, sc := range s.scenarios {
		if sc.keep && passes[sc.site()] < 0 {
			flaws = append(flaws, flaw{scenario: sc.site()})
		}
	}
	for _, branch := range slices.Sorted(maps.Keys(missing)) {
		flaws = append(flaws, flaw{s.scenarios[slices.Max(s.takers[branch])].site(), branch})
	}
	return flaws
}

// passAlone runs the set, and takes in the spare scenarios without which it has a flaw.
// A flaw that comes and goes, or that the whole suite has too, is not due to them.
func (s *suite) passAlone(runWithout func([]mutation.Site) (*trace.Set, error)) error {
	var flaws []flaw
	try := func(without []mutation.Site) error {
		run, err := runWithout(without)
		if err != nil {
			return fmt.Errorf("the least set could not be run on its own: %w", err)
		}
		flaws = s.flaws(run)
		return nil
	}
	s.alone = true
	for flaky := map[flaw]bool{}; len(s.spare()) > 0; {
		if err := try(s.spare()); err != nil {
			return err
		}
		i := slices.IndexFunc(flaws, func(f flaw) bool { return !flaky[f] })
		if i < 0 {
			break
		}
		f := flaws[i]
		mended, err := s.mend(f, func(back []mutation.Site) (bool, error) {
			err := try(inorder.Except(s.spare(), back))
			return !slices.Contains(flaws, f), err
		})
		if err != nil {
			return err
		}
		if flaky[f] = !mended; !mended {
			s.warnings = append(s.warnings, fmt.Sprintf("at times %s, whichever scenarios run", f))
			s.alone = s.alone && f.branch != ""
		}
	}
	return nil
}

// mend keeps the fewest spare scenarios with which a flaw is gone. It reports whether they are its cause.
func (s *suite) mend(f flaw, goneWith func(back []mutation.Site) (bool, error)) (bool, error) {
	if gone, err := goneWith(nil); gone || err != nil {
		return false, err
	}
	if gone, err := goneWith(s.spare()); !gone || err != nil {
		return false, err
	}
	needed, err := inorder.Fewest(inorder.Suspects(inorder.Sites(s.set), s.spare(), f.scenario), goneWith)
	for _, site := range needed {
		s.hold(site, "without it, "+f.String())
	}
	return true, err
}
