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

// A keyFilter tells the index what a kind of clone must have in common: a share of the longer list of keys.
type keyFilter struct {
	keys  func(*profile) []uint32
	share float64
}

// filters let through all that compare accepts.
func (j judge) filters() []keyFilter {
	if j.variant != full {
		return []keyFilter{{func(p *profile) []uint32 { return p.lines }, j.least}}
	}
	return []keyFilter{
		{func(p *profile) []uint32 { return p.vocabulary }, j.leastVocabulary()},
		{func(p *profile) []uint32 { return p.terms }, j.leastVocabulary()},
		{func(p *profile) []uint32 {
			if p.renamed == nil {
				return nil
			}
			return p.shapes
		}, j.leastShapes()},
		{func(p *profile) []uint32 {
			if p.pattern == 0 {
				return []uint32{uint32(p.exact)}
			}
			return []uint32{uint32(p.blind)}
		}, 1},
	}
}

// strict is the least similarity by the measures that chance meets more easily: half as much may differ.
func (j judge) strict() float64 { return (1 + j.least) / 2 }

// leastShapes is the least similarity of shapes where no terms are shared.
func (j judge) leastShapes() float64 { return (1 + 5*j.least) / 6 }

func (j judge) leastVocabulary() float64 { return min(0.4, j.least) }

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
	// Any two short functions have much in common, so what they call decides.
	if work := min(a.work, b.work); j.variant == full && work <= wrapperWork+1 && !j.wrapTheSame(a, b) {
		if work <= wrapperWork {
			return match{}
		}
		j.least = j.strict()
	}
	switch {
	case j.variant != full:
		m.similarity = j.inOrder(a.lines, b.lines, j.least)
	case m.kind == 2 && (renaming(a, b) || j.normalised(a, b) > 0):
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

// renaming reports whether two fragments of one shape have it for a better reason than chance.
func renaming(a, b *profile) bool {
	return a.renamed != nil && b.renamed != nil || a.pattern != 0 && a.pattern == b.pattern ||
		inAnyOrder(a.vocabulary, b.vocabulary, 0.5) > 0
}

// wrapTheSame asks of wrappers that one has no term which the other lacks: what they call is all that they do.
func (j judge) wrapTheSame(a, b *profile) bool {
	fewer := min(len(a.terms), len(b.terms))
	return overlap(a.terms, b.terms) == fewer && (fewer > 0 || a.blind == b.blind) &&
		inAnyOrder(a.vocabulary, b.vocabulary, j.leastVocabulary()) > 0
}

// nearMiss returns the similarity by the first measure that finds two fragments alike, or 0.
func (j judge) nearMiss(a, b *profile) float64 {
	if s := j.asWritten(a, b); s > 0 {
		return s
	} else if s := j.normalised(a, b); s > 0 {
		return s
	} else if j.inOrder(a.renamed, b.renamed, j.least) > 0 {
		return j.inOrder(a.shapes, b.shapes, j.strict())
	}
	return 0
}

// normalised takes the mean of shapes and of words with all variables alike, or else of terms.
// The shorter the fragments and the fewer terms they share, the more it asks, up to the strict limit.
func (j judge) normalised(a, b *profile) float64 {
	shared := overlap(a.terms, b.terms)
	size := min(len(a.blindWords), len(b.blindWords)) + termWords*shared
	short := float64(ampleWords-size) / (ampleWords - shapedWords)
	least := j.least + (j.strict()-j.least)*min(max(short, 0), 1)
	leastShapes := 2*least - 1
	if min(a.kinds, b.kinds) < shapedLines {
		return 0
	} else if inAnyOrder(a.terms, b.terms, j.leastVocabulary()) == 0 {
		if a.renamed == nil || b.renamed == nil {
			return 0
		}
		leastShapes = max(leastShapes, j.leastShapes())
	}
	shapes := j.inOrder(a.shapes, b.shapes, leastShapes)
	words := j.inOrder(a.blindWords, b.blindWords, 2*least-shapes)
	if words == 0 && shared >= ampleTerms {
		words = inAnyOrder(a.terms, b.terms, 2*least-shapes)
	}
	if shapes > 0 && words > 0 {
		return (shapes + words) / 2
	}
	return 0
}

// asWritten takes the mean of lines and words: by lines a small edit counts for
// too much, and by words a long statement does. It also allows for moved lines.
func (j judge) asWritten(a, b *profile) float64 {
	if inAnyOrder(a.vocabulary, b.vocabulary, j.leastVocabulary()) == 0 {
		return 0
	}
	// With fewer lines in common than this, words would have to reach the strict limit anyway.
	lines := j.inOrder(a.lines, b.lines, 2*j.least-j.strict())
	words := j.inOrder(a.words, b.words, min(j.strict(), 2*j.least-lines))
	if mean := (lines + words) / 2; mean >= j.least-epsilon {
		return mean
	} else if words >= j.strict()-epsilon {
		return words
	}
	return inAnyOrder(a.unordered, b.unordered, j.strict())
}

// epsilon keeps a rounding error from failing a share that just meets its limit.
const epsilon = 1e-9

// needed is how many of n make up a share, and at least 1.
func needed(n int, share float64) int { return max(1, int(math.Ceil(share*float64(n)-epsilon))) }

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
