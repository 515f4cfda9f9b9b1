package record

import (
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

// scenario builds the trace of an execution, with what its subprocesses did.
func (e *execution) scenario(files *locator, proc *process, all []*process, listsCalls bool) trace.Scenario {
	s := trace.Scenario{
		File: files.locate(e.Scenario), Line: e.Line, Name: e.Name, Tags: e.Tags, Suite: e.Suite,
		Dir: relative(files.root, e.Dir), Status: e.status, Duration: e.duration, Context: e.context,
	}
	if e.status == trace.Interrupted {
		return s
	}
	children, phases := e.subprocesses(proc, all), e.phases()
	gap := e.gap(files, proc)
	for _, raw := range e.steps {
		step := trace.Step{
			Role: raw.Role, Line: raw.Line, Keyword: raw.Keyword, Text: raw.Text, Argument: raw.Argument,
			Definition: raw.Definition, Gap: gap, Concurrent: raw.Concurrent,
		}
		if raw.Definition != "" {
			step.Phase, phases = string(phases[0]), phases[1:]
		}
		if raw.Gap != nil {
			step.Gap.Widen(*raw.Gap)
		}
		step.Events = slices.Grow(step.Events, len(raw.Events))
		for _, event := range raw.Events {
			step.Events = append(step.Events, convert(event, proc, children))
		}
		s.Steps = append(s.Steps, step)
	}
	e.addCalls(s.Steps, proc, children, listsCalls)
	e.steps = nil
	return s
}

// gap returns what every step of an execution lacks.
func (e *execution) gap(files *locator, proc *process) trace.Gap {
	switch r := files.runner; {
	case len(proc.unprobed) > 0:
		return trace.Gap{Reason: trace.NoProbes, Detail: proc.unprobed[0] + " had no probes"}
	case files.isLeftOver(e.Scenario):
		output, _, _ := strings.Cut(r.Copies, "/")
		detail := "its feature file is only in " + output + "/, perhaps left over; try " + r.Clean
		return trace.Gap{Reason: trace.LeftOver, Detail: detail}
	case !r.Sees.Has(runner.Values):
		return trace.Gap{Reason: trace.NoValues, Detail: "the probe for " + r.Name + " follows no values"}
	}
	return trace.Gap{}
}

// relative names a folder as it is in any checkout.
func relative(root, dir string) string { return tree.Relative(root, tree.RealPath(dir)) }

// subprocesses returns the programs of proc's that ran at some time during the execution.
func (e *execution) subprocesses(proc *process, all []*process) (children []*process) {
	for _, p := range all {
		overlaps := p.start < e.end && (p.exit == 0 || len(e.steps) > 0 && p.exit > e.steps[0].Time)
		if p.parent == proc.id && p != proc && p.suites == 0 && overlaps {
			children = append(children, p)
		}
	}
	return children
}

func (e *execution) phases() []gherkin.Phase {
	var keywords []string
	for _, raw := range e.steps {
		if raw.Definition != "" {
			keywords = append(keywords, raw.Keyword)
		}
	}
	return gherkin.Phases(e.Language, keywords)
}

// convert names the branches that ran for an event: in the suite's own process, and
// in subprocesses that began and ended within it.
func convert(raw *wire.Event, proc *process, children []*process) trace.Event {
	e := trace.Event{Kind: raw.Kind, Name: raw.Name, Input: raw.Input, From: raw.From, Text: raw.Text}
	for name, digest := range raw.Outputs {
		e.Outputs = append(e.Outputs, trace.Output{Name: name, Digest: digest})
	}
	slices.SortFunc(e.Outputs, func(a, b trace.Output) int { return strings.Compare(a.Name, b.Name) })
	own := proc.branches(raw.Blocks)
	e.Branches, e.Incidental = own.branches, own.incidental
	for _, p := range children {
		if p.start >= raw.Time && p.exit != 0 && p.exit <= raw.End {
			more := p.branches(p.exitBlocks)
			e.Branches = trace.Union(e.Branches, more.branches)
			e.Incidental = trace.Union(e.Incidental, more.incidental)
		}
	}
	return e
}
