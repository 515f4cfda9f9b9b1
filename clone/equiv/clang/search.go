package clang

import (
	"context"
	"math"
	"regexp"
	"slices"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// hunt is a search that is guided by coverage and by the operands of comparisons. It keeps a call that takes a
// new branch, and for each comparison those that came closest to equality from either side, and mutates these.
// Its effort is counted in steps, so it finds the same on any machine.
type hunt struct {
	mutator
	targets []*target
	// goals are in the order in which they were met.
	goals []*goal
	// found are the calls that did something new, and apart those on which two targets differ.
	found, apart []call
	effort       int64
}

// target is a function that a hunt runs.
type target struct {
	*prepared
	// order says which argument each parameter takes, or is nil.
	order []int
	// taken has, for each branch, a bit for each way in which a call that took it has ended.
	taken []uint16
	goals []*goal
}

// goal is a comparison, whose operands should be seen below, above and equal to each other.
type goal struct {
	sides [2]*approach
	equal *call
}

type approach struct {
	call
	gap      float64
	operands [2]float64
}

const (
	roundSize = 150
	// huntEffort is in steps. A new process takes about as long as forkEffort, and a call as callEffort.
	huntEffort = 6_000_000
	forkEffort = 50_000
	callEffort = 500
)

func newHunt(first *prepared, second *prepared, order []int) *hunt {
	h := &hunt{mutator: mutator{generator: newGenerator(first.language.limits, first.params)}}
	for i, p := range []*prepared{first, second} {
		if p != nil {
			h.targets = append(h.targets, &target{p, [][]int{nil, order}[i], make([]uint16, len(p.branches)), make([]*goal, len(p.comparisons))})
			h.collect(p.closure)
		}
	}
	return h
}

func (h *hunt) export(calls []call) []subject.Input {
	inputs := make([]subject.Input, len(calls))
	for i, c := range calls {
		inputs[i] = export(c, h.params, h.globals)
	}
	return distinct(inputs)
}

// adapt turns a call of the first target into one of t, if its values fit.
func (h *hunt) adapt(t *target, c call) (call, bool) {
	if t.order == nil {
		return c, true
	}
	in := export(c, h.params, h.globals)
	args := slices.Clone(in.Args)
	for i, argument := range t.order {
		in.Args[i] = args[argument]
	}
	return t.fit(in)
}

// try runs calls on all targets, with a tenth of their steps, and learns from them.
func (h *hunt) try(ctx context.Context, calls []call) error {
	for batch := range slices.Chunk(calls, min(h.targets[0].batchSize(), h.targets[len(h.targets)-1].batchSize())) {
		outcomes := make([][]subject.Outcome, len(batch))
		for _, t := range h.targets {
			var requests []request
			var places []int
			for i, c := range batch {
				if own, ok := h.adapt(t, c); ok {
					requests, places = append(requests, t.request(own, 0, trace, t.budget/10+t.leastSteps)), append(places, i)
				}
			}
			answers, err := t.ask(ctx, requests)
			if err != nil {
				return err
			}
			for j, a := range answers {
				h.learn(t, batch[places[j]], a)
				if len(h.targets) > 1 && a.ending == finished {
					outcomes[places[j]] = append(outcomes[places[j]], t.outcome(requests[j:j+1], answers[j:j+1]))
				}
			}
		}
		var suspects []call
		for i, o := range outcomes {
			if len(o) == 2 && differ(o[0], o[1], h.targets[1].order) {
				suspects = append(suspects, batch[i])
			}
		}
		if err := h.verify(ctx, suspects); err != nil {
			return err
		}
	}
	return nil
}

func differ(a, b subject.Outcome, order []int) bool {
	return a.Status == subject.Finished && b.Status == subject.Finished && !alike(a, b, order)
}

// verify runs calls in full, and keeps those on which both targets finish and differ.
func (h *hunt) verify(ctx context.Context, calls []call) error {
	const most = 20
	a, b := h.targets[0], h.targets[len(h.targets)-1]
	for _, c := range calls[:min(len(calls), most)] {
		own, ok := h.adapt(b, c)
		if !ok {
			continue
		}
		these, err := a.run(ctx, []call{c})
		if err != nil {
			return err
		}
		those, err := b.run(ctx, []call{own})
		if err != nil {
			return err
		}
		if h.effort += 12 * callEffort; differ(these[0], those[0], b.order) {
			h.apart = append(h.apart, c)
		}
	}
	return nil
}

func (h *hunt) learn(t *target, c call, a answer) {
	if h.effort += callEffort + a.steps + int64(t.globalBytes/16); a.steps < 0 || !t.reusable {
		h.effort += forkEffort
	}
	novel := false
	for _, branch := range a.covered {
		novel = novel || t.taken[branch]&(1<<a.ending) == 0
		t.taken[branch] |= 1 << a.ending
	}
	for _, seen := range a.compared {
		g := t.goals[seen.site]
		if g == nil {
			g = &goal{}
			t.goals[seen.site], h.goals = g, append(h.goals, g)
		}
		if seen.equal && g.equal == nil && a.ending == finished {
			g.equal, novel = &c, true
		}
		for side, gap := range seen.gaps {
			// A call that is no evidence may lead to one that is, but must not hide it.
			if a.ending != finished {
				gap = (gap + 1) * 1e30
			}
			if best := g.sides[side]; !math.IsInf(gap, 0) && (best == nil || gap <= best.gap) {
				g.sides[side] = &approach{c, gap, seen.operands}
			}
		}
	}
	if novel {
		h.found = append(h.found, c)
	}
}

// next returns a call to try, most often one that aims at a goal that is not met.
func (h *hunt) next(open []*goal) call {
	g := h.generator
	if len(open) == 0 || h.IntN(4) == 0 {
		open = h.goals
	}
	switch n := h.IntN(8); {
	case n == 0 || len(h.found) == 0:
		return h.call(h.anyStyle())
	case n == 1 || len(open) == 0:
		return h.mutate(pick(g, h.found...), [2]float64{1, 2})
	}
	aim := pick(g, open...)
	below, above := aim.sides[0], aim.sides[1]
	switch {
	case below == nil && above == nil:
		return h.mutate(pick(g, h.found...), [2]float64{1, 2})
	case aim.equal != nil && h.IntN(3) == 0:
		return h.mutate(*aim.equal, [2]float64{1, 2})
	case below != nil && above != nil && h.IntN(3) == 0:
		return h.between(below.call, above.call, pick(g, 0.5, below.gap/(below.gap+above.gap)))
	case below == nil || above != nil && h.IntN(2) == 0:
		below = above
	}
	return h.mutate(below.call, below.operands)
}

// pursue tries mutations until the effort is spent, a difference is found, or patience rounds in a row find nothing.
func (h *hunt) pursue(ctx context.Context, patience int) error {
	if len(h.params)+len(h.names) == 0 {
		return nil
	}
	for idle, limit := 0, h.effort+huntEffort; idle < patience && h.effort < limit && len(h.apart) == 0; idle++ {
		open := slices.DeleteFunc(slices.Clone(h.goals), func(g *goal) bool { return g.equal != nil && g.sides[0] != nil && g.sides[1] != nil })
		calls := make([]call, roundSize)
		for i := range calls {
			calls[i] = h.next(open)
		}
		known := len(h.found)
		if err := h.try(ctx, calls); err != nil {
			return err
		} else if len(h.found) > known {
			idle = -1
		}
	}
	return nil
}

// edges are the calls that came closest to each comparison's turning point.
func (h *hunt) edges() (calls []call) {
	for _, g := range h.goals {
		for _, side := range g.sides {
			if side != nil {
				calls = append(calls, side.call)
			}
		}
	}
	return calls
}

func first[T any](n int, all []T) []T { return all[:min(n, len(all))] }

func (p *prepared) Explore(ctx context.Context) (subject.Search, error) {
	h, tests := newHunt(p, nil, nil), p.language.limits.Tests
	shared := h.shared()
	atConstants := h.atConstants(first(len(shared)/2, shared), 3*roundSize)
	if err := h.try(ctx, slices.Concat(shared, atConstants)); err != nil {
		return subject.Search{}, err
	}
	paths, err := p.paths(ctx, h.found)
	if err != nil {
		return subject.Search{}, err
	}

	// A path has one input, which says little of the parameters that do not steer it.
	var varied []call
	for i := 0; i < min(tests, 3*len(paths.Inputs)*len(p.params)); i++ {
		varied = append(varied, h.replace(paths.Inputs[i%len(paths.Inputs)], (i/len(paths.Inputs)+i%len(paths.Inputs))%len(p.params)))
	}
	if err := h.try(ctx, slices.Concat(paths.Inputs, varied)); err != nil {
		return subject.Search{}, err
	}
	if !paths.Complete {
		err = h.pursue(ctx, 12)
	}
	calls := slices.Concat(paths.Inputs, varied, h.found, first(tests, atConstants), first(tests, h.edges()))
	return subject.Search{Inputs: h.export(calls), Complete: paths.Complete, Notes: paths.Notes}, err
}

func (l *language) Separate(ctx context.Context, these, those subject.Prepared, order []int, tried []subject.Input) (subject.Search, error) {
	a, b := these.(*prepared), those.(*prepared)
	h := newHunt(a, b, append([]int{}, order...))
	h.vary(commonGlobals(a, b))
	var calls, withGlobals []call
	for _, in := range tried {
		if c, ok := a.fit(in); ok {
			calls = append(calls, c)
		}
	}
	for i := 0; len(h.names) > 0 && i < roundSize; i++ {
		withGlobals = append(withGlobals, h.withGlobals(pick(h.generator, append(first(roundSize, slices.Clip(calls)), h.call(small))...)))
	}
	err := h.try(ctx, slices.Concat(calls, withGlobals))
	if err == nil {
		err = h.pursue(ctx, 20)
	}
	var search subject.Search
	if err == nil && len(h.apart) == 0 {
		var direct solution
		direct, err = separate(ctx, a, b, order, h.globals, h.found)
		search.Complete, search.Notes = direct.Complete && len(direct.Inputs) == 0, direct.Notes
		h.apart = direct.Inputs
	}
	search.Inputs = h.export(slices.Concat(h.apart, h.found, first(l.limits.Tests, withGlobals)))
	return search, err
}

// commonGlobals returns the globals that are inputs of a pair, in a's types: those that both use,
// and those that only one uses if it assigns to them. A table or setting that only one has is part of its code.
func commonGlobals(a, b *prepared) map[string]*ctype {
	all := map[string]*ctype{}
	for _, pair := range [][2]*prepared{{b, a}, {a, b}} {
		for _, g := range pair[0].globals {
			name := g.symbol.name
			if !g.settable() || g.size > 8*a.language.limits.Elements {
				continue
			}
			if i := pair[1].global(name); i < 0 && pair[0].assigns(name) || i >= 0 && pair[1].globals[i].settable() && pair[1].globals[i].describe().Class == g.describe().Class {
				all[name] = g.ctype
			}
		}
	}
	return all
}

func (p *prepared) assigns(global string) bool {
	store := regexp.MustCompile(`^  store [^@]*@` + regexp.QuoteMeta(global) + `,`)
	return slices.ContainsFunc(p.closure.symbols, func(s placed) bool { return slices.ContainsFunc(s.lines, store.MatchString) })
}
