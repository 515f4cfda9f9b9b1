package pat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace"
)

// variant is a scenario as one suite ran it, with its looks taken together.
type variant struct {
	looks []*trace.Scenario
	// events are those of the first look.
	events []event
	// steady is set if every look had the same events.
	steady bool
	// unstable says how the looks differed in what the scenario's steps did,
	// and failedAgain that one of them did not pass.
	unstable    string
	failedAgain bool
	untraced    string
	incomplete  string
	forms       [views]*form
}

// event is a trace.Event with its place, and with the effect that it had in any look.
type event struct {
	*trace.Event
	step   *trace.Step
	effect trace.Effect
	after  []int
}

func flatten(s *trace.Scenario) []event {
	n := 0
	for i := range s.Steps {
		n += len(s.Steps[i].Events)
	}
	events := make([]event, 0, n)
	for i := range s.Steps {
		for j := range s.Steps[i].Events {
			e := &s.Steps[i].Events[j]
			events = append(events, event{e, &s.Steps[i], e.Effect, e.After})
		}
	}
	return events
}

var severity = map[trace.Effect]int{trace.Reads: 1, trace.Writes: 2, trace.Anything: 3}

func newVariant(looks []*trace.Scenario) *variant {
	v := &variant{events: flatten(looks[0]), steady: true}
	for i, look := range looks {
		if look.Status != trace.Passed {
			v.failedAgain, v.unstable = true, "it passed at first and was "+string(look.Status)+" when it ran again in another order"
			if look.Status == trace.Failed {
				v.unstable = "it passed at first and failed when it ran again in another order"
			}
			continue
		}
		v.looks = append(v.looks, look)
		for j := range look.Steps {
			if v.incomplete = cmp.Or(v.incomplete, look.Steps[j].Incomplete); isStep(&look.Steps[j]) {
				v.untraced = cmp.Or(v.untraced, look.Steps[j].Untraced)
			}
		}
		if i > 0 {
			v.merge(flatten(look))
		}
	}
	for view := range views {
		v.forms[view] = v.reduce(view)
	}
	return v
}

func (v *variant) merge(other []event) {
	alike := func(a, b event) bool { return a.Kind == b.Kind && a.Name == b.Name && a.Input == b.Input }
	if !slices.EqualFunc(v.events, other, func(a, b event) bool { return alike(a, b) && slices.Equal(a.From, b.From) }) {
		v.steady = false
		inHook := func(e event) bool { return !isStep(e.step) || e.Kind == trace.KindSource }
		a, b := slices.DeleteFunc(slices.Clone(v.events), inHook), slices.DeleteFunc(other, inHook)
		if v.unstable == "" && !slices.EqualFunc(a, b, alike) {
			v.unstable = "it did not send and check the same when it ran again"
		}
		return
	}
	for i := range v.events {
		e := &v.events[i]
		if severity[other[i].effect] > severity[e.effect] {
			e.effect = other[i].effect
		}
		if !slices.Equal(e.after, other[i].after) {
			e.after = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.after, other[i].after))))
		}
	}
}

// leavesLike reports whether two variants leave by ways that are not traced only
// within first steps that are the same, as in a Background, and only by calls of
// libraries. The same data then left, and glue was followed throughout.
func (v *variant) leavesLike(other *variant) bool {
	last := 0
	for _, look := range slices.Concat(v.looks, other.looks) {
		n := 0
		for i := range look.Steps {
			if step := &look.Steps[i]; isStep(step) {
				if n++; strings.HasPrefix(step.Untraced, libraryCall) {
					last = max(last, n)
				} else if step.Untraced != "" {
					return false
				}
			}
		}
	}
	these, those := v.forms[bySteps].ids, other.forms[bySteps].ids
	return last > 0 && last <= min(len(these), len(those)) && these[last-1] == those[last-1]
}

// libraryCall begins a probe's reason for a call whose arguments it saw, but not what became of them.
const libraryCall = "glue calls "

// hasEvidence reports whether the scenario's own steps did or checked anything.
func (v *variant) hasEvidence() bool {
	return slices.ContainsFunc(v.looks[0].Steps, func(s trace.Step) bool {
		return s.Role == trace.Own && (len(s.Events) > 0 || s.Untraced+s.Incomplete != "" || looksUnseen(&s))
	})
}

// looksUnseen reports whether a step may check something that left no trace.
func looksUnseen(s *trace.Step) bool {
	return isStep(s) && (s.Phase == "then" || s.Phase == "" && len(s.Events) == 0) &&
		!slices.ContainsFunc(s.Events, func(e trace.Event) bool { return isCheck(e.Kind) })
}

func isCheck(k trace.Kind) bool { return k == trace.KindCheck || k == trace.KindImplied }
