package prune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/bddup/bddup/check/inorder"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/internal/sys/sandbox"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// KeepNeeded takes out of the plan the scenarios without which the suite, run in its order, would no
// longer kill some mutant. It returns them, and a line that says how far mutants have verified the plan.
// It is no error if mutants cannot run.
func (p *Plan) KeepNeeded(
	ctx context.Context, o mutation.Options, before *trace.Set,
) (kept []pat.Note, summary string, err error) {
	needed, summary, err := p.tryMutants(ctx, o, inorder.Sites(before))
	switch {
	case ctx.Err() != nil:
		return nil, "", errors.New("the run was interrupted")
	case err != nil:
		return nil, "not verified by mutants: " + err.Error(), nil
	}
	for _, n := range needed {
		i := slices.IndexFunc(p.Removed, func(place pat.Place) bool { return site(place) == n.Site })
		kept = append(kept, pat.Note{Place: p.Removed[i], Reason: n.Reason()})
		p.Removed = slices.Delete(p.Removed, i, i+1)
	}
	p.Left = append(p.Left, kept...)
	return kept, summary, p.planEdits()
}

func site(place pat.Place) mutation.Site { return mutation.Site{File: place.File, Line: place.Line} }

func (p *Plan) tryMutants(
	ctx context.Context, o mutation.Options, all []mutation.Site,
) (needed []inorder.Need, summary string, err error) {
	if o.Budget == 0 {
		return nil, "", errors.New("--budget is 0")
	}
	if err := cmp.Or(mutation.Supported(o.Run), sandbox.Require("mutants", o.Unconfined)); err != nil {
		return nil, "", err
	}
	ctx, cancel := o.Run.WithTimeout(ctx)
	defer cancel()
	engine, err := mutation.Open(ctx, o)
	if err != nil {
		return nil, "", err
	}
	defer engine.Close()
	mutants, failed, err := engine.ReachedInOrder(ctx, nil)
	if err != nil {
		return nil, "", err
	}
	var removed []mutation.Site
	for _, place := range p.Removed {
		removed = append(removed, site(place))
	}
	if err := p.sortByRisk(ctx, engine, mutants, all, removed, o.Seed); err != nil {
		return nil, "", err
	}
	result, err := inorder.Check(ctx, engine, inorder.Question{All: all, Without: removed, Mutants: mutants})
	if err != nil {
		return nil, "", err
	}
	return result.Needed, summarize(result, len(removed), len(mutants), len(failed)), nil
}

// sortByRisk puts first the mutants that the pruned suite no longer reaches. Then come those in the code
// that removed scenarios run, since that is where they leave state. A scenario that runs before its
// keeper is the likeliest to be the only one that does so in time.
func (p *Plan) sortByRisk(
	ctx context.Context, engine *mutation.Engine, mutants []mutation.Mutant, all, removed []mutation.Site, seed uint64,
) error {
	position := map[mutation.Site]int{}
	for i, s := range all {
		position[s] = i
	}
	var early []mutation.Site
	for _, place := range p.Removed {
		if position[site(place)] < position[site(p.keepers[place])] {
			early = append(early, site(place))
		}
	}
	risk := map[string]int{}
	still, _, err := engine.ReachedInOrder(ctx, removed)
	if err != nil {
		return err
	}
	for _, m := range still {
		risk[m.ID] = -3 // more than the two groups below can add
	}
	for _, group := range slices.CompactFunc([][]mutation.Site{removed, early}, slices.Equal) {
		if len(group) == 0 {
			continue
		}
		reached, _, err := engine.ReachedInOrder(ctx, inorder.Except(all, group))
		if err != nil {
			return err
		}
		for _, m := range reached {
			risk[m.ID]++
		}
	}
	lot := func(m mutation.Mutant) uint32 { return crc32.ChecksumIEEE(fmt.Append(nil, m.ID, seed)) }
	slices.SortFunc(mutants, func(a, b mutation.Mutant) int {
		return cmp.Or(risk[b.ID]-risk[a.ID], cmp.Compare(lot(a), lot(b)))
	})
	return nil
}

func summarize(r *inorder.Result, removed, mutants, failed int) (summary string) {
	switch {
	case len(r.Needed) == removed:
		return "verified by mutants, in the suite's order: no scenario can go"
	case mutants == 0:
		summary = "not verified by mutants: the suite reaches none"
	case r.Tried == 0:
		summary = "not verified by mutants: the budget ran out before one was tried; give a larger --budget"
	case r.Tried < mutants:
		summary = fmt.Sprintf("verified by %d of %d mutants, in the suite's order: no kill is lost; "+
			"the budget ran out, and a larger --budget tries the rest", r.Tried, mutants)
	default:
		summary = "verified by all " + words.Plural(mutants, "mutant") + ", in the suite's order: no kill is lost"
	}
	if failed > 0 {
		summary += fmt.Sprintf(". That leaves out %s that did not pass there without a mutant; "+
			"one that needs a running server passes only with --unconfined", words.Plural(failed, "scenario"))
	}
	return summary
}
