package check

import (
	"context"
	"errors"
	"slices"

	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/pat"
)

// Mutate tries mutants, and returns the verdict as their kills rank it. All that is proven still
// gates, but for what they refute. A failure of the mutants is that of the verdict.
func Mutate(ctx context.Context, v *Verdict, o mutation.Options) *Verdict {
	ranked := *v
	if v.elsewhere {
		ranked.Failure = errors.New("--mutate runs the suite, and the traced project is not in " + o.Run.Dir +
			"; give its folder, or leave --mutate out")
		return &ranked
	}
	kills := &pat.Kills{}
	if rounds := roundsOf(v.Result); len(rounds) > 0 {
		if kills, ranked.Failure = ranked.tryMutants(ctx, o, rounds); kills == nil {
			return &ranked
		}
	}
	ranked.Result = v.rerank(kills)
	ranked.Unrun = v.Unrun
	return &ranked
}

// firstPieces is how much advice has the first turn, besides all that is new or gates.
const firstPieces = 10

// roundsOf orders the pairs on which the budget is spent: what stops a merge or leads the report, then
// the other findings, and then all that resemble each other. The pairs of one round take turns.
func roundsOf(r *pat.Result) [][][]mutation.Site {
	rounds := make([][][]mutation.Site, 3)
	add := func(round int, places ...pat.Place) {
		var sites []mutation.Site
		for _, p := range places {
			sites = append(sites, siteOf(p))
		}
		rounds[round] = append(rounds[round], sites)
	}
	for i, f := range slices.SortedFunc(slices.Values(r.Findings), pat.ByScore) {
		round := 1
		if f.Gates || f.New || !f.Proven && i < firstPieces {
			round = 0
		}
		for _, p := range append([]pat.Place{f.Redundant}, f.Rows...) {
			add(round, p, f.Keep)
		}
	}
	for _, pair := range r.Candidates() {
		add(2, pair[0], pair[1])
		add(2, pair[1], pair[0])
	}
	return slices.DeleteFunc(rounds, func(round [][]mutation.Site) bool { return len(round) == 0 })
}

func siteOf(p pat.Place) mutation.Site { return mutation.Site{File: p.File, Line: p.Line} }

// tryMutants adds its warnings to the verdict. If it is stopped, it returns what it has along with the error.
func (v *Verdict) tryMutants(ctx context.Context, o mutation.Options, rounds [][][]mutation.Site) (*pat.Kills, error) {
	e, err := mutation.Open(ctx, o)
	if err != nil {
		return nil, err
	}
	defer e.Close()
	var m *mutation.Matrix
	for i := 0; i < len(rounds) && err == nil; i++ {
		m, err = e.Measure(ctx, mutation.Priority{Groups: rounds[i], Only: true})
	}
	kills := m.Kills()
	if m.Why == mutation.NotAsked {
		kills.Why = "no scenario that resembles another reaches them"
	}
	kills.Refuted = map[pat.Place]pat.Change{}
	for _, f := range v.Findings {
		if f.Proven && err == nil {
			err = refute(ctx, e, m, f, kills.Refuted)
		}
	}
	v.Warnings = slices.Clone(v.Warnings)
	for _, w := range e.Warnings() {
		if !slices.Contains(v.Warnings, w) {
			v.Warnings = append(v.Warnings, w)
		}
	}
	return kills, err
}

// maxProofs is how many mutants that seem to refute a finding are put to the proof, which the budget does not bound.
const maxProofs = 3

func refute(ctx context.Context, e *mutation.Engine, m *mutation.Matrix, f pat.Finding,
	refuted map[pat.Place]pat.Change,
) error {
	redundant, keep := m.Index(siteOf(f.Redundant)), m.Index(siteOf(f.Keep))
	if redundant < 0 || keep < 0 || m.Scenarios[keep].Unfit != "" {
		return nil
	}
	proofs := 0
	for _, mutant := range m.Mutants {
		missed := mutant.Outcomes[keep] == mutation.Survived || mutant.Outcomes[keep] == mutation.Unreached
		if mutant.Outcomes[redundant] != mutation.Killed || !missed || proofs == maxProofs {
			continue
		}
		proofs++
		if proven, err := e.Refutes(ctx, mutant, siteOf(f.Redundant), siteOf(f.Keep)); err != nil {
			return err
		} else if proven {
			refuted[f.Redundant] = mutant.Change()
			break
		}
	}
	return nil
}

// carry gives the findings that mutants have ranked the standing that their scenarios had without
// them. So none gates that did not, and none whose scenario is shown to catch a fault of its own.
func (w *waivers) carry(plain, ranked *Verdict) {
	before := map[pat.Place]pat.Finding{}
	for _, f := range plain.Findings {
		before[f.Redundant] = f
	}
	if ranked.Mutants == nil {
		return
	}
	accepted, _ := w.match(ranked.Result)
	for i := range ranked.Findings {
		f := &ranked.Findings[i]
		f.New = w.isNewAdvice(*f, accepted)
		if old := before[f.Redundant]; f.Proven || f.Mutants.Change == nil && w.mayGate(*f) {
			f.Gates, f.Waived = old.Gates, old.Waived
		}
	}
}
