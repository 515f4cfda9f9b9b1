// Package inorder finds the scenarios that a suite cannot lose, though others kill all that they kill.
//
// A scenario may leave state behind, without which a later one still passes and tests nothing.
// Only a run in the suite's order shows that: a mutant that the whole suite kills, and the rest do not.
package inorder

import (
	"context"
	"fmt"
	"time"

	"github.com/bddup/bddup/check/mutation"
)

// Suite runs mutants against its scenarios in their order, without some. It is a mutation.Engine.
type Suite interface {
	InOrder(ctx context.Context, mutants []mutation.Mutant, without []mutation.Site) ([]mutation.Replay, error)
}

// Kill is a mutant, and the first scenario that fails with it.
type Kill struct {
	Mutant mutation.Mutant
	Killer mutation.Site
}

// Need is a scenario without which a kill is lost.
type Need struct {
	mutation.Site
	Kill
	// Unsure is set if the budget ran out before it was told from the others that were left out.
	Unsure bool
}

// Reason says why the scenario stays.
func (n Need) Reason() string {
	m := n.Mutant
	change := fmt.Sprintf("%s:%d (%q becomes %q)", m.File, m.Line, m.Before, m.After)
	if m.After == "" {
		change = fmt.Sprintf("%s:%d (%q is dropped)", m.File, m.Line, m.Before)
	}
	switch {
	case n.Unsure:
		return "the mutant at " + change + " would survive, and the budget ran out before the cause was found"
	case n.Killer == n.Site:
		return "without it, no scenario kills the mutant at " + change
	}
	return fmt.Sprintf("without it, %s:%d no longer kills the mutant at %s", n.Killer.File, n.Killer.Line, change)
}

// Result is what a check has found.
type Result struct {
	Needed []Need
	// Tried counts the mutants that are settled for the suite with the needed scenarios. Kills are its kills of them.
	Tried int
	Kills []Kill
}

// Question is what to check.
type Question struct {
	// All are the suite's scenarios in its order, and Without those that are to be left out.
	All, Without []mutation.Site
	// Mutants are tried in their order, until the suite's budget ends. So are Extras after them, but for
	// no longer than ExtraTime.
	Mutants, Extras []mutation.Mutant
	ExtraTime       time.Duration
	// Settle asks for the kills of Mutants even when no scenario is left out any more.
	Settle bool
}

// Mutants are asked about in batches, since each call has runs without a mutant too. The first are
// small, so that a short budget settles some.
const firstBatch, largestBatch = 4, 32

// Check returns the scenarios that must not be left out.
func Check(ctx context.Context, suite Suite, q Question) (*Result, error) {
	c := &checker{suite: suite, all: q.All, without: q.Without}
	for !c.late {
		// What has come back may hide a fault from a later scenario, so each round starts anew.
		c.Tried, c.Kills = 0, nil
		lost, err := c.firstLoss(ctx, q.Mutants)
		if lost == nil && err == nil && len(c.without) > 0 {
			brief, cancel := context.WithTimeout(ctx, q.ExtraTime)
			if lost, err = c.firstLoss(brief, q.Extras); brief.Err() != nil && ctx.Err() == nil {
				err = nil
			}
			cancel()
		}
		if lost == nil || err != nil {
			return &c.Result, err
		}
		if err := c.restore(ctx, *lost); err != nil || len(c.without) == 0 && !q.Settle {
			return &c.Result, err
		}
	}
	return &c.Result, nil
}

func (c *checker) firstLoss(ctx context.Context, mutants []mutation.Mutant) (lost *Kill, err error) {
	for size := firstBatch; len(mutants) > 0 && !c.late && lost == nil && err == nil; size = min(2*size, largestBatch) {
		n := min(size, len(mutants))
		lost, err = c.try(ctx, mutants[:n])
		mutants = mutants[n:]
	}
	return lost, err
}

type checker struct {
	Result
	suite        Suite
	all, without []mutation.Site
	// late is set once the budget has ended.
	late bool
}

// try returns the first kill that only the whole suite makes.
func (c *checker) try(ctx context.Context, mutants []mutation.Mutant) (*Kill, error) {
	replays, err := c.suite.InOrder(ctx, mutants, c.without)
	if err != nil {
		return nil, err
	}
	var alive []mutation.Mutant
	for i, r := range replays {
		switch r.Outcome {
		case mutation.Untried:
			c.late = true
		case mutation.Killed:
			c.Tried, c.Kills = c.Tried+1, append(c.Kills, Kill{mutants[i], r.Killer})
		default:
			alive = append(alive, mutants[i])
		}
	}
	if len(alive) == 0 || len(c.without) == 0 {
		c.Tried += len(alive)
		return nil, nil
	}
	if replays, err = c.suite.InOrder(ctx, alive, nil); err != nil {
		return nil, err
	}
	for i, r := range replays {
		switch r.Outcome {
		case mutation.Untried:
			c.late = true
		case mutation.Killed:
			return &Kill{alive[i], r.Killer}, nil
		default:
			c.Tried++
		}
	}
	return nil, nil
}

// restore takes back the fewest scenarios with which a kill is made again.
func (c *checker) restore(ctx context.Context, lost Kill) error {
	needed, err := Fewest(Suspects(c.all, c.without, lost.Killer), func(back []mutation.Site) (bool, error) {
		replays, err := c.suite.InOrder(ctx, []mutation.Mutant{lost.Mutant}, Except(c.without, back))
		if err != nil {
			return false, err
		}
		c.late = c.late || replays[0].Outcome == mutation.Untried
		return replays[0].Outcome == mutation.Killed, nil
	})
	for _, site := range needed {
		c.Needed = append(c.Needed, Need{site, lost, c.late})
	}
	c.without = Except(c.without, needed)
	return err
}
