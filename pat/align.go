package pat

import (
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
	// Finding is what Semantic says of the two alone, if anything. It is never Similar, and its
	// Score and Alike mean nothing: how alike two scenarios are depends on all the others.
	Finding *Finding
	// Deliberate is set if either has KeepTag, so that Semantic would not compare them.
	Deliberate bool
}

// Row holds an event of each scenario, or of one. A Row with neither step nor
// event on a side has nothing there.
type Row struct {
	A, B Cell
	// Status is one of the constants below.
	Status string
	// Note says how the two differ.
	Note string
}

// The statuses of a Row.
const (
	Same    = "same"
	Moved   = "moved"
	Differs = "differs"
	OnlyA   = "only-a"
	OnlyB   = "only-b"
)

// Cell is one side of a Row.
type Cell struct {
	// Step is set where a step begins, and with it Written, if the feature file is at hand.
	Step    *trace.Step
	Written *gherkin.Step
	Event   *trace.Event
	// In is the step that has the event.
	In *trace.Step
}

// Describe names the cell's event in plain words, with its values if they were recorded. It is empty if there is none.
func (c Cell) Describe() string {
	if c.Event == nil {
		return ""
	}
	return c.Event.Describe(c.In, true)
}

// Align lines up the steps, calls and checks of two scenarios, by file and line. With the
// options of a comparison of the whole suite, it prefers the same keeper as that.
func Align(set *trace.Set, a, b Place, o Options) (*Alignment, error) {
	al, pair := &Alignment{}, &trace.Set{}
	for _, s := range set.Scenarios {
		if at := (Place{File: s.File, Line: s.Line}); at.compare(a) == 0 || at.compare(b) == 0 {
			al.Deliberate = al.Deliberate || slices.Contains(s.Tags, KeepTag)
			s.Tags = without(s.Tags, []string{KeepTag})
			pair.Scenarios = append(pair.Scenarios, s)
		}
	}
	var r Result
	subjects := gather(pair.Scenarios, Options{}, &r)
	var sides [2]*subject
	for i, wanted := range [2]Place{a, b} {
		at := slices.IndexFunc(subjects, func(s *subject) bool { return s.compare(wanted) == 0 })
		if skipped := slices.IndexFunc(r.Skipped, func(n Note) bool { return n.compare(wanted) == 0 }); skipped >= 0 {
			return nil, fmt.Errorf("%s has no trace to compare: its status is %q", wanted, r.Skipped[skipped].Reason)
		} else if at < 0 {
			return nil, fmt.Errorf("%s: no traced scenario starts at that line; "+
				"give the line of its title, or of its Examples row", wanted)
		}
		sides[i] = subjects[at]
	}
	al.A, al.B, al.Rows = sides[0].Place, sides[1].Place, rows(o.itemsOf(sides[0].first()), o.itemsOf(sides[1].first()))
	al.Difference = slices.IndexFunc(al.Rows, func(r Row) bool {
		return r.Status != Same && r.Status != Moved && (r.A.Event != nil || r.B.Event != nil)
	})
	if al.Difference < 0 {
		al.Difference = slices.IndexFunc(al.Rows, func(r Row) bool { return r.Status != Same })
	}
	if found := semantic(pair, usageIn(set, o.Features), o).Findings; len(found) > 0 && found[0].Kind != Similar {
		al.Finding = &found[0]
	}
	return al, nil
}

// Aligner returns a function that gives the rows of any two passed scenarios of a set.
func Aligner(set *trace.Set, o Options) func(a, b Place) []Row {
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
		return rows(o.itemsOf(first[a]), o.itemsOf(first[b]))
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
		steps := index()[p]
		for i, s := range steps {
			role := map[bool]trace.Role{true: trace.Background, false: trace.Own}[s.Background]
			step := &trace.Step{Role: role, Line: s.Line, Keyword: s.Keyword, Text: s.Text}
			id := text(s.Text).and(text(tableText(&s)), text(docText(&s)))
			cell := Cell{Step: step, Written: &steps[i]}
			all = append(all, item{Cell: cell, name: wording(s.Text), ordered: id, loose: id})
		}
		return all
	}
	return func(a, b Place) []Row { return rows(items(a), items(b)) }
}

// itemsOf lists a scenario's events, and its steps that have none.
func (o Options) itemsOf(s *trace.Scenario) (items []item) {
	v, written := newVariant([]*trace.Scenario{s}, new(builder).forms(s, nil, false)), o.writtenSteps(s)
	n := 0
	for i := range s.Steps {
		step, before := &s.Steps[i], len(items)
		for j := range step.Events {
			if e := &step.Events[j]; e.Kind != trace.KindSource && e.Kind != trace.KindExtra && step.Role != trace.After {
				items = append(items, item{
					Cell: Cell{Event: e, In: step}, name: string(e.Kind) + e.Name,
					ordered: v.forms[byEvents].ids[n], loose: v.forms[unordered].ids[n],
				})
			}
			n++
		}
		if len(items) == before && step.IsGherkin() {
			id, quiet := text(step.Definition), v.gap.Reason == "" && !showsNothing(step)
			items = append(items, item{name: wording(step.Text), ordered: id, loose: id, quiet: quiet})
		}
		if len(items) > before {
			items[before].Step, items[before].Written = step, written[step]
		}
	}
	return items
}

// writtenSteps gives each traced step as the feature file has it. It is empty if the two do not fit.
func (o Options) writtenSteps(s *trace.Scenario) map[*trace.Step]*gherkin.Step {
	if o.Written == nil {
		return nil
	}
	written, steps := o.Written(Place{s.File, s.Line, s.Name}), map[*trace.Step]*gherkin.Step{}
	for i := range s.Steps {
		if step := &s.Steps[i]; step.IsGherkin() {
			if written == nil || len(steps) == len(written.Steps) || written.Steps[len(steps)].Line != step.Line {
				return nil
			}
			steps[step] = &written.Steps[len(steps)]
		}
	}
	return steps
}
