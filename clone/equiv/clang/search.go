package clang

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// fuzzer is a search that is guided by coverage and by the operands of comparisons. It keeps a call that takes a
// new branch, and for each comparison those that came closest to equality from either side, and mutates these.
// Its effort is counted in steps, so it finds the same on any machine.
type fuzzer struct {
	mutator
	targets []*target
	// goals are in the order in which they were met.
	goals []*goal
	// found are the calls that did something new, and differing those on which two targets differ.
	found, differing []call
	// verified are some on which two targets agreed, and samples is how many more of these are wanted.
	verified []call
	samples  int
	effort   int64
	// flat says that two targets take the same types in one order, and that no output leads to other memory.
	flat bool
}

// target is a function that a fuzzer runs.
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

func (g *goal) met() bool { return g.equal != nil && g.sides[0] != nil && g.sides[1] != nil }

type approach struct {
	call
	gap      float64
	operands [2]float64
}

const (
	roundSize    = 150
	mostSuspects = 20
	// fuzzEffort is in steps. A new process takes about as long as forkEffort, and a call as callEffort.
	fuzzEffort = 6_000_000
	forkEffort = 50_000
	callEffort = 500
)

func newFuzzer(first *prepared, second *prepared, order []int) *fuzzer {
	f := &fuzzer{mutator: mutator{generator: newGenerator(first.language.limits, first.params)}}
	for i, p := range []*prepared{first, second} {
		if p != nil {
			taken, goals := make([]uint16, len(p.branches)), make([]*goal, len(p.comparisons))
			f.targets = append(f.targets, &target{p, [][]int{nil, order}[i], taken, goals})
			f.collect(p.closure)
		}
	}
	same := func(a, b *ctype) bool { return a.describe() == b.describe() }
	f.flat = second != nil && slices.IsSorted(order) && !first.follows && !second.follows &&
		same(first.result, second.result) && slices.EqualFunc(first.params, second.params, same)
	return f
}

func (f *fuzzer) export(calls []call) []subject.Input {
	inputs := make([]subject.Input, len(calls))
	for i, c := range calls {
		inputs[i] = export(c, f.params, f.globals)
	}
	return subject.Distinct(inputs)
}

// adapt turns a call of the first target into one of t, if its values fit.
func (f *fuzzer) adapt(t *target, c call) (call, bool) {
	if t.order == nil || f.flat && len(c.Globals) == 0 {
		return c, true
	}
	return t.fit(export(c, f.params, f.globals).Reordered(t.order))
}

// exchange is a request with its answer.
type exchange struct {
	request
	answer
}

// try runs calls on all targets, with a tenth of their steps, and learns from them.
func (f *fuzzer) try(ctx context.Context, calls []call) error {
	for batch := range slices.Chunk(calls, min(f.targets[0].batchSize(), f.targets[len(f.targets)-1].batchSize())) {
		done := make([][]exchange, len(batch))
		for _, t := range f.targets {
			var requests []request
			var places []int
			for i, c := range batch {
				if own, ok := f.adapt(t, c); ok {
					requests, places = append(requests, t.request(own, 0, trace, t.budget/10+t.leastSteps)), append(places, i)
				}
			}
			answers, err := t.ask(ctx, requests)
			if err != nil {
				return err
			}
			for j, a := range answers {
				if f.learn(t, batch[places[j]], a); a.ending == finished {
					done[places[j]] = append(done[places[j]], exchange{requests[j], a})
				}
			}
		}
		var suspects []call
		for i, two := range done {
			if len(two) == 2 && f.differ(two[0], two[1]) {
				suspects = append(suspects, batch[i])
			} else if len(two) == 2 && f.samples > 0 {
				f.verified, f.samples = append(f.verified, batch[i]), f.samples-1
			}
		}
		if err := f.verify(ctx, first(mostSuspects, suspects)); err != nil {
			return err
		}
	}
	return nil
}

// differ compares the outputs of two targets. Most often their bytes are equal, which saves writing them out.
func (f *fuzzer) differ(x, y exchange) bool {
	same := func(p, q region) bool {
		isParameter := p.block > 0 && p.block <= len(f.params) // which holds no more than an address
		return p.block >= 0 && p.block == q.block && (isParameter || bytes.Equal(p.bytes, q.bytes))
	}
	if f.flat && bytes.Equal(x.stdout, y.stdout) && bytes.Equal(x.stderr, y.stderr) &&
		slices.EqualFunc(x.regions, y.regions, same) {
		return false
	}
	a, b := f.targets[0], f.targets[1]
	return subject.Differ(a.outcome([]request{x.request}, []answer{x.answer}),
		b.outcome([]request{y.request}, []answer{y.answer}), b.order)
}

// verify runs calls in full, and keeps those on which both targets finish.
func (f *fuzzer) verify(ctx context.Context, calls []call) error {
	a, b := f.targets[0], f.targets[len(f.targets)-1]
	for _, c := range calls {
		own, ok := f.adapt(b, c)
		if !ok {
			continue
		}
		these, err := a.run(ctx, []call{c}, subject.Mode{})
		if err != nil {
			return err
		}
		those, err := b.run(ctx, []call{own}, subject.Mode{})
		if err != nil {
			return err
		}
		if f.effort += 12 * callEffort; subject.Differ(these[0], those[0], b.order) {
			f.differing = append(f.differing, c)
		} else if these[0].Status == subject.Finished && those[0].Status == subject.Finished {
			f.verified = append(f.verified, c)
		}
	}
	return nil
}

func (f *fuzzer) learn(t *target, c call, a answer) {
	if f.effort += callEffort + a.steps + int64(t.globalBytes/16); a.steps < 0 || !t.reusable {
		f.effort += forkEffort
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
			t.goals[seen.site], f.goals = g, append(f.goals, g)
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
		f.found = append(f.found, c)
	}
}

// next returns a call to try, most often one that aims at a goal that is not met.
func (f *fuzzer) next(open []*goal) call {
	g := f.generator
	if len(open) == 0 || f.IntN(4) == 0 {
		open = f.goals
	}
	switch n := f.IntN(8); {
	case n == 0 || len(f.found) == 0:
		return f.call(f.anyStyle())
	case n == 1 || len(open) == 0:
		return f.mutate(pick(g, f.found...), [2]float64{1, 2})
	}
	aim := pick(g, open...)
	below, above := aim.sides[0], aim.sides[1]
	switch {
	case below == nil && above == nil:
		return f.mutate(pick(g, f.found...), [2]float64{1, 2})
	case aim.equal != nil && f.IntN(3) == 0:
		return f.mutate(*aim.equal, [2]float64{1, 2})
	case below != nil && above != nil && f.IntN(3) == 0:
		return f.between(below.call, above.call, pick(g, 0.5, below.gap/(below.gap+above.gap)))
	case below == nil || above != nil && f.IntN(2) == 0:
		below = above
	}
	return f.mutate(below.call, below.operands)
}

// fuzz tries mutations until the effort is spent, a difference is found, or patience rounds in a row find nothing.
func (f *fuzzer) fuzz(ctx context.Context, patience int) error {
	for idle, limit := 0, f.effort+fuzzEffort; idle < patience && f.effort < limit && len(f.differing) == 0; idle++ {
		open := slices.DeleteFunc(slices.Clone(f.goals), (*goal).met)
		calls := make([]call, roundSize)
		for i := range calls {
			calls[i] = f.next(open)
		}
		known := len(f.found)
		if err := f.try(ctx, calls); err != nil {
			return err
		} else if len(f.found) > known {
			idle = -1
		}
	}
	return nil
}

// edges are the calls that came closest to each comparison's turning point.
func (f *fuzzer) edges() (calls []call) {
	for _, g := range f.goals {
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
	if p.ignoresArguments {
		return subject.Search{}, nil
	}
	f, tests := newFuzzer(p, nil, nil), p.language.limits.Tests
	shared := f.shared()
	atConstants := f.atConstants(first(len(shared)/2, shared), 3*roundSize)
	if err := f.try(ctx, slices.Concat(shared, atConstants)); err != nil {
		return subject.Search{}, err
	}
	paths, err := p.paths(ctx, f.found)
	if err != nil {
		return subject.Search{}, err
	}

	// A path has one input, which says little of the parameters that do not steer it.
	var varied []call
	for i, n := 0, len(paths.Inputs); i < min(tests, 3*n*len(p.params)); i++ {
		varied = append(varied, f.replace(paths.Inputs[i%n], (i/n+i%n)%len(p.params)))
	}
	if err := f.try(ctx, slices.Concat(paths.Inputs, varied)); err != nil {
		return subject.Search{}, err
	}
	if !paths.Complete {
		err = f.fuzz(ctx, 12)
	}
	calls := slices.Concat(paths.Inputs, varied, f.found, first(tests, atConstants), first(tests, f.edges()))
	return subject.Search{Inputs: f.export(calls), Complete: paths.Complete, Notes: paths.Notes}, err
}

// isConstant reports whether no input can change what p does.
func (p *prepared) isConstant() bool { return p.ignoresArguments && p.globalBytes == 0 }

// withoutInputs is the search for two functions of which the shared inputs have shown all.
func withoutInputs(a, b *prepared, blind string) subject.Search {
	if slices.ContainsFunc(slices.Concat(a.closure.external, b.closure.external), asserting.MatchString) {
		blind = cmp.Or(blind, "neither takes an input, and one is a test: what it asserts is no output")
	}
	return subject.Search{Blind: blind, Complete: !a.hasStatics && !b.hasStatics}
}

func (l *language) Separate(
	ctx context.Context, these, those subject.Prepared, order []int, tried []subject.Input,
) (subject.Search, error) {
	a, b := these.(*prepared), those.(*prepared)
	f := newFuzzer(a, b, append([]int{}, order...))
	globals, blind := variables(a, b)
	switch {
	case a.ignoresArguments && b.ignoresArguments && len(globals) == 0:
		return withoutInputs(a, b, blind), nil
	case len(tried) == 0 && (a.isConstant() || b.isConstant()):
		return subject.Search{Blind: blind}, nil
	}
	f.vary(globals)
	var calls, extra []call
	for _, in := range tried {
		if c, ok := a.fit(in); ok {
			calls = append(calls, c)
		}
	}
	bases := append(first(roundSize, slices.Clip(calls)), f.call(small))
	if !a.restricted || !b.restricted {
		extra = f.overlapping(bases)
	}
	for i := 0; len(f.names) > 0 && i < l.limits.Tests; i++ {
		extra = append(extra, f.withGlobals(pick(f.generator, bases...)))
	}
	err := f.try(ctx, slices.Concat(calls, extra, f.everyCharacter(bases)))
	if err == nil && len(f.differing) == 0 {
		err = f.verify(ctx, f.long(bases))
	}
	if f.samples = 40; err == nil {
		err = f.fuzz(ctx, 20)
	}
	search := subject.Search{Blind: blind}
	if err == nil && len(f.differing) == 0 {
		var direct solution
		direct, err = separate(ctx, a, b, order, f.globals, f.found)
		search.Complete, search.Notes = direct.Complete && len(direct.Inputs) == 0, direct.Notes
		f.differing = direct.Inputs
	}
	search.Inputs = f.export(slices.Concat(f.differing, f.found, extra, f.verified))
	return search, err
}
