package prune

import (
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

// GoesAlone reports whether a plan would remove the scenario of a proven finding, and change no code for that.
// scenarios returns those of its file.
func GoesAlone(f *pat.Finding, bindings runner.Bindings, scenarios func() []gherkin.Scenario) bool {
	if f.Suspect != "" || !bindings.ByTitle {
		return f.Suspect == ""
	}
	all := scenarios()
	left := countLeft(all)
	for _, s := range all {
		if s.Line == f.Redundant.Line {
			return len(left.dangling(s, bindings)) == 0 && left.obstacle(s, nil) == ""
		}
	}
	return false
}
