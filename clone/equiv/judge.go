package equiv

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// judge tries each order in which the pair may agree. If all differ, the first is reported.
func (s *search) judge(ctx context.Context, c candidate) (first Finding, err error) {
	for i, order := range c.orders {
		t := &trial{search: s, a: c.a, b: c.b, order: order, seen: map[string]bool{}, covered: [2]map[int]bool{{}, {}}}
		t.OneSided, t.Params = map[subject.Status]int{}, len(order)
		f, err := t.run(ctx)
		if err != nil || f.Verdict == Equivalent {
			return f, err
		} else if i == 0 {
			first = f
		}
	}
	return first, nil
}

// trial is the mutual execution of two functions, in one order of parameters.
type trial struct {
	*search
	subject.Evidence
	a, b  *member
	order []int
	seen  map[string]bool
	// agreed are the inputs on which they did the same, and differing those on which they did not.
	agreed    []subject.Input
	differing []Counterexample
	discarded int
	covered   [2]map[int]bool
	notes     []string
}

func (t *trial) run(ctx context.Context) (Finding, error) {
	err := t.try(ctx, t.a.group.shared, t.a.orders[0])
	for side, m := range []*member{t.a, t.b} {
		if err != nil || len(t.differing) > 0 && !t.rated {
			break
		}
		var own subject.Search
		if own, err = m.explore(); err == nil {
			t.Explored[side], t.notes = own.Complete, append(t.notes, own.Notes...)
			err = t.try(ctx, own.Inputs, [][]int{nil, inverse(t.order)}[side])
		}
	}
	if err == nil && len(t.differing) == 0 {
		var direct subject.Search
		if direct, err = t.Separate(ctx, t.a.Prepared, t.b.Prepared, t.order, t.agreed); err == nil {
			t.Proved, t.notes = direct.Complete, append(t.notes, direct.Notes...)
			err = t.try(ctx, direct.Inputs, nil)
		}
	}
	if err != nil {
		return Finding{}, err
	}
	return t.conclude(ctx)
}

// try runs both on the new ones among some inputs, which toA puts in the order of a's parameters.
func (t *trial) try(ctx context.Context, given []subject.Input, toA []int) error {
	var inputs []subject.Input
	for _, in := range given {
		if in = in.Reordered(toA); !t.seen[spell(in)] {
			t.seen[spell(in)], inputs = true, append(inputs, in)
		}
	}
	these, err := t.a.outcomesOf(ctx, inputs, nil)
	if err != nil {
		return err
	}
	those, err := t.b.outcomesOf(ctx, inputs, t.order)
	for i := range those {
		a, b := these[i], those[i]
		switch {
		case a.Status == subject.Finished && b.Status != subject.Finished:
			t.OneSided[b.Status]++
		case a.Status != subject.Finished && b.Status == subject.Finished:
			t.OneSided[a.Status]++
		}
		if a.Status != subject.Finished || b.Status != subject.Finished {
			t.discarded++
			continue
		}
		if t.Compared++; subject.Differ(a, b, t.order) {
			t.differing = append(t.differing, Counterexample{inputs[i], a, b})
		} else {
			t.agreed = append(t.agreed, inputs[i])
		}
		for side, o := range []subject.Outcome{a, b} {
			for _, branch := range o.Covered {
				t.covered[side][branch] = true
			}
		}
	}
	return err
}

func (t *trial) conclude(ctx context.Context) (Finding, error) {
	f := Finding{MatchRate: percent(len(t.agreed), t.Compared), Inputs: t.Compared, Discarded: t.discarded, Match: "exact"}
	for side, m := range []*member{t.a, t.b} {
		if f.Coverage[side] = percent(len(t.covered[side]), m.Branches()); m.Branches() == 0 && t.Compared > 0 {
			f.Coverage[side] = 100
		}
		t.Coverage[side] = f.Coverage[side] / 100
	}
	for i, argument := range t.order {
		if argument != i {
			f.Order = t.order
		}
		if t.a.Params[argument].Exact != t.b.Params[i].Exact {
			f.Match = "type-class"
		}
	}
	if t.a.Result.Exact != t.b.Result.Exact {
		f.Match = "type-class"
	}
	for _, status := range slices.Sorted(maps.Keys(t.OneSided)) {
		const layout = "on %d inputs only one of them finished; the other: %s"
		t.notes = append(t.notes, fmt.Sprintf(layout, t.OneSided[status], status))
	}
	f.Notes = slices.Compact(slices.Sorted(slices.Values(t.notes)))
	var err error
	switch f.Counterexample, err = t.confirm(ctx); {
	case f.Counterexample != nil:
		f.Verdict, f.Reason = Different, fmt.Sprintf("their outputs differ on %d of %d inputs", len(t.differing), t.Compared)
	case len(t.differing) > 0:
		f.Verdict, f.Reason = Unknown, "their outputs differed, but not when they ran again"
	case t.Compared == 0:
		f.Verdict, f.Reason = Unknown, "there is no input on which both finished"
	default:
		if f.Verdict, f.Reason = Unknown, t.Lacks(t.Evidence); f.Reason == "" {
			const layout = "the same outputs on %d inputs, which took %g%% and %g%% of their branches"
			f.Verdict, f.Reason = Equivalent, fmt.Sprintf(layout, t.Compared, f.Coverage[0], f.Coverage[1])
		}
		if f.Verdict == Equivalent && t.Proved {
			f.Reason += "; the search showed that no input within the limits parts them"
		}
	}
	return f, err
}

// confirm returns the shortest counterexample that comes out the same when it is run again, on its own.
func (t *trial) confirm(ctx context.Context) (*Counterexample, error) {
	slices.SortFunc(t.differing, func(p, q Counterexample) int {
		a, b := spell(p.Input), spell(q.Input)
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	const tries = 3
	for _, c := range t.differing[:min(tries, len(t.differing))] {
		if again, err := c.replays(ctx, t.a.Prepared, t.b.Prepared, t.order); err != nil {
			return nil, err
		} else if again {
			return &c, nil
		}
	}
	return nil, nil
}

// replays runs a counterexample, and reports whether each function does what it did.
func (c Counterexample) replays(ctx context.Context, a, b subject.Prepared, order []int) (bool, error) {
	these, err := a.Run(ctx, []subject.Input{c.Input})
	if err != nil {
		return false, err
	}
	those, err := b.Run(ctx, []subject.Input{c.Input.Reordered(order)})
	if err != nil {
		return false, err
	}
	unchanged := !subject.Differ(these[0], c.A, nil) && !subject.Differ(those[0], c.B, nil)
	return unchanged && subject.Differ(these[0], those[0], order), nil
}
