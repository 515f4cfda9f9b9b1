package probe

import (
	"reflect"
	"slices"
	"strings"
)

// search is a loop that looks for an element among those that production gave.
// However glue words it, it is one decision: whether some element matches.
type search struct {
	*Search
	loop *unit
	over *term
	// variables are those of the loop's key and element.
	variables [2]location
	// tests are the terms that the condition had, turned so that they hold of a match.
	tests   []*term
	decided bool
}

// opSearch is the unit that a search decides in. It has no hook of its own.
const opSearch Op = "search"

func each(over *term, i int) *term {
	return apply(opEach, over, count(i)).plus(over.traits & (live | decoded))
}

func first(some *term, i int) *term { return apply(opFirst, some, count(i)) }

// some is the fact that an element passes a test. A test that stops early has
// several terms, in an order that means nothing.
func some(tests ...*term) *term {
	slices.SortFunc(tests, func(a, b *term) int { return strings.Compare(a.hash().String(), b.hash().String()) })
	return apply(opSome, tests...)
}

func (s *search) turn(test *term) *term {
	if s.Match {
		return test
	}
	return not(test)
}

// searchBy takes a condition that is the test of a search, and reports whether it was.
func (u *unit) searchBy(test *term, outcome bool) bool {
	s := u.search
	if s == nil || s.Test != u.node.ID {
		return false
	}
	switch test = s.turn(test); {
	case s.decided:
	case outcome != s.Match:
		if !containsTerm(s.tests, test) {
			s.tests = append(s.tests, test)
		}
	default:
		found := some(test)
		for i, l := range s.variables {
			if l.v.IsValid() {
				u.store(l, first(found, i).plus(s.over.traits&(live|decoded)))
			}
		}
		s.decide(found, true)
	}
	return true
}

// Searched ends a loop that may be a search.
func (fr *Frame) Searched(loop int) {
	fr.guard(func() {
		s := fr.search
		if s == nil || s.loop.node.ID != loop {
			return
		}
		switch {
		case s.decided:
		case len(s.tests) > 0:
			s.decide(some(s.tests...), false)
		case s.Unrun != nil:
			s.decide(some(s.turn(s.loop.eval(s.Unrun))), false)
		default:
			s.loop.choose(apply("len", s.over), true, s.loop.node.Region.Then)
		}
		fr.search = nil
	})
}

func (s *search) decide(found *term, outcome bool) {
	s.decided = true
	// Even a test that ignores the element needs the list to have one.
	if !mentions(found, s.over, map[*term]bool{}) {
		found = apply("&&", found, apply("len", s.over))
	}
	u := &unit{Frame: s.loop.Frame, node: &Node{Op: opSearch, Region: s.Region, Search: s.Search}, vars: s.loop.vars}
	u.decide(found, outcome)
}

func mentions(t, part *term, seen map[*term]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return same(t, part) || slices.ContainsFunc(t.kids, func(k *term) bool { return mentions(k, part, seen) })
}

// searchBranch is the decision of a plain search that is no check by itself.
func (u *unit) searchBranch(found *term, outcome bool) *branch {
	key := found
	if !outcome {
		key = not(found)
	}
	return &branch{Region: u.node.Region, key: apply(opBranch, key), plain: true, routine: outcome, found: found}
}

// reported returns the term of a flag or of a nil by which a search tells its outcome.
func (b *branch) reported(t *term) *term {
	switch {
	case t.op == opConst && t.v.Kind() == reflect.Bool && t.v.Bool() == b.routine:
		return b.found.with(t.v)
	case t.op == opConst && t.v.Kind() == reflect.Bool:
		return not(b.found).with(t.v)
	case isNilTerm(t) && !b.routine && !isError(t.v):
		return first(b.found, 1).with(t.v)
	}
	return nil
}

// searched returns the element that list[key] is, if key is that of a search over the list.
func (u *unit) searched(list, key *term) *term {
	s := u.search
	if s == nil || s.decided || key.op != opEach || key.kids[1].name != "0" || !same(key.kids[0], s.over) || !same(u.reading(list), s.over) {
		return nil
	}
	return each(s.over, 1).with(u.element(list, key).v)
}

// containing is the term of slices.Contains.
func containing(list, element *term) *term {
	if !list.is(observed) {
		return apply("slices.Contains", list, element)
	}
	return some(equal(each(list, 1), element))
}
