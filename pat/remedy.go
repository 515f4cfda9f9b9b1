package pat

import (
	"cmp"
	"math"
	"slices"

	"github.com/bddup/bddup/pat/rank"
	"github.com/bddup/bddup/trace"
)

// These adjust the score of advice, so that the list is worth reading from the top.
const (
	// proven is the least for scenarios that are known to do the same.
	proven = 0.95
	// deliberate scales it where the author saw both: rows of one outline, or a series in one file.
	deliberate = 0.75
	// partly scales it where the scenario does or checks something that its keeper does not.
	partly = 0.8
	// seriesSpan is how far apart the scenarios of a series may stand.
	seriesSpan = 5
)

// complete adds to a finding what its reader needs to act on it. relied says that a gate keeps its scenario.
func (r *ranking) complete(f *Finding, relied bool) {
	i, k := r.at[f.Redundant], r.at[f.Keep]
	c, keeper := r.candidates[i], r.candidates[k]
	same := f.Kind == Identical || f.Kind == Reordered || f.Kind == Subsumed
	if same {
		f.Suspect = suspicion(c.written, keeper.written, f.Kind, len(c.suites) > 0 && c.gap().Reason != trace.NoValues)
	}
	if f.Gates {
		return
	}
	contrast, account := contrastOf(c.written, keeper.written), r.Account(i, k)
	if f.Score = account.Score(); same {
		f.Score = max(f.Score, proven)
	} else {
		f.Differences = contrast.differences()
	}
	alike := Neighbour{f.Keep, f.Score}
	series := c.File == keeper.File && max(i-k, k-i) <= seriesSpan && c.age == keeper.age
	if !same && (series || r.family[i] == r.family[k]) {
		f.Score = scaled(f.Score, deliberate)
	}
	hasMore := len(account.OwnActions)+len(account.OwnBranches) > 0 || account.Checks && !account.SameChecks
	if f.Kind == Similar && hasMore {
		f.Score = scaled(f.Score, partly)
	}
	if f.Kind == Similar {
		f.Reason = likeness(account, contrast)
	}
	f.Alike = r.alike(i, alike)
	f.Action = cmp.Or(actionFor(f, r.family[i] == r.family[k]), actionOnLikeness(account, contrast, keeper))
	if relied && f.Suspect == "" {
		f.Action += " Another finding keeps this one, so check again after acting on either."
	}
}

func scaled(score, factor float64) float64 { return math.Round(100*score*factor) / 100 }

// alike returns the keeper and the nearest others of a scenario.
func (r *ranking) alike(i int, keeper Neighbour) []Neighbour {
	alike := []Neighbour{keeper}
	for _, m := range r.nearest[i] {
		if other := r.candidates[m.Other].Place; other != keeper.Place && len(alike) < maxAlike && m.Score() >= faint {
			alike = append(alike, Neighbour{other, m.Score()})
		}
	}
	slices.SortStableFunc(alike, nearer)
	return alike
}

func nearer(a, b Neighbour) int { return cmp.Compare(b.Score, a.Score) }

// faint is the least score at which a scenario is worth naming beside the keeper.
const faint = rank.Threshold / 3

func actionFor(f *Finding, oneOutline bool) string {
	switch {
	case f.Suspect != "":
		return "Mend it, so that it tests what it says."
	case f.Kind == Reordered:
		return "Delete it, unless the order is what it tests."
	case f.Kind == Identical || f.Kind == Subsumed:
		return "Delete it, unless what keeps it from gating matters here."
	case f.Kind == Mergeable:
		return "Move its checks into the other, and delete it."
	case oneOutline:
		return "Keep the rows whose values matter, such as those on a boundary, and drop the rest."
	}
	return ""
}

func actionOnLikeness(a rank.Account, c contrast, keeper *candidate) string {
	switch {
	case len(a.OwnBranches) > 0 || len(a.OwnActions) > 0:
		return "Move what only it does into the other and delete it, or keep it if that is a rule of its own."
	case a.Checks && !a.SameChecks:
		return "Move any check that the other lacks there, and delete it."
	case keeper.written.Outline() != 0:
		return "Delete it, or add its values to that outline as a row."
	case c.onlyValues():
		return "Delete it or, if its values matter, make one outline of both."
	}
	return "Delete it, unless its values test a rule of their own."
}
