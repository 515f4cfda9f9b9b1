package fold

import (
	"slices"

	"github.com/bddup/bddup/trace/runner"
)

// A rebinding puts a text, or nothing, in the place of a binding.
type rebinding struct {
	runner.Binding
	text string
}

// bind notes the code that names the file's scenarios.
func (f *file) bind(bindings runner.Bindings) {
	if !bindings.ByTitle {
		return
	}
	f.titles = map[string]int{}
	for _, s := range f.compiled.Scenarios {
		f.titles[s.Heading]++
	}
	for _, s := range f.scenarios {
		s.bindings = bindings.Of(s.Scenario)
		for _, b := range s.bindings {
			s.bound += b.Form + "\n"
		}
	}
}

// boundBy says why a scenario has to keep its title, if it has to.
func (s *scenario) boundBy() string {
	if s.file.titles[s.Heading] > 1 {
		return sharesTitle
	}
	if i := slices.IndexFunc(s.bindings, func(b runner.Binding) bool { return !b.Bare }); i >= 0 {
		return s.bindings[i].Where() + " names its title, and may do more than bind it"
	}
	return ""
}

// rebindings bind the outline as its first row was, and the other rows no more.
func (t *table) rebindings() (all []rebinding) {
	for i, s := range t.rows {
		for _, b := range s.bindings {
			if all = append(all, rebinding{Binding: b}); i == 0 {
				all[len(all)-1].text = b.Like(s.File, t.title)
			}
		}
	}
	return all
}
