package score

import (
	"cmp"

	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/pat"
)

// Truth is what the labels say, and what follows from them.
type Truth struct {
	pairs []labels.Pair
	// injected gives the source of each injected scenario.
	injected map[pat.Place]string
	direct   map[[2]pat.Place]labels.Pair
	// within and distinct relate the classes of twins.
	twins    classes
	within   map[pat.Place][]pat.Place
	distinct map[[2]pat.Place]labels.Pair
}

// NewTruth indexes labels.
func NewTruth(pairs []labels.Pair) *Truth {
	t := &Truth{
		pairs, map[pat.Place]string{}, map[[2]pat.Place]labels.Pair{},
		classes{}, map[pat.Place][]pat.Place{}, map[[2]pat.Place]labels.Pair{},
	}
	originals := map[pat.Place]bool{}
	for _, p := range pairs {
		t.direct[[2]pat.Place{p.First, p.Second}], t.direct[[2]pat.Place{p.Second, p.First}] = p, p
		if p.Relation == labels.Duplicate {
			t.twins.join(p.First, p.Second)
		}
		if _, original := p.Injected(); p.Source != labels.Review {
			originals[original] = true
		}
	}
	for _, p := range pairs {
		a, b := t.twins.of(p.First), t.twins.of(p.Second)
		switch p.Relation {
		case labels.Subsumed:
			t.within[a] = append(t.within[a], b)
		case labels.Distinct:
			t.distinct[[2]pat.Place{a, b}], t.distinct[[2]pat.Place{b, a}] = p, p
		}
		// A distinct label may set two originals against each other.
		injected, _ := p.Injected()
		if _, seen := t.injected[injected]; p.Source != labels.Review && (p.Relation != labels.Distinct || !originals[injected] && !seen) {
			t.injected[injected] = p.Source
		}
	}
	return t
}

// classes joins scenarios into sets, each of which one member stands for.
type classes map[pat.Place]pat.Place

func (c classes) join(a, b pat.Place) {
	if a, b = c.of(a), c.of(b); a != b {
		c[b] = a
	}
}

func (c classes) of(p pat.Place) pat.Place {
	for {
		up, ok := c[p]
		if !ok {
			return p
		}
		p = up
	}
}

// liesWithin reports whether labels lead from one class up to another.
func (t *Truth) liesWithin(inner, outer pat.Place) bool {
	seen := map[pat.Place]bool{}
	for queue := []pat.Place{inner}; len(queue) > 0; queue = queue[1:] {
		for _, next := range t.within[queue[0]] {
			if next == outer {
				return true
			} else if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return false
}

// judge says whether a candidate is right. If it is directed, it must not name the
// scenario that does more as the redundant one.
func (t *Truth) judge(c Candidate, directed bool) (right bool, why string, judged bool) {
	a, b := t.twins.of(c.Redundant), t.twins.of(c.Keep)
	label, distinct := t.direct[[2]pat.Place{c.Redundant, c.Keep}]
	if distinct = distinct && label.Relation == labels.Distinct; !distinct {
		if a == b || t.liesWithin(a, b) {
			return true, "", true
		} else if t.liesWithin(b, a) {
			return !directed, "the keeper lies within the other", true
		}
		label, distinct = t.distinct[[2]pat.Place{a, b}]
	}
	return false, cmp.Or(label.Why, "they are labelled distinct"), distinct
}
