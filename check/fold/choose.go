package fold

import (
	"cmp"
	"slices"

	"github.com/bddup/bddup/pat"
)

// maxMisfits ends the search for a table's rows, which keeps it linear.
const maxMisfits = 50

// choose returns the outlines of one file, in order.
func choose(scenarios []*scenario, o Options) (outlines []*table) {
	for _, rest := range candidates(scenarios, o) {
		for len(rest) > 1 {
			t := gather(rest, o)
			// One odd scenario must not take the first row of a longer table.
			if next := gather(rest[1:], o); t == nil || next != nil && len(next.rows) > len(t.rows) &&
				slices.Contains(next.rows, t.rows[1]) {
				rest = rest[1:]
				continue
			}
			t.name()
			outlines = append(outlines, t)
			rest = slices.DeleteFunc(rest, func(s *scenario) bool { return slices.Contains(t.rows, s) })
		}
	}
	slices.SortFunc(outlines, func(a, b *table) int { return a.rows[0].Line - b.rows[0].Line })
	return outlines
}

// candidates returns the sets of scenarios of which any could share an outline, were its table small.
func candidates(scenarios []*scenario, o Options) (sets [][]*scenario) {
	open := map[[3]string]int{}
	for _, s := range scenarios {
		if s.obstacle != "" {
			continue
		}
		key := [3]string{s.shape, s.parked, s.bound}
		i, ok := open[key]
		if !ok || between(sets[i][len(sets[i])-1], s, o) != "" {
			i, open[key], sets = len(sets), len(sets), append(sets, nil)
		}
		sets[i] = append(sets[i], s)
	}
	return sets
}

// between says what keeps a scenario from joining an earlier one of its shape, if anything.
func between(earlier, s *scenario, o Options) string {
	switch {
	case earlier.block.Rule != s.block.Rule:
		return otherRule
	case earlier.block.Part != s.block.Part:
		return otherPart
	case earlier.parked != s.parked:
		return otherSteps
	case earlier.bound != s.bound:
		return otherBinding
	case !o.Reorder && !s.follows(earlier):
		return apart
	}
	return ""
}

// gather returns the longest table that starts with the first scenario and is worth it, or nil.
func gather(scenarios []*scenario, o Options) (best *table) {
	rows, misfits := scenarios[:1], 0
	for _, s := range scenarios[1:] {
		t, _ := newTable(append(slices.Clone(rows), s))
		if t == nil {
			if misfits++; !o.Reorder || misfits == maxMisfits {
				break
			}
			continue
		}
		if rows = t.rows; t.saves() {
			best = t
		}
	}
	return best
}

// explain says why each scenario stays that has the shape of another. It goes by the nearest one.
func explain(scenarios []*scenario, outlines []*table, o Options) (left []pat.Note) {
	tables := map[*scenario]*table{}
	for _, t := range outlines {
		for _, s := range t.rows {
			tables[s] = t
		}
	}
	byShape := map[string][]*scenario{}
	for _, s := range scenarios {
		byShape[s.shape] = append(byShape[s.shape], s)
	}
	for _, like := range byShape {
		for i, s := range like {
			if len(like) == 1 || tables[s] != nil {
				continue
			}
			other := nearest(like, i)
			reason := cmp.Or(s.obstacle, whyNot(s, other, tables[other], o))
			left = append(left, pat.Note{Place: pat.Place{File: s.File, Line: s.Line, Name: s.Name}, Reason: reason})
		}
	}
	slices.SortFunc(left, func(a, b pat.Note) int { return a.Line - b.Line })
	return left
}

// nearest returns the scenario before or after one, in its own part of the file if it can.
func nearest(like []*scenario, i int) *scenario {
	gap := func(j int) []int {
		return []int{like[j+1].block.Part - like[j].block.Part, like[j+1].block.First - like[j].block.Last}
	}
	if i == 0 || i+1 < len(like) && slices.Compare(gap(i), gap(i-1)) < 0 {
		return like[i+1]
	}
	return like[i-1]
}

// whyNot says why a scenario does not join another, or the table that this is in.
func whyNot(s, other *scenario, joined *table, o Options) string {
	if other.obstacle != "" {
		return otherStays
	}
	rows := []*scenario{other}
	if joined != nil {
		rows = joined.rows
	}
	t, reason := newTable(append(slices.Clone(rows), s))
	if t != nil && !t.saves() {
		reason = noSaving
	}
	if other.Line > s.Line {
		s, other = other, s
	}
	// What --reorder would not mend comes first.
	return cmp.Or(between(other, s, Options{Reorder: true}), reason, between(other, s, o), noSaving)
}
