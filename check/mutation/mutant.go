package mutation

import (
	"encoding/json"
	"strings"

	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner/mutant"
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

// Mutant is what such a build switches on.
type Mutant = mutant.Mutant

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
