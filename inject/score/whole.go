package score

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/pat"
)

// Span is the lines that stand for a scenario in what a clone detector reads.
type Span struct {
	Scenario pat.Place
	detector.Fragment
}

// Matches are the pairs of scenarios that a clone detector's report links.
type Matches struct {
	// whole is true for a pair if one clone covers all of both.
	whole map[[2]pat.Place]bool
}

func comparePlaces(a, b pat.Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

func ordered(a, b pat.Place) [2]pat.Place {
	if comparePlaces(a, b) > 0 {
		return [2]pat.Place{b, a}
	}
	return [2]pat.Place{a, b}
}

// Match works out which scenarios each clone links. A clone that runs over several
// links those that start at about the same place within its fragments.
func Match(classes []detector.Class, spans []Span) *Matches {
	byFile := map[string][]Span{}
	for _, s := range spans {
		byFile[s.File] = append(byFile[s.File], s)
	}
	m := &Matches{map[[2]pat.Place]bool{}}
	for _, class := range classes {
		touched := make([][]touch, len(class))
		for i, f := range class {
			for _, s := range byFile[f.File] {
				if s.Start <= f.End && f.Start <= s.End {
					touched[i] = append(touched[i], touch{s.Scenario, max(0, s.Start-f.Start), f.Start <= s.Start && s.End <= f.End})
				}
			}
			for _, earlier := range touched[:i] {
				m.link(earlier, touched[i])
			}
		}
	}
	return m
}

// touch is a scenario of which a fragment holds some or all, so many lines in.
type touch struct {
	scenario pat.Place
	offset   int
	whole    bool
}

func (m *Matches) link(these, those []touch) {
	for _, a := range these {
		if len(those) == 0 {
			return
		}
		distance := func(b touch) int { return max(a.offset-b.offset, b.offset-a.offset) }
		if b := slices.MinFunc(those, func(x, y touch) int { return distance(x) - distance(y) }); a.scenario != b.scenario {
			pair := ordered(a.scenario, b.scenario)
			m.whole[pair] = m.whole[pair] || a.whole && b.whole
		}
	}
}

// Linked counts the pairs that share any clone.
func (m *Matches) Linked() int { return len(m.whole) }

// Detection holds the whole-scenario matches only.
func (m *Matches) Detection(name string) Detection {
	d := Detection{Name: name, Chained: true, Explain: func(p labels.Pair) string {
		if _, linked := m.whole[ordered(p.First, p.Second)]; linked {
			return "only parts of them are reported as clones"
		}
		return "no clone links them"
	}}
	for _, pair := range slices.SortedFunc(maps.Keys(m.whole), func(a, b [2]pat.Place) int {
		return cmp.Or(comparePlaces(a[0], b[0]), comparePlaces(a[1], b[1]))
	}) {
		if m.whole[pair] {
			d.Candidates = append(d.Candidates, Candidate{Redundant: pair[1], Keep: pair[0]})
		}
	}
	return d
}
