package record

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// scenario builds the trace of an execution, with what its subprocesses did.
func (e *execution) scenario(files *locator, proc *process, all []*process) trace.Scenario {
	s := trace.Scenario{
		File: files.locate(e.announced), Line: e.Line, Name: e.Name, Tags: e.Tags, Suite: e.Suite,
		Status: e.status, Duration: e.duration, Context: e.context,
	}
	if e.status == trace.Interrupted {
		return s
	}
	var children []*process
	for _, p := range all {
		if p.parent == proc.id && p != proc && p.suites == 0 && p.start < e.end && (p.exit == 0 || len(e.steps) > 0 && p.exit > e.steps[0].Time) {
			children = append(children, p)
		}
	}
	var keywords []string
	for _, raw := range e.steps {
		if raw.Definition != "" {
			keywords = append(keywords, raw.Keyword)
		}
	}
	phases := gherkin.Phases(e.Language, keywords)
	leftOver := files.isLeftOver(e.announced)
	var d dependences
	for _, raw := range e.steps {
		step := trace.Step{
			Role: raw.Role, Line: raw.Line, Keyword: raw.Keyword, Text: raw.Text, Argument: raw.Argument,
			Definition: raw.Definition, Untraced: raw.Untraced, Incomplete: raw.Incomplete,
		}
		if raw.Definition != "" {
			step.Phase, phases = string(phases[0]), phases[1:]
		}
		if len(proc.blind) > 0 && step.Incomplete == "" {
			step.Incomplete = proc.blind[0] + " had no probes"
		}
		if leftOver && step.Incomplete == "" {
			step.Incomplete = "its feature file is only in target/, perhaps left over; try mvn clean"
		}
		for _, event := range raw.Events {
			step.Events = append(step.Events, d.add(&step, event, proc, children))
		}
		s.Steps = append(s.Steps, step)
	}
	d.settle(s.Steps)
	e.addCalls(s.Steps, proc, children)
	e.steps = nil
	return s
}

// convert copies what needs no analysis. Event n may refer only to earlier ones.
func (raw *rawEvent) convert(step *trace.Step, n int) trace.Event {
	e := trace.Event{Kind: raw.Kind, Name: raw.Name, Input: raw.Input, Text: raw.Text}
	for _, word := range raw.From {
		text, state := strings.CutPrefix(word, "@")
		i, err := strconv.Atoi(text)
		if err != nil || i < 0 || i > n || i == n && !state {
			step.Incomplete = "the probe sent a reference that leads nowhere"
			continue
		}
		e.From = append(e.From, trace.Ref{Event: i, State: state})
	}
	for _, name := range slices.Sorted(maps.Keys(raw.Outputs)) {
		e.Outputs = append(e.Outputs, trace.Output{Name: name, Digest: raw.Outputs[name]})
	}
	return e
}
