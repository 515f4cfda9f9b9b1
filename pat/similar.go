package pat

import (
	"cmp"
	"math"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat/rank"
)

// ranking is the likeness of the candidates of one comparison. It knows them by their positions, in order of place.
type ranking struct {
	*rank.Index
	candidates []*candidate
	at         map[Place]int
	// family has the first row of each one's outline, or itself.
	family  []int
	nearest [][]rank.Match
}

// maxAlike is how many scenarios a piece of advice names, and maxNearest how many are tried as its keeper.
const maxAlike, maxNearest = 3, 6

func newRanking(candidates []*candidate) *ranking {
	r := &ranking{candidates: slices.Clone(candidates), at: make(map[Place]int, len(candidates))}
	slices.SortFunc(r.candidates, func(a, b *candidate) int { return a.compare(b.Place) })
	scenarios := make([]rank.Scenario, len(candidates))
	for i, c := range r.candidates {
		family := i
		if i > 0 && sameOutline(c.written, r.candidates[i-1].written) {
			family = r.family[i-1]
		}
		r.at[c.Place], r.family = i, append(r.family, family)
		if scenarios[i] = (rank.Scenario{Written: c.written, Family: family}); len(c.suites) > 0 {
			scenarios[i].Trace = c.first()
		}
	}
	r.Index = rank.New(scenarios)
	r.nearest = r.Nearest(maxNearest)
	return r
}

func sameOutline(a, b *gherkin.Scenario) bool {
	return a.Outline() != 0 && a.Outline() == b.Outline() && a.File == b.File
}

// oneCase reports whether two scenarios with one path may test one rule. A
// formula or a library can have two sides without a branch, which shows in what they expect.
func (r *ranking) oneCase(a, b *candidate) bool {
	return r.Compare(r.at[a.Place], r.at[b.Place]).Score >= onePath && !otherSides(a.written, b.written)
}

// onePath is the least score of two such scenarios.
const onePath = 0.45

// textOf returns a traced scenario's text, from its trace if the feature file is not at hand.
func (o Options) textOf(s *subject) *gherkin.Scenario {
	if o.Written != nil {
		if written := o.Written(s.Place); written != nil {
			return written
		}
	}
	written := &gherkin.Scenario{File: s.File, Line: s.Line, Name: s.Name}
	written.Steps = make([]gherkin.Step, 0, s.stepCount())
	for i := range s.first().Steps {
		if step := &s.first().Steps[i]; step.IsGherkin() {
			written.Steps = append(written.Steps, gherkin.Step{
				Line: step.Line, Phase: gherkin.Phase(step.Phase), Text: step.Text, Background: isBackground(step),
			})
		}
	}
	return written
}

func (s *subject) stepCount() (n int) {
	for i := range s.first().Steps {
		n += int(truth(s.first().Steps[i].IsGherkin()))
	}
	return n
}

// rank adds the similar scenarios to the findings so far, and says of each what to do.
func (r *Result) rank() {
	r.addSimilar()
	kept := map[Place]bool{}
	for _, f := range r.Findings {
		kept[f.Keep] = kept[f.Keep] || f.Gates
	}
	for i := range r.Findings {
		r.ranking.complete(&r.Findings[i], kept[r.Findings[i].Redundant])
	}
	r.joinRows()
	r.spread()
}

// A link joins two scenarios that are alike. The first is the one that adds less.
type link struct {
	from, to int
	score    float64
	// open is set if either could be the one to keep.
	open bool
}

// forest is the findings so far, each a link from a family to its keeper's. It has no cycle.
type forest struct {
	*ranking
	// heads marks the families that have a finding, and keepers the scenarios that one points at.
	heads, keepers []bool
	// stays has each scenario itself or, if it can be deleted, its keeper.
	stays, root []int
}

func (f *forest) rootOf(i int) int {
	for i = f.family[i]; f.root[i] != i; i = f.root[i] {
		f.root[i] = f.root[f.root[i]]
	}
	return i
}

func (f *forest) join(from, to int) {
	f.heads[f.family[from]], f.keepers[to], f.root[f.rootOf(from)] = true, true, f.rootOf(to)
}

// addSimilar joins the most alike first, and never two that findings already tie together.
// So a group of n scenarios gets n-1 pieces of advice, and one of them stays whatever is done.
func (r *Result) addSimilar() {
	n := len(r.ranking.candidates)
	f := &forest{r.ranking, make([]bool, n), make([]bool, n), make([]int, n), slices.Clone(r.ranking.family)}
	for i := range n {
		f.stays[i] = i
	}
	taken, relied := make([]bool, n), make([]bool, n)
	for _, finding := range r.Findings {
		from, to := f.at[finding.Redundant], f.at[finding.Keep]
		if finding.Gates {
			f.stays[from], relied[to] = to, true
		}
		if taken[from] = true; f.family[from] != f.family[to] {
			f.join(from, to)
		}
	}
	for _, l := range f.links() {
		// A keeper had better stay one, above all if a gate rests on it.
		if f.keepers[l.from] && !f.keepers[l.to] && l.open || relied[l.from] && !relied[l.to] {
			l.from, l.to = l.to, l.from
		}
		for _, way := range [][2]int{{l.from, l.to}, {l.to, l.from}} {
			c, keeper := f.candidates[way[0]], f.candidates[way[1]]
			free := !taken[way[0]] && !f.heads[f.family[way[0]]]
			if free && c.age <= keeper.age && f.rootOf(l.from) != f.rootOf(l.to) && !otherSides(c.written, keeper.written) {
				f.join(way[0], way[1])
				r.add(Finding{Kind: Similar, KeepReason: f.whyKeep(way[1], way[0])}, c.subject, keeper.subject)
			}
		}
	}
}

// links returns the pairs that are worth a look. Those of a new scenario and an old one come first, and then the best.
func (f *forest) links() (links []link) {
	for i, nearest := range f.nearest {
		for _, m := range nearest {
			if f.stays[i] != i || f.stays[m.Other] != m.Other {
				m = f.Compare(f.stays[i], f.stays[m.Other])
			}
			if m.Score < rank.Threshold {
				continue
			}
			l := link{f.stays[i], m.Other, m.Score, math.Abs(m.Adds) < clearly}
			if keeps, _ := f.keeps(l.to, l.from, m.Adds); !keeps {
				l.from, l.to = l.to, l.from
			}
			links = append(links, l)
		}
	}
	newToOld := func(l link) int { return f.candidates[l.to].age - f.candidates[l.from].age }
	slices.SortFunc(links, func(a, b link) int {
		return cmp.Or(newToOld(b)-newToOld(a), cmp.Compare(b.score, a.score), a.to-b.to, a.from-b.from)
	})
	return links
}

// clearly is how much more a scenario must add to be kept for it.
const clearly = 0.1

// keeps reports whether the first of two like scenarios is the one to keep, and why that one is.
func (r *ranking) keeps(first, second int, secondAdds float64) (bool, string) {
	a, b := r.candidates[first], r.candidates[second]
	aIsRow, bIsRow := a.written.Outline() != 0, b.written.Outline() != 0
	switch {
	case a.age != b.age:
		return a.age > b.age, criteria[0].reason
	case aIsRow != bIsRow:
		return aIsRow, "it is a row of an outline"
	case math.Abs(secondAdds) >= clearly:
		return secondAdds < 0, "it has more that the other lacks"
	case prefer(a, b) < 0:
		return true, whyKeep(a, b)
	}
	return false, whyKeep(b, a)
}

func (r *ranking) whyKeep(keeper, other int) string {
	if keeps, why := r.keeps(keeper, other, r.Compare(other, keeper).Adds); keeps {
		return why
	}
	return "it stands for others that are like both"
}
