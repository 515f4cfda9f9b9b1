package inject

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/labels"
)

// A mutant is a new scenario.
type mutant struct {
	maker *maker
	of    *original
	// steps are all that it runs. One without a keyword gets that of its phase.
	steps []gherkin.Step
	// host is the scenario beside which it goes, with the same Background. If
	// apart is set it has a file of its own, beside the host's.
	host     *original
	apart    bool
	language string
	// columns make it an outline with one row. They hold the placeholders' values.
	columns  []string
	outline  []string // the steps' texts with placeholders
	glue     []*definition
	controls []*mutant // one of these must fail, or the label is not proven
	why      string
	title    string
}

// derive starts a mutant that goes beside its original.
func (o *original) derive(why string, steps ...[]gherkin.Step) *mutant {
	m := &mutant{of: o, host: o, language: o.language, why: why, steps: slices.Concat(steps...)}
	for i, s := range m.steps {
		if s.Keyword != "*" {
			m.steps[i].Keyword = ""
		}
	}
	return m
}

// A maker makes one operator's mutants, in an order that only the seed and the suite decide.
type maker struct {
	*suite
	operator
	*rand.Rand
	tally Tally
	queue []*original
	// rounds counts the times that it has gone through the originals.
	rounds int
	made   map[madeKey]bool
	passed []*mutant
}

type madeKey struct {
	of    *original
	steps string
}

func newRand(seed int64, name string) *rand.Rand {
	h := fnv.New64a()
	_, _ = h.Write([]byte(name)) // it cannot fail
	return rand.New(rand.NewPCG(uint64(seed), h.Sum64()))
}

// next returns a mutant that it has not made before, or nil if it has no more.
func (k *maker) next() *mutant {
	rounds := 3
	if k.relation == labels.Distinct { // most of these fail, and there are many to draw from
		rounds = 20
	}
	for k.ctx.Err() == nil {
		if len(k.queue) == 0 {
			if k.rounds++; k.rounds > rounds {
				return nil
			}
			k.queue = shuffled(k.Rand, k.originals)
		}
		o := k.queue[0]
		k.queue = k.queue[1:]
		m := k.make(k, o)
		if m == nil {
			continue
		}
		id := madeKey{o, m.language + key(m.steps...)}
		unwritable := func(m *mutant) bool { return !k.isWritable(m) }
		if k.made[id] || unwritable(m) || slices.ContainsFunc(m.controls, unwritable) ||
			k.relation == labels.Distinct && k.isCovered(m) {
			continue
		}
		k.made[id], m.maker = true, k
		return m
	}
	return nil
}

func shuffled[T any](r *rand.Rand, list []T) []T {
	list = slices.Clone(list)
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// find returns one of the numbers from low up to high that will do, each as likely as the others.
func (k *maker) find(low, high int, will func(int) bool) (int, bool) {
	for _, i := range k.Perm(max(high-low, 0)) {
		if will(low + i) {
			return low + i, true
		}
	}
	return 0, false
}
