package trace

import "slices"

// KeyID tells which key the digests of a set were sealed with, and gives nothing of
// it away. It is zero for unkeyed digests.
type KeyID struct{ Salt, Check string }

// MapDigests replaces each digest that a run-time value can enter. It changes no slice
// that the scenario shares with another.
func (s *Scenario) MapDigests(f func(string) string) {
	change := func(digest *string) {
		if *digest != "" {
			*digest = f(*digest)
		}
	}
	change(&s.Context)
	s.Steps = slices.Clone(s.Steps)
	for i := range s.Steps {
		step := &s.Steps[i]
		change(&step.Definition)
		step.Requests = slices.Clone(step.Requests)
		for j := range step.Requests {
			change(&step.Requests[j].Shape)
		}
		step.Events = slices.Clone(step.Events)
		for j := range step.Events {
			e := &step.Events[j]
			change(&e.Input)
			e.Outputs = slices.Clone(e.Outputs)
			for k := range e.Outputs {
				change(&e.Outputs[k].Digest)
			}
		}
	}
}
