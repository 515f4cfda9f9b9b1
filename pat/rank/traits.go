package rank

import (
	"hash/maphash"
	"slices"

	"github.com/bddup/bddup/trace"
)

// How near the parts of a scenario are to what it tests, which has 1.
const (
	inBackground = 0.1
	inGiven      = 0.2
	inLastGiven  = 0.5 // of a scenario without a When
	inEarlyWhen  = 0.6
	// These scale a step's emphasis: for what a Then does to see a result, for
	// an action or check that is not its step's last, and for a check outside a Then.
	toSee, onTheWay, inPassing = 0.8, 0.6, 0.3
)

// An aspect is one way in which scenarios can be alike.
type aspect uint8

const (
	branch   aspect = iota // a branch of production code
	boundary               // a comparison whose operands were on its boundary
	action                 // a call of production code, or a request
	outcome                // how one ended: its status, or whether it failed
	check                  // what is checked
	expected               // a check with the value that it expects
	step                   // a step without its values
	word                   // a word of a step
	data                   // a word of a value
	title                  // a word of the title
	shape                  // the structure of a request's body
	argument               // a word of a table or doc string
	kill                   // a mutant that is caught
	aspects
)

// A trait is one thing that a scenario does, checks or says.
type trait struct {
	aspect       aspect
	name, detail string
}

// A mark is a trait in one scenario, with how near it is to what that scenario is about.
// Marks are most of an index, so both are packed. They sort by trait.
type mark uint32

// An emphasis is kept in so many bits, as a number of parts.
const (
	emphasisBits, emphasisParts = 6, 50
	maxTraits                   = 1 << (32 - emphasisBits)
)

func newMark(trait int32, emphasis float32) mark {
	return mark(trait)<<emphasisBits | mark(emphasis*emphasisParts+0.5)
}

func (m mark) trait() int32 { return int32(m >> emphasisBits) }

func (m mark) emphasis() float32 { return float32(m&(1<<emphasisBits-1)) / emphasisParts }

// builder numbers the traits in the order in which it meets them, so that all sums come out the same on every run.
type builder struct {
	// ids goes by a hash of the trait, since a large suite has millions.
	ids map[uint64]int32
	// suite has those of the suite, while ids has those of a Finder's query.
	suite map[uint64]int32
	seed  maphash.Seed
	// stats has the aspect of each trait, and names those of the actions and branches.
	stats  []stat
	names  map[int32]string
	routes map[string]string
	// branchIDs has the trait of each of the branches.
	branches  trace.Numbering
	branchIDs []int32
	// texts and checks remember the traits of steps and of checks, by their texts.
	texts, checks map[string][]int32
	// marks are those of the scenario in hand, and at has their indexes from 1, by trait.
	marks []mark
	at    []int32
	// events are those of the execution in hand, as they are numbered.
	events []event
}

func newBuilder(routes map[string]string) *builder {
	return &builder{
		ids: map[uint64]int32{}, seed: maphash.MakeSeed(), names: map[int32]string{},
		routes: routes, texts: map[string][]int32{}, checks: map[string][]int32{},
	}
}

func (b *builder) id(t trait) int32 {
	key := maphash.Comparable(b.seed, t)
	id, known := b.suite[key]
	if !known {
		id, known = b.ids[key]
	}
	if !known && len(b.stats) == maxTraits {
		return maxTraits - 1 // one for all further ones, which is then too common to count
	} else if !known {
		id = int32(len(b.stats))
		b.ids[key], b.stats, b.at = id, append(b.stats, stat{aspect: t.aspect}), append(b.at, 0)
		if t.aspect == branch || t.aspect == action && t.detail != fieldWrite {
			b.names[id] = t.name
		}
	}
	return id
}

func (b *builder) add(t trait, emphasis float32) { b.raise(b.id(t), emphasis) }

func (b *builder) raise(id int32, emphasis float32) {
	if b.at[id] == 0 {
		b.marks = append(b.marks, 0)
		b.at[id] = int32(len(b.marks))
	}
	m := &b.marks[b.at[id]-1]
	*m = max(*m, newMark(id, emphasis))
}

// take returns the marks so far, sorted by trait, and starts on the next scenario.
func (b *builder) take() []mark {
	marks := slices.Clone(b.marks)
	if hasMany := 32*len(marks) > len(b.at); hasMany {
		marks = marks[:0]
		for _, at := range b.at {
			if at != 0 {
				marks = append(marks, b.marks[at-1])
			}
		}
	} else {
		slices.Sort(marks)
	}
	for _, m := range marks {
		b.at[m.trait()] = 0
	}
	b.marks = b.marks[:0]
	return marks
}

// emphasis says how near step i is to what its scenario tests.
func emphasis(phases []string, i int, background bool) float32 {
	beforeCheck := i+1 == len(phases) || phases[i+1] == "then"
	switch {
	case background:
		return inBackground
	case phases[i] == "given" && beforeCheck:
		return inLastGiven
	case phases[i] == "given":
		return inGiven
	case phases[i] == "when" && !beforeCheck:
		return inEarlyWhen
	}
	return 1
}
