package runner

import (
	"fmt"
	"strings"

	"github.com/bddup/bddup/gherkin"
)

// Bindings is the code of a project that names its scenarios. Such code fails once they are
// gone, and a new scenario may not run without it.
type Bindings struct {
	// Titles name one scenario or outline, and Files one feature file with all that it has.
	Titles map[Title][]Binding
	Files  map[string][]Binding
	// ByTitle says that of the scenarios in a file that share a title, only one runs.
	ByTitle bool
}

// Title is a scenario's as it is written, with its file.
type Title struct{ File, Heading string }

// Of returns the bindings that name a scenario, or its outline.
func (b Bindings) Of(s gherkin.Scenario) []Binding { return b.Titles[Title{s.File, s.Heading}] }

// Binding is a piece of code. Its file is named from the project's folder.
type Binding struct {
	File string
	Line int
	// Text is its whole lines, if it is a statement of its own.
	Text string
	// Bare says that it does nothing but bind, so that it may go with what it names.
	Bare bool
	// Form is equal for bare bindings that run their scenarios alike.
	Form string
	// Like, if it is set, writes a bare binding of the same form for another title, in the same feature
	// file or one beside it. It returns "" if it cannot name that file.
	Like func(feature, title string) string
}

// Where returns "file:line".
func (b Binding) Where() string { return fmt.Sprintf("%s:%d", b.File, b.Line) }

// split returns the source of its file before and after the binding. If that has gone, all is before it.
func (b Binding) split(source []byte) (before, after string, found bool) {
	before, after, found = strings.Cut("\n"+string(source), "\n"+b.Text)
	if !found {
		return string(source), "", false
	}
	return (before + "\n")[1:], after, true
}

// Replace returns the source of its file with a text in its place. No text leaves no gap.
func (b Binding) Replace(source []byte, text string) ([]byte, error) {
	before, after, found := b.split(source)
	if !found {
		return nil, fmt.Errorf("%s has changed since it was read, so nothing was written; run bddup again", b.File)
	}
	above, below := gapAbove(before), after[:len(after)-len(strings.TrimLeft(after, "\r\n"))]
	switch {
	case text != "":
	case below == after || len(below) > len(above):
		before = strings.TrimSuffix(before, above)
	default:
		after = after[len(below):]
	}
	return []byte(before + text + after), nil
}

// Add returns the source of its file with a text after it, set off as it is itself.
func (b Binding) Add(source []byte, text string) []byte {
	before, after, found := b.split(source)
	gap := gapAbove(before)
	if found {
		before += b.Text
	}
	if !strings.HasSuffix(before, "\n") {
		before += "\n"
	}
	return []byte(before + gap + text + after)
}

// gapAbove returns the empty lines with which a text ends.
func gapAbove(text string) string {
	_, gap, _ := strings.Cut(text[len(strings.TrimRight(text, "\r\n")):], "\n")
	return gap
}

// Bindings asks the runners until one finds that the project is its own.
func (s Set) Bindings(project *gherkin.Project) Bindings {
	for _, r := range s {
		if r.Bindings == nil {
			continue
		}
		if found := r.Bindings(project); found != nil {
			return *found
		}
	}
	return Bindings{}
}
