package probe

import (
	"fmt"
	"reflect"
	"runtime/debug"
)

// Frame is one run of a glue function. A nil Frame does nothing.
type Frame struct {
	*follower
	g      *Goroutine
	node   *Node
	vars   []any
	parent *Frame
	// caller is the call that led here, if glue made one.
	caller *call
	mode   mode
	// hits is the goroutine's count of branches when the function began.
	hits    int
	units   []*unit
	results map[int][]*term
	// position is the offset of the latest unit.
	position int
	branches []*branch
	// guards are the facts without which the function returns an error.
	guards   []*term
	returned []*term
	// returnedAt tells whether a deferred function changed a named result.
	returnedAt int
	loops      map[int]int
	// search is the loop under way that looks for an element.
	search *search
	// spelling is the latest loop over the letters of the scenario's title.
	spelling *Region
	// deferred are the calls of glue that wait for the function to end.
	deferred []*call
}

// mode says who called a function.
type mode uint8

const (
	byRunner     mode = iota // a step or hook
	byGlue                   // a helper
	byDefer                  // a deferred call
	byLibrary                // a function passed to, say, sort.Slice
	byProduction             // a mock, a spy or a handler
	ignored
)

// Limits on what one scenario's glue may cause.
const (
	maxWork   = 4_000_000
	maxEvents = 50_000
)

// idle reports whether hooks have nothing to do.
func (fr *Frame) idle() bool { return fr == nil || fr.mode == ignored || fr.stopped.Load() }

// guard runs a hook under the lock. A fault in the probe costs the scenario its
// evidence, and the suite nothing.
func (fr *Frame) guard(hook func()) {
	if fr.idle() {
		return
	}
	glueMu.Lock()
	defer glueMu.Unlock()
	if fr.stopped.Load() {
		return
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			fr.incomplete(fmt.Sprintf("the probe could not read a value (%v)", r))
			fr.stopped.Store(true)
		}
	}()
	if fr.work++; fr.work > maxWork || len(fr.events)+len(fr.pending) > maxEvents {
		fr.giveUp()
		return
	}
	fr.frame = fr
	hook()
}

func (f *follower) giveUp() {
	f.untraced("its glue ran more statements than bddup follows")
	f.stopped.Store(true)
}

func following() (*follower, *Goroutine) {
	if !active {
		return nil, nil
	}
	mu.Lock()
	defer mu.Unlock()
	if current == nil {
		return nil, nil
	}
	if g := self(); charged(g) {
		return current.glue, g
	}
	return nil, nil
}

// Unfollowed starts a glue function that the instrumenter could not describe.
func Unfollowed(reason string, usesTitle bool) *Frame {
	f, g := following()
	if f == nil {
		return nil
	}
	fr := &Frame{follower: f, g: g}
	fr.guard(func() {
		if g.muted == 0 && (g == f.runner || f.segment.Role != "hook") {
			f.untraced(reason)
			f.readTags = true
			f.readTitle = f.readTitle || usesTitle || g.frame.passesTitle()
		}
	})
	fr.mode = ignored
	g.muted++
	return fr
}

// Begin starts a glue function. It gets the addresses of the receiver, the
// parameters and the named results.
func Begin(description string, vars ...any) *Frame {
	f, g := following()
	if f == nil || g.muted > 0 {
		return nil
	}
	fr := &Frame{follower: f, g: g, vars: vars, parent: g.frame, hits: g.hits}
	fr.guard(func() {
		fr.node = parse(description)
		fr.place()
		fr.bind()
	})
	if fr.mode == ignored {
		g.muted++
	} else {
		g.frame = fr
	}
	return fr
}

// calling returns the call that the function is making, if any.
func (fr *Frame) calling() *call {
	if fr == nil || len(fr.units) == 0 {
		return nil
	}
	return fr.units[len(fr.units)-1].call
}

// place works out who called the function.
func (fr *Frame) place() {
	c := fr.parent.calling()
	fr.caller = c
	switch {
	case fr.parent == nil && (fr.g == fr.runner || fr.open == nil && calledBy("uite).runStep")):
		// A scenario that is a subtest has a goroutine of its own.
		fr.mode, fr.entered, fr.runner = byRunner, true, fr.g
	case fr.parent == nil && fr.open != nil && !fr.async():
		fr.mode = byProduction
	case fr.parent == nil:
		fr.mode = ignored
		if fr.segment.Definition != "" && !fr.async() {
			fr.untraced("glue ran on a goroutine of its own")
		}
	case c == nil:
		fr.mode = byDefer
	case c.event != nil || fr.g.hits != c.hits:
		fr.mode = byProduction
		fr.act(c)
	case c.owner == Glue || c.owner == Dynamic && (c.method == "" || c.method == fr.node.Name):
		fr.mode, c.bound = byGlue, true
	default:
		fr.mode = byLibrary
	}
}

// async reports whether the function is the body of a go statement, which has
// been recorded as a whole.
func (fr *Frame) async() bool { return fr.node.Async }

func (fr *Frame) bind() {
	if fr.mode == ignored {
		return
	}
	u := &unit{Frame: fr, vars: fr.vars}
	var args []*term
	switch fr.mode {
	case byGlue:
		args = fr.caller.parameters(u)
	case byDefer:
		args = fr.parent.nextDeferred(u)
	}
	var from *term
	if fr.mode == byProduction {
		fr.open.callbacks++
		from = apply("callback", fr.open.output("callbacks"), count(fr.open.callbacks))
	}
	for i, p := range fr.node.Args {
		if p.Op != OpVar {
			continue
		}
		l := u.variable(p)
		var t *term
		switch receiver := i == 0 && fr.node.Callee != nil; {
		case i < len(args) && args[i] != nil:
			t = args[i]
		case receiver, fr.mode == byRunner, fr.mode == byDefer, fr.mode == byGlue:
			t = fr.discover(l.v)
		case fr.mode == byProduction:
			t = apply(opAt, from, count(i)).plus(live)
		case fr.caller.key() == "slices.ContainsFunc" && fr.caller.inputs[0].is(observed):
			t = each(fr.caller.inputs[0], 1).plus(live)
		case fr.caller.symbolic():
			t = apply(opEach, append([]*term{count(i)}, fr.caller.inputs...)...).plus(live)
		default:
			t = fr.discover(l.v)
		}
		fr.store(l, t)
	}
	for _, r := range fr.node.Targets {
		if r.Op == OpVar {
			l := u.variable(r)
			fr.store(l, constant(l.v))
		}
	}
}

// nextDeferred returns the operands of the deferred call that has begun.
func (fr *Frame) nextDeferred(callee *unit) []*term {
	last := len(fr.deferred) - 1
	if last < 0 {
		return nil
	}
	c := fr.deferred[last]
	if name := callee.Frame.node.Name; c.method != name && (c.method != "" || name != "func") {
		return nil
	}
	fr.deferred = fr.deferred[:last]
	return c.parameters(callee)
}

// discover makes a term for a value that reached glue by way of the runner.
func (f *follower) discover(v reflect.Value) *term {
	if v.IsValid() && isType(v.Type(), "context", "Context") {
		return f.context
	}
	v = detach(v)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return constant(v)
	}
	if t, ok := f.pointers[referenceCell(v)]; ok {
		return t
	}
	switch elem := v.Type().Elem(); {
	case elem.Name() == "Pickle" && !ownPackages[elem.PkgPath()]:
		return pickle(v)
	case !ownPackages[elem.PkgPath()]:
		return constant(v)
	}
	t := f.older(&term{op: "variable", name: v.Type().String(), traits: symbolic | outer}, location{v: v})
	f.pointers[referenceCell(v)] = t
	return t
}

// End ends a glue function, however it returns.
func (fr *Frame) End() {
	if fr == nil {
		return
	}
	if fr.mode == ignored {
		fr.g.muted--
		return
	}
	fr.guard(fr.end)
	fr.g.frame = fr.parent
}

func (fr *Frame) end() {
	for i := len(fr.units) - 1; i >= 0; i-- { // a panic passed through
		if c := fr.units[i].call; c != nil && (c.event != nil || !c.bound && fr.g.hits != c.hits) {
			fr.act(c).Outputs["panic"] = "1"
			fr.finish(c.event)
		}
	}
	results := fr.outcome()
	switch fr.mode {
	case byGlue:
		fr.caller.results = results
	case byLibrary:
		fr.caller.hits += fr.g.hits - fr.hits
		fr.caller.answer(fr, results)
	case byProduction:
		if len(results) > 0 && fr.open != nil {
			for i, r := range results {
				results[i] = fr.passing(r)
			}
			fr.record(&event{Kind: "callback", Name: fr.node.Name}, results...)
		}
	case byRunner:
		if len(results) > 0 && fr.node.Type == "context.Context" {
			fr.context = results[0]
		}
		if len(results) > 0 && fr.node.Fallible {
			fr.check(assertions(equal(results[len(results)-1], nilTerm), true, nil)...)
		}
	}
}

// outcome returns the function's results, with what its branches did to them.
func (fr *Frame) outcome() []*term {
	results := fr.returned
	if len(fr.node.Targets) > 0 {
		u := &unit{Frame: fr, vars: fr.vars}
		named := make([]*term, len(fr.node.Targets))
		for i, r := range fr.node.Targets {
			switch {
			case r.Op == OpVar && (i >= len(results) || fr.cells[u.variable(r).cell].stamp > fr.returnedAt):
				named[i] = u.eval(r)
			case i < len(results):
				named[i] = results[i]
			default:
				named[i] = constant(reflect.Value{})
			}
		}
		results = named
	}
	for i, r := range results {
		if fr.spelling != nil {
			r = nameFromTitle(r)
		}
		isErr := fr.node.Fallible && i == len(results)-1
		if facts := assertions(equal(r, nilTerm), true, nil); isErr && len(facts) == 1 && fr.hasDecided(facts[0]) {
			r = nilTerm // the other case has been dealt with
		}
		for _, b := range fr.branches {
			if (b.Then|b.Else)&Returns != 0 && (!isErr || !isNilTerm(r) && r.op != opGuard) {
				r = fr.chosen(r, b, true)
			}
		}
		if isErr && len(fr.guards) > 0 {
			switch {
			case isNilTerm(r) || r.op == opGuard || r.is(symbolic) && (!r.v.IsValid() || isNil(r.v)):
				r = guarded(assertions(equal(r, nilTerm), true, fr.guards)...)
			default:
				r = fr.depend(r, fr.guards...)
			}
		}
		results[i] = r
	}
	return results
}
