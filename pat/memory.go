package pat

import "github.com/bddup/bddup/trace"

// Memory has the forms of the executions that Doubts and Pairs have met, since a check compares
// most of them several times. Their events must not change. It is not safe for concurrent use.
type Memory map[execution]*[views]form

// execution tells them apart by their steps. A gap may be widened later.
type execution struct {
	steps *trace.Step
	gaps  fact
}

// forms returns those of an execution. It remembers new ones if asked to.
func (b *builder) forms(s *trace.Scenario, m Memory, remembers bool) (forms [views]form) {
	var key execution
	if m != nil && len(s.Steps) > 0 {
		key.steps = &s.Steps[0]
		for i := range s.Steps {
			key.gaps = key.gaps.and(text(string(s.Steps[i].Gap.Reason)))
		}
		key.gaps = key.gaps.and(text(s.Context))
		if known := m[key]; known != nil {
			return *known
		}
	}
	for in := range views {
		forms[in] = b.reduce(s, in)
	}
	if remembers && key.steps != nil {
		m[key] = new(forms)
	}
	return forms
}
