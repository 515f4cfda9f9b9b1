package rank

import "math"

// Threshold is the score from which two scenarios are worth a look.
const Threshold = 0.5

// Match is how a scenario compares with another.
type Match struct {
	Other int
	// Within says, from 0 to 1, how well the other stands for it, and Around how well it stands for the other.
	Within, Around float64
}

// Score says how alike the two are. It is the same from both sides.
func (m Match) Score() float64 { return max(m.Within, m.Around) }

// overlap is the weight of one aspect's traits that two scenarios share, and that each has alone.
type overlap struct {
	shared float32
	// more is what each makes more of than the other, by its emphasis.
	more [2]float32
	// only is what each has and the other has nowhere, however far from the action.
	only [2]float32
}

// telltale is how many scenarios must have a trait before its absence counts in full. A value or a word
// that few others use is a scenario's own data or style, and no sign of another rule.
var telltale = [aspects]float32{expected: 8, data: 4, argument: 4, check: 3, step: 3, word: 3, title: 3, shape: 2}

// leeway is the factor by which the emphasis of a trait may differ for nothing: a When or a Then may do the acting.
const leeway = 2

// overlaps is all that is known of how two scenarios compare.
type overlaps [aspects]overlap

func (all *overlaps) add(s *stat, p, q float32) {
	o, times := &all[s.aspect], 1+float32(s.echoes)
	weight, absence := times*s.weight, times*s.absence
	if p == q { // most branches are
		o.shared += weight * p
		return
	}
	o.shared += weight * min(p, q)
	o.more[0] += absence * excess(p, q)
	o.more[1] += absence * excess(q, p)
	if q == 0 && p > inBackground {
		o.only[0] += weight
	} else if p == 0 && q > inBackground {
		o.only[1] += weight
	}
}

// excess is how much more one scenario makes of a trait than another. Other set-up counts for little.
func excess(here, there float32) float32 { return max(0, here-leeway*there) * min(1, here/prominent) }

// merge visits each trait of two scenarios, with its emphasis in both.
func merge(a, b []mark, visit func(trait int32, inA, inB float32)) {
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].trait() < b[0].trait():
			visit(a[0].trait(), a[0].emphasis(), 0)
			a = a[1:]
		case len(a) == 0 || b[0].trait() < a[0].trait():
			visit(b[0].trait(), 0, b[0].emphasis())
			b = b[1:]
		default:
			visit(a[0].trait(), a[0].emphasis(), b[0].emphasis())
			a, b = a[1:], b[1:]
		}
	}
}

// A cost is what a difference in one aspect adds to the distance of two scenarios. A distance of 1 halves the score.
type cost struct {
	// lost is for the share of the lesser scenario that the other lacks, and gained for the reverse.
	lost, gained float32
	// own is for the little that it has and the other lacks, however much they share. A rule may be one branch of many.
	own float32
	// varied is for any difference at all, and added for anything of its own, between scenarios in the same words.
	// Whoever copies a scenario and makes it go another way, or gives it another step, does so on purpose.
	varied, added float32
}

// The less a run shows, the more the words must tell. docs/results.md says on which suites these were set.
var (
	withBranches = [aspects]cost{
		branch: {lost: 1.3, gained: 0.75, own: 0.5, varied: 0.6, added: 0.4}, boundary: {own: 1}, action: {lost: 0.5},
		outcome: {lost: 0.2, gained: 0.2}, check: {lost: 0.1}, expected: {lost: 0.12, gained: 0.12},
		step: {added: 0.6}, title: {lost: 0.25, gained: 0.1, added: 0.3},
		argument: {lost: 0.1, gained: 0.1, varied: 0.1},
	}
	withoutBranches = [aspects]cost{
		action: {lost: 3.5, gained: 0.25, varied: 0.5}, outcome: {lost: 1.8, gained: 0.3, varied: 0.5},
		shape: {lost: 0.25}, check: {lost: 0.7, gained: 0.1}, expected: {lost: 0.25, gained: 0.1, varied: 2},
		word: {lost: 0.05, gained: 0.05}, data: {lost: 0.3, gained: 0.3}, argument: {lost: 0.4, gained: 0.4},
		title: {lost: 0.12, gained: 0.12},
	}
	withoutTraces = [aspects]cost{
		step: {lost: 0.3, gained: 0.1}, word: {lost: 1.2, gained: 0.5}, data: {lost: 0.3, gained: 0.3},
		argument: {lost: 0.9, gained: 0.7}, check: {lost: 1, gained: 0.1}, expected: {varied: 0.5},
		title: {lost: 0.45, gained: 0.45},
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
		if a := x.stats[m.trait()].aspect; m.emphasis() >= prominent && a == branch {
			return branchesSeen
		} else if m.emphasis() >= prominent && a == action {
			s = actionsSeen
		}
	}
	return s
}

// idle is the distance from a scenario that is seen to do nothing, which would lie within any, to one that acts.
const idle = 2

// Compare scores two scenarios.
func (x *Index) Compare(i, j int) Match {
	var all overlaps
	merge(x.marks[i], x.marks[j], func(id int32, p, q float32) { all.add(&x.stats[id], p, q) })
	return x.match(i, j, &all)
}

func (x *Index) match(i, j int, all *overlaps) Match {
	most := max(x.sights[i], x.sights[j])
	within, around := all.distance(costs[most], 0), all.distance(costs[most], 1)
	within, around = x.byKills(within, i, j, &all[kill], 0), x.byKills(around, j, i, &all[kill], 1)
	if most != wordsOnly && min(x.sights[i], x.sights[j]) == wordsOnly {
		within, around = within+idle, around+idle
	}
	return Match{j, scoreAt(within), scoreAt(around)}
}

// These set how kills change a distance, if all mutants are tried.
const (
	// widening is the part of it that is taken off, since mutants can now tell most look-alikes apart.
	widening = 0.3
	// killsLost and killsGained are as in a cost. killsApart is for two that share no rare kill, and rareKill is one.
	killsLost, killsGained, killsApart, rareKill = 0.3, 0.2, 0.4, 0.5
	// killsAlone is for a scenario that catches a fault which no other does. That halves its score.
	killsAlone = 1
)

// byKills corrects the distance from scenario i to j, of which o has i on the given side.
func (x *Index) byKills(distance float32, i, j int, o *overlap, side int) float32 {
	known := min(x.scenarios[i].Kills.Tried, x.scenarios[j].Kills.Tried)
	known *= known // a small sample misses most kills that a scenario has alone
	distance += known * (killsLost*o.share(o.more[side]) + killsGained*o.share(o.more[1-side]) +
		killsApart*rareKill/(o.shared+rareKill) - widening*distance)
	if x.needed[i] {
		distance += killsAlone
	}
	return distance
}

// share says how much of a scenario is a weight that it does not share.
func (o *overlap) share(weight float32) float32 { return weight / (o.shared + weight + slight) }

func scoreAt(distance float32) float64 { return math.Round(100*math.Exp2(-float64(distance))) / 100 }

// distance says how far the first or the second scenario is from lying within the other.
func (all *overlaps) distance(costs *[aspects]cost, side int) (sum float32) {
	w := all[word]
	sameWords := w.shared / (w.shared + w.more[0] + w.more[1] + slight)
	for a := range costs {
		c, o := &costs[a], &all[a]
		sum += c.lost*o.share(o.more[side]) + c.gained*o.share(o.more[1-side]) + c.own*tells(o.only[side]) +
			sameWords*(c.varied*tells(o.more[0]+o.more[1])+c.added*tells(o.only[side]))
	}
	return sum
}

func tells(weight float32) float32 { return weight / (weight + telling) }
