package report

import (
	"fmt"

	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
)

// headline sums up a result in a sentence or two.
func headline(r *pat.Result, paint func(term.Style, string) string) string {
	red := func(text ...any) string { return paint(term.Red, fmt.Sprint(text...)) }
	scenarios, saved := savings(r)
	line := words.Plural(r.Scenarios, "scenario")
	if len(r.Skipped) > 0 {
		line += fmt.Sprintf(" (%d not compared)", len(r.Skipped))
	}
	const signatures, caveat = " with the same call signatures", ". Values and checks may differ."
	toMend, unpromised := otherGates(r)
	switch {
	case scenarios+toMend+unpromised == 0:
		line += ": " + paint(term.Green, "no duplicate gates") + "."
	case r.Abridged:
		listed := fmt.Sprintf(", of which %d are listed", len(r.Findings))
		return line + ": " + red("over ", pat.MaxPairs, " pairs") + signatures + listed + caveat
	case r.Mode == "paper":
		return line + ": " + red(words.Plural(len(r.Findings), "pair")) + signatures + caveat
	case scenarios == 0:
		line += ": none can be deleted."
	case r.Mode == "static":
		line += ": " + red(scenarios, " can be deleted") + ", going by their steps alone."
	default:
		line += ": " + red(scenarios, " can be deleted") + ", which saves " + duration(saved) + " a run."
	}
	if toMend > 0 {
		line += " Mend " + red(words.Plural(toMend, "duplicate")) + " that may be meant to test something else."
	}
	if unpromised > 0 {
		line += " --fail-on stops the merge for " + red(words.Plural(unpromised, "finding"), " to review") + "."
	}
	return line
}

// otherGates counts the findings that gate, though their scenarios are not to be deleted.
func otherGates(r *pat.Result) (toMend, unpromised int) {
	for _, f := range r.Findings {
		switch {
		case !f.Gates || deletable(r, f):
		case f.Suspect != "" && f.Proven:
			toMend++
		default:
			unpromised++
		}
	}
	return toMend, unpromised
}
