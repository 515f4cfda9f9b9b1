package prune

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

// Rebind plans to put a text, or nothing, in the place of a bare binding in the project in dir.
func (p *Plan) Rebind(dir string, b runner.Binding, text string) (err error) {
	file := realPath(dir, b.File, false)
	i := slices.IndexFunc(p.edits, func(e edit) bool { return e.file == file })
	if i < 0 {
		if p.relied[file], err = os.ReadFile(filepath.Join(dir, file)); err != nil {
			return err
		}
		i, p.edits = len(p.edits), append(p.edits, edit{file, p.relied[file], p.relied[file]})
	}
	p.edits[i].after, err = b.Replace(p.edits[i].after, text)
	return err
}

// unbind plans to remove the bindings that would name nothing. Where one does more than bind,
// a scenario stays for it.
func (p *Plan) unbind(project *gherkin.Project) error {
	bindings := p.runners.Bindings(project)
	if p.Unbound = nil; !bindings.ByTitle || len(p.Removed) == 0 {
		return nil
	}
	all, _ := project.Load() // a file that cannot be read is not edited
	left := countLeft(all.Scenarios)
	at := map[pat.Place]gherkin.Scenario{}
	for _, s := range all.Scenarios {
		at[pat.Place{File: s.File, Line: s.Line}] = s
	}
	p.Removed = slices.DeleteFunc(slices.Clone(p.Removed), func(place pat.Place) bool {
		s := at[pat.Place{File: place.File, Line: place.Line}]
		dangling := left.dangling(s, bindings)
		if reason := left.obstacle(s, dangling); reason != "" {
			p.Left = append(p.Left, pat.Note{Place: place, Reason: reason})
			return true
		}
		left.files[s.File]--
		left.titles[titleOf(s)]--
		p.Unbound = append(p.Unbound, dangling...)
		return false
	})
	for _, b := range p.Unbound {
		if err := p.Rebind(project.Dir(), b, ""); err != nil {
			return err
		}
	}
	return nil
}

// leftOver counts the scenarios and rows that are still there.
type leftOver struct {
	files  map[string]int
	titles map[runner.Title]int
	shared map[runner.Title]bool
}

func titleOf(s gherkin.Scenario) runner.Title { return runner.Title{File: s.File, Heading: s.Heading} }

func countLeft(scenarios []gherkin.Scenario) leftOver {
	left := leftOver{map[string]int{}, map[runner.Title]int{}, map[runner.Title]bool{}}
	for i, s := range scenarios {
		if left.titles[titleOf(s)] > 0 && !s.SharesOutline(scenarios[i-1]) {
			left.shared[titleOf(s)] = true
		}
		left.files[s.File]++
		left.titles[titleOf(s)]++
	}
	return left
}

// dangling returns the bindings that would name nothing without a scenario.
func (left leftOver) dangling(s gherkin.Scenario, bindings runner.Bindings) (found []runner.Binding) {
	if left.titles[titleOf(s)] == 1 {
		found = bindings.Of(s)
	}
	if left.files[s.File] == 1 {
		found = slices.Concat(found, bindings.Files[s.File])
	}
	return found
}

func (left leftOver) obstacle(s gherkin.Scenario, dangling []runner.Binding) string {
	if left.shared[titleOf(s)] {
		return "another scenario in its file has its title, and would start to run in its place; rename one"
	}
	if i := slices.IndexFunc(dangling, func(b runner.Binding) bool { return !b.Bare }); i >= 0 {
		return fmt.Sprintf("%s needs it, and may do more than bind it; delete the two by hand", dangling[i].Where())
	}
	return ""
}
