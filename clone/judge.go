package clone

import (
	"math"
	"slices"
)

// A judge decides whether two fragments are clones.
type judge struct {
	variant variant
	least   float64 // similarity
	// common returns the length of the longest common subsequence, or anything less than need if it is.
	common func(a, b []uint32, need int) int
}

// match is how two fragments are alike. The zero value is no clone.
type match struct {
	kind       int
	similarity float64
}

// A sieve tells the index what a kind of clone must have in common: a share of the longer list of keys.
type sieve struct {
	keys  func(*profile) []uint32
	share float64
}

// sieves let through all that compare accepts.
func (j judge) sieves() []sieve {
	if j.variant != full {
		return []sieve{{func(p *profile) []uint32 { return p.lines }, j.least}}
	}
	return []sieve{
		{func(p *profile) []uint32 { return p.vocabulary }, j.leastVocabulary()},
		{func(p *profile) []uint32 { return p.renamed }, j.strict()},
		{func(p *profile) []uint32 {
			if p.renamed == nil {
				return []uint32{uint32(p.exact)}
			}
			return []uint32{uint32(p.blind)}
		}, 1},
	}
}

// strict is the least similarity where order or names are disregarded: half as much may differ.
func (j judge) strict() float64 { return (1 + j.least) / 2 }

func (j judge) leastVocabulary() float64 { return min(0.5, j.least) }

func (j judge) compare(a, b *profile) match {
	switch {
	case a.language != b.language:
		return match{}
	case a.exact == b.exact:
		return match{1, 1}
	}
	m := match{kind: 3}
	if a.blind == b.blind {
		m.kind = 2
	}
	switch {
	case j.variant != full:
		m.similarity = j.inOrder(a.lines, b.lines, j.least)
	case m.kind == 2 && (a.renamed != nil && b.renamed != nil || inAnyOrder(a.vocabulary, b.vocabulary, j.leastVocabulary()) > 0):
		m.similarity = 1
	case m.kind == 3 && j.least < 1:
		// Normalising may have hidden all of the difference.
		m.similarity = min(j.nearMiss(a, b), max(0.99, j.least))
	}
	if m.similarity == 0 {
		return match{}
	}
	return m
}

// nearMiss returns the similarity by the first measure that finds two fragments alike, or 0.
func (j judge) nearMiss(a, b *profile) float64 {
	if inAnyOrder(a.vocabulary, b.vocabulary, j.leastVocabulary()) > 0 {
		if s := j.inOrder(a.words, b.words, j.least); s > 0 {
			return s
		}
		if s := inAnyOrder(a.unordered, b.unordered, j.strict()); s > 0 {
			return s
		}
		// Of the smaller vocabulary, since an inserted line brings names of its own.
		shared := overlap(a.vocabulary, b.vocabulary)
		if shared >= needed(min(len(a.vocabulary), len(b.vocabulary)), j.least) {
			if s := j.inOrder(a.shapes, b.shapes, j.least); s > 0 {
				return s
			}
		}
	}
	return j.inOrder(a.renamed, b.renamed, j.strict())
}

// needed is how many of n make up a share, and at least 1.
func needed(n int, share float64) int { return max(1, int(math.Ceil(share*float64(n)-1e-9))) }

// inOrder returns the share of the longer sequence that both have, or 0 if that is less than least.
func (j judge) inOrder(a, b []uint32, least float64) float64 {
	longer := max(len(a), len(b))
	need := needed(longer, least)
	if min(len(a), len(b)) < need {
		return 0
	}
	if common := j.common(a, b, need); common >= need {
		return float64(common) / float64(longer)
	}
	return 0
}

// inAnyOrder is inOrder for sorted lists.
func inAnyOrder(a, b []uint32, least float64) float64 {
	return judge{common: func(a, b []uint32, _ int) int { return overlap(a, b) }}.inOrder(a, b, least)
}

func overlap(a, b []uint32) (common int) {
	for i, k := 0, 0; i < len(a) && k < len(b); {
		x, y := a[i], b[k]
		if x == y {
			common++
		}
		if x <= y {
			i++
		}
		if x >= y {
			k++
		}
	}
	return common
}

// commonInOrder is Myers's search for the fewest insertions and deletions, d.
// It costs O(d·len) at most, and gives up once too few could be left in common.
func commonInOrder(a, b []uint32, need int) int {
	most := len(a) + len(b) - 2*need
	// A long search is worth a sort that may rule it out.
	if most > 200 && overlap(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))) < need {
		return 0
	}
	var small [256]int32
	reach := small[:]
	if 2*most+3 > len(small) {
		reach = make([]int32, 2*most+3)
	}
	// reach[mid+k] is how far into a one gets on diagonal k, where k more were taken from a than from b.
	mid, goal := most+1, len(a)-len(b)
	for d := 0; d <= most; d++ {
		for k := max(-d, goal-(most-d)); k <= min(d, goal+(most-d)); k += 2 {
			x := int(reach[mid+k+1])
			if k == d && d > 0 || k != -d && int(reach[mid+k-1]) >= x {
				x = int(reach[mid+k-1]) + 1
			}
			for x < len(a) && x-k < len(b) && a[x] == b[x-k] {
				x++
			}
			if k == goal && x >= len(a) {
				return (len(a) + len(b) - d) / 2
			}
			reach[mid+k] = int32(x)
		}
	}
	return 0
}
