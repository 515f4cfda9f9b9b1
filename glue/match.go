package glue

import (
	"strings"

	"github.com/bddup/bddup/gherkin"
)

// A Call is a step with its definition. Args go to the handler's parameters in
// order, after a Context. The step's table or doc string goes to the next one.
type Call struct {
	Definition *Definition
	Args       []Arg
}

// An Arg is a part of a step's text that goes to a parameter.
type Arg struct {
	// Text is the value: for {string}, without the quotes and their escapes.
	Text string
	// Start and End are the bytes of the step's text that matched, quotes
	// included. Both are -1 if an optional group did not take part.
	Start, End int
	// Type is the parameter type in a Cucumber expression: "int" for {int}.
	Type string
}

// A slot is a group of the matcher that gives an argument.
type slot struct {
	group int
	kind  string
}

// First returns which of several calls godog makes unless it is strict: the first, if
// one Go function registers them all.
func First(calls []Call) (Call, bool) {
	for _, c := range calls {
		if c.Definition.Language != Go || c.Definition.Scope != calls[0].Definition.Scope {
			return Call{}, false
		}
	}
	return calls[0], true
}

// Match returns each definition that serves a step, with its arguments.
func (x *Index) Match(step gherkin.Step) (calls []Call) {
	for _, d := range x.Definitions {
		if call, ok := d.Match(step); ok {
			calls = append(calls, call)
		}
	}
	return calls
}

// Match reports whether the definition serves a step.
func (d *Definition) Match(step gherkin.Step) (Call, bool) {
	// To godog a step that starts with * has no phase.
	if d.Phase != gherkin.Unknown && step.Phase != gherkin.Unknown && step.Keyword != "*" && d.Phase != step.Phase {
		return Call{}, false
	}
	if d.IsLoaded() {
		return Call{Definition: d}, d.served[step.Text]
	}
	at := d.matcher.FindStringSubmatchIndex(step.Text)
	if at == nil {
		return Call{}, false
	}
	call := Call{Definition: d}
	for _, s := range d.slots {
		arg := Arg{Start: at[2*s.group], End: at[2*s.group+1], Type: s.kind}
		if arg.Start >= 0 {
			arg.Text = step.Text[arg.Start:arg.End]
		}
		if s.kind == "string" && len(arg.Text) >= 2 {
			arg.Text = unquote.Replace(arg.Text[1 : len(arg.Text)-1])
		}
		call.Args = append(call.Args, arg)
	}
	return call, true
}

var unquote = strings.NewReplacer(`\"`, `"`, `\'`, `'`)
