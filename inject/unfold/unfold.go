// Package unfold writes each scenario as one method in the language of its
// glue: the bodies of its steps' handlers in order, with their parameters bound
// to the steps' arguments. This is what a code clone detector can read.
//
// The methods parse but are not meant to compile. Hooks are left out, and what
// a handler calls stays a call. Nothing that only names a scenario or words a
// step is within a method, so equal code gives equal text.
package unfold

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/pat"
)

// Options are the settings of Write.
type Options struct {
	// Command runs the suite. It is read for build tags, and never run.
	Command []string
	// NoBackground leaves Background steps out.
	NoBackground bool
	// Features says which feature files are read, and how.
	Features gherkin.Options
}

// A Method stands for one scenario.
type Method struct {
	// File is relative to the output folder, with forward slashes.
	File string `json:"file"`
	// Start and End are the lines of the signature and of the closing brace.
	Start    int       `json:"start"`
	End      int       `json:"end"`
	Scenario pat.Place `json:"scenario"`
	// Gaps say which steps are not inlined, and why.
	Gaps []string `json:"gaps,omitempty"`
}

// A Result lists the methods in the order of their scenarios.
type Result struct {
	Language string // "go" or "java"
	Methods  []Method
	Warnings []string
}

// Write unfolds the scenarios below dir into out, one file for each, with an
// index. The folder must be empty, missing or written by an earlier call.
func Write(ctx context.Context, dir, out string, o Options) (*Result, error) {
	earlier, err := earlierFiles(out)
	if err != nil {
		return nil, err
	}
	features, err := gherkin.Open(dir, o.Features).Load()
	if err != nil {
		return nil, err
	}
	if len(features.Scenarios) == 0 {
		return nil, fmt.Errorf("no scenario found in %s; give the folder that holds both the feature files and the glue", dir)
	}
	index, err := glue.Load(ctx, dir, glue.Options{Command: o.Command})
	if err != nil {
		return nil, err
	}
	r := &Result{Language: string(index.Language), Warnings: slices.Clone(index.Warnings)}
	for _, w := range features.Warnings {
		r.Warnings = append(r.Warnings, w.Error())
	}
	render := goFile
	if index.Language == glue.Java {
		render = javaFile
	}
	b := newBinder(index, features.Scenarios)
	var contents [][]byte
	for _, s := range features.Scenarios {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m := Method{Scenario: pat.Place{File: s.File, Line: s.Line, Name: s.Name}}
		var steps []step
		for _, source := range s.Steps {
			if source.Background && o.NoBackground {
				continue
			}
			st := b.bind(s.File, source)
			if steps = append(steps, st); st.gap != "" {
				m.Gaps = append(m.Gaps, st.say(s.File, st.gap))
			}
		}
		f, err := render(index, m.Scenario, steps)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: cannot unfold the scenario: %w", s.File, s.Line, err)
		}
		// A folder that ended in .feature could be taken for a feature file.
		m.File = strings.TrimSuffix(s.File, ".feature") + "_feature/" + f.name
		m.Start, m.End = f.start, f.end
		r.Methods, contents = append(r.Methods, m), append(contents, f.content)
	}
	r.Warnings = append(r.Warnings, b.warnings...)
	if err := r.store(out, contents, earlier); err != nil {
		return nil, err
	}
	return r, nil
}

// A file holds one method, from line start to line end.
type file struct {
	name       string
	content    []byte
	start, end int
}

// assemble joins whole lines.
func assemble(name, before, method, after string) file {
	start := strings.Count(before, "\n") + 1
	return file{name, []byte(before + method + after), start, start + strings.Count(method, "\n") - 1}
}

// heading is the comment above a method. It is not within the method, because
// some clone detectors compare comments.
func heading(place pat.Place, steps []step) string {
	lines := []string{fmt.Sprintf("%s:%d: %s", place.File, place.Line, place.Name)}
	for i, s := range steps {
		line := fmt.Sprintf("%d. %s %s", i+1, s.Keyword, s.Text)
		if s.call.Definition != nil {
			line += " (" + s.call.Definition.Where() + ")"
		}
		if s.gap != "" {
			line += " [" + s.gap + "]"
		}
		lines = append(lines, line)
	}
	var b bytes.Buffer
	for _, line := range lines {
		b.WriteString("// ")
		for _, r := range strings.TrimSpace(line) {
			if strconv.IsGraphic(r) {
				b.WriteRune(r)
			} else {
				fmt.Fprintf(&b, "<%U>", r)
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}
