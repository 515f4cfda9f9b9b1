package steps

import (
	"fmt"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
)

// ambiguous returns the sets of definitions that match one step, unless they belong to different suites.
func (s *survey) ambiguous() []Ambiguity {
	found, index := []Ambiguity{}, map[string]int{}
	modules, hasFeatures := map[string]string{}, map[string]bool{}
	for _, u := range s.features.own {
		if modules[u.File] == "" {
			modules[u.File] = glue.Module(s.dir, u.File)
			hasFeatures[modules[u.File]] = true
		}
	}
	for _, u := range s.features.own {
		// A module that has features of its own does not run another's.
		matches := slices.DeleteFunc(s.included(s.matcher.match(u)), func(d *glue.Definition) bool {
			return hasFeatures[s.Facts[d].Module] && s.Facts[d].Module != modules[u.File]
		})
		for _, rivals := range s.rivals(matches) {
			key := fmt.Sprint(describe(rivals...))
			if _, ok := index[key]; !ok {
				index[key] = len(found)
				found = append(found, Ambiguity{Definitions: describe(rivals...), Certain: s.loadedTogether(rivals)})
			}
			if a := &found[index[key]]; len(a.Steps) == 0 || a.Steps[len(a.Steps)-1].where() != u.where() {
				a.Steps = append(a.Steps, u.Step)
			}
		}
	}
	return found
}

// rivals returns the sets of two or more definitions that one suite may load.
func (s *survey) rivals(matches []*glue.Definition) (sets [][]*glue.Definition) {
	for _, d := range matches {
		set := slices.DeleteFunc(slices.Clone(matches), func(other *glue.Definition) bool { return s.apart(d, other) })
		// A definition that two suites share does not make rivals of theirs.
		mixed := slices.ContainsFunc(set, func(a *glue.Definition) bool {
			return slices.ContainsFunc(set, func(b *glue.Definition) bool { return s.apart(a, b) })
		})
		if len(set) > 1 && !mixed {
			sets = append(sets, set)
		}
	}
	return sets
}

func (s *survey) apart(a, b *glue.Definition) bool {
	// Only godog lets a step that starts with * have the definitions of any phase.
	if a.IsLoaded() && a.Phase != b.Phase && a.Phase != gherkin.Unknown && b.Phase != gherkin.Unknown {
		return true
	}
	x, y := s.Facts[a], s.Facts[b]
	if len(x.Suites) == 0 || len(y.Suites) == 0 {
		return x.Module != y.Module
	}
	return !slices.ContainsFunc(x.Suites, func(suite string) bool { return slices.Contains(y.Suites, suite) })
}

func (s *survey) loadedTogether(definitions []*glue.Definition) bool {
	first := s.Facts[definitions[0]]
	all := func(holds func(glue.Facts) bool) bool {
		return !slices.ContainsFunc(definitions, func(d *glue.Definition) bool { return !holds(s.Facts[d]) })
	}
	return all(func(f glue.Facts) bool { return f.Group == first.Group }) ||
		slices.ContainsFunc(first.Suites, func(suite string) bool {
			return all(func(f glue.Facts) bool { return slices.Contains(f.Suites, suite) })
		})
}
