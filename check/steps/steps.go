// Package steps finds the step definitions that are unused, ambiguous, or do the same. It runs no
// scenario: it reads the source of the glue, or has the runner load it.
//
// A definition is called unused only if no step that bddup can find matches it, and nothing that
// it cannot read might. It cannot see the features of another repository, or which of them a
// runner selects: a step that any suite might run counts as a use.
package steps

import (
	"context"
	"fmt"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/trace/record"
)

// Options are the settings of Find.
type Options struct {
	Features gherkin.Options
	// Suite names the project. If the source of its glue is read, the command only gives build tags.
	Suite record.Options
	// Root is the folder, at or above the project's, in which other modules may use its glue.
	Root string
}

// Report is what was found. Its lists are in order of file and line.
type Report struct {
	Version     int          `json:"version"`
	Definitions int          `json:"definitions"`
	Unused      []Definition `json:"unused"`
	Ambiguous   []Ambiguity  `json:"ambiguous"`
	Same        []Group      `json:"same"`
	// Doubtful definitions serve no scenario that was read, and may be needed all the same.
	Doubtful []Definition `json:"doubtful"`
	Unread   []string     `json:"unread"`
}

// A Definition is where a pattern is registered.
type Definition struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Pattern string `json:"pattern"`
	// Reason says why it is doubtful.
	Reason string `json:"reason,omitempty"`
}

// A Step is a text that is looked up among the definitions.
type Step struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

func (s Step) where() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// An Ambiguity is the steps that the same definitions match.
type Ambiguity struct {
	Definitions []Definition `json:"definitions"`
	Steps       []Step       `json:"steps"`
	// Certain is set if one suite is known to load all the definitions.
	Certain bool `json:"certain"`
}

// A Group is definitions that do the same.
type Group struct {
	Kind        Kind         `json:"kind"`
	Definitions []Definition `json:"definitions"`
}

// A Kind says how the definitions of a Group are alike.
type Kind string

// The kinds. With Forwards, the others only call the handler of the first.
const (
	SameHandler Kind = "handler"
	SameBody    Kind = "body"
	Forwards    Kind = "forwards"
)

// A survey is the work on one project.
type survey struct {
	*glue.Code
	dir string
	// definitions include the excluded ones, which serve steps but are not reported.
	definitions []*glue.Definition
	excludes    func(file string) bool
	// libraries are the files of definitions that other projects may use. They are excluded too.
	libraries map[string]bool
	matcher   *matcher
	features  *features
}

// Find examines the glue and the features of a project. It is an error if there is none of either.
func Find(ctx context.Context, o Options) (*Report, error) {
	if o.Suite.CanSurvey() {
		return askRunner(ctx, o)
	}
	index, err := glue.Load(ctx, o.Suite.Dir, glue.Options{Command: o.Suite.Command})
	if err != nil {
		return nil, err
	}
	return examine(index, o.Suite.Dir, o)
}

func examine(index *glue.Index, dir string, o Options) (r *Report, err error) {
	s := &survey{Code: index.Code(dir), dir: dir, definitions: index.Definitions}
	if s.features, err = readFeatures(dir, o, s.Code); err != nil {
		return nil, err
	}
	return s.report(o, index.Warnings), nil
}

func (s *survey) report(o Options, warnings []string) *Report {
	s.matcher = newMatcher(s.definitions)
	s.excludes = func(file string) bool { return s.libraries[file] || o.Features.Excludes(file) }
	r := &Report{
		Version: 1, Definitions: len(s.included(s.definitions)), Ambiguous: s.ambiguous(), Same: s.same(),
		Unread: append([]string{}, slices.Concat(warnings, s.Unread, s.features.unread)...),
	}
	r.Unused, r.Doubtful = s.unused()
	return r
}

func (s *survey) included(definitions []*glue.Definition) []*glue.Definition {
	return slices.DeleteFunc(slices.Clone(definitions), func(d *glue.Definition) bool { return s.excludes(d.File) })
}

func describe(definitions ...*glue.Definition) (described []Definition) {
	for _, d := range definitions {
		described = append(described, Definition{File: d.File, Line: d.Line, Pattern: d.Pattern})
	}
	return described
}
