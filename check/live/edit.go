package live

import (
	"errors"
	"slices"

	"github.com/bddup/bddup/check/fold"
	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
)

// Each edit returns the new content of the focused file.

// CanDelete reports whether prune would delete it, and its keeper is sure to stay. One in another
// file must be saved, since that file may yet be closed without its changes.
func (f *Focus) CanDelete() bool {
	m, v := f.Mark, f.view
	if m == nil || m.Role != Redundant || !v.rules.Prunes(m.Finding) || !f.file.draft.Whole {
		return false
	}
	keeper := m.other
	if saved := v.files.find(keeper.ref()).file; !keeper.file.draft.Whole ||
		keeper.file != f.file && (saved == nil || !saved.draft.Whole) {
		return false
	}
	here := *m.Finding
	here.Redundant = f.Place
	return prune.GoesAlone(&here, v.bindings(), func() []gherkin.Scenario {
		return Files{f.File: f.file}.scenarios(func(string) bool { return true })
	})
}

// Delete removes it as prune does, but leaves the header of a file that has nothing else.
func (f *Focus) Delete() (string, error) {
	if !f.CanDelete() || !f.view.isAsParsed(f.scenario) || !f.view.isAsParsed(f.Mark.other) {
		return "", errors.New("the scenario can no longer be deleted, since it or its twin has changed")
	}
	content, err := f.view.project.Cut(f.File, []byte(f.file.Content), []int{f.Line})
	return string(content), err
}

// isAsParsed reads a scenario's file in one piece, as check does.
func (v *View) isAsParsed(s scenario) bool {
	parsed, _ := v.project.Parse(s.file.Name, []byte(s.file.Content)) // one that is refused has no scenarios
	drafted := s.entry().Scenario()
	return slices.ContainsFunc(parsed.Scenarios, func(p gherkin.Scenario) bool {
		return p.Line == drafted.Line && p.Key() == drafted.Key() && p.Context() == drafted.Context() &&
			slices.Equal(p.Tags, drafted.Tags)
	})
}

// Fold makes the outline that fold would make of it, and returns the number of rows, which is 0 if there is none.
func (f *Focus) Fold() (content string, rows int) {
	own, entries := f.entry().Scenario(), f.file.draft.Entries
	joins := func(i int) bool { return i >= 0 && i < len(entries) && fold.MayJoin(own, entries[i].Scenario()) }
	if !joins(f.index-1) && !joins(f.index+1) {
		return "", 0
	}
	folded, rows := fold.Text{
		Project: f.view.project, Name: f.File, Content: []byte(f.file.Content),
		Repeated: f.view.Files.repeated(func(string) bool { return true }), Bindings: f.view.bindings(),
	}.FoldAt(f.Line)
	return string(folded), rows
}

// CanKeep reports whether it has a mark that a tag can remove.
func (f *Focus) CanKeep() bool { return f.Mark != nil && f.file.draft.Whole }

// IsRow reports whether it is a row of Examples, which cannot be tagged by itself.
func (f *Focus) IsRow() bool { return f.entry().Scenario().IsRow }

// Keep tags it as a deliberate duplicate.
func (f *Focus) Keep() (string, error) {
	content, err := f.view.project.Tag(f.File, []byte(f.file.Content), f.Line, pat.KeepTag)
	return string(content), err
}
