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
// it. So the cost is close to linear, even if all scenarios are equal.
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
		for i := 0; j.doubted[c] && i < len(c.suites); i++ {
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
	doubted map[*candidate]bool
}

func newJudge(set *trace.Set, o Options, hopeful bool) *judge {
	j := &judge{result: &Result{Mode: "semantic"}, hopeful: hopeful, doubted: map[*candidate]bool{}}
	for _, s := range gather(set.Scenarios, o, j.result) {
		c := &candidate{subject: s}
		unstable := ""
		for _, looks := range s.suites {
			v := newVariant(looks)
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
	return j
}

// match is how a keeper covers a scenario.
type match struct {
	keeper *candidate
	kind   Kind
	view   view
	// obstacle says why it cannot gate.
	obstacle string
}

// keepers finds candidates by the facts that they give.
type keepers map[fact][]*candidate

func (k keepers) add(c *candidate, wanted map[fact]bool) {
	for _, v := range c.variants {
		for _, f := range v.forms {
			for _, list := range [][]fact{f.needs, f.passes} {
				for _, x := range list {
					if n := len(k[x]); wanted[x] && (n == 0 || k[x][n-1] != c) {
						k[x] = append(k[x], c)
					}
				}
			}
		}
	}
}

// wanted returns the facts by which some form will look for its keepers.
func (j *judge) wanted() map[fact]bool {
	wanted := map[fact]bool{}
	for _, c := range j.candidates {
		for _, f := range c.variants[0].forms {
			for _, x := range f.anchors() {
				wanted[x] = true
			}
		}
	}
	return wanted
}

// anchors are the needs by which a form looks for its keepers. A few are
// enough to find a rare one, and keep the index small.
func (f *form) anchors() []fact {
	return append(f.needs[:min(4, len(f.needs)):min(4, len(f.needs))], f.end)
}

// best returns the strongest match for c among the keepers.
func (j *judge) best(c *candidate, index keepers, skip map[*candidate]match) (found match) {
	for in, f := range c.variants[0].forms {
		fewest := slices.MinFunc(f.anchors(), func(a, b fact) int { return len(index[a]) - len(index[b]) })
		for _, keeper := range index[fewest] {
			if _, gone := skip[keeper]; keeper == c || gone || found.keeper != nil && found.obstacle == "" && found.kind == Identical {
				continue
			}
			if m := j.compare(c, keeper, view(in)); m.keeper != nil && (found.keeper == nil || m.better(found)) {
				found = m
			}
		}
	}
	return found
}

var strength = map[Kind]int{Identical: 0, Reordered: 1, Subsumed: 2}

func (m match) better(other match) bool {
	return cmp.Or(min(1, len(m.obstacle))-min(1, len(other.obstacle)), strength[m.kind]-strength[other.kind], prefer(m.keeper, other.keeper)) < 0
}

// compare matches each variant of c with one of the keeper's.
func (j *judge) compare(c, keeper *candidate, in view) match {
	m := match{keeper: keeper, kind: Identical, view: in}
	if len(keeper.variants) > len(c.variants) {
		m.kind = Subsumed
	}
	for _, a := range c.variants {
		i := slices.IndexFunc(keeper.variants, func(b *variant) bool {
			return (len(c.variants) == 1 || a.looks[0].Suite == b.looks[0].Suite) && a.forms[in].coveredBy(b.forms[in])
		})
		if i < 0 {
			return match{}
		}
		b := keeper.variants[i]
		switch {
		case !b.forms[in].coveredBy(a.forms[in]):
			m.kind = Subsumed
		case a.forms[in].order != b.forms[in].order && m.kind == Identical:
			m.kind = Reordered
		}
		obstacle, again := j.obstacle(a, b, in)
		if m.obstacle = cmp.Or(m.obstacle, obstacle); again {
			j.doubted[c] = j.doubted[c] || obstacle != "" || len(a.looks) < 2
			j.doubted[keeper] = j.doubted[keeper] || obstacle != "" || len(b.looks) < 2
		}
	}
	return m
}

// obstacle says what keeps two variants with matching facts from gating, and
// whether another look could change that.
func (j *judge) obstacle(a, b *variant, in view) (reason string, again bool) {
	switch {
	case a.failedAgain || b.failedAgain:
		return "one of them did not pass when it ran again in another order", false
	case a.incomplete+b.incomplete != "":
		return "the evidence is incomplete: " + cmp.Or(a.incomplete, b.incomplete), false
	case in != bySteps && a.untraced+b.untraced != "" && !a.leavesLike(b):
		return "their steps differ, and " + cmp.Or(a.untraced, b.untraced) + ", which is not traced", false
	case in != bySteps && (!a.steady || !b.steady):
		return "their steps differ, and one of them does not do the same each time", false
	case len(a.looks) < 2 || len(b.looks) < 2:
		if j.hopeful {
			return "", true
		}
		return "one of them ran only once, so noise cannot be told from a difference", false
	}
	reason = contradiction(a, b, in)
	return reason, reason != ""
}

// gate reports the scenarios that can go, and returns the others.
func (j *judge) gate() (rest []*candidate) {
	index, wanted := keepers{}, j.wanted()
	covered := map[*candidate]match{}
	for _, c := range j.candidates {
		if m := j.best(c, index, nil); m.keeper != nil && m.obstacle == "" {
			covered[c] = m
		} else {
			index.add(c, wanted)
		}
	}
	// Size is only a guide, so a keeper may yet be covered by a later one.
	for _, c := range slices.Backward(j.candidates) {
		if _, gone := covered[c]; !gone {
			if m := j.best(c, index, covered); m.keeper != nil && m.obstacle == "" {
				covered[c] = m
			}
		}
	}
	for _, c := range j.candidates {
		m, gone := covered[c]
		if !gone {
			rest = append(rest, c)
			continue
		}
		for next, ok := covered[m.keeper]; ok; next, ok = covered[m.keeper] {
			if m.keeper = next.keeper; strength[next.kind] > strength[m.kind] {
				m.kind = next.kind
			}
		}
		j.report(c, m)
	}
	return rest
}

func (j *judge) report(c *candidate, m match) {
	if j.hopeful {
		return
	}
	f := Finding{Kind: m.kind, Gates: m.obstacle == "", Reason: shared(c, m), KeepReason: whyKeep(m.keeper, c)}
	if m.kind == Subsumed {
		f.KeepReason = "it covers more"
	}
	if !f.Gates {
		f.Reason += " It does not gate: " + m.obstacle + "."
	}
	j.result.add(f, c.subject, m.keeper.subject)
}
