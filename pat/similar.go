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
	// kills is nil without mutants.
	kills *killIndex
}

// maxAlike is how many scenarios a piece of advice names, and maxNearest how many are tried as its keeper.
const maxAlike, maxNearest = 3, 6

func newRanking(candidates []*candidate, kills *killIndex) *ranking {
	r := &ranking{candidates: slices.Clone(candidates), at: make(map[Place]int, len(candidates)), kills: kills}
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
		if kills != nil {
			scenarios[i].Kills = kills.killsOf(c.Place)
		}
	}
	r.Index = rank.New(scenarios)
	r.nearest = r.Nearest(maxNearest)
	return r
}

func sameOutline(a, b *gherkin.Scenario) bool {
	return a.Outline() != 0 && a.Outline() == b.Outline() && a.File == b.File
}

// oneCase reports whether the keeper may stand for another scenario with its path. A formula
// or a library can have two sides without a branch, which shows in what they expect.
func (r *ranking) oneCase(c, keeper *candidate) bool {
	l := r.link(r.at[c.Place], r.at[keeper.Place])
	lesser := l.within >= l.around || l.open() || c.age < keeper.age || r.family[l.from] == r.family[l.to]
	return l.within >= onePath && lesser && !otherSides(c.written, keeper.written)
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
	kills := r.ranking.kills
	r.refute(kills)
	r.addSimilar()
	kept := map[Place]bool{}
	for _, f := range r.Findings {
		kept[f.Keep] = kept[f.Keep] || f.Gates
	}
	for i := range r.Findings {
		r.ranking.complete(&r.Findings[i], kept[r.Findings[i].Redundant])
	}
	if r.joinRows(); kills != nil {
		r.addEvidence(kills)
	}
	r.spread()
	r.thin()
}

// A link joins two scenarios that are alike. The first is the one that adds less.
type link struct {
	from, to int
	// within says how well the second stands for the first, and around the reverse.
	within, around float64
}

func (r *ranking) link(from, to int) link {
	m := r.Compare(from, to)
	return link{from, to, m.Within, m.Around}
}

func (l link) reversed() link { return link{l.to, l.from, l.around, l.within} }

func (l link) score() float64 { return max(l.within, l.around) }

// open reports whether either could be the one to keep.
func (l link) open() bool { return math.Abs(l.within-l.around) < clearly }

// forest is the findings so far, each a link from a family to its keeper's. It has no cycle.
type forest struct {
	*ranking
	// heads has, for each family with a finding, that of its keeper.
	heads map[int]int
	// keepers marks the scenarios that a finding points at.
	keepers []bool
	// stays has each scenario itself or, if it can be deleted, its keeper.
	stays, root []int
	// keeperOf has the keeper of each scenario with a finding.
	keeperOf map[int]int
}

func (f *forest) rootOf(i int) int {
	for i = f.family[i]; f.root[i] != i; i = f.root[i] {
		f.root[i] = f.root[f.root[i]]
	}
	return i
}

func (f *forest) join(from, to int) {
	f.heads[f.family[from]], f.keepers[to], f.root[f.rootOf(from)] = f.family[to], true, f.rootOf(to)
}

// addSimilar joins the most alike first, and never two that findings already tie together.
// So a group of n scenarios gets n-1 pieces of advice, and one of them stays whatever is done.
func (r *Result) addSimilar() {
	n := len(r.ranking.candidates)
	f := &forest{
		ranking: r.ranking, heads: map[int]int{}, keepers: make([]bool, n),
		stays: make([]int, n), root: slices.Clone(r.ranking.family), keeperOf: map[int]int{},
	}
	for i := range n {
		f.stays[i] = i
	}
	relied := make([]bool, n)
	for _, finding := range r.Findings {
		from, to := f.at[finding.Redundant], f.at[finding.Keep]
		if finding.Gates {
			f.stays[from], relied[to] = to, true
		}
		if f.keeperOf[from] = to; f.family[from] != f.family[to] {
			f.join(from, to)
		}
	}
	for _, l := range f.links() {
		// A keeper had better stay one, above all if a gate rests on it.
		if f.keepers[l.from] && !f.keepers[l.to] && l.open() || relied[l.from] && !relied[l.to] {
			l = l.reversed()
		}
		for _, l := range []link{l, l.reversed()} {
			if _, taken := f.keeperOf[l.from]; !taken && f.admits(l) {
				f.join(l.from, l.to)
				f.keeperOf[l.from] = l.to
				r.addLink(l)
			}
		}
	}
}

func (r *Result) addLink(l link) {
	c, keeper := r.ranking.candidates[l.from], r.ranking.candidates[l.to]
	f := Finding{Kind: Similar, KeepReason: r.ranking.whyKeep(l)}
	if isSamePath(c, keeper) {
		c.findBoundaries()
		keeper.findBoundaries()
		f = samePath(c, keeper, f.KeepReason)
	}
	r.add(f, c.subject, keeper.subject)
}

// admits reports whether a link may be a piece of advice. A scenario that has much of its own
// gets none, though another lies within it, unless it is new and that one is not.
func (f *forest) admits(l link) bool {
	c, keeper := f.candidates[l.from], f.candidates[l.to]
	return (c.age < keeper.age || c.age == keeper.age && l.within >= rank.Threshold) &&
		f.fits(l) && !otherSides(c.written, keeper.written)
}

// fits lets the rows of an outline point at one family, and no scenario at one that leads back to it.
func (f *forest) fits(l link) bool {
	head, heads := f.heads[f.family[l.from]]
	if !heads {
		return f.rootOf(l.from) != f.rootOf(l.to)
	}
	return head == f.family[l.to] && !f.leadsTo(l.to, l.from)
}

// maxChain is how many keepers of keepers are followed. A longer chain is taken to lead anywhere.
const maxChain = 100

func (f *forest) leadsTo(from, to int) bool {
	for n := 0; from != to && n < maxChain; n++ {
		keeper, has := f.keeperOf[from]
		if from = keeper; !has {
			return false
		}
	}
	return true
}

// links returns the pairs that are worth a look, from the best.
func (f *forest) links() (links []link) {
	for i, nearest := range f.nearest {
		for _, m := range nearest {
			l := link{i, m.Other, m.Within, m.Around}
			if f.stays[i] != i || f.stays[m.Other] != m.Other {
				l = f.link(f.stays[i], f.stays[m.Other])
			}
			if f.stays[i] == i { // what lies within a scenario lies within its keeper
				l.within = max(l.within, m.Within)
			}
			if l.score() < rank.Threshold {
				continue
			}
			if keeps, _ := f.keeps(l); !keeps {
				l = l.reversed()
			}
			links = append(links, l)
		}
	}
	slices.SortFunc(links, f.better)
	return links
}

// better puts the links from a new scenario to an old one first, and then the most alike.
func (r *ranking) better(a, b link) int {
	newToOld := func(l link) int { return r.candidates[l.to].age - r.candidates[l.from].age }
	return cmp.Or(newToOld(b)-newToOld(a), cmp.Compare(b.score(), a.score()), a.to-b.to, a.from-b.from)
}

// clearly is how much better one scenario must stand for another than the reverse, to be kept for that.
const clearly = 0.025

// keeps reports whether a link leads to the better keeper of its two, and why that one is.
func (r *ranking) keeps(l link) (bool, string) {
	a, b := r.candidates[l.to], r.candidates[l.from]
	aIsRow, bIsRow := a.written.Outline() != 0, b.written.Outline() != 0
	switch {
	case a.age != b.age:
		return a.age > b.age, criteria[0].reason
	case aIsRow != bIsRow:
		return aIsRow, "it is a row of an outline"
	case !l.open():
		return l.within > l.around, "it has more that the other lacks"
	case prefer(a, b) < 0:
		return true, whyKeep(a, b)
	}
	return false, whyKeep(b, a)
}

func (r *ranking) whyKeep(l link) string {
	if keeps, why := r.keeps(l); keeps {
		return why
	}
	return "it stands for others that are like both"
}
