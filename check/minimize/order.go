package minimize

import (
	"context"
	"slices"
	"time"

	"github.com/bddup/bddup/check/inorder"
	"github.com/bddup/bddup/check/mutation"
)

// orderTime is how long mutants that show no sign of depending on the order are tried in order all the same.
const orderTime = 15 * time.Second

// killInOrder keeps the scenarios that leave behind what a later one needs to kill a mutant.
// Such a kill does not repeat on its own, so the matrix at most has a sign of it.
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

// holdUnsettled keeps the scenarios that reach a mutant which may die in the suite's order, and was not tried so.
func (s *suite) holdUnsettled() {
	for _, m := range s.mutants {
		if !m.needsOrder || len(m.killers) > 0 {
			continue
		}
		for column, outcome := range m.Outcomes {
			site := s.matrix.Scenarios[column].Site
			if i, known := s.index[site]; known && outcome != mutation.Unreached {
				s.scenarios[i].judged = false
				s.hold(site, "the mutant at "+m.Place()+" may need it, and was not tried in the suite's order")
			}
		}
	}
}
