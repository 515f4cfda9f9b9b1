// Package mutant describes a fault that a runner puts into production code for
// an audit. It stands apart so that the runners need not know of findings.
package mutant

import "encoding/json"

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
