package rank

import (
	"slices"

	"github.com/bddup/bddup/gherkin"
)

// A Finder ranks a suite, by its words alone, against a scenario that is not in it. The suite's
// weights stay as they are, so a score may differ a little from that in a suite with both.
// A query reads the lists of its own traits, and scores a bounded number. It is not safe for concurrent use.
type Finder struct {
	search
	builder *builder
	// known is the number of the suite's traits. The last position of the index is for the query.
	known int
}

// NewFinder indexes the texts of scenarios.
func NewFinder(written []*gherkin.Scenario) *Finder {
	scenarios := make([]Scenario, len(written), len(written)+1)
	for i, s := range written {
		scenarios[i].Written = s
	}
	b := newBuilder(nil)
	x := b.index(append(scenarios, Scenario{Written: &gherkin.Scenario{}}))
	f := &Finder{search: search{Index: x, votes: make([]float32, len(written))}, builder: b, known: len(x.stats)}
	f.lists.users, b.suite = make([][]int32, f.known), b.ids
	for i, marks := range x.marks {
		for _, m := range marks {
			f.lists.users[m.trait()] = append(f.lists.users[m.trait()], int32(i))
		}
	}
	return f
}

// Find returns how a scenario compares with its nearest among those that are admitted, the nearest first.
func (f *Finder) Find(s *gherkin.Scenario, admits func(int) bool) []Account {
	query := len(f.marks) - 1
	f.marks[query], f.met = f.mark(s), f.met[:0]
	for _, m := range f.marks[query] {
		if id := int(m.trait()); id < f.known {
			f.voteForAll(f.lists.users[id], pull[f.stats[id].aspect]*f.stats[id].weight*m.emphasis())
		}
	}
	// The best may not be admitted, and asking costs more than a vote.
	var found []Account
	for all := f.met; len(f.met) > 0 && len(found) < maxScored; {
		best := f.best()
		for _, j := range best {
			if f.votes[j] = 0; admits(int(j)) {
				found = append(found, f.Account(query, int(j)))
			}
		}
		if f.met = f.met[len(best):]; len(all)-len(f.met) >= maxEntries {
			break
		}
	}
	clear(f.votes)
	slices.SortFunc(found, func(a, b Account) int { return nearer(a.Match, b.Match) })
	return found
}

func (f *Finder) voteForAll(list []int32, weight float32) {
	for _, j := range list {
		if f.votes[j] == 0 {
			f.met = append(f.met, j)
		}
		f.votes[j] += weight
	}
}

// mark returns the marks of a query. The traits that only it has take the place of those of the query before.
func (f *Finder) mark(s *gherkin.Scenario) []mark {
	b := f.builder
	b.stats, b.at = b.stats[:f.known], b.at[:f.known]
	b.ids, b.texts = map[uint64]int32{}, map[string][]int32{}
	b.addText(s, false)
	f.stats = b.stats
	var own [aspects]int32
	for _, stat := range f.stats[f.known:] {
		own[stat.aspect]++
	}
	for id := f.known; id < len(f.stats); id++ {
		f.stats[id].users = 1
		f.weighOne(&f.stats[id], own[f.stats[id].aspect])
	}
	return b.take()
}
