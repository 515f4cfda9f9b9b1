package fold

import (
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/runner"
)

// Text is the content of a feature file, which need not be that on disk, and what else decides how it folds.
type Text struct {
	Project *gherkin.Project
	Name    string
	Content []byte
	// Repeated are the project's scenarios whose steps another has too.
	Repeated []gherkin.Scenario
	Bindings runner.Bindings
}

// FoldAt returns the content with the one outline that New would make of the scenario at a line, and
// the number of its rows. That is 0 if New would make none, or would change code for it.
func (t Text) FoldAt(line int) (content []byte, rows int) {
	f, err := read(t.Project, t.Name, t.Content)
	if err != nil {
		return nil, 0
	}
	f.findObstacles(t.Bindings, countCopies(t.Repeated))
	for _, outline := range choose(f.scenarios, Options{}) {
		if !slices.ContainsFunc(outline.rows, func(s *scenario) bool { return s.Line == line }) {
			continue
		}
		if folded, err := f.fold([]*table{outline}); err == nil && len(outline.rebindings()) == 0 {
			return folded.content, len(outline.rows)
		}
	}
	return nil, 0
}

// MayJoin is a quick test that two scenarios of a file must pass to become rows of one outline.
func MayJoin(a, b gherkin.Scenario) bool {
	return !a.IsRow && !b.IsRow && len(a.Steps) > 0 && slices.EqualFunc(a.Steps, b.Steps, func(x, y gherkin.Step) bool {
		return withoutValues(x.Text, findValues(x.Text)) == withoutValues(y.Text, findValues(y.Text))
	})
}
