package pat

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace"
)

// A scenario is reduced to facts: "the system reached this state", "this was
// read in that state", "this was checked of that result". Each fact is a hash of
// an event and of all that led to it. One scenario covers another if it gives
// every fact that the other needs. There are three views, any of which will do.
type view int

const (
	// bySteps takes steps with the same definition and arguments to be the
	// same. It needs no events, so it alone serves where a way out is not traced.
	bySteps view = iota
	// inOrder takes the events in their order, whatever steps caused them.
	inOrder
	// byEffect lets independent events change places, and lets a Then step that
	// only reads be missing.
	byEffect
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
	// needs are sorted. Besides them it gives the states that it passes through,
	// and the checks that its others imply.
	needs, passes []fact
	actions       int
	// ids has the fact of each event or, by steps, of each step.
	ids []fact
	// order tells scenarios apart that have the same facts in another order. Checks
	// have their own, since merging two steps moves them among the other events.
	order struct{ events, checks fact }
	// setUp is the state after its last Given or When.
	setUp fact
}

func (f *form) gives(x fact) bool {
	_, needed := slices.BinarySearch(f.needs, x)
	if !needed {
		_, needed = slices.BinarySearch(f.passes, x)
	}
	return needed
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

// reduce makes a form of the variant whose events the builder has.
func (b *builder) reduce(v *variant, in view) form {
	b.form = form{needs: b.needs[:0], passes: b.passes[:0], ids: b.ids[:0]}
	if in == bySteps {
		b.addSteps(v.looks[0])
		return b.sealed()
	}
	b.ids, b.commute, b.barrier = zeroed(b.ids, len(b.events)), in == byEffect, 0
	b.state = fact(in) // the views share no fact
	b.states = append(b.states[:0], b.state)
	b.classify()
	n := 0
	var unseen fact // the steps so far that left no event
	for i := range v.looks[0].Steps {
		step := &v.looks[0].Steps[i]
		for range step.Events {
			b.add(n)
			n++
		}
		switch {
		case looksUnseen(step):
			b.need(text("unseen").and(text(step.Definition), b.state, unseen))
		case isStep(step) && len(step.Events) == 0:
			unseen = unseen.and(text(step.Definition))
		case !isStep(step) && step.Untraced != "":
			// What such a hook does is the same only if the hook is.
			b.need(text("hook").and(text(v.looks[0].Context), b.state))
		}
		if step.Role == trace.Own && step.Phase != "then" && len(step.Events) > 0 {
			b.setUp = b.state
		}
	}
	b.needs = append(b.needs, text("state").and(b.state))
	return b.sealed()
}

func zeroed[T any](buffer []T, n int) []T { return append(buffer[:0], make([]T, n)...) }

func (b *builder) addSteps(look *trace.Scenario) {
	state := text("steps").and(text(look.Context))
	for i := range look.Steps {
		if step := &look.Steps[i]; isStep(step) {
			state = state.and(text(step.Definition))
			b.ids, b.passes = append(b.ids, state), append(b.passes, state)
		}
	}
	if b.needs = append(b.needs, state); checksAtEnd(b.events) {
		b.needs = append(b.needs, text("end").and(state))
	}
}

// checksAtEnd reports whether the hooks after the scenario look at the state
// that it ended in. A longer scenario would show them another.
func checksAtEnd(events []event) bool {
	for _, e := range events {
		if e.step.Role == trace.After && (e.step.Untraced != "" || e.Kind == trace.KindCheck && slices.ContainsFunc(e.From, func(r trace.Ref) bool {
			return r.State || !onlyClearsUp(events[r.Event]) && events[r.Event].Kind != trace.KindSource
		})) {
			return true
		}
	}
	return false
}

// tearsDown reports whether an event clears up after the scenario.
func tearsDown(e event) bool {
	if e.step.Role != trace.After || e.effect == trace.NoEffect {
		return false
	}
	name := strings.ToLower(e.Name[strings.LastIndex(e.Name, ".")+1:])
	return e.effect != trace.Reads || name == "close" || name == "stop" || name == "shutdown"
}

// onlyClearsUp reports whether a check on a teardown says nothing of the state. One on
// production's own, such as on the error of Close, does.
func onlyClearsUp(e event) bool { return tearsDown(e) && e.Kind != trace.KindCall }

// builder makes variants and their forms. It uses its memory again for each.
type builder struct {
	// events are those of the first look, and later those of the last one that was merged.
	events, later []event
	form
	commute bool
	// observes marks the events that leave the state alone, and counted those
	// among them whose results are told apart because an action uses them.
	observes, counted []bool
	// state is the fact of the actions so far, and states what it was after each event.
	state   fact
	states  []fact
	barrier fact
	ranks   map[fact]fact
}

func (b *builder) classify() {
	b.observes, b.counted = zeroed(b.observes, len(b.events)), zeroed(b.counted, len(b.events))
	if b.ranks == nil || len(b.ranks) > 1000 { // a map that was large stays slow to clear
		b.ranks = map[fact]fact{}
	}
	clear(b.ranks)
	for i, e := range b.events {
		if e.effect == trace.Part && len(e.after) > 0 {
			b.observes[i] = b.observes[e.after[0]]
		} else {
			b.observes[i] = e.effect == trace.Reads && (e.step.Role == trace.After || b.commute && e.step.Phase == "then")
		}
	}
	for i, e := range slices.Backward(b.events) {
		if b.counted[i] || !b.observes[i] && e.effect != trace.NoEffect {
			for _, r := range e.From {
				if !r.State {
					b.counted[r.Event] = true
				}
			}
		}
	}
}

func (b *builder) need(f fact) {
	b.needs, b.order.checks = append(b.needs, f), b.order.checks.and(f)
}

// rank tells repeats of an event apart.
func (b *builder) rank(f fact) fact {
	b.ranks[f]++
	return f.and(b.ranks[f])
}

func (b *builder) add(n int) {
	e := b.events[n]
	id := text(string(e.Kind)).and(text(e.Name), text(e.Input))
	if isCheck(e.Kind) { // its name is only for people
		id = text(e.Input)
	}
	shape := id
	for _, r := range e.From {
		if r.State {
			id = id.and(b.states[r.Event])
		} else {
			id = id.and(b.ids[r.Event])
		}
	}
	switch {
	case e.Kind == trace.KindCheck:
		b.need(id)
	case e.Kind == trace.KindImplied:
		b.passes = append(b.passes, id)
	case e.effect == trace.NoEffect:
		id = b.rank(id)
	case onlyClearsUp(e):
		id = shape
	case tearsDown(e):
		id = shape.and(b.state)
	case b.observes[n]:
		if id = id.and(b.state); e.effect == trace.Part {
			id = id.and(b.ids[e.after[0]])
		}
		if b.counted[n] {
			id = b.rank(id)
		}
		if e.step.Role != trace.After {
			b.needs, b.order.events = append(b.needs, id), b.order.events.and(id)
		}
	default:
		id = b.act(e, id)
	}
	b.ids[n], b.states = id, append(b.states, b.state)
}

// act advances the state. Its fact is a sum, so that it does not depend on the
// order of actions; but each action's fact holds those that it depends on.
func (b *builder) act(e event, id fact) fact {
	if !b.commute || e.effect == trace.Anything {
		id = id.and(b.state)
		b.barrier = id
	} else {
		var earlier fact
		for _, i := range e.after {
			if !b.observes[i] {
				earlier += b.ids[i]
			}
		}
		id = b.rank(id.and(b.barrier, earlier))
	}
	b.passes = append(b.passes, text("state").and(b.state))
	b.state, b.order.events, b.actions = b.state+id, b.order.events.and(id), b.actions+1
	return id
}
