package pat

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// Alignment sets two scenarios side by side.
type Alignment struct {
	A, B Place
	Rows []Row
	// Difference is the index of the first row that differs, or -1.
	Difference int
	// Finding is what Semantic says of the two alone, if anything.
	Finding *Finding
}

// Row holds an event of each scenario, or of one. A Row with neither step nor
// event on a side has nothing there.
type Row struct {
	A, B Cell
	// Status is "same", "moved", "differs", "only-a" or "only-b".
	Status string
	// Note says how the two differ.
	Note string
}

// Cell is one side of a Row.
type Cell struct {
	// Step is set where a step begins.
	Step  *trace.Step
	Event *trace.Event
}

// item is a cell with what it is matched by.
type item struct {
	Cell
	name           string
	ordered, loose fact
}

// Align lines up the steps, calls and checks of two scenarios, by file and line.
func Align(set *trace.Set, a, b Place, o Options) (*Alignment, error) {
	pair := &trace.Set{}
	for _, s := range set.Scenarios {
		if at := (Place{File: s.File, Line: s.Line}); at.compare(a) == 0 || at.compare(b) == 0 {
			s.Tags = slices.DeleteFunc(slices.Clone(s.Tags), func(tag string) bool { return tag == KeepTag })
			pair.Scenarios = append(pair.Scenarios, s)
		}
	}
	var r Result
	subjects := gather(pair.Scenarios, Options{}, &r)
	var sides [2][]item
	places := [2]Place{a, b}
	for i, wanted := range places {
		at := slices.IndexFunc(subjects, func(s *subject) bool { return s.compare(wanted) == 0 })
		if skipped := slices.IndexFunc(r.Skipped, func(n Note) bool { return n.compare(wanted) == 0 }); skipped >= 0 {
			return nil, fmt.Errorf("%s has no trace to compare: its status is %q", wanted, r.Skipped[skipped].Reason)
		} else if at < 0 {
			return nil, fmt.Errorf("%s: no traced scenario starts at that line; give the line of its title, or of its Examples row", wanted)
		}
		places[i], sides[i] = subjects[at].Place, itemsOf(subjects[at].suites[0]...)
	}
	al := &Alignment{A: places[0], B: places[1], Rows: rows(sides[0], sides[1])}
	al.Difference = slices.IndexFunc(al.Rows, func(r Row) bool {
		return r.Status != "same" && r.Status != "moved" && (r.A.Event != nil || r.B.Event != nil)
	})
	if al.Difference < 0 {
		al.Difference = slices.IndexFunc(al.Rows, func(r Row) bool { return r.Status != "same" })
	}
	if findings := Semantic(pair, o).Findings; len(findings) > 0 {
		al.Finding = &findings[0]
	}
	return al, nil
}

// Aligner returns a function that gives the rows of any two passed scenarios of a set.
func Aligner(set *trace.Set) func(a, b Place) []Row {
	index := sync.OnceValue(func() map[Place]*trace.Scenario {
		first := map[Place]*trace.Scenario{}
		for i, s := range slices.Backward(set.Scenarios) {
			if s.Look == 1 && s.Status == trace.Passed {
				first[Place{s.File, s.Line, s.Name}] = &set.Scenarios[i]
			}
		}
		return first
	})
	return func(a, b Place) []Row {
		first := index()
		if first[a] == nil || first[b] == nil {
			return nil
		}
		return rows(itemsOf(first[a]), itemsOf(first[b]))
	}
}

// StepAligner is Aligner for scenarios that have not run: its rows have only steps.
func StepAligner(scenarios []gherkin.Scenario) func(a, b Place) []Row {
	index := sync.OnceValue(func() map[Place][]gherkin.Step {
		steps := map[Place][]gherkin.Step{}
		for _, s := range scenarios {
			steps[Place{s.File, s.Line, s.Name}] = s.Steps
		}
		return steps
	})
	items := func(p Place) (all []item) {
		for _, s := range index()[p] {
			role := map[bool]trace.Role{true: trace.Background, false: trace.Own}[s.Background]
			all = append(all, item{Cell{Step: &trace.Step{Role: role, Line: s.Line, Keyword: s.Keyword, Text: s.Text}}, s.Text, text(s.Text), text(s.Text)})
		}
		return all
	}
	return func(a, b Place) []Row { return rows(items(a), items(b)) }
}

func itemsOf(looks ...*trace.Scenario) []item {
	v := new(builder).newVariant(looks)
	var items []item
	n := 0
	for i := range v.looks[0].Steps {
		step := &v.looks[0].Steps[i]
		before := len(items)
		for j := range step.Events {
			if e := &step.Events[j]; e.Kind != trace.KindSource && e.Kind != trace.KindExtra && step.Role != trace.After {
				items = append(items, item{Cell{Event: e}, string(e.Kind) + e.Name, v.forms[byEvents].ids[n], v.forms[unordered].ids[n]})
			}
			n++
		}
		if len(items) == before && isStep(step) {
			id := text(step.Definition)
			items = append(items, item{name: step.Text, ordered: id, loose: id})
		}
		if len(items) > before {
			items[before].Step = step
		}
	}
	return items
}

// maxCells bounds the table of the alignment. Longer scenarios are set side by side as they are.
const maxCells = 4_000_000

// rows aligns two lists so that equal events, and then events of one name, face each other.
func rows(a, b []item) []Row {
	worth := func(x, y item) int32 {
		switch {
		case x.name != y.name && x.loose != y.loose:
			return -1
		case x.ordered == y.ordered || x.loose == y.loose:
			return 3
		case x.Event != nil && y.Event != nil && x.Event.Input == y.Event.Input:
			return 2
		}
		return 1
	}
	var table [][]int32
	if len(a)*len(b) <= maxCells {
		table = make([][]int32, len(a)+1)
		for i := len(a); i >= 0; i-- {
			table[i] = make([]int32, len(b)+1)
			for j := len(b) - 1; j >= 0 && i < len(a); j-- {
				table[i][j] = max(table[i+1][j], table[i][j+1], table[i+1][j+1]+worth(a[i], b[j]))
			}
		}
	}
	has := func(items []item, x item) bool {
		return slices.ContainsFunc(items, func(y item) bool { return x.loose == y.loose })
	}
	alone := func(status string, x item, others []item) string {
		if table != nil && has(others, x) {
			return "moved"
		}
		return status
	}
	var rows []Row
	for i, j := 0, 0; i < len(a) || j < len(b); {
		switch both := i < len(a) && j < len(b); {
		case both && (table == nil || worth(a[i], b[j]) > 0 && table[i][j] == table[i+1][j+1]+worth(a[i], b[j])):
			row := Row{A: a[i].Cell, B: b[j].Cell, Status: "same"}
			switch w := worth(a[i], b[j]); {
			case w == 3:
			case table != nil && has(b, a[i]) && has(a, b[j]):
				row.Status = "moved"
			default:
				row.Status, row.Note = "differs", cmp.Or(map[int32]string{1: "other values", 2: "after other events"}[w], "another event")
			}
			rows, i, j = append(rows, row), i+1, j+1
		case i < len(a) && (!both || table[i][j] == table[i+1][j]):
			rows, i = append(rows, Row{A: a[i].Cell, Status: alone("only-a", a[i], b)}), i+1
		default:
			rows, j = append(rows, Row{B: b[j].Cell, Status: alone("only-b", b[j], a)}), j+1
		}
	}
	return rows
}
