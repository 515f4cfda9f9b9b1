package mutation

import (
	"slices"
	"time"

	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// Site is where a scenario or an Examples row is written.
type Site = record.Site

// Outcome is what is known of one mutant in one scenario.
type Outcome uint8

// The outcomes.
const (
	// Unreached means that the scenario does not run the mutant's code, and so cannot kill it.
	Unreached Outcome = iota
	// Untried means that it does, and has not run with the mutant on.
	Untried
	Survived
	// Killed means that the scenario failed each time with the mutant, and passed without it in between.
	Killed
	// Unclear means that it did not end alike each time. That proves nothing either way.
	Unclear
)

// Why is the reason for which pairs are left untried.
type Why string

// The reasons.
const (
	OutOfBudget Why = "the budget ran out"
	Stopped     Why = "the run was stopped"
	OtherShard  Why = "they belong to another shard"
	NotAsked    Why = "they were not asked for"
)

// Matrix says which scenarios kill which mutants.
type Matrix struct {
	// Scenarios are all that the test command runs, in its order.
	Scenarios []Scenario
	// Mutants are those that some scenario reaches, by file and line. Those with which no scenario starts are left out.
	Mutants []Mutant
	// Why is empty if no pair is untried and every scenario has run.
	Why Why
	// Elapsed is the time since the build.
	Elapsed  time.Duration
	Warnings []string
}

// Scenario is a column of the matrix.
type Scenario struct {
	Site
	Name string
	// Took is its run time without a mutant.
	Took time.Duration
	// Unfit, if set, says why nothing is known of its kills, as in "does not pass on its own".
	// Its outcomes are all Unreached, so never conclude from them that it is spare.
	Unfit string
}

// Mutant is a row of the matrix.
type Mutant struct {
	runner.Mutant
	// ID is its name in this build.
	ID string
	// AtLoad says that its code runs once in a process, as an initialiser does. All scenarios of that
	// process count as reaching it.
	AtLoad bool
	// AfterOthers says that a scenario failed with it after others had run, and not by itself.
	// So it may be one that only a run in the suite's order kills.
	AfterOthers bool
	// Outcomes has one for each of Matrix.Scenarios.
	Outcomes []Outcome
}

// Index returns the column of a scenario, or -1.
func (m *Matrix) Index(site Site) int {
	return slices.IndexFunc(m.Scenarios, func(s Scenario) bool { return s.Site == site })
}

// Has reports whether a mutant has an outcome in any scenario.
func (m Mutant) Has(o Outcome) bool { return slices.Contains(m.Outcomes, o) }

// Count returns the number of mutants that have an outcome in any scenario.
func (m *Matrix) Count(o Outcome) (n int) {
	for _, mutant := range m.Mutants {
		if mutant.Has(o) {
			n++
		}
	}
	return n
}
