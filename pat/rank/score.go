package rank

import "math"

// Threshold is the score from which two scenarios are worth a look.
const Threshold = 0.5

// Match is how a scenario compares with another.
type Match struct {
	Other int
	// Score is from 0 to 1, and the same from both sides.
	Score float64
	// Adds is how much more of its own it has than the other: above 0, the other lies within it.
	Adds float64
}

// overlap is the weight of one aspect's traits that two scenarios share, and that each has alone.
type overlap struct{ shared, here, there float32 }

// telltale is how many scenarios must have a trait before its absence counts in full. A value or a word
// that few others use is a scenario's own data or style, and no sign of another rule.
var telltale = [aspects]float32{expected: 8, data: 4, argument: 4, check: 3, step: 3, word: 3, title: 3, shape: 2}

// leeway is the factor by which the emphasis of a trait may differ for nothing: a When or a Then may do the acting.
const leeway = 2

func (x *Index) overlaps(i, j int) (all [aspects]overlap) {
	merge(x.marks[i], x.marks[j], func(id int32, p, q float32) {
		s := &x.stats[id]
		o := &all[s.aspect]
		o.shared += s.weight * min(p, q)
		o.here += s.absence * excess(p, q)
		o.there += s.absence * excess(q, p)
	})
	return all
}

// excess is how much more one scenario makes of a trait than another. Other set-up counts for little.
func excess(here, there float32) float32 { return max(0, here-leeway*there) * min(1, here/prominent) }

// merge visits each trait of two scenarios, with its emphasis in both.
func merge(a, b []mark, visit func(trait int32, inA, inB float32)) {
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].trait < b[0].trait:
			visit(a[0].trait, a[0].emphasis, 0)
			a = a[1:]
		case len(a) == 0 || b[0].trait < a[0].trait:
			visit(b[0].trait, 0, b[0].emphasis)
			b = b[1:]
		default:
			visit(a[0].trait, a[0].emphasis, b[0].emphasis)
			a, b = a[1:], b[1:]
		}
	}
}

// A cost is what a difference in one aspect adds to the distance of two scenarios. A distance of 1 halves the score.
type cost struct {
	// lost is for the share of the lesser scenario that the other lacks, and gained for the reverse.
	lost, gained float32
	// varied is for any difference at all, between scenarios in the same words. Whoever
	// copies a scenario and makes it go another way does so on purpose.
	varied float32
}

// The less a run shows, the more the words must tell. docs/results.md says on which suites these were set.
var (
	withBranches = [aspects]cost{
		branch: {7.5, 1.2, 1.6}, boundary: {0.75, 0, 0.6}, action: {6, 0.15, 0}, outcome: {0.2, 0.1, 0},
		check: {1.1, 0.06, 0}, expected: {0.15, 0.05, 1.6}, data: {0.02, 0.02, 0}, argument: {0.03, 0.03, 0},
		title: {0.08, 0.08, 0},
	}
	withoutBranches = [aspects]cost{
		action: {3.5, 0.25, 0.5}, outcome: {1.8, 0.3, 0.5}, shape: {0.25, 0, 0}, check: {0.7, 0.1, 0},
		expected: {0.25, 0.1, 2}, word: {0.05, 0.05, 0}, data: {0.3, 0.3, 0}, argument: {0.4, 0.4, 0},
		title: {0.12, 0.12, 0},
	}
	withoutTraces = [aspects]cost{
		step: {0.3, 0.1, 0}, word: {1.2, 0.5, 0}, data: {0.3, 0.3, 0}, argument: {0.9, 0.7, 0},
		check: {1, 0.1, 0}, expected: {0, 0, 0.5}, title: {0.45, 0.45, 0},
	}
)

// slight is a weight that matters little, and telling one that is half way to deciding.
const slight, telling = 0.03, 0.3

// A sight is how much of what a scenario is about shows in its trace.
type sight uint8

const (
	wordsOnly sight = iota
	actionsSeen
	branchesSeen
)

var costs = [...]*[aspects]cost{wordsOnly: &withoutTraces, actionsSeen: &withoutBranches, branchesSeen: &withBranches}

func (x *Index) sightOf(marks []mark) (s sight) {
	for _, m := range marks {
		if a := x.stats[m.trait].aspect; m.emphasis >= prominent && a == branch {
			return branchesSeen
		} else if m.emphasis >= prominent && a == action {
			s = actionsSeen
		}
	}
	return s
}

// idle is the distance from a scenario that is seen to do nothing, which would lie within any, to one that acts.
const idle = 2

// Compare scores two scenarios.
func (x *Index) Compare(i, j int) Match {
	all := x.overlaps(i, j)
	w := all[word]
	sameWords := w.shared / (w.shared + w.here + w.there + slight)
	var within, around float32
	most := max(x.sights[i], x.sights[j])
	if most != wordsOnly && min(x.sights[i], x.sights[j]) == wordsOnly {
		within, around = idle, idle
	}
	for a, c := range costs[most] {
		o := all[a]
		here, there := o.here/(o.shared+o.here+slight), o.there/(o.shared+o.there+slight)
		varied := c.varied * sameWords * (o.here + o.there) / (o.here + o.there + telling)
		within += c.lost*here + c.gained*there + varied
		around += c.lost*there + c.gained*here + varied
	}
	score := math.Exp2(-float64(min(within, around)))
	return Match{Other: j, Score: math.Round(100*score) / 100, Adds: float64(within - around)}
}
