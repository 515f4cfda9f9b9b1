// Package minimize finds a least set of scenarios, by run time, that kills every mutant
// that the suite kills and takes every branch that it takes.
//
// A scenario is spare only on evidence: one that mutants could not judge stays. The set is run on
// its own before it is reported. Mutants are a sample of all faults, so a spare scenario may
// still catch one that the set misses. Nothing is deleted.
package minimize

import (
	"context"
	"slices"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/trace"
)

// Options say how to minimize.
type Options struct {
	Mutants mutation.Options
	// Folder, if set, gets the files that run the set without bddup. It is absolute.
	Folder string
}

// Run finds the set for a suite whose traces are given. Originals must have been taken before those.
func Run(ctx context.Context, set *trace.Set, originals *prune.Originals, o Options) (*Report, error) {
	w := &writer{run: o.Mutants.Run, originals: originals, folder: o.Folder}
	w.unchanged = unchanged(w.run.Dir, set)
	s, err := measure(ctx, set, o.Mutants)
	if err != nil {
		return nil, err
	}
	run := func(without []mutation.Site) (*trace.Set, error) { return runWithout(ctx, o.Mutants.Run, without) }
	if err := s.passAlone(run); err != nil {
		return nil, err
	}
	if o.Folder == "" {
		return s.report(o.Mutants.Seed), nil
	}
	w.suite = s
	written, err := w.write(ctx)
	r := s.report(o.Mutants.Seed)
	r.Written = written
	return r, err
}

// measure chooses a set by the kill matrix. It lets go of the build before it returns, since a build
// tool runs only once at a time.
func measure(ctx context.Context, set *trace.Set, o mutation.Options) (*suite, error) {
	engine, err := mutation.Open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer engine.Close()
	matrix, err := engine.Measure(ctx, mutation.Priority{})
	if err != nil {
		return nil, err
	}
	s := newSuite(set, matrix, o.Run.Excludes)
	if s.choose(); matrix.Why == "" {
		if slices.ContainsFunc(matrix.Scenarios, func(c mutation.Scenario) bool { return c.Unfit != "" }) {
			reached, failed, err := engine.ReachedInOrder(ctx, nil)
			if err != nil {
				return nil, err
			}
			s.readUnfit(reached, failed)
		}
		err = s.killInOrder(ctx, engine)
	}
	s.holdUnsettled()
	return s, err
}
