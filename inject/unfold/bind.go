package unfold

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
)

// A step is a scenario's step with what it runs. Its call has no Definition
// if a runner would have none to run.
type step struct {
	gherkin.Step
	call glue.Call
	// gap says why the step's code is not all inlined.
	gap string
}

func (s step) say(file, problem string) string {
	return fmt.Sprintf("%s:%d: step %q: %s", file, s.Line, s.Text, problem)
}

// attached returns the number of tables and doc strings.
func (s step) attached() int {
	if s.Table != nil || s.DocString != nil {
		return 1
	}
	return 0
}

// A binder finds the definitions of steps, and warns once of each problem.
type binder struct {
	index *glue.Index
	// served counts, for a feature file and a folder of glue, the steps that the folder defines.
	served   map[[2]string]int
	warned   map[string]bool
	warnings []string
}

func newBinder(index *glue.Index, scenarios []gherkin.Scenario) *binder {
	b := &binder{index: index, served: map[[2]string]int{}, warned: map[string]bool{}}
	for _, s := range scenarios {
		for _, st := range s.Steps {
			counted := map[string]bool{}
			for _, call := range b.index.Match(st) {
				if dir := folder(call); !counted[dir] {
					counted[dir] = true
					b.served[[2]string{s.File, dir}]++
				}
			}
		}
	}
	return b
}

func folder(c glue.Call) string { return path.Dir(c.Definition.File) }

func (b *binder) bind(file string, source gherkin.Step) step {
	s := step{Step: source}
	warn := func(problem string) {
		if w := s.say(file, problem); !b.warned[w] {
			b.warned[w], b.warnings = true, append(b.warnings, w)
		}
	}
	switch calls := b.index.Match(source); len(calls) {
	case 0:
		s.gap = "no step definition matches"
	case 1:
		s.call = calls[0]
	default:
		var places []string
		for _, c := range calls {
			places = append(places, c.Definition.Where())
		}
		problem := fmt.Sprintf("%d step definitions match: %s", len(places), strings.Join(places, ", "))
		if call, why := b.choose(file, calls); why == "" {
			s.gap = problem
		} else {
			s.call = call
			warn(fmt.Sprintf("%s; took %s, %s", problem, call.Definition.Where(), why))
		}
	}
	if s.call.Definition != nil {
		s.checkHandler()
	}
	if s.gap != "" {
		warn(s.gap)
	}
	return s
}

// choose settles what is no ambiguity to a runner: suites that have their own
// glue for one wording, and godog's rule that the first definition wins.
func (b *binder) choose(file string, calls []glue.Call) (call glue.Call, why string) {
	score := func(c glue.Call) int { return b.served[[2]string{file, folder(c)}] }
	best := score(slices.MaxFunc(calls, func(x, y glue.Call) int { return score(x) - score(y) }))
	calls = slices.DeleteFunc(slices.Clone(calls), func(c glue.Call) bool { return score(c) < best })
	if len(calls) == 1 {
		return calls[0], "whose package defines most of this file's steps"
	}
	if call, ok := glue.First(calls); ok {
		return call, "the first, as godog does unless it is strict"
	}
	return call, ""
}

func (s *step) checkHandler() {
	d := s.call.Definition
	takes, given := len(d.Handler.Params), len(s.call.Args)+s.attached()
	if takes > 0 && d.Handler.Params[0].Kind == glue.Context {
		takes--
	}
	hasBody := d.Handler.Body != glue.Span{}
	switch {
	// Godog drops the arguments that a handler does not take, and Cucumber refuses them.
	case takes > given || takes < given && d.Language == glue.Java && hasBody:
		s.gap = fmt.Sprintf("the arguments do not fit the handler of %s: it takes %d, and the step has %d",
			d.Where(), takes, given)
		s.call = glue.Call{}
	case !hasBody:
		s.gap = fmt.Sprintf("the handler of %s stays a call, because its body cannot be found", d.Where())
	case slices.ContainsFunc(d.Handler.Results, func(p glue.Param) bool { return p.Kind == glue.Steps }):
		s.gap = fmt.Sprintf("the nested steps that the handler of %s returns are not unfolded", d.Where())
	}
}
