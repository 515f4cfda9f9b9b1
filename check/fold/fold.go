// Package fold turns scenarios that differ only in values into Scenario Outlines.
//
// Each row runs under the title and tags, and with the steps, of the scenario that it replaces. A new
// text is compiled and compared with the old one before it is planned. Rows run in the order of their
// scenarios, unless Options.Reorder is set: then only Plan.Verify can tell that the order did not matter.
//
// Code that only binds scenarios by their titles comes to bind their outline. It cannot see what refers
// to a scenario by its line, or reads the outline's name and not the row's. behave adds a row's number to its title.
package fold

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

// Options are the settings of New.
type Options struct {
	// Reorder also folds scenarios that have others between them. They move up to the first.
	Reorder bool
	// Runners know the code that binds scenarios.
	Runners runner.Set
}

// Plan is what folding would do.
type Plan struct {
	*prune.Plan
	// Scenarios become the rows of Outlines.
	Scenarios, Outlines int
	// Moved are the scenarios that would run earlier or later than they do.
	Moved []pat.Place
	// Left are the scenarios that stay although another in their file differs only in values.
	Left     []pat.Note
	Warnings []gherkin.Problem
	// lines has the line that each scenario of a changed file would have.
	lines map[pat.Place]int
	// rows are the scenarios that are folded.
	rows       map[pat.Place]bool
	rebindings []rebinding
}

// The reasons for which a scenario stays. Those that concern the table are in table.go.
const (
	isKarate     = "Karate makes a variable of each column"
	isLinked     = "the file is a link to one outside the project"
	isKept       = "tagged " + pat.KeepTag
	hasWarning   = "a warning says that runners misread a line; mend that first"
	hasTwin      = "a duplicate, which a table would hide; settle it first, with bddup check --mode static"
	otherRule    = "the similar scenario is under another Rule"
	otherPart    = "a banner, or a comment that belongs to neither, stands between the similar scenarios"
	apart        = "other scenarios run between the similar ones; --reorder folds them"
	otherSteps   = "the similar scenarios differ in a step that is commented out"
	otherBinding = "the similar scenario is bound in another module, with other marks or fixtures, or not at all"
	sharesTitle  = "another scenario in its file has its title, so only one of them runs"
	otherStays   = "the similar scenario has to stay"
	unfaithful   = "an outline would not compile to the same scenarios"
)

// New plans the folding of a project's feature files. It is an error if one cannot be read.
func New(project *gherkin.Project, o Options) (*Plan, error) {
	originals := prune.Take(project)
	all, err := project.Load()
	if err != nil {
		return nil, err
	}
	if len(all.Scenarios) == 0 && len(all.Warnings) == 0 {
		return nil, fmt.Errorf("no scenario found in %s; give a folder with .feature files", project.Dir())
	}
	copies := countCopies(all.Scenarios)
	p := &Plan{Warnings: all.Warnings, lines: map[pat.Place]int{}, rows: map[pat.Place]bool{}}
	bindings := o.Runners.Bindings(project)
	p.Plan, err = prune.Rewrite(originals, func(name string, content []byte) ([]byte, error) {
		f, err := read(project, name, content)
		if err != nil {
			return nil, err
		}
		f.findObstacles(bindings, copies)
		return p.add(f, o)
	})
	for i := 0; i < len(p.rebindings) && err == nil; i++ {
		r := p.rebindings[i]
		err, p.Unbound = p.Rebind(project.Dir(), r.Binding, r.text), append(p.Unbound, r.Binding)
	}
	return p, err
}

// add folds one file, and returns its new content.
func (p *Plan) add(f *file, o Options) ([]byte, error) {
	outlines := choose(f.scenarios, o)
	folded, err := f.fold(outlines)
	if err != nil {
		// Rare enough for each outline to be tried by itself.
		outlines = slices.DeleteFunc(outlines, func(t *table) bool {
			_, err := f.fold([]*table{t})
			for i := 0; err != nil && i < len(t.rows); i++ {
				t.rows[i].obstacle = unfaithful
			}
			return err != nil
		})
		if folded, err = f.fold(outlines); err != nil {
			return nil, fmt.Errorf("%w; fold the file by hand, or leave it out with --exclude", err)
		}
	}
	for _, t := range outlines {
		p.Scenarios, p.Outlines = p.Scenarios+len(t.rows), p.Outlines+1
		p.rebindings = append(p.rebindings, t.rebindings()...)
		for _, s := range t.rows {
			p.rows[pat.Place{File: f.name, Line: s.Line}] = true
		}
	}
	for from, to := range folded.lines {
		p.lines[pat.Place{File: f.name, Line: from}] = to
	}
	p.Moved = append(p.Moved, folded.moved...)
	p.Left = append(p.Left, explain(f.scenarios, outlines, o)...)
	return folded.content, nil
}

func (f *file) findObstacles(bindings runner.Bindings, copies map[twin]int) {
	f.bind(bindings)
	for _, s := range f.scenarios {
		s.obstacle = f.obstacle(s, copies)
	}
}

// obstacle says why a scenario joins no outline, whatever the others are like.
func (f *file) obstacle(s *scenario, copies map[twin]int) string {
	within := func(w gherkin.Problem) bool { return s.block.First <= w.Line && w.Line <= s.block.Last }
	switch {
	case f.Karate:
		return isKarate
	case f.linked:
		return isLinked
	case slices.Contains(s.Tags, pat.KeepTag):
		return isKept
	case slices.ContainsFunc(f.compiled.Warnings, within):
		return hasWarning
	case slices.ContainsFunc(twins(s.Scenario), func(t twin) bool { return copies[t] > 1 }):
		return hasTwin
	}
	return s.boundBy()
}

// A twin is the same steps in the same file, or with the same tags anywhere. Static mode counts a
// column of titles as a difference, so it would no longer report a twin that is folded.
type twin struct{ steps, file, tags string }

func twins(s gherkin.Scenario) []twin {
	steps, tags := s.Key(), strings.Join(slices.Sorted(slices.Values(s.Tags)), " ")
	return []twin{{steps: steps, file: s.File}, {steps: steps, tags: tags}}
}

func countCopies(scenarios []gherkin.Scenario) map[twin]int {
	copies := map[twin]int{}
	for _, s := range scenarios {
		for _, t := range twins(s) {
			copies[t]++
		}
	}
	return copies
}

func leadsOutside(dir, name string) bool {
	return !tree.Within(tree.RealPath(filepath.Join(dir, name)), dir)
}
