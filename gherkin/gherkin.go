// Package gherkin reads feature files into the scenarios that a runner executes:
// one for each Examples row, with Background steps first and placeholders filled in.
//
// It reads the grammar and keywords of both cucumber/gherkin v26 and v42, Gherkin in Markdown,
// and in a behave project the syntax of behave. No input makes it panic: a file is read, read
// with warnings, or refused with its line. A line that was evidently meant as a
// keyword, but that runners take for description, gives a warning and never makes
// two scenarios look equal.
//
// It sees text only. It cannot tell that two wordings reach one step definition,
// that a tag triggers a hook, or which files and tags a runner selects.
package gherkin

import "fmt"

// A Scenario is one run of steps. Scenarios of one file may share tables and doc
// strings, so copy those before changing them.
type Scenario struct {
	File  string
	Line  int      // the Examples row for an outline
	Name  string   // with placeholders filled in
	Tags  []string // with the @, inherited ones first
	Steps []Step   // Background steps first; none if the scenario has none of its own

	Language string // the code of its file's dialect
	// Heading is the title as it is written, with its placeholders. IsRow is set for an Examples row.
	Heading string
	IsRow   bool

	lost []lostLine
	row  *rowRest // nil unless its Examples row has more than the steps show
	// title and place are set if the runner acts on them.
	title, place string
	home         string // see Project.Home
}

// SharesOutline reports whether two scenarios are rows of one outline that has steps.
func (s Scenario) SharesOutline(other Scenario) bool {
	n := len(s.Steps)
	return s.IsRow && s.File == other.File && n > 0 && n == len(other.Steps) &&
		s.Steps[n-1].Line == other.Steps[n-1].Line
}

// A Step is one step of a Scenario, with placeholders filled in.
type Step struct {
	Line       int
	Keyword    string // as written, without the trailing space
	Phase      Phase
	Text       string
	Background bool
	DocString  *DocString
	Table      [][]string

	cut []string // the text after the last | of each row, up to the last row that has any
}

// A DocString is the block of text attached to a step.
type DocString struct {
	MediaType, Content string
}

// A Phase is the role of a step, whatever the dialect. And, But and * take the
// phase of the step before.
type Phase string

// The phases. Unknown is that of a step with no Given, When or Then before it.
const (
	Given   Phase = "given"
	When    Phase = "when"
	Then    Phase = "then"
	Unknown Phase = ""
)

// A File holds what was read from one or more feature files, in order of file and line.
type File struct {
	Scenarios []Scenario
	Warnings  []Problem
}

// A Problem is a warning or the reason for a refusal. Message gives the cause and
// what to do. Line is 0 when the problem is with the file as a whole.
type Problem struct {
	File    string
	Line    int
	Message string
}

// Error returns "file:line: message", or "file: message" when there is no line.
func (p Problem) Error() string {
	if p.Line == 0 {
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// problemAt leaves File empty: Parse fills it in once for all stages.
func problemAt(line int, format string, args ...any) *Problem {
	return &Problem{Line: line, Message: fmt.Sprintf(format, args...)}
}
