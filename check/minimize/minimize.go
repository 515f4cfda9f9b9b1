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
	"time"

	"github.com/bddup/bddup/check/inorder"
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
	w := &writer{run: o.Mutants.Run, originals: originals, folder: o.Folder, unchanged: unchanged(o.Mutants.Run.Dir, set)}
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
	if s.choose(); matrix.Why != "" {
		return s, nil
	}
	if slices.ContainsFunc(matrix.Scenarios, func(c mutation.Scenario) bool { return c.Unfit != "" }) {
		reached, failed, err := engine.ReachedInOrder(ctx, nil)
		if err != nil {
			return nil, err
		}
		s.readUnfit(reached, failed)
	}
	return s, s.killInOrder(ctx, engine)
}

// orderTime is how long mutants that show no sign of depending on the order are tried in order all the same.
const orderTime = 15 * time.Second

// killInOrder keeps the scenarios that leave behind what a later one needs to kill a mutant.
// Such a kill does not repeat on its own, so the matrix has it as unclear, or not at all.
func (s *suite) killInOrder(ctx context.Context, engine inorder.Suite) error {
	var likely, alive, killed []mutation.Mutant
	for _, m := range s.mutants {
		switch {
		case len(m.killers) > 0:
			killed = append(killed, m.Mutant)
		case m.unclear || m.needsOrder:
			likely = append(likely, m.Mutant)
		default:
			alive = append(alive, m.Mutant)
		}
	}
	result, err := inorder.Check(ctx, engine, inorder.Question{
		All: inorder.Sites(s.set), Without: s.spare(),
		Mutants: likely, Extras: slices.Concat(alive, killed), ExtraTime: orderTime, Settle: true,
	})
	if err != nil {
		return err
	}
	for _, n := range result.Needed {
		s.hold(n.Site, n.Reason())
	}
	killers := map[string]mutation.Site{}
	for _, k := range result.Kills {
		killers[k.Mutant.ID] = k.Killer
	}
	for i := range s.mutants {
		m := &s.mutants[i]
		if killer, ok := s.index[killers[m.ID]]; ok && len(m.killers) == 0 {
			m.killers = []int{killer}
		}
		m.needsOrder = m.needsOrder && result.Tried < len(likely)
	}
	if s.inOrder = result.Tried; result.Tried < len(likely) {
		s.matrix.Why = mutation.OutOfBudget
	}
	return nil
}
