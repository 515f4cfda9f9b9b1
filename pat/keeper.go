package pat

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
)

// candidate is a subject with what decides whether it is kept.
type candidate struct {
	*subject
	// rarest is how often the suite uses its least common step.
	rarest   int
	ownSteps int
	variants []*variant

	// rank is its place among all, from the one most worth keeping.
	rank int
	// shelves are where the current search looks for its keepers.
	shelves [views]*shelf
	// covered is the match that lets it go, if it has a keeper.
	covered match
	// doubted is set if it should run again.
	doubted bool
	// boundaries lists the comparisons that its steps are on the edge of, once they were needed.
	boundaries []string
}

// criteria are the rule for choosing a keeper, in order. More is better. None
// depends on what happened in a run, so the choice is the same each time.
var criteria = []struct {
	reason string
	merit  func(*candidate) int
}{
	{"it was there before", func(c *candidate) int { return c.age }},
	{"it carries more tags", func(c *candidate) int { return len(c.tags) }},
	{"it fails in another suite", func(c *candidate) int { return len(c.failsIn) }},
	{"its steps are more common", func(c *candidate) int { return c.rarest }},
	{"it has a title", func(c *candidate) int { return min(1, len(strings.TrimSpace(c.Name))) }},
	{fewerSteps, func(c *candidate) int { return -c.ownSteps }},
}

const fewerSteps = "it has fewer steps"

// prefer orders candidates from the one most worth keeping.
func prefer(a, b *candidate) int {
	for _, c := range criteria {
		if d := cmp.Compare(c.merit(b), c.merit(a)); d != 0 {
			return d
		}
	}
	return a.compare(b.Place)
}

func whyKeep(keep, redundant *candidate) string {
	for i, c := range criteria {
		switch d := cmp.Compare(c.merit(keep), c.merit(redundant)); {
		case d > 0 && i == 1 && len(without(redundant.tags, keep.tags)) == 0:
			return "it carries the other's tags, and more"
		case d > 0 && c.reason == fewerSteps:
			return whyShorter(keep.written, redundant.written)
		case d > 0:
			return c.reason
		case d < 0:
			return whyNeeded(keep, redundant)
		}
	}
	if keep.compare(redundant.Place) > 0 {
		return whyNeeded(keep, redundant)
	}
	return "it comes first"
}

// whyShorter is for a keeper with fewer steps of its own. A reader counts the Background and the rows of tables too.
func whyShorter(keep, redundant *gherkin.Scenario) string {
	lines := func(s *gherkin.Scenario) (n int) {
		for i := range s.Steps {
			n += 1 + len(s.Steps[i].Table)
		}
		return n
	}
	switch {
	case len(keep.Steps) >= len(redundant.Steps):
		return "it leaves more of its steps to a Background"
	case lines(keep) >= lines(redundant):
		return "it has a table in place of some steps"
	}
	return fewerSteps
}

// whyNeeded is for a keeper that the criteria would not have chosen, had the other covered it.
func whyNeeded(keep, redundant *candidate) string {
	switch kept, other := &keep.variants[0].forms[byEvents], &redundant.variants[0].forms[byEvents]; {
	case failureObstacle(keep.subject, redundant.subject) != "":
		return criteria[2].reason
	case other.coveredBy(kept) && !kept.coveredBy(other):
		return "it checks more along the way"
	}
	return "it is not known to be redundant itself"
}

// wording is what the uses of one step have in common: all but its values and names.
func wording(text string) string {
	var common strings.Builder
	for t := range gherkin.Tokens(text) {
		if t.IsValue() || strings.IndexFunc(t.Text, unicode.IsUpper) == 0 {
			t.Text = "_"
		}
		common.WriteString(t.Text)
		common.WriteByte(' ')
	}
	return common.String()
}

// usage counts the uses of steps. Texts with one wording share a count.
type usage struct{ byText, byWording map[string]*int }

// maxTexts bounds the texts whose wording is remembered. The common ones come early.
const maxTexts = 1 << 14

func (u usage) of(text string) *int {
	count := u.byText[text]
	if count == nil {
		w := wording(text)
		if count = u.byWording[w]; count == nil {
			count = new(int)
			u.byWording[w] = count
		}
		if len(u.byText) < maxTexts {
			u.byText[text] = count
		}
	}
	return count
}

// usageIn counts the steps that are in no Background. It goes by the feature files where they are at
// hand, so that the keeper of a pair does not depend on which other scenarios ran.
func usageIn(set *trace.Set, features *gherkin.File) usage {
	u := usage{map[string]*int{}, map[string]*int{}}
	if features != nil {
		for i := range features.Scenarios {
			for _, step := range features.Scenarios[i].Steps {
				if !step.Background {
					*u.of(step.Text)++
				}
			}
		}
		return u
	}
	for i := range set.Scenarios {
		s := &set.Scenarios[i]
		for j := 0; j < len(s.Steps) && s.Look == 1; j++ {
			if s.Steps[j].Role == trace.Own {
				*u.of(s.Steps[j].Text)++
			}
		}
	}
	return u
}

// rate finds out how many steps a candidate has of its own, and how common they are.
func (u usage) rate(c *candidate) {
	for i := range c.first().Steps {
		if step := &c.first().Steps[i]; step.Role == trace.Own {
			if uses := *u.of(step.Text); c.ownSteps == 0 || uses < c.rarest {
				c.rarest = uses
			}
			c.ownSteps++
		}
	}
}
