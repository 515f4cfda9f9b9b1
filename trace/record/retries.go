package record

import (
	"regexp"

	"github.com/bddup/bddup/trace"
)

// runNumber is what a probe adds to the name of a suite that runs a scenario again.
var runNumber = regexp.MustCompile(` #\d+$`)

// failRetried counts all of a suite's tries at a scenario as failed if one did, since a
// scenario that passes only when it is tried again is no evidence.
func failRetried(scenarios []trace.Scenario) {
	original := func(e *trace.Scenario) identity {
		return identity{e.File, e.Line, runNumber.ReplaceAllString(e.Suite, ""), e.Dir}
	}
	failed := map[identity]bool{}
	for i := range scenarios {
		if e := &scenarios[i]; e.Status == trace.Failed {
			failed[original(e)] = true
		}
	}
	for i := range scenarios {
		if e := &scenarios[i]; e.Status == trace.Passed && failed[original(e)] {
			e.Status = trace.Failed
		}
	}
}
