package pat

import (
	"slices"

	"github.com/bddup/bddup/gherkin"
)

// Static finds scenarios whose expanded steps are equal. It needs no run, and
// so cannot see hooks that treat them differently.
func Static(scenarios []gherkin.Scenario, o Options) *Result {
	r := &Result{Mode: "static", Scenarios: len(scenarios)}
	groups := map[string][]*candidate{}
	for _, s := range scenarios {
		c := &candidate{subject: &subject{Place: Place{s.File, s.Line, s.Name}, tags: s.Tags, steps: s.Key()}}
		c.age, r.Places = o.age(c.Place), append(r.Places, c.Place)
		if slices.Contains(s.Tags, KeepTag) {
			r.Skipped = append(r.Skipped, Note{c.Place, KeepTag})
			continue
		}
		for _, step := range s.Steps {
			if !step.Background {
				c.ownSteps++
			}
		}
		if c.size = len(s.Steps); c.ownSteps == 0 {
			r.Skipped = append(r.Skipped, Note{c.Place, "no steps"})
			continue
		}
		groups[c.steps] = append(groups[c.steps], c)
	}
	for _, group := range groups {
		slices.SortFunc(group, prefer)
		for _, c := range group[1:] {
			r.add(Finding{
				Kind: Identical, Gates: true, KeepReason: whyKeep(group[0], c),
				Reason: "Both have the same " + plural(c.size, "step") + ".",
			}, c.subject, group[0].subject)
		}
	}
	return r.finish(o)
}
