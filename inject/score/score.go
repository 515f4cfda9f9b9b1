// Package score measures a detector against labelled pairs, as Tables I and III
// of Binamungu, Embury and Konstantinou (2018) do. It does no I/O.
//
// A reported pair is right or wrong only if labels say so, directly or by
// following duplicates and containment. Any other is unjudged.
package score

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/pat"
)

// Candidate is a reported pair.
type Candidate struct {
	Redundant, Keep pat.Place
	// Kind is empty for a code clone detector.
	Kind pat.Kind
	// Others are the scenarios that advice names besides the keeper, and Rows those for which it stands.
	Others, Rows []pat.Place
}

// Detection is what one mode or tool reported.
type Detection struct {
	Name       string
	Candidates []Candidate
	// Grouped says that each redundant scenario has one candidate, which names its
	// keeper. Otherwise every pair is reported, and has no direction.
	Grouped bool
	// Chained says that a clone of a clone is one too: a tool may report each copy
	// against the first alone.
	Chained bool
	// Contains, if set, tells whether the mode holds a pair's second scenario to cover its first.
	Contains func(labels.Pair) bool
	// Explain says why a pair was not reported.
	Explain func(labels.Pair) string
}

// Share is a count out of a total, with its 95% Wilson interval.
type Share struct{ Count, Total int }

// Value returns the share, and false if there is no total.
func (s Share) Value() (float64, bool) {
	return float64(s.Count) / float64(max(1, s.Total)), s.Total > 0
}

// Interval returns the 95% Wilson score interval, which is 0 to 1 without a total.
func (s Share) Interval() (low, high float64) {
	p, ok := s.Value()
	if !ok {
		return 0, 1
	}
	const z = 1.959963984540054
	n := float64(s.Total)
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-spread)/(1+z*z/n)), min(1, (centre+spread)/(1+z*z/n))
}

func (s *Share) add(hit bool) {
	if s.Total++; hit {
		s.Count++
	}
}

// Tally holds the shares of all pairs, or of those from one operator or protocol.
type Tally struct {
	Source string
	// Recall counts the labelled duplicates that were reported, Precision the judged
	// candidates that are right, and NearMisses the distinct pairs that were reported.
	Recall, Precision, NearMisses Share
}

// Remark is a pair with what there is to say of it.
type Remark struct {
	A, B           pat.Place
	Source, Reason string
}

// Score is how a detection did.
type Score struct {
	Name string
	Tally
	// CS counts the candidates: those between originals, between injected scenarios, and between the two.
	CS, OO, II, IO int
	// Indirect counts the detected pairs that were not themselves a candidate.
	Indirect                int
	Sources                 []Tally
	Misses, Wrong, Unjudged []Remark
}

// unnamed is the source of the labels that give none.
const unnamed = "other"

// Measure scores a detection.
func (t *Truth) Measure(d Detection) *Score {
	s := &Score{Name: d.Name, CS: len(d.Candidates)}
	sources := map[string]*Tally{}
	tallies := func(source string) []*Tally {
		if source = cmp.Or(source, unnamed); sources[source] == nil {
			sources[source] = &Tally{Source: source}
		}
		return []*Tally{&s.Tally, sources[source]}
	}
	r := newReported(d)
	for _, p := range t.pairs {
		if p.Source == labels.Review {
			continue
		}
		found, direct := r.finds(p)
		for _, tally := range tallies(p.Source) {
			if p.Relation == labels.Distinct {
				tally.NearMisses.add(found)
			} else {
				tally.Recall.add(found)
			}
		}
		switch {
		case p.Relation == labels.Distinct:
		case !found:
			s.Misses = append(s.Misses, Remark{p.First, p.Second, p.Source, d.Explain(p)})
		case !direct:
			s.Indirect++
		}
	}
	for _, c := range d.Candidates {
		source, first := t.injected[c.Redundant]
		other, second := t.injected[c.Keep]
		remark := Remark{c.Redundant, c.Keep, cmp.Or(source, other), string(c.Kind)}
		switch {
		case first && second:
			s.II++
		case first || second:
			s.IO++
		default:
			s.OO++
		}
		right, why, judged := t.judge(c, d.Grouped)
		if !judged {
			if !first || !second {
				s.Unjudged = append(s.Unjudged, remark)
			}
			continue
		}
		for _, tally := range tallies(remark.Source) {
			tally.Precision.add(right)
		}
		if remark.Reason = why; !right {
			s.Wrong = append(s.Wrong, remark)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		s.Sources = append(s.Sources, *sources[name])
	}
	return s
}

// reported answers which pairs a detection holds.
type reported struct {
	Detection
	pairs  map[[2]pat.Place]bool
	of     map[pat.Place]Candidate
	chains classes
	// named has the pairs that advice names in passing.
	named map[[2]pat.Place]bool
}

func newReported(d Detection) *reported {
	r := &reported{d, map[[2]pat.Place]bool{}, map[pat.Place]Candidate{}, classes{}, map[[2]pat.Place]bool{}}
	for _, c := range d.Candidates {
		r.pairs[[2]pat.Place{c.Redundant, c.Keep}], r.of[c.Redundant] = true, c
		for _, row := range c.Rows {
			r.of[row], r.named[ordered(row, c.Keep)], r.named[ordered(row, c.Redundant)] = c, true, true
		}
		for _, other := range c.Others {
			r.named[ordered(c.Redundant, other)] = true
		}
		if d.Chained {
			r.chains.join(c.Keep, c.Redundant)
		}
	}
	return r
}

// finds reports whether a pair was found, and whether it is itself a candidate. Where
// a group of n has n-1 candidates, two scenarios with one keeper are found too, and
// so is a contained scenario under another keeper, if the mode sees that it is contained.
func (r *reported) finds(p labels.Pair) (found, direct bool) {
	forward, backward := r.pairs[[2]pat.Place{p.First, p.Second}], r.pairs[[2]pat.Place{p.Second, p.First}]
	if !r.Grouped {
		return forward || backward || r.chains.of(p.First) == r.chains.of(p.Second), forward || backward
	}
	if p.Relation == labels.Subsumed {
		return forward || r.showsWithin(p), forward
	}
	return forward || backward || r.showsAlike(p), forward || backward
}

// together returns the candidates of a pair's scenarios, and whether they have one keeper.
func (r *reported) together(p labels.Pair) (a, b Candidate, together bool) {
	a, hasA := r.of[p.First]
	b, hasB := r.of[p.Second]
	return a, b, hasA && hasB && a.Keep == b.Keep
}

func (r *reported) showsWithin(p labels.Pair) bool {
	a, b, together := r.together(p)
	_, hasA := r.of[p.First]
	// Likeness has no direction.
	alike := r.named[ordered(p.First, p.Second)] || together && a.Kind == pat.Similar
	return alike || together && equates(b.Kind) || hasA && r.Contains != nil && r.Contains(p)
}

func (r *reported) showsAlike(p labels.Pair) bool {
	a, b, together := r.together(p)
	if p.Relation != labels.Distinct {
		return together || r.named[ordered(p.First, p.Second)]
	}
	// A look-alike was written to repeat no scenario at all. Two scenarios within a third need not be alike.
	_, heads := r.of[p.Second]
	return p.Source == labels.LookAlike && heads || together && equates(a.Kind) && equates(b.Kind)
}

func equates(k pat.Kind) bool { return k != pat.Subsumed && k != pat.Mergeable }
