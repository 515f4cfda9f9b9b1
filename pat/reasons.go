package pat

import (
	"regexp"
	"strings"

	"github.com/bddup/bddup/trace"
)

// A probe says in words why a step is untraced or incomplete. These are the only
// words that mean something here. Stored traces hold them, so they cannot change.

// callsLibrary reports whether a step left only by a call whose arguments the probe
// saw, but not what became of them.
func callsLibrary(s *trace.Step) bool { return strings.HasPrefix(s.Untraced, "glue calls ") }

// lacksCalls reports whether what is missing from a step is calls, and not only values.
func lacksCalls(s *trace.Step) bool {
	return s.Incomplete != "" && missingCalls.MatchString(s.Incomplete)
}

var missingCalls = regexp.MustCompile(` cut\b|had no probes`)
