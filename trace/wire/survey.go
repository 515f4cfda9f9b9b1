package wire

import (
	"cmp"
	"errors"
)

// Definition is a step definition that a runner has loaded.
type Definition struct {
	// File is absolute.
	File    string
	Line    int
	Pattern string
	// Phase is "given", "when" or "then", or empty if it serves all.
	Phase string
	// Scope is equal for definitions among which the runner prefers none.
	Scope string
	// Library is set if it is not the project's own.
	Library bool
	// Handler, Body and Forwards are keys, as in glue.Facts. Each may be empty.
	Handler, Body, Forwards string
	// Matches are the texts that it serves, among those of the survey and of its Uses.
	Matches []string
}

// Use is a step that only the runner knows of, such as one that glue runs.
type Use struct {
	File        string
	Line        int
	Text, Phase string
	// Open says that only a run can tell how the text goes on.
	Open bool
}

func validPhase(phase string) error { return oneOf("phase", phase, "", "given", "when", "then") }

func (d *Definition) validate() error {
	if d == nil {
		return errors.New("a definition is null")
	}
	return cmp.Or(need(d.File != "", "a definition", "file"), need(d.Matches != nil, "a definition", "matches"),
		validPhase(d.Phase))
}

func (u Use) validate() error {
	return cmp.Or(need(u.File != "", "a use", "file"), validPhase(u.Phase))
}
