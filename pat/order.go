package pat

import (
	"maps"
	"slices"

	"github.com/bddup/bddup/trace"
)

// Two scenarios that do the same can still test two things, if the first leaves
// something behind that the second meets: a filled cache, or a name that is taken. It
// shows as an answer that goes to whichever of them runs second.

// A sign is a branch, or else a status of the events of one name. Where values are not followed,
// the glue's own state is unseen, so any value that goes in or out is a sign too.
type sign struct{ branch, event, status, value string }

// signs lists the statuses of the events that both variants have and, if their steps are
// equal, the branches. Between other steps, the branches of a cold cache count as noise.
func (v *variant) signs(look *trace.Scenario, in view, other *variant) map[sign]event {
	signs := map[sign]event{}
	these, those := &v.forms[bySteps], &other.forms[bySteps]
	equalSteps := these.gives(those.order) || those.gives(these.order)
	for _, e := range v.sharedEvents(look, in, &other.forms[in]) {
		for _, branch := range e.AllBranches() {
			if equalSteps && !isBoundary(branch) {
				signs[sign{branch: branch}] = e
			}
		}
		for _, o := range e.Outputs {
			if o.Name == trace.StatusOutput {
				signs[sign{event: e.Name, status: o.Digest}] = e
			} else if equalSteps && e.hasOnlyValues() {
				signs[sign{event: e.Name, value: o.Digest}] = e
			}
		}
		if equalSteps && e.hasOnlyValues() {
			signs[sign{event: e.Name, value: e.Input}] = e
		}
	}
	return signs
}

// followsOrder returns a sign that only the later of the two showed whenever they ran
// in one process, in either order. It is empty if there is none.
func followsOrder(a, b *variant, in view) string {
	var always map[sign]event
	orders := map[bool]bool{}
	for _, x := range a.looks {
		i := slices.IndexFunc(b.looks, func(y *trace.Scenario) bool { return y.Look == x.Look })
		if i < 0 || x.Position == 0 || b.looks[i].Position == 0 {
			continue
		}
		first, second := a.signs(x, in, b), b.signs(b.looks[i], in, a)
		swapped := x.Position > b.looks[i].Position
		if orders[swapped] = true; swapped {
			first, second = second, first
		}
		maps.DeleteFunc(second, func(s sign, _ event) bool {
			return first[s].Event != nil || always != nil && always[s].Event == nil
		})
		always = second
	}
	// Without values, one order is enough to ask for the other: the first run may have had several processes.
	if len(orders) < 2 && a.gap.Reason != trace.NoValues || len(always) == 0 {
		return ""
	}
	var phrases []string
	for s, e := range always {
		switch {
		case s.branch != "":
			phrases = append(phrases, "takes the branch at "+s.branch)
		case s.value != "":
			phrases = append(phrases, "has other values in the "+e.described())
		default:
			phrases = append(phrases, "gets another status from the "+e.described())
		}
	}
	return slices.Min(phrases)
}

// varies reports whether a variant's runs differ in what followsOrder looks at.
func (v *variant) varies() bool {
	status := func(e event) string {
		if i := slices.IndexFunc(e.Outputs, isStatus); i >= 0 {
			return e.Outputs[i].Digest
		}
		return ""
	}
	same := func(a, b event) bool {
		sameValues := !a.hasOnlyValues() || a.Input == b.Input && slices.Equal(a.Outputs, b.Outputs)
		return sameValues && slices.Equal(a.AllBranches(), b.AllBranches()) && status(a) == status(b)
	}
	first := flatten(v.looks[0])
	return slices.ContainsFunc(v.looks[1:], func(look *trace.Scenario) bool {
		return !slices.EqualFunc(first, flatten(look), same)
	})
}
