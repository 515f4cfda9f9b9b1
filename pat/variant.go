package pat

import (
	"slices"

	"github.com/bddup/bddup/trace"
)

// variant is a scenario as one suite ran it, with its runs taken together.
type variant struct {
	looks []*trace.Scenario
	// steady is set if every run had the same events.
	steady bool
	// unstable says how the runs differed in what the scenario's steps did,
	// and failedAgain that one of them did not pass.
	unstable    string
	failedAgain bool
	// gap is the gravest of all its steps and hooks.
	gap        trace.Gap
	concurrent bool
	forms      [views]form
	// answered is what answers returns, once it was asked.
	answered fact
	// pathFact is what path returns, once it was asked.
	pathFact *fact
}

// event is a trace.Event with its step.
type event struct {
	*trace.Event
	step *trace.Step
}

// hasOnlyValues reports whether its input is a digest of run-time values, and not of how they were made.
func (e event) hasOnlyValues() bool { return e.step.Gap.Reason == trace.NoValues }

func flatten(s *trace.Scenario) []event {
	n := 0
	for i := range s.Steps {
		n += len(s.Steps[i].Events)
	}
	events := make([]event, 0, n)
	for i := range s.Steps {
		for j := range s.Steps[i].Events {
			events = append(events, event{&s.Steps[i].Events[j], &s.Steps[i]})
		}
	}
	return events
}

// stepEvents yields the events of the first run that are not those of hooks.
func (v *variant) stepEvents(yield func(*trace.Step, *trace.Event) bool) {
	for i := range v.looks[0].Steps {
		step := &v.looks[0].Steps[i]
		for j := 0; j < len(step.Events) && step.IsGherkin(); j++ {
			if !yield(step, &step.Events[j]) {
				return
			}
		}
	}
}

// suite identifies the suite that ran it.
func (v *variant) suite() fact { return text(v.looks[0].Suite).and(text(v.looks[0].Dir)) }

func newVariant(looks []*trace.Scenario, forms [views]form) *variant {
	v := &variant{steady: true, forms: forms}
	for _, look := range looks {
		if look.Status == trace.Passed {
			v.addLook(look)
			continue
		}
		v.failedAgain = true
		v.unstable = "it passed at first and was " + string(look.Status) + " when it ran again in another order"
		if look.Status == trace.Failed {
			v.unstable = "it passed at first and failed when it ran again in another order"
		}
	}
	return v
}

func (v *variant) addLook(look *trace.Scenario) {
	v.looks = append(v.looks, look)
	for i := range look.Steps {
		v.gap.Widen(look.Steps[i].Gap)
		v.concurrent = v.concurrent || look.Steps[i].Concurrent
	}
	if len(v.looks) == 1 {
		return
	}
	first, later := flatten(v.looks[0]), flatten(look)
	if slices.EqualFunc(first, later, func(a, b event) bool { return alike(a, b) && slices.Equal(a.From, b.From) }) {
		return
	}
	if v.steady = false; v.unstable == "" && !v.concurrent && !sendAlike(first, later) {
		v.unstable = "it did not send and check the same when it ran again"
	}
}

func alike(a, b event) bool { return a.Kind == b.Kind && a.Name == b.Name && a.Input == b.Input }

// sendAlike reports whether the steps of two runs sent and checked the same.
func sendAlike(a, b []event) bool {
	inHook := func(e event) bool { return !e.step.IsGherkin() || e.Kind == trace.KindSource }
	return slices.EqualFunc(slices.DeleteFunc(a, inHook), slices.DeleteFunc(b, inHook), func(x, y event) bool {
		return alike(x, y) || x.hasOnlyValues() && x.Name == y.Name // a random value is only noise
	})
}

// acts reports whether the steps were seen to do anything but check.
func (v *variant) acts() bool {
	for _, e := range v.stepEvents {
		if !isCheck(e.Kind) && e.Kind != trace.KindSource && e.Kind != trace.KindDecision {
			return true
		}
	}
	return false
}

// hasEvidence reports whether the scenario's own steps did or checked anything.
func (v *variant) hasEvidence() bool {
	return slices.ContainsFunc(v.looks[0].Steps, func(s trace.Step) bool {
		return s.Role == trace.Own && (len(s.Events) > 0 || s.Gap.Reason != "" || showsNothing(&s))
	})
}
