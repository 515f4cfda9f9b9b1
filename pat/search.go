package pat

import (
	"cmp"
	"slices"
)

// match is how a keeper covers a scenario.
type match struct {
	keeper *candidate
	kind   Kind
	view   view
}

func strength(k Kind) int { return slices.Index([]Kind{Identical, Reordered, Subsumed}, k) }

// better reports whether a match is one, and beats the other if that is one.
func (m match) better(other match) bool {
	if m.keeper == nil || other.keeper == nil {
		return m.keeper != nil
	}
	return cmp.Or(strength(m.kind)-strength(other.kind), m.keeper.rank-other.keeper.rank) < 0
}

// search finds, among the keepers that it was given, the one that best covers a
// scenario. It gives what trying them all would, at a cost that stays near linear:
//
//   - It tries only those that give the scenario's rarest fact.
//   - Of scenarios that no keeper could tell apart, each goes on where the last stopped.
//   - Where a match has to gate, it leaves out keepers that cannot, and sieves out
//     those that got another answer.
//
// It is slow only if many keepers give each fact of many different scenarios.
type search struct {
	*judge
	// proving admits only the matches that gate.
	proving bool
	shelves map[fact]*shelf
	// namesakes counts the scenarios with each title.
	namesakes map[string]int
	// resume is nil where keepers may be gone.
	resume map[fact]progress
}

// progress is what came of the keepers on a shelf up to next.
type progress struct {
	match
	next    int
	doubted bool
}

func (j *judge) newSearch(candidates []*candidate, proving bool) *search {
	s := &search{judge: j, proving: proving, shelves: make(map[fact]*shelf, len(candidates)), resume: map[fact]progress{}}
	s.namesakes = make(map[string]int, len(candidates))
	for _, c := range candidates {
		s.namesakes[c.Name]++
		for in := range views {
			anchor := s.anchor(c, in)
			if s.shelves[anchor] == nil {
				s.shelves[anchor] = &shelf{}
			}
			c.shelves[in] = s.shelves[anchor]
		}
	}
	return s
}

// anchor is the rarest fact that a keeper must give.
func (s *search) anchor(c *candidate, in view) fact {
	v := c.variants[0]
	return s.census.rarest(v.forms[in].needs...).and(s.scope(c, v))
}

// scope is what two scenarios must share for a match to gate, besides their facts.
func (s *search) scope(c *candidate, v *variant) fact {
	if !s.proving {
		return 0
	}
	scope := v.suite()
	for _, tag := range c.tags {
		scope = scope.and(text(tag))
	}
	return scope
}

// excludes reports whether a candidate can be on neither side of a match.
func (s *search) excludes(c *candidate, in view) bool {
	return s.proving && !slices.ContainsFunc(c.variants, func(v *variant) bool { return s.mayGate(v, in) })
}

// add takes a keeper, which must be less worth keeping than those before.
func (s *search) add(c *candidate) {
	for in := range views {
		if s.excludes(c, in) {
			continue
		}
		for _, v := range c.variants {
			scope := s.scope(c, v)
			v.forms[in].each(func(x fact) {
				if on := s.shelves[x.and(scope)]; on != nil && (len(on.keepers) == 0 || on.keepers[len(on.keepers)-1] != c) {
					on.keepers = append(on.keepers, c)
				}
			})
		}
	}
}

// best returns the strongest match for c, which has no keeper if there is none.
func (s *search) best(c *candidate) (found match) {
	for in := range views {
		if s.proving && found.kind == Identical {
			break
		}
		if len(c.shelves[in].keepers) == 0 || s.excludes(c, in) {
			continue
		}
		var p progress
		if s.resume == nil {
			p = s.scan(c, in, p)
		} else {
			twins := s.likeness(c, in)
			p = s.scan(c, in, s.resume[twins])
			s.resume[twins] = p
		}
		if c.doubted = c.doubted || p.doubted; p.better(found) {
			found = p.match
		}
	}
	return found
}

// likeness is a fact of all that scan reads of a candidate.
func (s *search) likeness(c *candidate, in view) fact {
	like := fact(in)
	for _, v := range c.variants {
		f := &v.forms[in]
		like = like.and(v.suite(), s.scope(c, v), f.order).list(f.needs).list(f.passes)
		if !s.proving {
			continue
		}
		like = like.and(truth(s.mayGate(v, in)), fact(len(v.looks)), truth(v.concurrent))
		if len(v.looks) >= 2 {
			like = like.and(v.answers()).list(f.ids)
		}
		if s.namesakes[c.Name] > 1 {
			like = like.and(text(c.Name))
		}
		if len(v.looks) >= 2 && v.varies() { // when it ran matters too
			like = like.and(fact(c.rank))
		}
	}
	return like
}

// minSieved is the size from which a shelf is worth sieving.
const minSieved = 8

func (s *search) scan(c *candidate, in view, p progress) progress {
	on := c.shelves[in]
	var sieves []func(int) int
	for ; p.kind != Identical && p.next < len(on.keepers); p.next++ {
		for before := -1; before != p.next; {
			before = p.next
			for _, next := range sieves {
				p.next = next(p.next)
			}
		}
		if p.next == len(on.keepers) {
			break
		}
		keeper := on.keepers[p.next]
		if keeper == c || keeper.covered.keeper != nil {
			continue
		}
		m := cover(c, keeper, in)
		if m.keeper != nil && s.proving && (s.hopeful || m.better(p.match)) {
			h := s.hindrance(c, keeper, m)
			p.doubted, keeper.doubted = p.doubted || h.doubtsCandidate, keeper.doubted || h.doubtsKeeper
			if h.answer != "" && len(c.variants) == 1 && len(on.keepers) >= minSieved && len(sieves) < maxSieves {
				sieves = s.addSieve(sieves, on, in, h.dispute)
			}
			if h.reason != "" {
				continue
			}
		}
		if m.better(p.match) {
			p.match = m
		}
	}
	return p
}

func (s *search) addSieve(sieves []func(int) int, on *shelf, in view, d dispute) []func(int) int {
	next := on.sift(d.about, d.answer, func(keeper *candidate) string {
		// A keeper that is not in doubt yet must be met, to come into doubt.
		v := keeper.variants[0]
		disputable := in != bySteps || !v.concurrent && s.namesakes[keeper.Name] == 1
		settled := keeper.doubted || !s.hopeful || len(v.looks) >= mostLooks[in]
		if len(keeper.variants) == 1 && len(v.looks) >= 2 && s.mayGate(v, in) && disputable && settled {
			return v.evidence(in, &v.forms[in]).outputs[d.about]
		}
		return ""
	})
	if next == nil {
		return sieves
	}
	return append(sieves, next)
}

// partner returns the keeper's variant that covers one of c's, or nil. It is of the
// same suite, unless c ran in only one and the keeper did not run in that.
func partner(c *candidate, a *variant, keeper *candidate, in view) (found *variant) {
	for _, b := range keeper.variants {
		switch {
		case !a.forms[in].coveredBy(&b.forms[in]):
		case a.suite() == b.suite():
			return b
		case len(c.variants) == 1:
			found = b
		}
	}
	return found
}

// cover matches each variant of c with one of the keeper's, by their facts alone.
func cover(c, keeper *candidate, in view) match {
	m := match{keeper, Identical, in}
	if len(keeper.variants) > len(c.variants) {
		m.kind = Subsumed
	}
	for _, a := range c.variants {
		switch b := partner(c, a, keeper, in); {
		case b == nil:
			return match{}
		case !b.forms[in].coveredBy(&a.forms[in]) && (in == unordered || a.forms[in].order != b.forms[in].order):
			m.kind = Subsumed
		case a.forms[in].order != b.forms[in].order && m.kind == Identical:
			m.kind = Reordered
		}
	}
	return m
}
