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
		if !f.Gates && !f.Unsettled && g.candidates[row].written.Outline() != 0 {
			k := key{g.family[row], g.family[g.at[f.Keep]], g.candidates[row].age, f.Suspect != ""}
			if i, seen := first[k]; seen {
				kept[i].Rows = append(kept[i].Rows, f.Redundant)
				continue
			}
			first[k] = len(kept)
		}
		kept = append(kept, f)
	}
	r.Findings = kept
}

// again scales the score of each further piece of advice between two files, up to maxAgain times.
const again, maxAgain = 0.95, 4

// spread keeps two files that mirror each other from filling the top of the list.
func (r *Result) spread() {
	var order []*Finding
	for i := range r.Findings {
		if f := &r.Findings[i]; (f.Kind == Similar || f.Kind == SamePath) && f.Redundant.File != f.Keep.File {
			order = append(order, f)
		}
	}
	slices.SortFunc(order, func(a, b *Finding) int { return ByScore(*a, *b) })
	before := map[[2]string]float64{}
	for _, f := range order {
		files := [2]string{min(f.Redundant.File, f.Keep.File), max(f.Redundant.File, f.Keep.File)}
		f.Score = math.Round(100*f.Score*math.Pow(again, min(before[files], maxAgain))) / 100
		before[files]++
	}
}

// ByScore orders advice from the piece most worth reading: what is new, what needs mending, and then by score.
func ByScore(a, b Finding) int {
	urgency := func(f Finding) fact { return 2*truth(f.New) + truth(f.Suspect != "") }
	return cmp.Or(cmp.Compare(urgency(b), urgency(a)), cmp.Compare(b.Score, a.Score), a.Redundant.compare(b.Redundant))
}
