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

// The values of Finding.Match.
const (
	exact     = "exact"
	typeClass = "type-class"
)

// judge tries each order in which the pair may agree. If none is equivalent, the first is reported.
func (s *search) judge(ctx context.Context, c candidate) (first Finding, err error) {
	for i, order := range c.orders {
		t := &trial{candidate: c, search: s, order: order, seen: map[string]bool{}}
		t.covered, t.oneSided = [2]map[int]bool{{}, {}}, map[subject.Status]int{}
		f, err := t.run(ctx)
		if err != nil || f.Verdict == Equivalent {
			return f, err
		} else if i == 0 {
			first = f
		}
	}
	return first, nil
}

// execution is an input with what both functions did.
type execution = Counterexample

// trial is the mutual execution of two functions, in one order of parameters.
type trial struct {
	candidate
	search *search
	order  []int
	seen   map[string]bool
	// Both finished on agreed and differing. On stalled, one did and the other ran into a limit.
	agreed, differing, stalled []execution
	// oneSided counts, by the other's status, the inputs on which only one finished.
	oneSided map[subject.Status]int
	// endsOtherwise is an input on which one exits, and the other crashes or has another status.
	endsOtherwise string
	covered       [2]map[int]bool
	// explored and proved are Search.Complete of each Explore, and of Separate.
	explored [2]bool
	proved   bool
	blind    string
	finding  Finding
}

func (t *trial) run(ctx context.Context) (Finding, error) {
	for _, stage := range []func(context.Context) error{t.share, t.explore, t.separate, t.retry} {
		if err := stage(ctx); err != nil {
			return Finding{}, err
		} else if t.areTwins() {
			break
		}
	}
	return t.conclude(ctx)
}

// areTwins reports whether they are the same code, which no search could part, and have been seen to agree.
func (t *trial) areTwins() bool {
	return t.a.Normal == t.b.Normal && slices.Equal(t.a.Params, t.b.Params) && t.a.Result == t.b.Result &&
		slices.IsSorted(t.order) && len(t.agreed) > 0 && len(t.differing) == 0
}

// share runs the group's inputs. The counterexamples of other pairs count only if they part this one.
func (t *trial) share(ctx context.Context) error {
	if err := t.try(ctx, t.a.group.shared, t.a.orders[0]); err != nil || len(t.differing) > 0 {
		return err
	}
	const most = 100
	known := t.a.group.counterexamples
	all, err := t.execute(ctx, known[:min(most, len(known))], t.a.orders[0])
	for _, e := range all {
		if subject.Differ(e.A, e.B, t.order) {
			t.tally(e)
		}
	}
	return err
}

func (t *trial) explore(ctx context.Context) error {
	for side, m := range []*member{t.a, t.b} {
		if len(t.differing) > 0 && !t.rated {
			break
		}
		own, err := m.explore()
		if err == nil {
			t.explored[side], t.finding.Notes = own.Complete, append(t.finding.Notes, own.Notes...)
			err = t.try(ctx, own.Inputs, [][]int{nil, inverse(t.order)}[side])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) separate(ctx context.Context) error {
	if len(t.differing) > 0 {
		return nil
	}
	direct, err := t.search.Separate(ctx, t.a.Prepared, t.b.Prepared, t.order, inputsOf(t.agreed))
	if err != nil {
		return err
	}
	t.proved, t.blind, t.finding.Notes = direct.Complete, direct.Blind, append(t.finding.Notes, direct.Notes...)
	return t.try(ctx, direct.Inputs, nil)
}

// retry gives more steps to a function that alone ran into a limit, since it may only be some times slower.
func (t *trial) retry(ctx context.Context) error {
	const mostTries, mostFailures = 40, 2
	stalled := t.stalled
	t.stalled = nil
	slices.SortFunc(stalled, shorter)
	for i, e := range stalled {
		var err error
		if len(t.differing) == 0 && i < mostTries && len(t.stalled) < mostFailures {
			if e.A.Status != subject.Finished {
				e.A, err = t.a.repeat(ctx, e.Input)
			} else {
				e.B, err = t.b.repeat(ctx, e.Input.Reordered(t.order))
			}
		}
		if err != nil {
			return err
		}
		t.tally(e)
	}
	for _, e := range t.stalled {
		t.discard(e)
	}
	return nil
}

// execute runs both on the new ones among some inputs, which toA puts in the order of a's parameters.
func (t *trial) execute(ctx context.Context, given []subject.Input, toA []int) ([]execution, error) {
	var inputs []subject.Input
	for _, in := range given {
		if in = in.Reordered(toA); !t.seen[in.String()] {
			inputs = append(inputs, in)
		}
	}
	inputs = subject.Distinct(inputs)
	these, err := t.a.outcomesOf(ctx, inputs, nil)
	if err != nil {
		return nil, err
	}
	those, err := t.b.outcomesOf(ctx, inputs, t.order)
	all := make([]execution, len(those))
	for i := range those {
		all[i] = execution{inputs[i], these[i], those[i]}
	}
	return all, err
}

func (t *trial) try(ctx context.Context, given []subject.Input, toA []int) error {
	all, err := t.execute(ctx, given, toA)
	for _, e := range all {
		t.tally(e)
	}
	return err
}

func (t *trial) tally(e execution) {
	t.seen[e.Input.String()] = true
	stalls := func(a, b subject.Outcome) bool {
		return a.Status == subject.Finished && (b.Status == subject.TimedOut || b.Status == subject.OverLimit)
	}
	switch {
	case stalls(e.A, e.B) || stalls(e.B, e.A):
		t.stalled = append(t.stalled, e)
		return
	case e.A.Status != subject.Finished || e.B.Status != subject.Finished:
		t.discard(e)
		return
	case subject.Differ(e.A, e.B, t.order):
		t.differing = append(t.differing, e)
	default:
		t.agreed = append(t.agreed, e)
	}
	for side, o := range e.outcomes() {
		t.finding.ChangesArguments = t.finding.ChangesArguments || o.Args != nil
		for _, branch := range o.Covered {
			t.covered[side][branch] = true
		}
	}
}

func (t *trial) discard(e execution) {
	t.finding.Discarded++
	for side, o := range e.outcomes() {
		other := e.outcomes()[1-side]
		ends := other.Status == subject.Crashed || other.Status == subject.Exited
		if o.Status == subject.Exited && ends && other.Detail != o.Detail {
			t.endsOtherwise = cmp.Or(t.endsOtherwise, e.Input.String())
		}
		if o.Status == subject.Finished {
			t.finding.Alone[side]++
			t.oneSided[other.Status]++
		}
	}
}

func (c Counterexample) outcomes() [2]subject.Outcome { return [2]subject.Outcome{c.A, c.B} }

// describe fills in all of the finding but the verdict.
func (t *trial) describe() {
	f := &t.finding
	f.Inputs, f.Match = len(t.agreed)+len(t.differing), exact
	f.MatchRate = percent(len(t.agreed), f.Inputs)
	for side, m := range []*member{t.a, t.b} {
		f.Coverage[side] = percent(len(t.covered[side]), len(m.Branches()))
	}
	for i, argument := range t.order {
		if argument != i {
			f.Order = t.order
		}
		if t.a.Params[argument].Exact != t.b.Params[i].Exact {
			f.Match = typeClass
		}
	}
	if t.a.Result.Exact != t.b.Result.Exact {
		f.Match = typeClass
	}
	for _, status := range slices.Sorted(maps.Keys(t.oneSided)) {
		const layout = "on %d inputs only one of them finished; the other: %s"
		f.Notes = append(f.Notes, fmt.Sprintf(layout, t.oneSided[status], status))
	}
	f.Notes = slices.Compact(slices.Sorted(slices.Values(f.Notes)))
}

func (t *trial) conclude(ctx context.Context) (_ Finding, err error) {
	t.describe()
	f := &t.finding
	switch f.Counterexample, err = t.confirm(ctx); {
	case f.Counterexample != nil:
		f.Verdict, f.Reason = Different, fmt.Sprintf("their outputs differ on %d of %d inputs", len(t.differing), f.Inputs)
	case len(t.differing) > 0:
		f.Verdict, f.Reason = Unknown, "their outputs differed, but not when they ran again"
	case t.areTwins():
		f.Verdict, f.Reason, f.examples = Equivalent, "they are the same code, but for names and layout", t.examples()
	default:
		f.Verdict, f.Reason, f.examples = Unknown, t.lacks(), t.examples()
		if f.Reason == "" && !t.proved {
			f.Reason, err = t.mutate(ctx)
		}
		if f.Reason == "" {
			f.Verdict, f.Reason = Equivalent, t.evidence()
		}
	}
	return *f, err
}

func shorter(p, q execution) int {
	a, b := p.Input.String(), q.Input.String()
	return cmp.Or(len(a)-len(b), strings.Compare(a, b))
}

// confirm returns the shortest counterexample that comes out the same when it is run again, on its own.
func (t *trial) confirm(ctx context.Context) (*Counterexample, error) {
	const tries = 3
	for left := slices.Clone(t.differing); len(left) > max(0, len(t.differing)-tries); {
		c := slices.MinFunc(left, shorter)
		if again, err := c.replays(ctx, t.a, t.b, t.order); err != nil {
			return nil, err
		} else if again {
			return &c, nil
		}
		left = slices.DeleteFunc(left, func(e execution) bool { return shorter(e, c) == 0 })
	}
	return nil, nil
}

// replays runs a counterexample, and reports whether each function does what it did.
func (c Counterexample) replays(ctx context.Context, a, b *member, order []int) (bool, error) {
	this, err := a.repeat(ctx, c.Input)
	if err != nil {
		return false, err
	}
	that, err := b.repeat(ctx, c.Input.Reordered(order))
	unchanged := !subject.Differ(this, c.A, nil) && !subject.Differ(that, c.B, nil)
	return unchanged && subject.Differ(this, that, order), err
}
