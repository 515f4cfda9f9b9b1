package audit

import (
	"encoding/json"
	"strings"

	"github.com/bddup/bddup/internal/record"
)

// Mutable is a runner that can build production code with all its mutants.
// Such a build switches on the one whose name is in BDDUP_MUTANT. It adds a line
// to the file that BDDUP_REACHED names for each one that would have changed
// something.
type Mutable interface {
	WithMutants() record.Runner
}

const (
	mutantVar  = "BDDUP_MUTANT"
	reachedVar = "BDDUP_REACHED"
)

// Kind is what a mutant changes.
type Kind string

// The kinds of mutant.
const (
	Condition  Kind = "condition"
	Boundary   Kind = "boundary"
	Constant   Kind = "constant"
	Result     Kind = "result"
	Arithmetic Kind = "arithmetic"
	Statement  Kind = "statement"
)

// Mutant is one small fault in production code.
type Mutant struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Kind   Kind   `json:"kind"`
	Before string `json:"before"`
	// After is empty for a dropped statement.
	After string `json:"after"`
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

// parseReached reads the names in a file of reached mutants. A process that was
// killed may have left half a line.
func parseReached(content string) map[string]Mutant {
	reached := map[string]Mutant{}
	for line := range strings.Lines(content) {
		var m Mutant
		if json.Unmarshal([]byte(line), &m) == nil {
			reached[strings.TrimSpace(line)] = m
		}
	}
	return reached
}
