package mutation

import (
	"context"
	"errors"
	"time"
)

// rounds is how often each run that refutes a finding must come out the same.
const rounds = 5

// Refutes reports whether, five times out of five and each in a process of its own, one scenario fails
// with a mutant and passes without it, and the other passes with it. It goes on after the budget has ended.
func (e *Engine) Refutes(ctx context.Context, m Mutant, killer, survivor Site) (bool, error) {
	own, killers, survivors := e.named(m.ID), e.at(killer), e.at(survivor)
	limited, cancel := context.WithTimeoutCause(ctx, max(e.Budget, time.Minute), errBudget)
	defer cancel()
	if err := e.survey(limited, append(killers, survivors...), time.Time{}); err != nil && !errors.Is(err, errBudget) {
		return false, err
	}
	if own == nil || unfitness(killers)+unfitness(survivors) != "" {
		return false, nil
	}
	first, second, err := e.slots[0].prove(ctx, own, killers, survivors)
	return first == Killed && second == Survived, err
}

// prove returns the outcomes of a mutant that one scenario seems to kill and the other not.
func (sl *slot) prove(ctx context.Context, m *mutant, killers, survivors []*scenario) (first, second Outcome, _ error) {
	first, second = Unclear, Survived
	for _, s := range those(killers, func(s *scenario) bool { return m.reached[s.index] }) {
		var err error
		if first, err = sl.proveOne(ctx, m, s, Killed); err != nil {
			return Unclear, Unclear, err
		} else if first == Killed {
			break
		}
	}
	for i := 0; i < len(survivors) && first == Killed && second == Survived; i++ {
		var err error
		if second, err = sl.proveOne(ctx, m, survivors[i], Survived); err != nil {
			return Unclear, Unclear, err
		}
	}
	return first, second, nil
}

// proveOne runs a scenario on its own with a mutant, until it has ended the expected way in every round.
func (sl *slot) proveOne(ctx context.Context, m *mutant, s *scenario, expected Outcome) (Outcome, error) {
	var known Outcome
	if sl.locked(func() { known = m.proofs[s] }); known != Unreached {
		return known, nil
	}
	result := expected
	for round := 0; round < rounds && result == expected; round++ {
		r, err := sl.alone(ctx, request{scenario: s, mutant: m.id, slack: repeatSlack})
		if err != nil {
			return Unclear, err
		}
		if result = outcomeOf(r); result == Untried || result != expected && round > 0 {
			result = Unclear
		}
		if result != Killed {
			continue
		}
		if ok, err := sl.checkAlone(ctx, s); !ok {
			return Unclear, err
		}
	}
	sl.mu.Lock()
	defer sl.mu.Unlock()
	m.entered.add(nil, nil)
	// One run against the expectation clears this finding, but is too little to refute another.
	if m.outcomes[s.index] = result; result == expected || result == Unclear {
		if m.proofs == nil {
			m.proofs = map[*scenario]Outcome{}
		}
		m.proofs[s] = result
	}
	return result, nil
}
