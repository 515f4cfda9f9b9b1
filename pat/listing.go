package pat

import (
	"cmp"
	"math"
	"slices"
)

// joinRows makes one piece of the advice that the rows of an outline get against one scenario or outline.
func (r *Result) joinRows() {
	type key struct {
		rows, keeper, age int
		suspect           bool
	}
	g := r.ranking
	slices.SortFunc(r.Findings, func(a, b Finding) int { return a.Redundant.compare(b.Redundant) })
	first, kept := map[key]int{}, r.Findings[:0]
	for _, f := range r.Findings {
		row := g.at[f.Redundant]
		if !f.Gates && !f.Unsettled && !g.kills.refutes(&f) && g.candidates[row].written.Outline() != 0 {
			k := key{g.family[row], g.family[g.at[f.Keep]], g.candidates[row].age, f.Suspect != ""}
			if i, seen := first[k]; seen {
				kept[i].addRow(f)
				continue
			}
			first[k] = len(kept)
		}
		kept = append(kept, f)
	}
	r.Findings = kept
}

// addRow lets a piece stand for another row too. The keepers of its rows come before any others that are alike.
func (f *Finding) addRow(row Finding) {
	f.Rows = append(f.Rows, row.Redundant)
	isKeeper := func(n Neighbour) bool { return n.Place == row.Keep }
	if len(f.Rows) == 1 && row.Keep != f.Keep {
		f.Alike = slices.DeleteFunc(f.Alike, func(n Neighbour) bool { return n.Place != f.Keep })
	}
	if len(f.Alike) < maxAlike && !slices.ContainsFunc(f.Alike, isKeeper) {
		f.Alike = append(f.Alike, row.Alike[slices.IndexFunc(row.Alike, isKeeper)])
		slices.SortStableFunc(f.Alike, nearer)
	}
}

// These scale the score of each further piece of advice about two files, or about one keeper in its own file.
const againBetween, againWithin, maxAgain = 0.95, 0.8, 4

// spread keeps a series, or two files that mirror each other, from filling the top of the list.
func (r *Result) spread() {
	var order []*Finding
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Kind == Similar || f.Kind == SamePath {
			order = append(order, f)
		}
	}
	slices.SortFunc(order, func(a, b *Finding) int { return ByScore(*a, *b) })
	before := map[[2]string]int{}
	for _, f := range order {
		key, factor := [2]string{min(f.Redundant.File, f.Keep.File), max(f.Redundant.File, f.Keep.File)}, againBetween
		if key[0] == key[1] {
			key[1], factor = f.Keep.String(), againWithin
		}
		f.Score = scaled(f.Score, math.Pow(factor, float64(min(before[key], maxAgain))))
		before[key]++
	}
}

// fewPieces is how many scenarios may get advice in any suite, and veryAlike the likeness from which one always does.
const fewPieces, veryAlike = 30, 0.9

// thin drops the weakest pieces until under half of the scenarios have one. Where
// most have a near neighbour, that is the suite's style and says little.
func (r *Result) thin() {
	g := r.ranking
	var weak []*Finding
	excess := -max(fewPieces, (len(g.candidates)-1)/2)
	for i := range r.Findings {
		f := &r.Findings[i]
		if !f.Proven {
			excess += 1 + len(f.Rows)
		}
		newToOld := g.candidates[g.at[f.Redundant]].age < g.candidates[g.at[f.Keep]].age
		if (f.Kind == Similar || f.Kind == SamePath) && f.Alike[0].Score < veryAlike && !newToOld {
			weak = append(weak, f)
		}
	}
	slices.SortFunc(weak, func(a, b *Finding) int { return ByScore(*b, *a) })
	dropped := map[Place]bool{}
	for ; excess > 0 && len(weak) > 0; weak = weak[1:] {
		dropped[weak[0].Redundant], excess = true, excess-1-len(weak[0].Rows)
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return dropped[f.Redundant] })
}

// ByScore orders advice from the piece most worth reading: what is new, what needs mending, and then by score.
func ByScore(a, b Finding) int {
	urgency := func(f Finding) fact { return 2*truth(f.New) + truth(f.Suspect != "") }
	return cmp.Or(cmp.Compare(urgency(b), urgency(a)), cmp.Compare(b.Score, a.Score), a.Redundant.compare(b.Redundant))
}
