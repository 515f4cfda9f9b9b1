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
	s.Used.MapDigests(f)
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

// MapDigests replaces the names of the variables, since a program may look for one by a name that it was given.
func (u *Usage) MapDigests(f func(string) string) {
	u.Variables = slices.Clone(u.Variables)
	for i, name := range u.Variables {
		u.Variables[i] = f(name)
	}
}

// MapDigests replaces those of code, files and settings, any of which may hold a secret.
func (b *Basis) MapDigests(f func(string) string) {
	change := func(digest string) string {
		if digest == "" {
			return ""
		}
		return f(digest)
	}
	b.Toolchain, b.Environment, b.Others = change(b.Toolchain), change(b.Environment), change(b.Others)
	b.Between.MapDigests(f)
	for path, o := range b.Outlines {
		o.Rest, o.Bodies = change(o.Rest), slices.Clone(o.Bodies)
		for i := range o.Bodies {
			o.Bodies[i].Digest = change(o.Bodies[i].Digest)
		}
		b.Outlines[path] = o
	}
	for path, digest := range b.Files {
		b.Files[path] = change(digest)
	}
	variables := map[string]string{}
	for name, digest := range b.Variables {
		variables[f(name)] = change(digest)
	}
	b.Variables = variables
}
