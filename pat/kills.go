package pat

import (
	"cmp"
	"slices"

	"github.com/bddup/bddup/pat/rank"
)

// Mutants are a sample of all faults. So they reorder advice and can refute a finding, but never prove one.

// Kills say which scenarios catch which mutants.
type Kills struct {
	// Scenarios are those that the Mutants name by their indexes. Their titles do not count.
	Scenarios []Place
	Mutants   []Mutant
	// Unfit says, by index, why nothing is known of a scenario's kills.
	Unfit map[int32]string
	// Refuted has, for the redundant scenario of a finding, a change that it is proven to catch and its keeper to miss.
	Refuted map[Place]Change
	// Why says why some mutants are not tried.
	Why string
}

// Change is a small fault that was put into production code.
type Change struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Before is the code as it is. After is empty if that was dropped.
	Before string `json:"before"`
	After  string `json:"after"`
}

// Mutant is a change, with the scenarios that reach it.
type Mutant struct {
	Change
	// Open are those that have not run with it, or did not end alike each time.
	Killers, Survivors, Open []int32
}

// A Verdict is what mutants say of a finding.
type Verdict string

// The verdicts.
const (
	Spare   Verdict = "spare"   // other scenarios catch all that this one was seen to
	Needed  Verdict = "needed"  // only this one catches some fault
	Refuted Verdict = "refuted" // it would be proven, but its keeper misses a fault that it catches
	Untried Verdict = "untried" // they settle nothing
)

// Evidence is what the mutants that a finding's scenario reaches have shown.
type Evidence struct {
	Verdict Verdict `json:"verdict"`
	Tried   int     `json:"tried"`
	Untried int     `json:"untried"`
	Killed  int     `json:"killed"`
	// Alone counts those that no other scenario kills.
	Alone int `json:"killedAlone"`
	// Change is one of those, or the one that refutes the finding.
	Change *Change `json:"change,omitempty"`
	// Reason says why they settle nothing.
	Reason string `json:"reason,omitempty"`
}

// Trial sums up the mutants that a comparison had at hand.
type Trial struct {
	// Tried counts those with an outcome in each scenario that reaches them.
	Tried   int `json:"tried"`
	Untried int `json:"untried"`
	// Unfit counts the scenarios of whose kills nothing is known.
	Unfit int `json:"unfitScenarios"`
	// Reason says why some are untried.
	Reason string `json:"reason,omitempty"`
}

// killIndex finds the mutants of a scenario.
type killIndex struct {
	*Kills
	columns map[Place]int32
	// reached has the mutants of each column.
	reached [][]int32
}

func untitled(p Place) Place { return Place{File: p.File, Line: p.Line} }

// index gives nil for no kills.
func (k *Kills) index() *killIndex {
	if k == nil {
		return nil
	}
	x := &killIndex{k, map[Place]int32{}, make([][]int32, len(k.Scenarios))}
	for i, p := range k.Scenarios {
		x.columns[untitled(p)] = int32(i)
	}
	for i, m := range k.Mutants {
		for _, column := range slices.Concat(m.Killers, m.Survivors, m.Open) {
			x.reached[column] = append(x.reached[column], int32(i))
		}
	}
	return x
}

func (x *killIndex) knows(p Place) bool {
	column, known := x.columns[untitled(p)]
	return known && x.Unfit[column] == ""
}

// killsOf takes only the mutants that all have been tried with, since any other would set equal scenarios apart.
func (x *killIndex) killsOf(p Place) (kills rank.Kills) {
	column, known := x.columns[untitled(p)]
	if !known {
		return kills
	}
	for _, i := range x.reached[column] {
		if m := &x.Mutants[i]; len(m.Open) == 0 {
			kills.Tried += 1 / float32(len(x.reached[column]))
			if slices.Contains(m.Killers, column) {
				kills.Mutants = append(kills.Mutants, i)
			}
		}
	}
	return kills
}

// evidence takes the rows of a piece for one scenario.
func (x *killIndex) evidence(f *Finding) *Evidence {
	e, own := &Evidence{Verdict: Spare}, map[int32]bool{}
	var reached []int32
	for _, p := range append([]Place{f.Redundant}, f.Rows...) {
		column, known := x.columns[untitled(p)]
		if !known {
			return &Evidence{Verdict: Untried, Reason: "the test command does not run it"}
		} else if why := x.Unfit[column]; why != "" {
			return &Evidence{Verdict: Untried, Reason: "it " + why}
		}
		own[column], reached = true, append(reached, x.reached[column]...)
	}
	slices.Sort(reached)
	for _, i := range slices.Compact(reached) {
		e.count(&x.Mutants[i], own)
	}
	switch {
	case x.refutes(f):
		e.Verdict, e.Change = Refuted, new(x.Refuted[f.Redundant])
	case e.Alone > 0 && (f.Proven || !x.knows(f.Keep)):
		e.Verdict, e.Change, e.Reason = Untried, nil, "it is not proven that its keeper misses what it catches"
	case e.Alone > 0:
		e.Verdict = Needed
	case len(reached) == 0:
		e.Verdict, e.Reason = Untried, "it reaches no code that can be changed"
	case e.Tried == 0:
		e.Verdict, e.Reason = Untried, cmp.Or(x.Why, "the outcomes vary from run to run")
	}
	return e
}

// count takes a mutant for tried once it is known whether the suite needs the own scenarios to catch it.
func (e *Evidence) count(m *Mutant, own map[int32]bool) {
	isOwn, isOther := func(s int32) bool { return own[s] }, func(s int32) bool { return !own[s] }
	killed, byOthers := slices.ContainsFunc(m.Killers, isOwn), slices.ContainsFunc(m.Killers, isOther)
	if !killed && slices.ContainsFunc(m.Open, isOwn) || killed && !byOthers && slices.ContainsFunc(m.Open, isOther) {
		e.Untried++
		return
	}
	if e.Tried++; killed {
		e.Killed++
	}
	if killed && !byOthers {
		e.Alone, e.Change = e.Alone+1, cmp.Or(e.Change, &m.Change)
	}
}

func (k *Kills) trial() *Trial {
	t := &Trial{Unfit: len(k.Unfit)}
	for _, m := range k.Mutants {
		if len(m.Open) == 0 {
			t.Tried++
		} else {
			t.Untried, t.Reason = t.Untried+1, cmp.Or(k.Why, "the outcomes vary from run to run")
		}
	}
	return t
}

func (x *killIndex) refutes(f *Finding) bool {
	return x != nil && x.Refuted[f.Redundant] != Change{}
}

// refute makes advice of the proven findings that a mutant speaks against.
func (r *Result) refute(x *killIndex) {
	for i := range r.Findings {
		if f := &r.Findings[i]; x.refutes(f) {
			f.Gates, f.Proven, f.Saves = false, false, 0
			f.Reason += " It does not gate: a mutant tells the two apart."
		}
	}
}

// needed scales the score of a piece that is Needed or Refuted.
const needed = 0.5

// addEvidence says of each finding what the mutants have shown.
func (r *Result) addEvidence(x *killIndex) {
	r.Mutants = x.trial()
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Mutants = x.evidence(f); f.Mutants.Change == nil {
			continue
		}
		if f.Score = scaled(f.Score, needed); f.Suspect == "" {
			f.Action = "Keep it, or delete it once another scenario catches that change."
		}
	}
}

// Candidates returns each scenario with its nearest, if their kills might make them a finding.
// The most alike come first.
func (r *Result) Candidates() (pairs [][2]Place) {
	g := r.ranking
	var links []link
	for i, nearest := range g.nearest {
		if len(nearest) > 0 && nearest[0].Score() >= faint {
			links = append(links, link{i, nearest[0].Other, nearest[0].Within, nearest[0].Around})
		}
	}
	slices.SortStableFunc(links, g.better)
	for _, l := range links {
		pairs = append(pairs, [2]Place{g.candidates[l.from].Place, g.candidates[l.to].Place})
	}
	return pairs
}
