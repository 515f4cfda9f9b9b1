package rank

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
)

// These bound the work for one scenario: the entries of the index that it reads,
// those of one trait, and the others that are scored.
const (
	maxEntries  = 1500
	maxPerTrait = 150
	maxScored   = 24
)

// Beyond the first minScored, a scenario is not scored if it has less than this share of the votes that it could have.
const minScored, hopeless = 4, 0.25

// prominent is the emphasis from which a trait is part of what its scenario is about.
const prominent = 0.5

// All returns every other scenario, the nearest first.
func (x *Index) All(i int) (all []Match) {
	for j := range x.marks {
		if j != i {
			all = append(all, x.Compare(i, j))
		}
	}
	slices.SortFunc(all, nearer)
	return all
}

func nearer(a, b Match) int { return cmp.Or(cmp.Compare(b.Score(), a.Score()), a.Other-b.Other) }

// Nearest returns up to n others for each scenario, the nearest first. None is of its own family.
func (x *Index) Nearest(n int) [][]Match {
	nearest, lists := make([][]Match, len(x.marks)), x.invert()
	var workers sync.WaitGroup
	count := runtime.GOMAXPROCS(0)
	for first := range count {
		workers.Go(func() {
			s := search{Index: x, lists: lists, votes: make([]float32, len(x.marks))}
			for i := first; i < len(nearest); i += count {
				nearest[i] = s.nearest(i, n)
			}
		})
	}
	workers.Wait()
	return nearest
}

// lists are the inverted index.
type lists struct {
	// users has the scenarios with each trait.
	users [][]int32
	// peers has, for each scenario, those that are about just the same. They may share no rare trait.
	peers [][]int32
}

// indexed leaves out the traits that cannot find another scenario, or find the same as their leader.
// Of the set-up, it takes what may be all that tells one case from another.
func (x *Index) indexed(m mark) bool {
	s := &x.stats[m.trait()]
	setUp := s.aspect == data || s.aspect == argument || s.aspect == branch && m.emphasis() > inBackground
	return s.leads && s.users > 1 && (m.emphasis() >= prominent || setUp)
}

func (x *Index) invert() lists {
	l := lists{users: make([][]int32, len(x.stats)), peers: make([][]int32, len(x.marks))}
	gists, byGist := make([]uint64, len(x.marks)), map[uint64][]int32{}
	for i, marks := range x.marks {
		gistOf := []aspect{branch, action, outcome}
		if x.scenarios[i].Trace == nil {
			gistOf = []aspect{step}
		}
		for _, m := range marks {
			if x.indexed(m) {
				l.users[m.trait()] = append(l.users[m.trait()], int32(i))
			}
			if m.emphasis() >= prominent && slices.Contains(gistOf, x.stats[m.trait()].aspect) {
				gists[i] += scatter(uint64(m.trait()) + 1)
			}
		}
		byGist[gists[i]] = append(byGist[gists[i]], int32(i))
	}
	for i, gist := range gists {
		l.peers[i] = byGist[gist]
	}
	return l
}

// search uses its memory again for each scenario.
type search struct {
	*Index
	lists lists
	// votes has the weight that each scenario in met shares with the one in hand.
	votes []float32
	met   []int32
	// most is the sum of all votes so far.
	most   float32
	rarest []mark
	scored []Match
}

// pull is how strongly a shared trait of each aspect proposes a scenario.
var pull = [aspects]float32{
	branch: 4, boundary: 0.5, action: 2, outcome: 1, shape: 0.5, check: 1, expected: 0.5,
	step: 0.5, word: 0.5, data: 0.5, argument: 0.5, title: 0.5, kill: 2,
}

func (s *search) nearest(i, n int) []Match {
	s.propose(i)
	s.scored = s.scored[:0]
	for k, j := range s.best() {
		if k >= minScored && s.votes[j] < hopeless*s.most {
			break
		}
		s.scored = append(s.scored, s.Compare(i, int(j)))
	}
	for _, j := range s.met {
		s.votes[j] = 0
	}
	slices.SortFunc(s.scored, nearer)
	return slices.Clone(s.scored[:min(n, len(s.scored))])
}

// propose reads the lists of a scenario's traits, from the shortest.
func (s *search) propose(i int) {
	s.met, s.rarest, s.most = s.met[:0], s.rarest[:0], 0
	for _, m := range s.marks[i] {
		if s.indexed(m) {
			s.rarest = append(s.rarest, m)
		}
	}
	slices.SortFunc(s.rarest, func(a, b mark) int {
		return cmp.Or(len(s.lists.users[a.trait()])-len(s.lists.users[b.trait()]), cmp.Compare(a.trait(), b.trait()))
	})
	read := s.vote(i, s.lists.peers[i], 2)
	for _, m := range s.rarest {
		if read >= maxEntries {
			break
		}
		stat := &s.stats[m.trait()]
		read += s.vote(i, s.lists.users[m.trait()], pull[stat.aspect]*stat.weight*max(m.emphasis(), prominent))
	}
}

// vote adds a weight to the scenarios of a list, or of a long one to those around i. It returns their number.
func (s *search) vote(i int, list []int32, weight float32) int {
	if len(list) > 1 {
		s.most += weight
	}
	if len(list) > maxPerTrait {
		at, _ := slices.BinarySearch(list, int32(i))
		list = list[min(max(0, at-maxPerTrait/2), len(list)-maxPerTrait):][:maxPerTrait]
	}
	for _, j := range list {
		if s.scenarios[j].Family == s.scenarios[i].Family {
			continue
		}
		if s.votes[j] == 0 {
			s.met = append(s.met, j)
		}
		s.votes[j] += weight
	}
	return len(list)
}

// best returns the scenarios with the most votes, kept in order at the start of met.
func (s *search) best() []int32 {
	more := func(a, b int32) int { return cmp.Or(cmp.Compare(s.votes[b], s.votes[a]), cmp.Compare(a, b)) }
	n := min(maxScored, len(s.met))
	best := s.met[:n]
	slices.SortFunc(best, more)
	for k := n; k < len(s.met); k++ {
		if j := s.met[k]; s.votes[j] >= s.votes[best[n-1]] && more(j, best[n-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, j, more)
			s.met[k] = best[n-1]
			copy(best[at+1:], best[at:])
			best[at] = j
		}
	}
	return best
}
