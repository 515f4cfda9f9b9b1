package probe

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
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
	// instance spells the type arguments of a generic function.
	instance string
	units    []*unit
	results  map[int][]*term
	loops    map[int]*loop
	// guards stand for the checks without which the function returns an error.
	guards      []*term
	returned    []*term
	hasReturned bool
	// settled is set once returned has what the checks and decisions did to it.
	settled bool
	// deferred are the calls that wait for the function to end.
	deferred []*call
}

// mode says who called a function.
type mode uint8

const (
	byRunner mode = iota // a step or hook
	byGlue               // a helper
	byDefer              // a deferred call
	ignored              // a callback, or a function that cannot or need not be followed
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
			fr.segment.addGap(gapUnread, fmt.Sprintf("the probe could not read a value (%v)", r))
			fr.stopped.Store(true)
		}
	}()
	if fr.work++; fr.work > maxWork || len(fr.events) > maxEvents {
		fr.giveUp()
		return
	}
	hook()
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
	if g := self(); g.unfollowedDepth == 0 && charged(g) {
		return current.glue, g
	}
	return nil, nil
}

// Begin starts a glue function. It gets the addresses of the receiver, the parameters, the
// named results and the variables that it captures, and then a nil pointer to each type argument.
func Begin(description string, vars ...any) *Frame {
	f, g := following()
	if f == nil {
		return nil
	}
	fr := &Frame{follower: f, g: g, vars: vars, parent: g.frame}
	fr.guard(func() {
		fr.node = parse(description)
		if fr.findCaller(); fr.mode != ignored && fr.node.Region == nil {
			fr.mode = ignored
			fr.unfollowed(fr.node.Pkg)
		} else if fr.mode != ignored {
			fr.bind()
		}
	})
	if fr.mode == ignored {
		g.unfollowedDepth++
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

// findCaller works out who called the function. A callback is not followed: it counts by
// its code, by what it captures, and by the places that it reads and writes.
func (fr *Frame) findCaller() {
	c := fr.parent.calling()
	switch fr.caller = c; {
	case fr.parent == nil && fr.open == nil && (fr.g == fr.runner || calledBy("uite).runStep")):
		// A scenario that is a subtest has a goroutine of its own.
		fr.mode, fr.entered, fr.runner = byRunner, true, fr.g
		fr.g.runsSteps.Store(true)
	case c != nil && c.toGlue && !c.bound:
		if fr.mode, c.bound = byGlue, true; fr.node.Contained != "" && fr.passesOver(c) {
			fr.mode = ignored
		}
	case c == nil && fr.parent != nil && fr.parent.defers(fr.node):
		fr.mode = byDefer
	default:
		if fr.mode = ignored; c != nil {
			fr.act(c)
		}
		if !fr.node.Callback {
			fr.unfollowed("other code calls " + fr.node.Name + ", which bddup did not take for a callback")
		}
	}
}

// passesOver reports whether following a self-contained helper would tell nothing. That is so if the
// scenario's text decides its operands, or if it runs under a decision, whose key holds all that it can do.
func (fr *Frame) passesOver(c *call) bool {
	if !slices.ContainsFunc(c.args, func(t *term) bool { return t.is(symbolic) }) {
		return true
	}
	if !fr.inRegion() {
		return false
	}
	t := apply(fr.node.Contained, (&walk{follower: fr.follower, reads: true}).all(c.args)...).plus(symbolic)
	c.identity = func(values []reflect.Value) []*term { return fr.computed(t, nil, values) }
	return true
}

func (fr *Frame) bind() {
	fr.results, fr.loops = map[int][]*term{}, map[int]*loop{}
	u := &unit{Frame: fr, vars: fr.vars}
	for _, argument := range fr.vars[len(fr.vars)-fr.node.N:] {
		fr.instance += " " + typePath(reflect.TypeOf(argument).Elem())
	}
	var args []*term
	switch fr.mode {
	case byGlue:
		args = fr.caller.parameters(u)
	case byDefer:
		args = fr.parent.nextDeferred().parameters(u)
	}
	for i, p := range fr.node.Args {
		switch {
		case p.Op != OpVar:
		case i < len(args) && args[i] != nil:
			fr.store(u.variable(p), args[i])
		case i == 0 && fr.node.Callee != nil || isType(u.variable(p).v.Type(), "context", "Context"):
			// One pattern is registered with one receiver.
			fr.store(u.variable(p), fr.discover(u.variable(p).v, fieldKey(fr.node.Name+"@"+fr.segment.pattern)))
		default:
			fr.store(u.variable(p), unknownTerm)
		}
	}
	for _, r := range fr.node.Targets {
		if r.Op == OpVar {
			fr.store(u.variable(r), unknownTerm)
		}
	}
}

// End ends a glue function, however it returns.
func (fr *Frame) End() {
	if fr == nil {
		return
	}
	if fr.mode == ignored {
		fr.g.unfollowedDepth--
		return
	}
	fr.guard(fr.end)
	fr.g.frame = fr.parent
}

func (fr *Frame) end() {
	if len(fr.units) > 0 {
		fr.unfollowed("a panic passed through glue")
	}
	fr.settleResults()
	fr.endDeferred(0)
	results, u := fr.returned, &unit{Frame: fr, vars: fr.vars}
	for i, r := range fr.node.Targets {
		if r.Op == OpVar { // a deferred function may have changed it
			results[i] = u.eval(r)
		}
	}
	switch fr.mode {
	case byGlue:
		fr.caller.results = results
	case byRunner:
		fr.returnToRunner(results)
	}
}

func (fr *Frame) returnToRunner(results []*term) {
	for i, r := range results {
		switch {
		case i == len(results)-1 && fr.node.Fallible:
			fr.check(facts(isNilFact(r, true), true, nil)...)
		case i == 0 && fr.node.Type == "context.Context":
			if fr.context = r; fr.hasTest && !isNilTerm(r) && !carriesTest(r.v) {
				fr.unfollowed("glue returns a new context, by which godog loses its assertions")
			}
		case fr.passing(r).is(symbolic):
			fr.unfollowed("what a step hands to the runner depends on production")
		}
	}
}

// settleResults works out, once the function's body has ended, what its checks and
// decisions did to its results.
func (fr *Frame) settleResults() {
	if fr.settled {
		return
	}
	fr.settled = true
	u := &unit{Frame: fr, vars: fr.vars}
	var key *term
	if fr.deciding == fr {
		if fr.region.Returns || fr.hasReturned {
			key = fr.region.key
		}
		if !fr.region.Returns && fr.hasReturned {
			fr.unfollowed("glue returns an error from within a loop or branch, and may have gone on")
		}
		fr.leaveRegion()
	}
	for i := len(fr.returned); i < len(fr.node.Targets); i++ {
		fr.returned = append(fr.returned, u.eval(fr.node.Targets[i]))
	}
	for i := range fr.returned {
		if key != nil {
			fr.returned[i] = fr.depend(fr.returned[i], apply("result", key, count(i)))
		}
		if fr.node.Fallible && i == len(fr.returned)-1 {
			fr.returned[i] = fr.guardedError(fr.returned[i])
		}
		if i < len(fr.node.Targets) && fr.node.Targets[i].Op == OpVar {
			fr.store(u.variable(fr.node.Targets[i]), fr.returned[i])
		}
	}
}

// guardedError returns the term of an error that the function's checks might have replaced.
func (fr *Frame) guardedError(err *term) *term {
	guards := guarded(fr.guards...)
	switch isNil := isNilFact(err, true); {
	case !guards.is(symbolic):
		return err
	case !isNil.is(symbolic) && isNil.v.Bool(), err.op == opGuard, err.v.Kind() == reflect.Interface:
		return guarded(guards, isNil)
	}
	return fr.depend(err, guards)
}
