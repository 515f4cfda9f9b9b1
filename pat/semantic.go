package pat

import (
	"cmp"
	"slices"

	"github.com/bddup/bddup/trace"
)

// Semantic finds the scenarios that others cover, and gives advice on the rest.
//
// Scenarios are taken from the one most worth keeping. Each is looked up among
// the keepers so far by its rarest fact, and becomes a keeper if none covers
// it. So the cost is close to linear, even if all scenarios are equal or begin alike.
func Semantic(set *trace.Set, o Options) *Result {
	j := newJudge(set, o, false)
	j.advise(j.gate())
	return j.result.finish(o)
}

// Doubts returns the first executions of the scenarios that should run again
// before Semantic judges: those that seem to be duplicates, and those that
// differ only in what may be noise.
func Doubts(set *trace.Set, o Options) []trace.Scenario {
	j := newJudge(set, o, true)
	j.gate()
	var again []trace.Scenario
	for _, c := range j.candidates {
		for i := 0; c.doubted && i < len(c.suites); i++ {
			again = append(again, *c.suites[i][0])
		}
	}
	return again
}

type judge struct {
	result     *Result
	candidates []*candidate
	// hopeful takes a scenario with one look to be sound, to learn which need a second.
	hopeful bool
	census  census
	// lastLibrary is the greatest of all variants.
	lastLibrary int
	builder     builder
}

func newJudge(set *trace.Set, o Options, hopeful bool) *judge {
	j := &judge{result: &Result{Mode: "semantic"}, hopeful: hopeful}
	for _, s := range gather(set.Scenarios, o, j.result) {
		c := &candidate{subject: s}
		unstable := ""
		for _, looks := range s.suites {
			v := j.builder.newVariant(looks)
			j.lastLibrary = max(j.lastLibrary, v.lastLibrary)
			c.variants, unstable = append(c.variants, v), cmp.Or(unstable, v.unstable)
			c.size += len(v.forms[byEffect].needs) + v.forms[byEffect].actions
		}
		if unstable != "" {
			j.result.Unstable = append(j.result.Unstable, Note{s.Place, unstable})
		}
		if c.variants[0].hasEvidence() {
			j.candidates = append(j.candidates, c)
		} else {
			j.result.Skipped = append(j.result.Skipped, Note{s.Place, "empty trace"})
		}
	}
	rateSteps(j.candidates)
	slices.SortFunc(j.candidates, prefer)
	for i, c := range j.candidates {
		c.rank = i
	}
	j.census = takeCensus(j.candidates)
	return j
}

// hindrance is what keeps a match from gating.
type hindrance struct {
	dispute
	// These say whom another look could help.
	doubtsCandidate, doubtsKeeper bool
}

// hindrance looks at the variants of c, for as long as the keeper covers them.
func (j *judge) hindrance(c, keeper *candidate, in view) (h hindrance) {
	for _, a := range c.variants {
		b := partner(c, a, keeper, in)
		if b == nil {
			break
		}
		d, again := j.obstacle(a, b, in)
		if h.reason == "" {
			h.dispute = d
		}
		h.doubtsCandidate = h.doubtsCandidate || again && (d.reason != "" || len(a.looks) < 2)
		h.doubtsKeeper = h.doubtsKeeper || again && (d.reason != "" || len(b.looks) < 2)
	}
	return h
}

// mayGate is false if a variant meets an obstacle with any other, and no look can remove it.
func (j *judge) mayGate(v *variant, in view) bool {
	return !v.failedAgain && v.incomplete == "" && (in == bySteps || v.steady && !v.leavesOtherwise) && (j.hopeful || len(v.looks) >= 2)
}

// obstacle says what keeps two variants with matching facts from gating, and
// whether another look could change that.
func (j *judge) obstacle(a, b *variant, in view) (d dispute, again bool) {
	switch {
	case a.failedAgain || b.failedAgain:
		d.reason = "one of them did not pass when it ran again in another order"
	case a.incomplete != "" || b.incomplete != "":
		d.reason = "the evidence is incomplete: " + cmp.Or(a.incomplete, b.incomplete)
	case in != bySteps && cmp.Or(a.untraced, b.untraced) != "" && !a.leavesLike(b):
		d.reason = "their steps differ, and " + cmp.Or(a.untraced, b.untraced) + ", which is not traced"
	case in != bySteps && (!a.steady || !b.steady):
		d.reason = "their steps differ, and one of them does not do the same each time"
	case len(a.looks) >= 2 && len(b.looks) >= 2:
		d = contradiction(a, b, in)
		again = d.reason != ""
	case j.hopeful:
		again = true
	default:
		d.reason = "one of them ran only once, so noise cannot be told from a difference"
	}
	return d, again
}

// gate reports the scenarios that can go, and returns the others.
func (j *judge) gate() (rest []*candidate) {
	s := j.newSearch(j.candidates, true)
	for _, c := range j.candidates {
		if c.covered = s.best(c); c.covered.keeper == nil {
			s.add(c)
		}
	}
	// Size is only a guide, so a keeper may yet be covered by a later one.
	s.resume = nil
	for _, c := range slices.Backward(j.candidates) {
		if c.covered.keeper == nil {
			c.covered = s.best(c)
		}
	}
	for _, c := range j.candidates {
		m := c.covered
		if m.keeper == nil {
			rest = append(rest, c)
			continue
		}
		for next := m.keeper.covered; next.keeper != nil; next = m.keeper.covered {
			if m.keeper = next.keeper; strength(next.kind) > strength(m.kind) {
				m.kind = next.kind
			}
		}
		j.report(c, m, "")
	}
	return rest
}

// report records a match, which gates unless there is an obstacle.
func (j *judge) report(c *candidate, m match, obstacle string) {
	if j.hopeful {
		return
	}
	f := Finding{Kind: m.kind, Gates: obstacle == "", Reason: j.shared(c, m), KeepReason: whyKeep(m.keeper, c)}
	if m.kind == Subsumed {
		f.KeepReason = "it covers more"
	}
	if !f.Gates {
		f.Reason += " It does not gate: " + obstacle + "."
	}
	j.result.add(f, c.subject, m.keeper.subject)
}
