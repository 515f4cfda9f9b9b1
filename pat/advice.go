package pat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace"
)

// adviseCovered reports the scenarios that stay though another covers them, and returns the others.
func (j *judge) adviseCovered(rest []*candidate) []*candidate {
	// No match among these gates, or one of the two would be gone.
	j.match(rest, false)
	return slices.DeleteFunc(rest, func(c *candidate) bool {
		if m := c.covered; m.keeper != nil && hasUnseenValues(c.variants[0], m.keeper.variants[0], m.view) {
			c.covered = match{}
		}
		m := c.covered
		if m.keeper != nil {
			obstacle := j.hindrance(c, m.keeper, m).dispute
			obstacle.reason = cmp.Or(obstacle.reason, "the keeper has a finding of its own")
			j.report(c, m, obstacle)
		}
		return m.keeper != nil
	})
}

// hasUnseenValues reports whether two variants have one step with other values, or other steps that show only
// checks. If the probe follows no values, equal events do not show that the glue has done the same.
func hasUnseenValues(a, b *variant, in view) bool {
	if in == bySteps || a.gap.Reason != trace.NoValues {
		return false
	}
	x, y := a.looks[0], b.looks[0]
	only := func(one, other *trace.Scenario) []trace.Step {
		return slices.DeleteFunc(slices.Clone(one.Steps), func(s trace.Step) bool {
			equal := func(t trace.Step) bool { return s.Text == t.Text && s.Argument == t.Argument }
			return !s.IsGherkin() || slices.ContainsFunc(other.Steps, equal)
		})
	}
	these, those := only(x, y), only(y, x)
	if len(these) > 0 && (!a.acts() || !b.acts()) {
		return true
	}
	return slices.ContainsFunc(these, func(s trace.Step) bool {
		return slices.ContainsFunc(those, func(t trace.Step) bool {
			return x.File == y.File && s.Line == t.Line || wording(s.Text) == wording(t.Text)
		})
	})
}

// advise reports the scenarios that share their path, or else their action.
func (j *judge) advise(rest []*candidate) {
	advised := map[*candidate]bool{}
	for _, group := range groupBy(rest, (*variant).path) {
		// A scenario on a boundary is the one that its class needs.
		for _, c := range group {
			c.findBoundaries()
		}
		slices.SortStableFunc(group, func(a, b *candidate) int { return len(b.boundaries) - len(a.boundaries) })
		for _, c := range group[1:] {
			if otherData(c, group[0]) && j.result.ranking.oneCase(c, group[0]) {
				advised[c] = true
				j.result.add(samePath(c, group[0], whyKeep(group[0], c)), c.subject, group[0].subject)
			}
		}
	}
	rest = slices.DeleteFunc(rest, func(c *candidate) bool { return advised[c] })
	for _, group := range groupBy(rest, (*variant).action) {
		for _, c := range group[1:] {
			j.result.add(Finding{
				Kind: Mergeable, KeepReason: whyKeep(group[0], c),
				Reason: "Both have the same set-up and action, and check other things; one scenario could make all the checks.",
			}, c.subject, group[0].subject)
		}
	}
}

// groupBy returns the groups of two or more with the same key, other than 0.
func groupBy(candidates []*candidate, key func(*variant) fact) (groups [][]*candidate) {
	byKey := map[fact][]*candidate{}
	for _, c := range candidates {
		if k := key(c.variants[0]); k != 0 {
			byKey[k] = append(byKey[k], c)
		}
	}
	for _, group := range byKey {
		if len(group) > 1 {
			groups = append(groups, group)
		}
	}
	return groups
}

func (v *variant) setUp() fact {
	if v.gap.Reason == trace.Unfollowed {
		return 0
	}
	return v.forms[unordered].setUp
}

// action is the setUp of a variant whose last action is a When of its own. Without one, its Thens do the acting.
func (v *variant) action() fact {
	acts := false
	for step, e := range v.stepEvents {
		if step.Phase != "then" && e.Kind != trace.KindSource {
			acts = step.Role == trace.Own && step.Phase == "when"
		}
	}
	if !acts {
		return 0
	}
	return v.setUp()
}

// path is the fact of a variant's calls and branches, without their data. It
// is 0 if its own steps ran no production code.
func (v *variant) path() fact {
	if v.pathFact == nil {
		v.pathFact = new(v.findPath())
	}
	return *v.pathFact
}

func (v *variant) findPath() fact {
	var path fact
	own := false
	for step, e := range v.stepEvents {
		if e.Kind == trace.KindSource || e.Kind == trace.KindExtra {
			continue
		}
		path, own = path.and(text(e.Name)), own || step.Role == trace.Own && len(e.Branches) > 0
		for _, branch := range e.Branches {
			if !isBoundary(branch) {
				path = path.and(text(branch))
			}
		}
		if i := slices.IndexFunc(e.Outputs, isStatus); i >= 0 {
			path = path.and(text(e.Outputs[i].Digest))
		}
	}
	if !own {
		return 0
	}
	return path
}

func isStatus(o trace.Output) bool { return o.Name == trace.StatusOutput }

func isBoundary(branch string) bool { return strings.HasSuffix(branch, "=") }

func (c *candidate) findBoundaries() {
	c.boundaries = nil
	seen := map[string]bool{}
	for _, e := range c.variants[0].stepEvents {
		for _, branch := range e.Branches {
			if isBoundary(branch) && !seen[branch] {
				seen[branch], c.boundaries = true, append(c.boundaries, branch)
			}
		}
	}
}

func otherData(a, b *candidate) bool {
	setUp := a.variants[0].setUp()
	return setUp == 0 || setUp != b.variants[0].setUp()
}

// isSamePath is false for scenarios that have not run.
func isSamePath(a, b *candidate) bool {
	if len(a.variants) == 0 {
		return false
	}
	path := a.variants[0].path()
	return path != 0 && path == b.variants[0].path() && otherData(a, b)
}

func samePath(c, keeper *candidate, keepReason string) Finding {
	f := Finding{
		Kind: SamePath, KeepReason: keepReason,
		Reason: "Both make the same calls and take the same branches, on other data; they are probably one equivalence class.",
	}
	alone := func(a, b *candidate) string {
		for _, branch := range a.boundaries {
			if !slices.Contains(b.boundaries, branch) {
				return strings.TrimSuffix(branch, "=")
			}
		}
		return ""
	}
	if at := alone(keeper, c); at != "" {
		f.KeepReason = "it sits on the boundary of the comparison at " + at
		f.Reason += " The keeper sits exactly on the boundary of the comparison at " + at + "."
	}
	if at := alone(c, keeper); at != "" {
		f.Reason += " This one sits exactly on the boundary of the comparison at " + at + ", so it is worth keeping too."
	}
	return f
}
