package trace

import "slices"

// Reason says what a step's trace lacks.
type Reason string

// The reasons. With the first four, scenarios with equal steps can still gate.
const (
	NoValues   Reason = "no-values"  // the runner's probe follows no values, so an input is a digest of run-time values
	OldRules   Reason = "old-rules"  // it was recorded in format 1, whose events are not exact
	Unfollowed Reason = "unfollowed" // glue did something whose values the probe cannot follow
	Unread     Reason = "unread"     // a value was too large to read, or the probe failed on it
	LeftOver   Reason = "left-over"  // its feature file is only in the build's output
	Linked     Reason = "linked"     // the suite runs its feature file under two names
	Cut        Reason = "cut"        // calls are missing
	NoProbes   Reason = "no-probes"  // code ran without probes
)

// reasons lists them from the least grave.
var reasons = []Reason{"", NoValues, OldRules, Unfollowed, Unread, LeftOver, Linked, Cut, NoProbes}

// Gap is what a step's trace lacks. The zero Gap is none.
type Gap struct {
	Reason Reason
	// Detail is for people. Nothing is decided by it.
	Detail string
}

func (r Reason) gravity() int { return slices.Index(reasons, r) }

// Widen makes g the other gap, if that is graver.
func (g *Gap) Widen(other Gap) {
	if other.Reason.gravity() > g.Reason.gravity() {
		*g = other
	}
}

// StepsCount reports whether equal step definitions and arguments still make two scenarios the same.
func (g Gap) StepsCount() bool { return g.Reason.gravity() <= Unread.gravity() }

// LacksCalls reports whether calls of public functions are missing, and not only values.
func (g Gap) LacksCalls() bool { return g.Reason == Cut || g.Reason == NoProbes }
