package history

import (
	"slices"

	"github.com/bddup/bddup/gherkin"
)

// A likeness is what two scenarios must share to be taken for one.
type likeness struct {
	steps, name, file string
	context           gherkin.Context
}

// likenesses go from the strictest. The last leaves the steps out, and so finds what was edited.
var likenesses = []func(likeness) likeness{
	func(l likeness) likeness { return l },
	func(l likeness) likeness { return likeness{steps: l.steps, name: l.name, file: l.file} },
	func(l likeness) likeness { return likeness{steps: l.steps, name: l.name} },
	func(l likeness) likeness { return likeness{steps: l.steps, file: l.file} },
	func(l likeness) likeness { return likeness{steps: l.steps} },
	func(l likeness) likeness { return likeness{name: l.name, file: l.file} },
}

func likenessOf(s *gherkin.Scenario) likeness { return likeness{s.Key(), s.Name, s.File, s.Context()} }

// match gives each old scenario to at most one of today's, the likest first.
func match(now, before []gherkin.Scenario) []*lineage {
	all := make([]*lineage, len(now))
	for i := range now {
		all[i] = &lineage{now: &now[i]}
	}
	open, taken := slices.Clone(all), make([]bool, len(before))
	for _, narrow := range likenesses {
		old := map[likeness][]int{}
		for i := range before {
			if !taken[i] {
				key := narrow(likenessOf(&before[i]))
				old[key] = append(old[key], i)
			}
		}
		open = slices.DeleteFunc(open, func(l *lineage) bool {
			key := narrow(likenessOf(l.now))
			if len(old[key]) == 0 {
				return false
			}
			i := old[key][0]
			if taken[i], old[key] = true, old[key][1:]; key.steps == "" {
				l.edited = &before[i]
			} else {
				l.before = &before[i]
			}
			return true
		})
	}
	return all
}
