package pat

import (
	"hash/maphash"
	"slices"

	"github.com/bddup/bddup/trace"
)

// A scenario is reduced to facts, each a hash of an event and of what led to it. One
// scenario covers another if it gives every fact that the other needs. There are
// three views of it. The first two are exact, and only they can gate.
type view int

const (
	// bySteps is the sequence of step definitions with their arguments. It needs no
	// events, so it alone serves where glue could not be followed.
	bySteps view = iota
	// byEvents is the sequence of events, whatever steps caused them.
	byEvents
	// unordered lets events change places, and lets a Then step be missing.
	unordered
	views
)

type fact uint64

var seed = maphash.MakeSeed()

func text(s string) fact { return fact(maphash.String(seed, s)) }

func (f fact) and(others ...fact) fact {
	for _, o := range others {
		f = fact(maphash.Comparable(seed, [2]fact{f, o}))
	}
	return f
}

// list adds facts with their number, so that it is plain where they end.
func (f fact) list(others []fact) fact { return f.and(fact(len(others))).and(others...) }

func truth(b bool) fact {
	if b {
		return 1
	}
	return 0
}

// form is a variant in one view.
type form struct {
	// needs are sorted. Besides them it gives what it passes on its way.
	needs, passes []fact
	// ids has the fact of each event or, by steps, of each step.
	ids []fact
	// order is the fact of its whole sequence.
	order fact
	// setUp is the state after its last Given or When. Only the unordered view has it.
	setUp fact
}

func (f *form) gives(x fact) bool {
	_, needed := slices.BinarySearch(f.needs, x)
	if !needed {
		_, needed = slices.BinarySearch(f.passes, x)
	}
	return needed
}

// each visits the facts that it gives.
func (f *form) each(visit func(fact)) {
	for _, list := range [...][]fact{f.needs, f.passes} {
		for _, x := range list {
			visit(x)
		}
	}
}

func (f *form) coveredBy(g *form) bool {
	return !slices.ContainsFunc(f.needs, func(x fact) bool { return !g.gives(x) })
}

// sealed returns a copy that takes no more memory than it must.
func (f form) sealed() form {
	slices.Sort(f.needs)
	slices.Sort(f.passes)
	f.needs, f.passes = slices.Compact(f.needs), slices.Compact(f.passes)
	all, a, b := slices.Concat(f.needs, f.passes, f.ids), len(f.needs), len(f.needs)+len(f.passes)
	f.needs, f.passes, f.ids = all[:a:a], all[a:b:b], all[b:]
	return f
}

// builder makes forms. It uses its memory again for each.
type builder struct {
	form
	// state is the fact of the actions so far, and states what it was after each event.
	state  fact
	states []fact
	// sequence is the fact of all so far: the actions, and the checks among them.
	sequence fact
	repeats  map[fact]fact
}

func (b *builder) reduce(s *trace.Scenario, in view) form {
	b.form = form{needs: b.needs[:0], passes: b.passes[:0], ids: b.ids[:0]}
	b.state, b.sequence = fact(in), fact(in) // the views share no fact
	b.states = append(b.states[:0], b.state)
	if b.repeats == nil || len(b.repeats) > 1000 { // a map that was large stays slow to clear
		b.repeats = map[fact]fact{}
	}
	clear(b.repeats)
	switch in {
	case bySteps:
		b.addSteps(s)
	case byEvents:
		b.addEvents(s)
	default:
		b.addUnordered(s)
	}
	return b.sealed()
}

// extend adds to the sequence, each start of which a shorter scenario may be.
func (b *builder) extend(f fact) {
	b.sequence = b.sequence.and(f)
	b.passes = append(b.passes, b.sequence)
}

// end closes the sequence. If the hooks after the scenario look at the state that it
// ended in, no longer scenario covers it: that would show them another.
func (b *builder) end(looked bool) {
	b.needs, b.order = append(b.needs, b.sequence), b.sequence
	if whole := b.sequence.and(text("end")); looked {
		b.needs = append(b.needs, whole)
	} else {
		b.passes = append(b.passes, whole)
	}
}

// rank tells repeats of an event apart.
func (b *builder) rank(f fact) fact {
	b.repeats[f]++
	return f.and(b.repeats[f])
}

// content is the fact of an event and of what it uses.
func (b *builder) content(e event, withStates bool) fact {
	id := text(string(e.Kind)).and(text(e.Name), text(e.Input))
	if isCheck(e.Kind) || e.Kind == trace.KindDecision { // its name is only for people
		id = truth(isCheck(e.Kind)).and(text(e.Input))
	}
	// What the glue set up unseen shows only in what production then does. Its branches may be those of a cold cache.
	if i := slices.IndexFunc(e.Outputs, isStatus); i >= 0 && e.hasOnlyValues() && e.Kind != trace.KindSource {
		id = id.and(text(e.Outputs[i].Digest))
	}
	for _, r := range e.From {
		if !r.State {
			id = id.and(b.ids[r.Event])
		} else if withStates {
			id = id.and(b.states[r.Event])
		}
	}
	return id
}

func (b *builder) addSteps(s *trace.Scenario) {
	b.sequence = b.sequence.and(text(s.Context))
	looked := false
	for i := range s.Steps {
		step := &s.Steps[i]
		if step.IsGherkin() {
			b.extend(text(step.Definition))
			b.ids = append(b.ids, b.sequence)
		}
		looked = looked || step.Role == trace.After && step.Gap.Reason != "" && step.Gap.Reason != trace.OldRules
	}
	// Without values to go by, all that a hook does with them is looking.
	events := flatten(s)
	b.end(looked || slices.ContainsFunc(events, func(e event) bool {
		return e.step.Role == trace.After && e.Kind != trace.KindSource && !onlyCleansUp(e, events)
	}))
}

// onlyCleansUp reports whether an event is a hook's clean-up after the scenario, or a check on that.
func onlyCleansUp(e event, all []event) bool {
	if e.step.Role != trace.After || e.Kind == trace.KindCleanup {
		return e.step.Role == trace.After
	}
	return isCheck(e.Kind) && len(e.From) == 1 && !e.From[0].State && all[e.From[0].Event].Kind == trace.KindCleanup
}

func (b *builder) addEvents(s *trace.Scenario) {
	events, looked := flatten(s), false
	for i := range s.Steps {
		step := &s.Steps[i]
		if showsNothing(step) {
			b.extend(text(step.Definition))
		}
		for range step.Events {
			id, acts := b.addEvent(events[len(b.ids)], events)
			b.ids, b.states = append(b.ids, id), append(b.states, b.state)
			looked = looked || acts && step.Role == trace.After
		}
	}
	b.end(looked)
}

// addEvent returns the fact of an event, and whether it is an action.
func (b *builder) addEvent(e event, all []event) (id fact, acts bool) {
	id = b.content(e, true)
	switch isAfter := e.step.Role == trace.After; {
	case e.Kind == trace.KindSource:
		return b.rank(id), false
	case onlyCleansUp(e, all):
	case isAfter && (isCheck(e.Kind) || e.Kind == trace.KindDecision), e.Kind == trace.KindExtra && e.step.Phase != "then":
		b.needs = append(b.needs, id)
	case isCheck(e.Kind):
		// It names its values and their states, so it cannot fail the second time.
		if b.repeats[id]++; b.repeats[id] == 1 {
			b.extend(id)
			b.passes = append(b.passes, id)
		}
	default:
		b.state = b.state.and(id)
		b.extend(id)
		return b.state, true
	}
	return id, false
}

// addUnordered takes the state to be the sum of the Givens and Whens, so that their
// order does not count. What a Then does or checks is a fact of its own, in that state.
func (b *builder) addUnordered(s *trace.Scenario) {
	for i := range s.Steps {
		step := &s.Steps[i]
		if showsNothing(step) {
			b.need(text(step.Definition).and(b.state))
		}
		for j := range step.Events {
			b.ids = append(b.ids, b.addLoosely(step, &step.Events[j]))
		}
		if step.Role == trace.Own && step.Phase != "then" && len(step.Events) > 0 {
			b.setUp = b.state
		}
	}
	b.needs = append(b.needs, text("state").and(b.state))
}

func (b *builder) addLoosely(step *trace.Step, e *trace.Event) fact {
	id := b.content(event{e, step}, false)
	switch {
	case e.Kind == trace.KindSource || e.Kind == trace.KindExtra || step.Role == trace.After:
	case step.Phase == "then":
		id = id.and(b.state)
		b.need(id)
	case !isCheck(e.Kind):
		id = b.rank(id)
		b.passes = append(b.passes, text("state").and(b.state))
		b.state, b.order = b.state+id, b.order.and(id)
	}
	return id
}

func (b *builder) need(f fact) { b.needs, b.order = append(b.needs, f), b.order.and(f) }

// showsNothing reports whether a step left no event, though it is there to check something or
// was not followed. It then counts by its definition.
func showsNothing(s *trace.Step) bool {
	if s.Gap.Reason == trace.NoValues {
		// A source without outputs says that the step has only kept values for later ones.
		shows := func(e trace.Event) bool { return e.Kind != trace.KindSource || len(e.Outputs) == 0 }
		return s.IsGherkin() && !slices.ContainsFunc(s.Events, shows)
	}
	return s.IsGherkin() && len(s.Events) == 0 &&
		(s.Phase == "then" || s.Phase == "" || s.Gap.Reason == trace.Unfollowed)
}

func isCheck(k trace.Kind) bool { return k == trace.KindCheck || k == trace.KindExtra }
