package corpus

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bddup/bddup/inject/detector"
)

// Edit inserts Text before the byte at Offset of a subject's unchanged file. File is relative to
// the subject, with forward slashes. Text is valid UTF-8.
type Edit struct {
	File   string `json:"file"`
	Offset int    `json:"offset"`
	Text   string `json:"text"`
}

// System is a mutant system: the subject with one clone injected.
type System struct {
	Mutator string `json:"mutator"`
	// Operators made the mutant, in this order. They are left out if they are just the mutator's.
	Operators []string `json:"operators,omitempty"`
	// Origin is where the selected fragment stands in the repository.
	Origin detector.Fragment `json:"origin"`
	// Selected and Mutant are the clone, in the subject once Edits are applied.
	Selected detector.Fragment `json:"selected"`
	Mutant   detector.Fragment `json:"mutant"`
	Edits    []Edit            `json:"edits"`
}

// Summary counts what was made and what could not be.
type Summary struct {
	// Candidates is the number of the repository's fragments that have the right size.
	Candidates int `json:"candidates"`
	// Fragments is the number selected, which is less than was asked for if candidates ran out.
	Fragments int `json:"fragments"`
	Systems   int `json:"systems"`
	// Unparsed is the number of files that could be used only in part, or not at all.
	Unparsed int `json:"unparsed"`
	// Failures are in the order of the mutators.
	Failures []Failure `json:"failures"`
}

// Warnings say what fell short, given how many fragments were asked for.
func (s Summary) Warnings(wanted int) (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if s.Fragments < wanted {
		warn("only %d fragments could be used, not %d", s.Fragments, wanted)
	}
	if s.Unparsed > 0 {
		warn("source files that parse only in part or not at all: %d", s.Unparsed)
	}
	unmade := 0
	for _, f := range s.Failures {
		unmade += f.Count
	}
	if unmade > 0 {
		warn("times that a mutator made fewer clones of a fragment than asked: %d; report --details says why", unmade)
	}
	return warnings
}

// Failure counts the selected fragments of which a mutator made no clone, or too few, for one reason.
type Failure struct {
	Mutator string `json:"mutator"`
	Reason  string `json:"reason"`
	Count   int    `json:"count"`
}

// Patch returns a file's content with the edits, which must all be that file's. Edits at one
// offset keep their order. An offset outside the content counts as its nearer end.
func Patch(content []byte, edits []Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Offset, b.Offset) })
	var out []byte
	done := 0
	for _, e := range edits {
		at := min(max(e.Offset, 0), len(content))
		out = append(append(out, content[done:at]...), e.Text...)
		done = at
	}
	return append(out, content[done:]...)
}
