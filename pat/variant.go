package pat

import (
	"cmp"
	"slices"

	"github.com/bddup/bddup/trace"
)

// variant is a scenario as one suite ran it, with its looks taken together.
type variant struct {
	looks []*trace.Scenario
	// steady is set if every look had the same events.
	steady bool
	// unstable says how the looks differed in what the scenario's steps did,
	// and failedAgain that one of them did not pass.
	unstable    string
	failedAgain bool
	untraced    string
	incomplete  string
	// lastLibrary numbers, from 1, the last step that is untraced because it calls a
	// library. leavesOtherwise is set if a step is untraced for another reason.
	lastLibrary     int
	leavesOtherwise bool
	forms           [views]form
	// answered is what answers returns, once it was asked.
	answered fact
}

// event is a trace.Event with its place, and with the effect that it had in any look.
type event struct {
	*trace.Event
	step   *trace.Step
	effect trace.Effect
	after  []int
}

// flatten overwrites events with those of an execution.
func flatten(events []event, s *trace.Scenario) []event {
	events = events[:0]
	for i := range s.Steps {
		for j := range s.Steps[i].Events {
			e := &s.Steps[i].Events[j]
			events = append(events, event{e, &s.Steps[i], e.Effect, e.After})
		}
	}
	return events
}

// stepEvents yields the events of the first look that are not those of hooks.
func (v *variant) stepEvents(yield func(*trace.Step, *trace.Event) bool) {
	for i := range v.looks[0].Steps {
		step := &v.looks[0].Steps[i]
		for j := 0; j < len(step.Events) && isStep(step); j++ {
			if !yield(step, &step.Events[j]) {
				return
			}
		}
	}
}

var severity = map[trace.Effect]int{trace.Reads: 1, trace.Writes: 2, trace.Anything: 3}

func (b *builder) newVariant(looks []*trace.Scenario) *variant {
	v := &variant{steady: true}
	b.events = flatten(b.events, looks[0])
	for i, look := range looks {
		if look.Status != trace.Passed {
			v.failedAgain, v.unstable = true, "it passed at first and was "+string(look.Status)+" when it ran again in another order"
			if look.Status == trace.Failed {
				v.unstable = "it passed at first and failed when it ran again in another order"
			}
			continue
		}
		v.addLook(look)
		if i > 0 && !b.merge(look) {
			if v.steady = false; v.unstable == "" && !sendAlike(b.events, b.later) {
				v.unstable = "it did not send and check the same when it ran again"
			}
		}
	}
	for in := range views {
		v.forms[in] = b.reduce(v, in)
	}
	return v
}

func (v *variant) addLook(look *trace.Scenario) {
	v.looks = append(v.looks, look)
	n := 0
	for i := range look.Steps {
		step := &look.Steps[i]
		if v.incomplete = cmp.Or(v.incomplete, step.Incomplete); !isStep(step) {
			continue
		}
		v.untraced = cmp.Or(v.untraced, step.Untraced)
		if n++; callsLibrary(step) {
			v.lastLibrary = max(v.lastLibrary, n)
		} else if step.Untraced != "" {
			v.leavesOtherwise = true
		}
	}
}

// eventsOf returns a variant's events, until the builder is used again. A variant
// does not keep them, since they would be half of its size.
func (b *builder) eventsOf(v *variant) []event {
	b.events = flatten(b.events, v.looks[0])
	for _, look := range v.looks[1:] {
		b.merge(look)
	}
	return b.events
}

func alike(a, b event) bool { return a.Kind == b.Kind && a.Name == b.Name && a.Input == b.Input }

// sendAlike reports whether the steps of two looks sent and checked the same.
func sendAlike(a, b []event) bool {
	inHook := func(e event) bool { return !isStep(e.step) || e.Kind == trace.KindSource }
	return slices.EqualFunc(slices.DeleteFunc(slices.Clone(a), inHook), slices.DeleteFunc(slices.Clone(b), inHook), alike)
}

// merge adds the effects of a later look, if it had the same events.
func (b *builder) merge(look *trace.Scenario) bool {
	b.later = flatten(b.later, look)
	if !slices.EqualFunc(b.events, b.later, func(x, y event) bool { return alike(x, y) && slices.Equal(x.From, y.From) }) {
		return false
	}
	for i, other := range b.later {
		e := &b.events[i]
		if other.effect != e.effect && severity[other.effect] > severity[e.effect] {
			e.effect = other.effect
		}
		if !slices.Equal(e.after, other.after) {
			e.after = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.after, other.after))))
		}
	}
	return true
}

// leavesLike reports whether two variants leave by ways that are not traced only
// within first steps that are the same, as in a Background, and only by calls of
// libraries. The same data then left, and glue was followed throughout.
func (v *variant) leavesLike(other *variant) bool {
	last := max(v.lastLibrary, other.lastLibrary)
	these, those := v.forms[bySteps].ids, other.forms[bySteps].ids
	return !v.leavesOtherwise && !other.leavesOtherwise && last > 0 && last <= min(len(these), len(those)) && these[last-1] == those[last-1]
}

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
