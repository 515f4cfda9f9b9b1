// Package rank says how alike scenarios are, and finds each one's nearest others. It does no I/O.
//
// A scenario is a set of traits: the branches it takes, the calls and requests it makes, what it
// checks, the mutants it kills, and its words. A trait weighs more the rarer it is in the suite, and the
// nearer it is to the action under test. An inverted index proposes a bounded number of others for each
// scenario, and only those are scored, so time and memory grow linearly. The same input gives the same ranking.
//
// A score promises nothing. Logic that has no branch of its own, or lies in a library, is not seen.
package rank

import (
	"math"
	"slices"
	"strconv"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// Scenario is what is known of one.
type Scenario struct {
	Written *gherkin.Scenario
	// Trace is nil if it has not run.
	Trace *trace.Scenario
	// Family is the same for the rows of one outline, and for no others.
	Family int
	Kills  Kills
}

// Kills are the mutants that a scenario catches.
type Kills struct {
	Mutants []int32
	// Tried is the share of the mutants that it reaches which have an outcome.
	Tried float32
}

// Index holds the traits of a suite's scenarios, which it knows by their positions.
type Index struct {
	scenarios []Scenario
	// marks has those of each scenario.
	marks  [][]mark
	sights []sight
	// needed marks those that kill a mutant which no other does.
	needed []bool
	names  map[int32]string
	stats  []stat
	// echoes has, for a branch, the others that its mark stands for.
	echoes map[int32][]int32
}

// stat is what the suite shows of a trait.
type stat struct {
	// weight is what it counts if two scenarios share it, and absence if only one has it.
	weight, absence float32
	users           int32
	aspect          aspect
	// leads is set for the first of the traits of one aspect that always come together.
	leads bool
	// echoes counts those of Index.echoes.
	echoes uint16
}

// New indexes scenarios.
func New(scenarios []Scenario) *Index { return newBuilder(generalRoutes(scenarios)).index(scenarios) }

func (b *builder) index(scenarios []Scenario) *Index {
	x := &Index{scenarios: scenarios, marks: make([][]mark, len(scenarios))}
	for i, s := range scenarios {
		if b.addText(s.Written, s.Trace != nil); s.Trace != nil {
			b.addTrace(s.Trace)
		}
		for _, mutant := range s.Kills.Mutants {
			b.add(trait{kill, strconv.Itoa(int(mutant)), ""}, 1)
		}
		x.marks[i] = b.take()
	}
	x.stats, x.names = b.stats, b.names
	x.weigh()
	x.fuse()
	isOwnKill := func(m mark) bool { return x.stats[m.trait()].aspect == kill && x.stats[m.trait()].users == 1 }
	for _, marks := range x.marks {
		x.sights, x.needed = append(x.sights, x.sightOf(marks)), append(x.needed, slices.ContainsFunc(marks, isOwnKill))
	}
	return x
}

// weigh gives each trait the cube of its rarity. Traits that always come together, such as the
// blocks of one function, show one decision and share their weight.
func (x *Index) weigh() {
	company := make([]uint64, len(x.stats))
	for i, marks := range x.marks {
		for _, m := range marks {
			x.stats[m.trait()].users++
			company[m.trait()] += scatter(uint64(i) + 1)
		}
	}
	together := map[uint64]int32{}
	for id := range x.stats {
		company[id] += uint64(x.stats[id].aspect)
		together[company[id]]++
		x.stats[id].leads = together[company[id]] == 1
	}
	for id := range x.stats {
		x.weighOne(&x.stats[id], together[company[id]])
	}
}

// fuse keeps one mark for the branches that have the same emphasis in each scenario. A query engine takes
// thousands of branches in a step, but far fewer decisions.
func (x *Index) fuse() {
	pattern := make([]uint64, len(x.stats))
	for i, marks := range x.marks {
		for _, m := range marks {
			pattern[m.trait()] += scatter(uint64(i+1)<<emphasisBits | uint64(m%(1<<emphasisBits)))
		}
	}
	first, isEcho := map[uint64]int32{}, make([]bool, len(x.stats))
	x.echoes = map[int32][]int32{}
	for id, s := range x.stats {
		if s.aspect != branch {
			continue
		}
		if leader, known := first[pattern[id]]; known && x.stats[leader].echoes < math.MaxUint16 {
			x.stats[leader].echoes++
			x.echoes[leader], isEcho[id] = append(x.echoes[leader], int32(id)), true
		} else {
			first[pattern[id]] = int32(id)
		}
	}
	for i := range x.marks {
		x.marks[i] = slices.DeleteFunc(x.marks[i], func(m mark) bool { return isEcho[m.trait()] })
	}
}

// weighOne is for a trait that is one of so many that always come together.
func (x *Index) weighOne(s *stat, together int32) {
	all := float64(len(x.marks) + imagined)
	rarity := math.Log(all/float64(s.users)) / math.Log(all)
	s.weight = float32(rarity * rarity * rarity / math.Sqrt(float64(together)))
	if s.absence = s.weight; float32(s.users) < telltale[s.aspect] {
		s.absence *= (float32(s.users) - 0.7) / telltale[s.aspect]
	}
	if s.aspect == word && x.scenarios[0].Trace == nil { // nothing else tells one action from another
		s.absence = max(s.absence, s.weight/2)
	}
}

// imagined scenarios share nothing with the suite's. Without them, all that two scenarios
// of a very small suite share would count as common.
const imagined = 10

// scatter spreads a number over 64 bits, the same in every process.
func scatter(n uint64) uint64 {
	n *= 0x9e3779b97f4a7c15
	n = (n ^ n>>29) * 0xbf58476d1ce4e5b9
	return n ^ n>>32
}
