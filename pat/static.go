package pat

import (
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/render/words"
)

// Static finds scenarios whose expanded steps are equal. It cannot know what the
// runner reads, so a pair gates only if its tags and its context are equal too.
func Static(scenarios []gherkin.Scenario, o Options) *Result {
	r := &Result{Mode: "static", Scenarios: len(scenarios)}
	groups := map[string][]*candidate{}
	var all []*candidate
	counting := tagFilter(o.IgnoreTags)
	for i, s := range scenarios {
		c := &candidate{subject: &subject{Place: Place{s.File, s.Line, s.Name}, tags: counting(s.Tags), steps: s.Key()}}
		c.written = &scenarios[i]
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
		if c.ownSteps == 0 {
			r.Skipped = append(r.Skipped, Note{c.Place, "no steps"})
			continue
		}
		groups[c.steps], r.compared = append(groups[c.steps], c), append(r.compared, c.subject)
		all = append(all, c)
	}
	for _, group := range groups {
		if len(group) > 1 {
			r.addEqual(group)
		}
	}
	o.forgetGuesses(all)
	r.ranking = newRanking(all, nil)
	r.rank()
	return r.finish(o)
}

// addEqual adds the findings among scenarios with the same steps. Those that also run
// alike gate against the best of them, which is advice against the best of all.
func (r *Result) addEqual(group []*candidate) {
	type class struct {
		tags    string
		context gherkin.Context
	}
	slices.SortFunc(group, prefer)
	keepers := map[class]*candidate{}
	for i, w := range group {
		own := class{strings.Join(w.tags, " "), w.written.Context()}
		keeper, gates := keepers[own]
		if !gates {
			keeper, keepers[own] = group[0], w
		}
		if i == 0 {
			continue
		}
		f := Finding{Kind: Identical, Gates: gates, KeepReason: whyKeep(keeper, w)}
		if f.Reason = "Both have the same " + words.Plural(len(w.written.Steps), "step") + "."; !gates {
			obstacles := gherkin.Differences(*w.written, *keeper.written)
			if tags := tagObstacle(w.subject, keeper.subject); tags != "" {
				obstacles = append(obstacles, tags)
			}
			f.Reason += " It does not gate: " + strings.Join(obstacles, "; ") + "."
		}
		r.add(f, w.subject, keeper.subject)
	}
}

// CountingTags returns a function that gives the tags that a comparison goes by, sorted.
func (o Options) CountingTags() func(tags []string) []string { return tagFilter(o.IgnoreTags) }
