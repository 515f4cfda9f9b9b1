package pat

import (
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
)

// Static finds scenarios whose expanded steps are equal. It needs no run, and
// so cannot see hooks that treat them differently.
func Static(scenarios []gherkin.Scenario, o Options) *Result {
	r := &Result{Mode: "static", Scenarios: len(scenarios)}
	groups := map[string][]*candidate{}
	counting := tagFilter(o.IgnoreTags)
	lengths := map[string]int{}
	for _, s := range scenarios {
		c := &candidate{subject: &subject{Place: Place{s.File, s.Line, s.Name}, tags: counting(s.Tags), steps: s.Key()}}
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
		if lengths[c.steps] = len(s.Steps); c.ownSteps == 0 {
			r.Skipped = append(r.Skipped, Note{c.Place, "no steps"})
			continue
		}
		groups[c.steps], r.compared = append(groups[c.steps], c), append(r.compared, c.subject)
	}
	for _, group := range groups {
		slices.SortFunc(group, prefer)
		keepers := map[string]*candidate{strings.Join(group[0].tags, " "): group[0]}
		for _, c := range group[1:] {
			f := Finding{Kind: Identical, Gates: true, Reason: "Both have the same " + plural(lengths[c.steps], "step") + "."}
			tags := strings.Join(c.tags, " ")
			keeper := keepers[tags]
			if keeper == nil {
				keeper, keepers[tags] = group[0], c
				f.Gates, f.Reason = false, f.Reason+" It does not gate: "+tagObstacle(c.subject, keeper.subject)+"."
			}
			f.KeepReason = whyKeep(keeper, c)
			r.add(f, c.subject, keeper.subject)
		}
	}
	return r.finish(o)
}
