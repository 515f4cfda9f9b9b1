package inject

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/inject/internal/effects"
	"github.com/bddup/bddup/inject/plant"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// keepTag marks a deliberate duplicate. No detector is to report it, so it makes no original.
const keepTag = "@bddup:keep"

// An original is a scenario of the suite.
type original struct {
	gherkin.Scenario
	// index counts the scenarios before it in its file.
	index    int
	language string
	// own is the index of its first step that is not the Background's.
	own int
}

// A suite is the project as it was before any change.
type suite struct {
	ctx  context.Context
	site *plant.Site
	// files holds the scenarios of each file that ran, and all those of the whole project.
	files map[string][]gherkin.Scenario
	all   []gherkin.Scenario
	// passing are the scenarios that must go on passing, and originals those of them that may be mutated.
	passing, originals []*original
	warnings           []string

	// sourceless is set if the glue is in a language that is not read.
	sourceless bool
	loaded     bool
	index      *glue.Index
	program    *effects.Program
	// hasStepHooks is set if code runs around each step, so that their number matters.
	hasStepHooks bool
	served       map[string]map[string]int
	// definitions and wordings are those that have been generated.
	definitions []*definition
	wordings    []wording
}

// outcomes gives each scenario that ran one status. It has passed if it did so in every suite.
func outcomes(set *trace.Set) map[record.Site]trace.Status {
	all := map[record.Site]trace.Status{}
	for _, s := range set.Scenarios {
		if at := (record.Site{File: s.File, Line: s.Line}); all[at] == "" || all[at] == trace.Passed {
			all[at] = s.Status
		}
	}
	return all
}

func readSuite(ctx context.Context, site *plant.Site, set *trace.Set) (*suite, error) {
	s := &suite{ctx: ctx, site: site, files: map[string][]gherkin.Scenario{}, served: map[string]map[string]int{}}
	everything, _ := gherkin.Load(site.Top) // a file that cannot be read holds no title and covers no mutant
	s.all = everything.Scenarios
	statuses := outcomes(set)
	for at := range statuses {
		if !site.Features.Excludes(at.File) {
			s.files[at.File] = nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		content, err := site.Changes().Read(name)
		if err != nil {
			s.warn(name + " ran, but is no file of the project, so it is left as it is")
			continue
		}
		file, err := site.Features.Parse(name, content)
		if err != nil {
			return nil, err
		}
		s.files[name] = file.Scenarios
		usable := site.Writable(name)
		if !usable {
			s.warn(name + " is a link that leads out of the project, so it is left as it is")
		}
		for i, sc := range file.Scenarios {
			if statuses[record.Site{File: name, Line: sc.Line}] != trace.Passed || len(sc.Steps) == 0 {
				continue
			}
			o := &original{Scenario: sc, index: i, language: sc.Language, own: ownSteps(sc.Steps)}
			if s.passing = append(s.passing, o); site.HasBody(sc) {
				s.warn("scenarios are not copied if code names their titles, and may do more than bind them")
			} else if usable && !slices.Contains(sc.Tags, keepTag) {
				s.originals = append(s.originals, o)
			}
		}
	}
	if len(s.originals) == 0 {
		return nil, s.failure("no scenario passed that could be copied; " +
			"make the suite pass, and see its output with --verbose")
	}
	return s, nil
}

func ownSteps(steps []gherkin.Step) int {
	return slices.IndexFunc(steps, func(s gherkin.Step) bool { return !s.Background })
}

// load reads the glue, once an operator asks for it.
func (s *suite) load() {
	if s.loaded || s.sourceless {
		return
	}
	s.loaded = true
	o := s.site.Options
	index, err := glue.Load(s.ctx, o.Dir, glue.Options{Command: o.Command})
	if errors.Is(err, glue.ErrUnsupported) {
		index, err = glue.LoadKotlin(o.Dir)
	}
	if err != nil {
		cause := strings.ReplaceAll(err.Error(), o.Dir, ".")
		s.warn(fmt.Sprintf("the glue cannot be read, so no step is reworded, merged, split or moved: %s", cause))
		return
	}
	s.index, s.program, s.hasStepHooks = index, effects.Load(s.ctx, o.Dir, index, o.Command), hasStepHooks(o.Dir)
}

// call returns the definition that serves a step of a feature file, with its arguments.
func (s *suite) call(file string, step gherkin.Step) (glue.Call, bool) {
	if s.load(); s.index == nil {
		return glue.Call{}, false
	}
	calls := s.index.Match(step)
	switch {
	case len(calls) == 0:
		return glue.Call{}, false
	case len(calls) == 1:
		return calls[0], true
	case s.index.Language == glue.Go:
		return glue.First(calls)
	}
	// Cucumber refuses a step with two definitions, so this feature's runner loads
	// only one: that of the class which serves most of its steps.
	score := func(c glue.Call) int { return s.servedIn(file)[c.Definition.File] }
	slices.SortStableFunc(calls, func(a, b glue.Call) int { return score(b) - score(a) })
	return calls[0], score(calls[0]) > score(calls[1])
}

func (s *suite) servedIn(file string) map[string]int {
	if s.served[file] == nil {
		s.served[file] = map[string]int{}
		for _, d := range s.index.Definitions {
			for _, sc := range s.files[file] {
				for _, step := range sc.Steps {
					if _, ok := d.Match(step); ok {
						s.served[file][d.File]++
					}
				}
			}
		}
	}
	return s.served[file]
}

// effect returns what a step may do, and false if its glue is not known.
func (s *suite) effect(file string, step gherkin.Step) (effects.Effect, bool) {
	call, ok := s.call(file, step)
	if !ok || s.hasStepHooks {
		return effects.Effect{}, false
	}
	return s.program.Of(call), true
}

func (s *suite) onlyChecks(file string, step gherkin.Step) bool {
	if step.Phase != gherkin.Then {
		return false
	}
	e, ok := s.effect(file, step)
	return ok && e.ReadOnly()
}

var stepHook = regexp.MustCompile(`\b(Before|After)Step\b|\.StepContext\(\)`)

func hasStepHooks(dir string) (found bool) {
	for path := range tree.Files(dir, func(dir string) bool { return filepath.Base(dir) == "vendor" }) {
		if slices.Contains([]string{".go", ".java", ".kt"}, filepath.Ext(path)) && !found {
			source, _ := os.ReadFile(path) // it has just been copied
			found = stepHook.Match(source)
		}
	}
	return found
}

// key is equal for steps with the same text, tables and doc strings.
func key(steps ...gherkin.Step) string { return gherkin.Scenario{Steps: steps}.Key() }

func (s *suite) warn(warning string) {
	if !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

// failure adds the warnings to an error, since they may be its cause.
func (s *suite) failure(text string) error {
	return errors.New(strings.Join(append([]string{text}, s.warnings...), "\n"))
}
