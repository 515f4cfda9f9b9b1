package runner

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A build with mutants switches on the one whose name is in MutantVariable. To the file that
// ReachedVariable names, it adds the name of each one that would have changed something.
// JobsVariable makes the process a worker, and names its file of wire.Job lines.
const (
	MutantVariable  = "BDDUP_MUTANT"
	ReachedVariable = "BDDUP_REACHED"
	JobsVariable    = "BDDUP_JOBS"
)

// MutantKind is what a mutant changes.
type MutantKind string

// The kinds of mutant.
const (
	Condition  MutantKind = "condition"
	Boundary   MutantKind = "boundary"
	Constant   MutantKind = "constant"
	Result     MutantKind = "result"
	Arithmetic MutantKind = "arithmetic"
	Statement  MutantKind = "statement"
)

// Mutant is one small fault in production code.
type Mutant struct {
	File   string     `json:"file"`
	Line   int        `json:"line"`
	Column int        `json:"column"`
	Kind   MutantKind `json:"kind"`
	Before string     `json:"before"`
	// After is empty for a dropped statement.
	After string `json:"after"`
}

// Place is FILE:LINE, and :COLUMN if the runner knows that.
func (m Mutant) Place() string {
	if m.Column == 0 {
		return fmt.Sprintf("%s:%d", m.File, m.Line)
	}
	return fmt.Sprintf("%s:%d:%d", m.File, m.Line, m.Column)
}

// Name is one line that holds all of a mutant, so that a build needs no
// catalogue. The serial number tells apart those of a file that read alike.
func (m Mutant) Name(serial int) string {
	name, _ := json.Marshal(struct { // plain data
		Serial int `json:"n"`
		Mutant
	}{serial, m})
	return string(name)
}

// ParseReached reads a file of reached mutants, by name. A process that was killed may have left half a line.
func ParseReached(content string) map[string]Mutant {
	reached := map[string]Mutant{}
	for line := range strings.Lines(content) {
		if m, ok := ParseMutant(line); ok {
			reached[strings.TrimSpace(line)] = m
		}
	}
	return reached
}

// ParseMutant reads a name.
func ParseMutant(name string) (m Mutant, ok bool) {
	err := json.Unmarshal([]byte(name), &m)
	return m, err == nil && m.File != ""
}
