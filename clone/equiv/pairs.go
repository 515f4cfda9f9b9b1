package equiv

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// run finishes one group after another, the small ones first, so that a run that is stopped has verdicts.
func (s *search) run(ctx context.Context, functions []*subject.Function) error {
	groups := s.group(functions)
	slices.SortStableFunc(groups, func(g, h *group) int { return len(g.members) - len(h.members) })
	done, total := 0, 0
	for _, g := range groups {
		total += len(g.members)
	}
	step, end := s.Progress("comparing " + string(s.language))
	defer end()
	all, inner := errgroup.WithContext(ctx)
	all.SetLimit(s.Jobs)
	for i := 0; i < len(groups) && inner.Err() == nil; i++ {
		all.Go(func() error {
			return s.compare(inner, groups[i], func(n int) {
				s.mu.Lock()
				defer s.mu.Unlock()
				done += n
				step(done, total)
			})
		})
	}
	return cmp.Or(all.Wait(), ctx.Err())
}

// parallel does n pieces of work, with at most Jobs running in the whole search.
func (s *search) parallel(ctx context.Context, n int, work func(i int) error) error {
	all, failed := errgroup.WithContext(ctx)
	for i := 0; i < n && failed.Err() == nil; i++ {
		s.seats <- struct{}{}
		all.Go(func() error {
			defer func() { <-s.seats }()
			return work(i)
		})
	}
	return cmp.Or(all.Wait(), ctx.Err())
}

// compare takes one member at a time against all later ones. Each round
// uses only what earlier ones found, so the verdicts do not depend on timing.
func (s *search) compare(ctx context.Context, g *group, progress func(members int)) error {
	s.share(g)
	given := len(g.members)
	if err := s.parallel(ctx, given, func(i int) error { return s.start(ctx, g.members[i]) }); err != nil {
		return err
	}
	g.members = slices.DeleteFunc(g.members, func(m *member) bool { return m.Prepared == nil })
	s.mu.Lock()
	g.addTo(s.result.compared)
	s.result.Functions = len(s.result.compared)
	s.mu.Unlock()
	progress(given - len(g.members))
	for i, a := range g.members {
		later := g.members[i+1:]
		found := make([][]subject.Input, len(later))
		err := s.parallel(ctx, len(later), func(j int) (err error) {
			found[j], err = s.settle(ctx, a, later[j])
			return err
		})
		if err != nil {
			return err
		}
		g.counterexamples = subject.Distinct(append(g.counterexamples, slices.Concat(found...)...))
		progress(1)
	}
	err := s.writeTests(ctx, g)
	*g = group{} // its outcomes take much memory
	return err
}

// ratedFrom is the match rate on the shared inputs below which a pair's own inputs are not worth their time.
const ratedFrom = 50

// settle gives a pair its verdict. It returns, as a shared input, a counterexample that took a search to find.
func (s *search) settle(ctx context.Context, a, b *member) ([]subject.Input, error) {
	if a.Generic != nil && b.Generic != nil { // they meet as generic functions, on all types at once
		return nil, nil
	}
	c, err := s.screen(ctx, a, b)
	if err != nil {
		return nil, err
	}
	c.rated = s.rated && (s.ratesAll || !c.agree && s.MinMatch < 100 && c.rate >= ratedFrom)
	if !c.agree && !c.rated && c.rate < s.MinMatch {
		s.record(Pair{Finding: Finding{Verdict: Different, MatchRate: c.rate, Inputs: 1}})
		return nil, nil
	}
	f, derived := c.derive()
	if !derived {
		if f, err = s.resume(ctx, c); err != nil {
			return nil, err
		}
		b.findings[a] = f
	}
	s.record(newPair(a.Function, b.Function, f))
	if c.agree && f.Counterexample != nil {
		return []subject.Input{f.Counterexample.Input.Reordered(inverse(a.orders[0]))}, nil
	}
	return nil, nil
}

// resume judges a pair, unless an earlier run has.
func (s *search) resume(ctx context.Context, c candidate) (Finding, error) {
	saved := s.saved(c)
	if f, ok := saved.load(); ok {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.result.Resumed++
		return f, nil
	}
	f, err := s.judge(ctx, c)
	if err = cmp.Or(ctx.Err(), err); err == nil {
		saved.store(f)
	}
	return f, err
}

func (s *search) record(p Pair) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.result.record(p)
}

func (r *Result) record(p Pair) {
	if r.Verdicts[p.Verdict]++; p.Inputs > 0 {
		r.Bands[bandOf(p.MatchRate)]++
	}
	if p.Verdict != Different || p.MatchRate >= r.Options.MinMatch {
		r.Pairs = append(r.Pairs, p)
	}
}

// derive takes a verdict from the trials of both with a third function, so that n functions which are alike
// cost n trials and not n squared. The third must have finished wherever one of the two did.
func (c candidate) derive() (Finding, bool) {
	for _, third := range c.a.group.members {
		if third == c.a || !c.agree {
			break
		}
		x, y := c.a.findings[third], c.b.findings[third]
		if x.Verdict != Equivalent || x.Match != exact || y.Match != exact {
			continue
		}
		f := Finding{
			Verdict: y.Verdict, MatchRate: y.MatchRate, Inputs: min(x.Inputs, y.Inputs), Match: exact,
			Coverage: [2]float64{x.Coverage[1], y.Coverage[1]},
		}
		order := between(x.order(len(third.Params)), y.order(len(third.Params)))
		if !slices.IsSorted(order) {
			f.Order = order
		}
		switch {
		case !slices.ContainsFunc(c.orders, func(o []int) bool { return slices.Equal(o, order) }):
		case y.Verdict == Equivalent && min(x.Alone[1], y.Alone[1]) == 0:
			f.Reason = "each is equivalent to " + where(third.Place)
			return f, true
		case y.Verdict == Unknown && x.Alone == [2]int{}:
			const layout = "the first is equivalent to %s, and between that and the second, %s"
			f.Reason = fmt.Sprintf(layout, where(third.Place), y.Reason)
			return f, true
		}
	}
	return Finding{}, false
}

// order returns Order also where it is the plain one.
func (f Finding) order(params int) []int {
	order := slices.Clone(f.Order)
	for len(order) < params {
		order = append(order, len(order))
	}
	return order
}
