package minimize

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bddup/bddup/check/inorder"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/render/words"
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
	return runToEnd(ctx, o)
}

// quiet shows no output of a suite that fails, for a caller who expects that it may.
func quiet(o record.Options) record.Options {
	if !o.Verbose {
		o.Output = nil
	}
	return o
}

func runToEnd(ctx context.Context, o record.Options) (*trace.Set, error) {
	set, err := record.Run(ctx, quiet(o))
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
func (s *suite) passAlone(runWithout func([]mutation.Site) (*trace.Set, error)) error {
	flawsWith := func(back []mutation.Site) ([]flaw, error) {
		run, err := runWithout(inorder.Except(s.spare(), back))
		if err != nil {
			return nil, fmt.Errorf("the least set could not be run on its own: %w", err)
		}
		return s.flaws(run), nil
	}
	var flaky []flaw
	for len(s.spare()) > 0 {
		steady, others, err := s.steadyFlaws(flawsWith, flaky)
		if flaky = append(flaky, others...); err != nil {
			return err
		} else if len(steady) == 0 {
			break
		}
		f := steady[0]
		suspects := inorder.Suspects(inorder.Sites(s.set), s.spare(), f.scenario)
		needed, err := inorder.Fewest(suspects, func(back []mutation.Site) (bool, error) {
			flaws, err := flawsWith(back)
			return !slices.Contains(flaws, f), err
		})
		if err != nil {
			return err
		}
		for _, site := range needed {
			s.hold(site, "without it, "+f.String())
		}
	}
	if s.alone = !slices.ContainsFunc(flaky, func(f flaw) bool { return f.branch == "" }); len(flaky) > 0 {
		s.warnings = append(s.warnings, fmt.Sprintf("the suite's runs differ in %s, whichever scenarios run; "+
			"at times %s", words.Plural(len(flaky), "place"), flaky[0]))
	}
	return nil
}

// steadyFlaws returns the flaws that are due to the spare scenarios, and the new ones that are
// not: they come and go, or the whole suite has them too.
func (s *suite) steadyFlaws(
	flawsWith func(back []mutation.Site) ([]flaw, error), known []flaw,
) (steady, flaky []flaw, err error) {
	flaws, err := flawsWith(nil)
	if flaws = slices.DeleteFunc(flaws, func(f flaw) bool { return slices.Contains(known, f) }); len(flaws) == 0 {
		return nil, nil, err
	}
	again, err := flawsWith(nil)
	if err != nil {
		return nil, nil, err
	}
	whole, err := flawsWith(s.spare())
	for _, f := range flaws {
		if slices.Contains(again, f) && !slices.Contains(whole, f) {
			steady = append(steady, f)
		} else {
			flaky = append(flaky, f)
		}
	}
	return steady, flaky, err
}
