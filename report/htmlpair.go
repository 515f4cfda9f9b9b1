package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// These keep one long pair, or the paper's many pairs, from swelling the page.
// The rows of steps and those of calls count apart.
const (
	maxAlignedRows   = 120
	maxPageRows      = 300_000
	maxArgumentLines = 200
)

// pagePair is another scenario, on the left, beside that of a finding.
type pagePair struct {
	Other int       `json:"other"`
	Score float64   `json:"score,omitempty"`
	Rows  []pageRow `json:"rows"`
	// These are set if there are more steps or calls than the rows have.
	StepsCut bool `json:"stepsCut,omitempty"`
	CallsCut bool `json:"callsCut,omitempty"`
}

// A pageRow is its status, 1 for a call or 0 for a step, its left and right, and a note.
// A side is the index of a step, or that of a call's text. It is 0 if it is empty.
type pageRow [5]int

type pageStep struct {
	// Text starts with Keyword.
	Text    int `json:"text"`
	Keyword int `json:"keyword,omitempty"`

	Role  trace.Role `json:"role,omitempty"`
	Table [][]int    `json:"table,omitempty"`
	// Doc has the lines of a doc string, with its delimiters.
	Doc []int `json:"doc,omitempty"`
	// Unshown says what else the step has.
	Unshown int `json:"unshown,omitempty"`
}

func (d *pageData) pair(other pat.Neighbour, own pat.Place, withCalls bool) pagePair {
	p := pagePair{Other: d.place(other.Place), Score: other.Score, Rows: []pageRow{}}
	if p.StepsCut = d.stepRows >= maxPageRows; p.StepsCut || d.align == nil {
		return p
	}
	steps, calls := 0, 0
	for _, rows := range byStep(d.align(other.Place, own)) {
		if p.StepsCut = steps == maxAlignedRows; p.StepsCut {
			break
		}
		step := pageRow{d.text(stepStatus(rows)), 0, d.step(rows[0].A), d.step(rows[0].B)}
		p.Rows, steps = append(p.Rows, step), steps+1
		for _, r := range rows {
			switch {
			case r.A.Event == nil && r.B.Event == nil:
			case !withCalls || calls == maxAlignedRows || d.callRows >= maxPageRows:
				p.CallsCut = true
			default:
				call := pageRow{d.text(r.Status), 1, d.text(r.A.Describe()), d.text(r.B.Describe()), d.text(r.Note)}
				p.Rows, calls = append(p.Rows, call), calls+1
			}
		}
	}
	if withCalls {
		d.stepRows, d.callRows = d.stepRows+steps, d.callRows+calls
	}
	return p
}

// byStep cuts rows wherever a step begins on either side.
func byStep(rows []pat.Row) (all [][]pat.Row) {
	start := 0
	for i := range rows {
		if i+1 == len(rows) || rows[i+1].A.Step != nil || rows[i+1].B.Step != nil {
			all, start = append(all, rows[start:i+1]), i+1
		}
	}
	return all
}

// stepStatus sums up the rows from one step to the next. Steps are the same if they read the same, or do the same.
func stepStatus(rows []pat.Row) string {
	all := func(statuses ...string) bool {
		return !slices.ContainsFunc(rows, func(r pat.Row) bool { return !slices.Contains(statuses, r.Status) })
	}
	switch a, b := rows[0].A, rows[0].B; {
	case all(pat.Same) || readAlike(a, b):
		return pat.Same
	case all(pat.Same, pat.Moved):
		return pat.Moved
	case b.Step == nil && all(pat.OnlyA, pat.Moved):
		return pat.OnlyA
	case a.Step == nil && all(pat.OnlyB, pat.Moved):
		return pat.OnlyB
	}
	return pat.Differs
}

func readAlike(a, b pat.Cell) bool {
	return a.Step != nil && b.Step != nil && a.Step.Role != trace.Hook &&
		a.Step.Text == b.Step.Text && a.Step.Argument == b.Step.Argument &&
		slices.Equal(argumentLines(a.Written), argumentLines(b.Written))
}

// step returns the index of the step that begins in a cell, or 0.
func (d *pageData) step(c pat.Cell) int {
	if c.Step == nil {
		return 0
	}
	s := pageStep{Text: d.text(c.Step.Keyword + " " + c.Step.Text), Keyword: d.text(c.Step.Keyword)}
	switch s.Role = c.Step.Role; {
	case s.Role == trace.Hook:
		s.Text, s.Keyword = d.text(stepText(c.Step)), 0
	case c.Written != nil:
		d.addArgument(&s, c.Written)
	case c.Step.Argument != "":
		s.Unshown = d.text("with a table or doc string, which the traces do not hold")
	}
	key := fmt.Sprint(s)
	if d.steps[key] == 0 {
		d.steps[key], d.Steps = len(d.Steps), append(d.Steps, s)
	}
	return d.steps[key]
}

func (d *pageData) addArgument(s *pageStep, written *gherkin.Step) {
	texts := func(all []string) (indexes []int) {
		for _, text := range all {
			indexes = append(indexes, d.text(strings.ReplaceAll(text, "\t", "    ")))
		}
		return indexes
	}
	lines := len(written.Table)
	for _, row := range written.Table[:min(lines, maxArgumentLines)] {
		s.Table = append(s.Table, append([]int{}, texts(row)...))
	}
	if written.DocString != nil {
		doc := argumentLines(&gherkin.Step{DocString: written.DocString})
		lines = max(lines, len(doc))
		s.Doc = texts(doc[:min(len(doc), maxArgumentLines)])
	}
	if lines > maxArgumentLines {
		s.Unshown = d.text(fmt.Sprintf("and %d more lines", lines-maxArgumentLines))
	}
}
