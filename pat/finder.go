package pat

import (
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat/rank"
)

// A Finder ranks a suite by its words against one scenario, such as one that is being written.
// It is not safe for concurrent use.
type Finder struct {
	index     *rank.Finder
	scenarios []*gherkin.Scenario
}

// A Resemblance is a Likeness, and whether it is worth a piece of advice.
type Resemblance struct {
	Likeness
	Advisable bool
}

// NewFinder indexes the scenarios that Static would compare.
func NewFinder(scenarios []gherkin.Scenario) *Finder {
	f := &Finder{}
	for i := range scenarios {
		if isCompared(&scenarios[i]) {
			f.scenarios = append(f.scenarios, &scenarios[i])
		}
	}
	f.index = rank.NewFinder(f.scenarios)
	return f
}

func isCompared(s *gherkin.Scenario) bool {
	return len(s.Steps) > 0 && !slices.Contains(s.Tags, KeepTag)
}

// Nearest returns up to n of the admitted scenarios, from the nearest, and one row of an outline at most.
func (f *Finder) Nearest(s *gherkin.Scenario, n int, admits func(Place) bool) (nearest []Resemblance) {
	if !isCompared(s) {
		return nil
	}
	place := func(i int) Place { return Place{f.scenarios[i].File, f.scenarios[i].Line, f.scenarios[i].Name} }
	key := s.Key()
	var shown []*gherkin.Scenario
	for _, a := range f.index.Find(s, func(i int) bool { return admits(place(i)) }) {
		other := f.scenarios[a.Other]
		isSibling := func(row *gherkin.Scenario) bool { return sameOutline(row, other) }
		same := other.Key() == key
		if !same && len(nearest) >= n || slices.ContainsFunc(shown, isSibling) {
			continue
		}
		contrast := contrastOf(s, other)
		l := Likeness{Neighbour{place(a.Other), a.Score()}, likeness(a, contrast), contrast.differences()}
		if same { // whatever their titles say
			l.Score, l.Reason = max(l.Score, proven), "Both have the same steps."
		}
		shown = append(shown, other)
		nearest = append(nearest, Resemblance{l, l.Score >= rank.Threshold && !otherSides(s, other)})
	}
	slices.SortStableFunc(nearest, func(a, b Resemblance) int { return nearer(a.Neighbour, b.Neighbour) })
	return nearest[:min(n, len(nearest))]
}
