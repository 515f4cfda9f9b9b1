package pat

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/bddup/bddup/trace"
)

// candidate is a subject with what decides whether it is kept.
type candidate struct {
	*subject
	// rarest is the number of scenarios that use its least common step.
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
	{"it says the same in fewer steps", func(c *candidate) int { return -c.ownSteps }},
}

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
		case d > 0:
			return c.reason
		case d < 0:
			return "it covers more"
		}
	}
	return "it comes first"
}

// data matches what mostly varies between uses of one step: quotations, numbers and names.
var data = regexp.MustCompile(`"[^"]*"|'[^']*'|-?\d+(\.\d+)?|\p{Lu}[\p{L}\d]*`)

// rateSteps finds out how common each candidate's steps are.
func rateSteps(candidates []*candidate) {
	// Texts with one wording share a count.
	byText, byWording := map[string]*int{}, map[string]*int{}
	var users []*int
	for _, c := range candidates {
		for i := range c.first().Steps {
			step := &c.first().Steps[i]
			if step.Role != trace.Own {
				continue
			}
			count := byText[step.Text]
			if count == nil {
				wording := data.ReplaceAllString(step.Text, "_")
				if count = byWording[wording]; count == nil {
					count = new(int)
					byWording[wording] = count
				}
				if len(byText) < maxTexts {
					byText[step.Text] = count
				}
			}
			*count++
			users, c.ownSteps = append(users, count), c.ownSteps+1
		}
	}
	for _, c := range candidates {
		for _, count := range users[:c.ownSteps] {
			if c.rarest == 0 || *count < c.rarest {
				c.rarest = *count
			}
		}
		users = users[c.ownSteps:]
	}
}

// maxTexts bounds the texts whose wording is remembered. The common ones come early.
const maxTexts = 1 << 14
