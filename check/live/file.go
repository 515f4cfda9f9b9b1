// Package live keeps the findings of a project up to date while its feature files are edited. It runs no suite.
//
// A Comparison is what package check finds in some state of the files: by traces between scenarios
// that have fresh ones, and else by steps. That takes as long as a static check. A View carries a Comparison
// over to a later state at the cost of what has changed: it knows scenarios by their content, compares
// anew those that share their steps with a changed one, and asks an index for the nearest to a typed one.
//
// It cannot see what only a run shows: that glue acts on the title of a scenario without traces, or that
// a later scenario depends on one that is deleted. It knows no editor and no protocol.
package live

import (
	"sort"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
)

// A File is one state of a feature file. It does not change once it is made.
type File struct {
	Name string
	// Content is UTF-8.
	Content string
	draft   *gherkin.Draft
	reader  reader
	// ids has the identity of each entry of the draft, and entries the way back.
	ids     []identity
	entries map[identity]int
	// opened counts the scenarios with each text when the file was opened. It is nil for a file on disk.
	opened map[uint64]int
}

// A reader is what decides, besides its content, how a file is read.
type reader struct{ language, home string }

// An identity stays the same while a scenario only moves within its file. nth tells exact copies apart.
type identity struct {
	sum uint64
	nth int
}

// newFile uses again what it can of an earlier state, which may be nil.
func (d *Disk) newFile(name, content string, earlier *File) *File {
	f := &File{Name: name, Content: content, reader: reader{d.options.Features.Language, d.project.Home(name)}}
	var known *gherkin.Draft
	if earlier != nil && earlier.reader == f.reader {
		if known = earlier.draft; earlier.Content == content {
			return earlier
		}
	}
	f.draft = d.project.Draft(name, []byte(content), known)
	f.ids, f.entries = make([]identity, len(f.draft.Entries)), make(map[identity]int, len(f.draft.Entries))
	copies := map[uint64]int{}
	for i := range f.draft.Entries {
		id := identity{sum: f.draft.Entries[i].Sum}
		if f.has(id) {
			copies[id.sum]++
			id.nth = copies[id.sum]
		}
		f.ids[i], f.entries[id] = id, i
	}
	return f
}

// Edit returns a file with an editor's text. earlier is what Edit gave for it before, or nil if it is being opened.
func (d *Disk) Edit(name, content string, earlier *File) *File {
	if earlier == nil {
		f := *d.newFile(name, content, d.files[name])
		f.opened = d.files[name].texts()
		return &f
	}
	f := d.newFile(name, content, earlier)
	if f != earlier {
		f.opened = earlier.opened
	}
	return f
}

// texts counts the scenarios and outlines with each text. f may be nil.
func (f *File) texts() map[uint64]int {
	counts := map[uint64]int{}
	for i := 0; f != nil && i < len(f.draft.Entries); i++ {
		if f.opensPart(i) {
			counts[f.draft.Entries[i].Text]++
		}
	}
	return counts
}

// opensPart is false for the rows of an outline after the first.
func (f *File) opensPart(i int) bool {
	return i == 0 || f.draft.Entries[i-1].First != f.draft.Entries[i].First
}

// has is false if f is nil.
func (f *File) has(id identity) bool {
	if f == nil {
		return false
	}
	_, has := f.entries[id]
	return has
}

// from returns the index of the first entry on or after a line.
func (f *File) from(line int) int {
	return sort.Search(len(f.ids), func(i int) bool { return f.draft.Entries[i].Line >= line })
}

// A scenario is an entry of a file. The zero value is none.
type scenario struct {
	file  *File
	index int
}

func (s scenario) entry() *gherkin.Entry { return &s.file.draft.Entries[s.index] }

func (s scenario) place() pat.Place {
	return pat.Place{File: s.file.Name, Line: s.entry().Line, Name: s.entry().Name}
}

func (s scenario) ref() Ref { return Ref{s.file.Name, s.file.ids[s.index]} }

// A Ref names a scenario for as long as nothing that a runner reads of it changes.
type Ref struct {
	file string
	id   identity
}

// Files are one state of a project's feature files, by their names.
type Files map[string]*File

func (all Files) find(r Ref) scenario {
	if f := all[r.file]; f != nil {
		if i, has := f.entries[r.id]; has {
			return scenario{f, i}
		}
	}
	return scenario{}
}

// at returns the scenario that starts at a place, if there is one.
func (all Files) at(p pat.Place) scenario {
	if f := all[p.File]; f != nil {
		if i := f.from(p.Line); i < len(f.ids) && f.draft.Entries[i].Line == p.Line {
			return scenario{f, i}
		}
	}
	return scenario{}
}
