package live

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bddup/bddup/pat"
)

// maxTyped bounds the scenarios of a file for which the index is asked, and maxNearest what it answers.
const maxTyped, maxNearest = 20, 3

// typed returns the scenarios and outlines whose text is new since their file was opened, by their first lines.
func (v *View) typed(f *File) map[int][]scenario {
	if f.opened == nil {
		return nil
	}
	typed, texts := map[int][]scenario{}, f.texts()
	for i := range f.draft.Entries {
		if e := &f.draft.Entries[i]; texts[e.Text] > f.opened[e.Text] {
			typed[e.First] = append(typed[e.First], scenario{f, i})
		}
	}
	return typed
}

// typedMarks gives one to each typed scenario or outline that has a twin, and is not redundant itself.
func (v *View) typedMarks(typed map[int][]scenario) (marks []Mark) {
	var unmatched []scenario
	for _, rows := range slices.SortedFunc(maps.Values(typed), v.latestFirst) {
		isRedundant := func(s scenario) bool { return v.findings[s.file][s.index].pair != nil }
		keeper := slices.IndexFunc(rows, func(s scenario) bool { return v.keeps[s].pair != nil })
		switch {
		case slices.ContainsFunc(rows, isRedundant):
		case keeper >= 0:
			marks = append(marks, v.keeps[rows[keeper]].mark(Keeper))
		case len(unmatched) < maxTyped:
			unmatched = append(unmatched, rows[0])
		}
	}
	for _, s := range unmatched {
		if m, found := v.resemblance(s); found {
			marks = append(marks, m)
		}
	}
	for i := range marks {
		marks[i].typed = true
	}
	return marks
}

func (v *View) latestFirst(a, b []scenario) int {
	age := func(s scenario) int { return firstTrue(v.compared.find(s.ref()).file == nil) }
	return cmp.Or(age(a[0])-age(b[0]), a[0].index-b[0].index)
}

func (v *View) resemblance(s scenario) (m Mark, found bool) {
	if v.traced[s.ref()] {
		return m, false
	}
	nearest := v.byWords(s)
	i := slices.IndexFunc(nearest, func(r pat.Resemblance) bool { return r.Advisable })
	if i < 0 {
		return m, false
	}
	r := nearest[i]
	f := &pat.Finding{Kind: pat.Similar, Score: r.Score, Reason: r.Reason, Differences: r.Differences}
	return finding{&pair{Finding: f}, s, v.now(r.Place)}.mark(Resembling), true
}

// byWords gives the places of the comparison.
func (v *View) byWords(s scenario) []pat.Resemblance {
	isOther := func(p pat.Place) bool {
		other := v.now(p)
		return other.file != nil && (other.file != s.file || other.entry().First != s.entry().First)
	}
	v.words.Lock()
	defer v.words.Unlock()
	nearest, known := v.words.nearest[s.ref()]
	if !known || slices.ContainsFunc(nearest, func(r pat.Resemblance) bool { return !isOther(r.Place) }) {
		written := s.entry().Scenario()
		nearest = v.words.finder.Nearest(&written, maxNearest, isOther)
		v.words.nearest[s.ref()] = nearest
	}
	return nearest
}

// now returns the scenario that the comparison had at a place, if it is still there.
func (v *View) now(p pat.Place) scenario { return v.Files.find(v.compared.at(p).ref()) }
