package steps

import (
	"slices"

	"github.com/bddup/bddup/glue"
)

// same returns the groups of definitions that do the same. A group has more than one pattern:
// to register one again, for another keyword or suite, repeats no code.
func (s *survey) same() []Group {
	definitions := s.included(s.definitions)
	by := func(key func(glue.Facts) string) map[string][]*glue.Definition {
		groups := map[string][]*glue.Definition{}
		for _, d := range definitions {
			if k := key(s.Facts[d]); k != "" {
				groups[k] = append(groups[k], d)
			}
		}
		return groups
	}
	handlers := by(func(f glue.Facts) string { return f.Handler })
	callers := by(func(f glue.Facts) string { return f.Forwards })
	bodies := by(func(f glue.Facts) string {
		if handlers[f.Forwards] != nil { // it is told as what it is
			return ""
		}
		return f.Body
	})

	groups := []Group{}
	add := func(kind Kind, members []*glue.Definition) {
		if slices.ContainsFunc(members, func(d *glue.Definition) bool { return d.Pattern != members[0].Pattern }) {
			groups = append(groups, Group{kind, describe(members...)})
		}
	}
	for _, d := range definitions {
		facts := s.Facts[d]
		sharing, equal := handlers[facts.Handler], bodies[facts.Body]
		hasCopies := len(equal) > max(len(sharing), 1) && slices.Contains(equal, d)
		if hasCopies && equal[0] == d {
			add(SameBody, equal)
		}
		if len(sharing) == 0 || sharing[0] != d {
			continue
		}
		if !hasCopies {
			add(SameHandler, sharing)
		}
		add(Forwards, append([]*glue.Definition{d}, callers[facts.Handler]...))
	}
	return groups
}
