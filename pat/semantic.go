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
func Semantic(set *trace.Set, o Options) *Result { return semantic(set, usageIn(set, o.Features), o) }

func semantic(set *trace.Set, steps usage, o Options) *Result {
	j := newFinalJudge(set, steps, o)
	rest := j.adviseCovered(j.gate())
	o.forgetGuesses(j.candidates)
	slices.SortFunc(rest, prefer)
	j.result.ranking = newRanking(j.candidates, o.Kills.index()) // only now, when the memory of the searches is free
	j.advise(rest)
	j.result.rank()
	return j.result.finish(o)
}

// Doubts returns the first executions of the scenarios that should run again
// before Semantic judges: those that seem to be duplicates, and those that
// differ only in what may be noise.
func Doubts(set *trace.Set, o Options) []trace.Scenario {
	j := newJudge(set, usageIn(set, o.Features), o, true)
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
	// hopeful takes a scenario with one run to be sound, to learn which need a second.
	hopeful bool
	census  census
}

// newFinalJudge returns one whose findings will be reported, and so need the scenarios as they are written.
func newFinalJudge(set *trace.Set, steps usage, o Options) *judge {
	j := newJudge(set, steps, o, false)
	for _, c := range j.candidates {
		c.written = o.textOf(c.subject)
	}
	return j
}

func newJudge(set *trace.Set, steps usage, o Options, hopeful bool) *judge {
	j := &judge{result: &Result{Mode: "semantic"}, hopeful: hopeful}
	var b builder
	for _, s := range gather(set.Scenarios, o, j.result) {
		c := &candidate{subject: s}
		unstable := ""
		for _, looks := range s.suites {
			v := newVariant(looks, b.forms(looks[0], o.Memory, hopeful))
			c.variants, unstable = append(c.variants, v), cmp.Or(unstable, v.unstable)
		}
		if unstable != "" {
			j.result.Unstable = append(j.result.Unstable, Note{s.Place, unstable})
		}
		if c.variants[0].hasEvidence() {
			steps.rate(c)
			j.candidates = append(j.candidates, c)
		} else {
			j.result.Skipped = append(j.result.Skipped, Note{s.Place, "empty trace"})
		}
	}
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
	// These say whom another run could help.
	doubtsCandidate, doubtsKeeper bool
}

// hindrance looks at the variants of c, for as long as the keeper covers them.
func (j *judge) hindrance(c, keeper *candidate, m match) (h hindrance) {
	h.reason = cmp.Or(contextObstacle(c, keeper, m), inexact(m),
		tagObstacle(c.subject, keeper.subject), failureObstacle(c.subject, keeper.subject))
	if h.reason != "" {
		return h
	}
	for _, a := range c.variants {
		b := partner(c, a, keeper, m.view)
		if b == nil {
			break
		}
		d, again := j.obstacle(a, b, m.view)
		if h.reason == "" {
			h.dispute = d
		}
		h.doubtsCandidate = h.doubtsCandidate || again && (d.reason != "" || len(a.looks) < 2)
		h.doubtsKeeper = h.doubtsKeeper || again && (d.reason != "" || len(b.looks) < 2)
	}
	return h
}

// contextObstacle is for probes that follow no values, where events do not show what hooks have done.
func contextObstacle(c, keeper *candidate, m match) string {
	a, b := c.variants[0], keeper.variants[0]
	if m.view == bySteps || a.gap.Reason != trace.NoValues || a.looks[0].Context == b.looks[0].Context ||
		!slices.Equal(c.tags, keeper.tags) {
		return ""
	}
	return "their hooks or fixtures differ, or may treat them differently"
}

// inexact says why a match in the unordered view is only advice.
func inexact(m match) string {
	switch {
	case m.view != unordered:
		return ""
	case m.kind == Reordered:
		return "a bug can make any two steps depend on each other"
	case m.kind == Subsumed:
		return "the keeper does not begin with just these steps, and a bug can make any two steps depend on each other"
	}
	return "their glue checks other things along the way, or their hooks differ"
}

// mayGate is false if a variant meets an obstacle with any other, and no further run can remove it.
func (j *judge) mayGate(v *variant, in view) bool {
	exact := in == bySteps && v.gap.StepsCount() || in == byEvents && v.steady && v.gap.Reason == ""
	return exact && !v.failedAgain && (j.hopeful || len(v.looks) >= 2)
}

// mostLooks is how often a pair runs before answers that differ count as no noise. One
// that is as likely as not passes for a steady one with a chance of 3 in 4 to the power of this.
var mostLooks = [views]int{bySteps: MaxLooks, byEvents: 4}

// MaxLooks is how often Doubts wants a scenario to run, at most.
const MaxLooks = 8

// obstacle says what keeps two variants with matching facts from gating, and
// whether another run could change that.
func (j *judge) obstacle(a, b *variant, in view) (d dispute, again bool) {
	gap := a.gap
	switch gap.Widen(b.gap); {
	case a.suite() != b.suite():
		d.reason = "they run in different suites, which may be set up in other ways"
	case a.failedAgain || b.failedAgain:
		d.reason = "one of them did not pass when it ran again in another order"
	case !gap.StepsCount():
		d.reason = "the evidence is incomplete: " + gap.Detail
	case in != bySteps && gap.Reason == trace.NoValues && readAlike(a.looks[0], b.looks[0]):
		d.reason = "their steps read the same, but other glue serves them, or it uses the title, tags, place or row"
	case in != bySteps && gap.Reason == trace.NoValues && otherPath(a, b, in) != "":
		d.reason = "their steps differ, and " + otherPath(a, b, in)
	case in != bySteps && gap.Reason != "":
		d.reason = "their steps differ, and " + gap.Detail
	case in != bySteps && (!a.steady || !b.steady):
		d.reason, d.unsettled = "their steps differ, and one of them does not do the same each time", true
	case len(a.looks) >= 2 && len(b.looks) >= 2:
		d = contradiction(a, b, in)
		again = d.reason != "" && min(len(a.looks), len(b.looks)) < mostLooks[in]
	case j.hopeful:
		again = true
	default:
		d.reason = "one of them ran only once, so noise cannot be told from a difference"
	}
	return d, again
}

// readAlike reports whether the steps of b begin with the words of a's.
func readAlike(a, b *trace.Scenario) bool {
	words := func(s *trace.Scenario) (all []string) {
		for i := range s.Steps {
			if step := &s.Steps[i]; step.IsGherkin() {
				all = append(all, step.Text, step.Argument)
			}
		}
		return all
	}
	these, those := words(a), words(b)
	return len(these) <= len(those) && slices.Equal(these, those[:len(these)])
}

// match gives each candidate the keeper that best covers it, if there is one.
func (j *judge) match(candidates []*candidate, proving bool) {
	s := j.newSearch(candidates, proving)
	for _, c := range candidates {
		if c.covered = s.best(c); c.covered.keeper == nil {
			s.add(c)
		}
	}
	// A keeper may yet lie within a later one.
	s.resume = nil
	for _, c := range slices.Backward(candidates) {
		if c.covered.keeper == nil {
			c.covered = s.best(c)
		}
		clear(c.shelves[:])
	}
}

// gate reports the scenarios that can go, and returns the others.
func (j *judge) gate() (rest []*candidate) {
	j.match(j.candidates, true)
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
		j.report(c, m, dispute{})
	}
	return rest
}

// report records a match, which gates unless there is an obstacle.
func (j *judge) report(c *candidate, m match, obstacle dispute) {
	if j.hopeful {
		return
	}
	f := Finding{
		Kind: m.kind, Gates: obstacle.reason == "", Unsettled: obstacle.unsettled,
		Reason: shared(c, m), KeepReason: whyKeep(m.keeper, c),
	}
	if m.kind == Subsumed {
		f.KeepReason = "it covers more"
	}
	if !f.Gates {
		f.Reason += " It does not gate: " + obstacle.reason + "."
	}
	j.result.add(f, c.subject, m.keeper.subject)
}
