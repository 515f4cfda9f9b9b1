package gherkin

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A rowRest is what an Examples row has that its steps do not show.
type rowRest struct {
	header          int      // the line of the table's header
	title           string   // the outline's, with its placeholders
	columns, values []string // those that no step names
	cut             []string // the text after the last | of the header and the row, if any
}

func restOf(title string, header, r row, used []bool) *rowRest {
	if !slices.Contains(used, false) && header.cut+r.cut == "" {
		return nil
	}
	rest := &rowRest{header: header.line, title: title}
	for i, column := range header.cells {
		if !used[i] {
			rest.columns, rest.values = append(rest.columns, column), append(rest.values, r.cells[i])
		}
	}
	if header.cut+r.cut != "" {
		rest.cut = []string{header.cut, r.cut}
	}
	return rest
}

// cells spells each unused column with its value, sorted.
func (r *rowRest) cells() (cells []string) {
	for i := 0; r != nil && i < len(r.columns); i++ {
		cells = append(cells, norm.NFC.String(fmt.Sprintf("%q %q", r.columns[i], r.values[i])))
	}
	slices.Sort(cells)
	return cells
}

// A Context is what a runner may read of a scenario besides its tags and what Key covers.
// Two scenarios with one Key run alike in every runner only if their contexts are equal.
type Context struct {
	phases, columns, cut, title, place, home string
}

// Context returns the scenario's context.
func (s Scenario) Context() Context {
	var phases, cut []byte
	for i, step := range s.Steps {
		phases = append(append(phases, step.Phase...), ' ')
		if step.cut != nil {
			cut = fmt.Appendf(cut, "%d%q", i, step.cut)
		}
	}
	if s.row != nil && s.row.cut != nil {
		cut = fmt.Appendf(cut, "%q", s.row.cut)
	}
	return Context{string(phases), strings.Join(s.row.cells(), "\n"), string(cut), s.title, s.place, s.home}
}

// Differences says, a clause each, how the contexts of two scenarios with one Key differ.
func Differences(a, b Scenario) (clauses []string) {
	for i, step := range a.Steps {
		if other := b.Steps[i]; step.Phase != other.Phase {
			clauses = append(clauses, fmt.Sprintf(
				"%s is %s in one and %s in the other, and the keyword can pick the definition",
				excerpt(step.Text), phaseNames[step.Phase], phaseNames[other.Phase]))
			break
		}
	}
	if columns := otherColumns(a.row, b.row); columns != "" {
		clauses = append(clauses, "they differ in "+columns+", which no step names but the runner may read")
	}
	x, y := a.Context(), b.Context()
	if x.cut != y.cut {
		clauses = append(clauses, "they differ in text after the last | of a row, which may be an open cell")
	}
	if x.title != y.title {
		clauses = append(clauses, "their titles differ, and Karate acts on them")
	}
	if x.place != y.place {
		clauses = append(clauses, "in Karate, what they read or who calls them depends on where they stand")
	}
	if x.home != y.home {
		clauses = append(clauses, fmt.Sprintf("they are in two projects, %q and %q, whose glue may differ",
			path.Clean(x.home), path.Clean(y.home)))
	}
	return clauses
}

var phaseNames = map[Phase]string{Given: "a Given", When: "a When", Then: "a Then", Unknown: "no Given, When or Then"}

// otherColumns names the unused columns in which two rows differ, or is empty.
func otherColumns(a, b *rowRest) string {
	values := map[string][2]string{}
	for side, r := range []*rowRest{a, b} {
		for i := 0; r != nil && i < len(r.columns); i++ {
			pair := values[r.columns[i]]
			pair[side] += norm.NFC.String(fmt.Sprintf("%q", r.values[i]))
			values[r.columns[i]] = pair
		}
	}
	var names []string
	for name, pair := range values {
		if pair[0] != pair[1] {
			names = append(names, excerpt(name))
		}
	}
	slices.Sort(names)
	switch len(names) {
	case 0:
		return ""
	case 1:
		return "column " + names[0]
	}
	return "columns " + strings.Join(names[:min(len(names), maxErrors)], ", ")
}

// Outline identifies the outline of an Examples row within its file. It is 0 for any other scenario.
func (s Scenario) Outline() int {
	if n := len(s.Steps); n > 0 && s.Steps[n-1].Line < s.Line {
		return s.Steps[n-1].Line
	}
	return 0
}

// IdleBetween names the unused columns in which two rows of one outline differ, or is empty.
// A column that only names its row, in the title, has its use.
func IdleBetween(a, b Scenario) string {
	if a.Outline() == 0 || a.Outline() != b.Outline() || a.File != b.File {
		return ""
	}
	return otherColumns(a.row.untitled(), b.row.untitled())
}

// untitled leaves out the columns that the title has.
func (r *rowRest) untitled() *rowRest {
	rest := &rowRest{}
	for i := 0; r != nil && i < len(r.columns); i++ {
		if !strings.Contains(r.title, "<"+r.columns[i]+">") {
			rest.columns, rest.values = append(rest.columns, r.columns[i]), append(rest.values, r.values[i])
		}
	}
	return rest
}

// IdleColumns warns, once for each Examples table, of rows that only an unused column tells apart.
func IdleColumns(scenarios []Scenario) (warnings []Problem) {
	first := map[string]*rowRest{}
	warned := map[Problem]bool{}
	for _, s := range scenarios {
		if s.row == nil || len(s.Steps) == 0 {
			continue
		}
		key, at := s.Key(), Problem{File: s.File, Line: s.row.header}
		if first[key] == nil {
			first[key] = s.row
		} else if columns := otherColumns(first[key], s.row); columns != "" && !warned[at] {
			warned[at] = true
			at.Message = "rows with the same steps differ in " + columns +
				", which no step names; unless the runner reads it, a <placeholder> is missing"
			warnings = append(warnings, at)
		}
	}
	return warnings
}
