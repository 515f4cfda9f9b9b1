package live

import (
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
)

// A Focus is the scenario at the cursor.
type Focus struct {
	pat.Place
	// Mark is nil if it has none.
	Mark *Mark
	// OnStep is set if the cursor is in its steps, and not on its title, tags or row.
	OnStep bool

	view *View
	scenario
}

// Focus returns the scenario that a line is part of, or nil. In an outline that is the row
// on the line, or else the first with a mark, or the first.
func (v *View) Focus(name string, line int) *Focus {
	f := v.Files[name]
	if f == nil || len(f.ids) == 0 {
		return nil
	}
	within := func(i int) bool { return f.draft.Entries[i].First <= line && line <= f.draft.Entries[i].Last }
	i := min(f.from(line), len(f.ids)-1)
	if i > 0 && !within(i) {
		i--
	}
	if !within(i) {
		return nil
	}
	focus, marks := &Focus{view: v, scenario: scenario{f, i}}, v.Marks(name)
	onIt := focus.entry().Line == line
	if own, has := v.findings[f][i]; has { // a file may have too many to show
		marks = []Mark{own.mark(Redundant)}
	}
	isOwn := func(m Mark) bool { return m.own.index == i || !onIt && within(m.own.index) }
	if j := slices.IndexFunc(marks, isOwn); j >= 0 {
		focus.Mark, focus.scenario = &marks[j], marks[j].own
	}
	focus.Place = focus.place()
	if steps := focus.entry().Scenario().Steps; len(steps) > 0 && !onIt {
		own := slices.IndexFunc(steps, func(s gherkin.Step) bool { return !s.Background })
		focus.OnStep = line >= steps[own].Line
	}
	return focus
}

// Nearest returns the scenarios that are nearest to it, and whether that is by their traces.
func (f *Focus) Nearest() (nearest []pat.Likeness, traced bool) {
	v := f.view
	if v.traced[f.ref()] {
		_, nearest, _ = v.byTraces.Nearest(v.compared.find(f.ref()).place(), maxNearest) // none if it has failed
	}
	if traced = len(nearest) > 0; !traced {
		for _, r := range v.byWords(f.scenario) {
			nearest = append(nearest, r.Likeness)
		}
	}
	nearest = slices.DeleteFunc(nearest, func(l pat.Likeness) bool { return v.now(l.Place).file == nil })
	for i := range nearest {
		nearest[i].Place = v.now(nearest[i].Place).place()
	}
	return nearest, traced
}
