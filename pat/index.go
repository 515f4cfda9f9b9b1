package pat

import (
	"math/bits"
	"slices"
)

// census says how many forms give each fact, or a few more: facts share its cells.
type census []uint32

func takeCensus(candidates []*candidate) census {
	needs := 0
	for _, c := range candidates {
		for in := range views {
			needs += len(c.variants[0].forms[in].needs)
		}
	}
	counts := make(census, 1<<bits.Len(uint(needs)))
	for _, c := range candidates {
		for in := range views {
			for _, v := range c.variants {
				v.forms[in].each(func(x fact) { *counts.of(x)++ })
			}
		}
	}
	return counts
}

func (c census) of(x fact) *uint32 { return &c[x&fact(len(c)-1)] }

func (c census) rarest(facts ...fact) fact {
	return slices.MinFunc(facts, func(a, b fact) int { return int(*c.of(a)) - int(*c.of(b)) })
}

// shelf has the keepers that give one fact, from the one most worth keeping.
type shelf struct {
	keepers []*candidate
	// sieves are made only once a keeper has contradicted a candidate.
	sieves map[output]*sieve
}

// sieve sorts the keepers of a shelf by their answer to one event. Scenarios that all
// ask the same and each get another answer would otherwise be tried pair by pair.
type sieve struct {
	// byAnswer has positions on the shelf. Those under "" may agree with any answer.
	byAnswer map[string][]int
	sorted   int
}

// maxSieves bounds the sieves of a shelf, since each costs a look at all its keepers.
const maxSieves = 8

// sift returns a function that gives the first position from its argument on whose
// keeper may have this answer. It returns nil if the shelf has sieves enough.
func (s *shelf) sift(key output, answer string, answerOf func(*candidate) string) func(int) int {
	if s.sieves == nil {
		s.sieves = map[output]*sieve{}
	}
	if s.sieves[key] == nil {
		if len(s.sieves) == maxSieves {
			return nil
		}
		s.sieves[key] = &sieve{byAnswer: map[string][]int{}}
	}
	v := s.sieves[key]
	for ; v.sorted < len(s.keepers); v.sorted++ {
		other := answerOf(s.keepers[v.sorted])
		v.byAnswer[other] = append(v.byAnswer[other], v.sorted)
	}
	return func(from int) int {
		next := len(s.keepers)
		for _, positions := range [...][]int{v.byAnswer[answer], v.byAnswer[""]} {
			if i, _ := slices.BinarySearch(positions, from); i < len(positions) {
				next = min(next, positions[i])
			}
		}
		return next
	}
}
