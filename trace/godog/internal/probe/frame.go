package probe

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"strings"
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

// maxUnits bounds the work that one scenario's glue may cause.
const maxUnits = 2_000_000

// guard runs a hook under the lock. A fault in the probe costs the scenario its
// evidence, and the suite nothing.
func (fr *Frame) guard(hook func()) {
	if fr == nil || fr.mode == ignored {
		return
	}
	glueMu.Lock()
	defer glueMu.Unlock()
	if fr.stopped {
		return
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			fr.incomplete(fmt.Sprintf("the probe could not read a value (%v)", r))
			fr.stopped = true
		}
	}()
	if fr.steps++; fr.steps > maxUnits {
		fr.untraced("its glue ran more statements than bddup follows")
		fr.stopped = true
		return
	}
	fr.frame = fr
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
	if g := self(); charged(g) {
		return current.glue, g
	}
	return nil, nil
}

// Unfollowed starts a glue function that the instrumenter could not describe.
func Unfollowed(reason string) *Frame {
	f, g := following()
	if f == nil {
		return nil
	}
	fr := &Frame{follower: f, g: g}
	fr.guard(func() {
		if g.muted == 0 && (g == f.runner || f.segment.Role != "hook") {
			f.untraced(reason)
			f.readTags = true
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

// place works out who called the function.
func (fr *Frame) place() {
	var c *call
	if p := fr.parent; p != nil && len(p.units) > 0 {
		c = p.units[len(p.units)-1].call
	}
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
	if fr.mode == byGlue {
		args = fr.caller.parameters(u)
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
		case fr.caller.symbolic():
			t = apply("each", append([]*term{count(i)}, fr.caller.inputs...)...).plus(live)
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
		t := &term{op: opRecord}
		for _, field := range []string{"Name", "Uri", "Id"} {
			t.kids = append(t.kids, fieldKey(field), &term{op: "scenario", name: field, traits: symbolic | titled})
		}
		return &term{op: opFresh, kids: []*term{t}, v: v}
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

// Open starts a unit. It gets the addresses of the variables that the unit uses.
func (fr *Frame) Open(description string, vars ...any) *Frame {
	fr.guard(func() {
		u := &unit{Frame: fr, node: parse(description), vars: vars}
		fr.units, fr.position = append(fr.units, u), u.node.ID
		if !u.node.Waits {
			u.ready()
		}
	})
	return fr
}

// ready runs when all calls among a unit's operands have returned. That is the
// moment at which Go reads the other operands.
func (u *unit) ready() {
	n := u.node
	switch n.Op {
	case OpLogic:
	case OpCall:
		u.call = u.prepare(n)
	case OpLater:
		u.later(n.Callee)
	case OpAssign:
		u.values = u.evalAll(n.Args)
		for _, target := range n.Targets {
			if target.Op != OpConst && target.Name != ":=" {
				u.targets = append(u.targets, u.locate(target))
			} else {
				u.targets = append(u.targets, location{})
			}
		}
	default:
		u.values = u.evalAll(n.Args)
	}
	switch n.Op { // these have no hook at their end
	case OpReturn:
		u.returned, u.returnedAt = u.values, u.clock
	case OpCase:
		u.clause()
	case OpRange:
		u.startLoop()
	case OpIterate:
		u.iterate()
	case OpValue:
		if u.keep(u.values); n.Name != "subject" {
			return
		}
	default:
		return
	}
	u.units = u.units[:len(u.units)-1]
}

func (u *unit) keep(results []*term) {
	if u.results == nil {
		u.results = map[int][]*term{}
	}
	u.results[u.node.ID] = results
}

// close ends the innermost unit, and readies the one that waited for it.
func (fr *Frame) close(end func(*unit)) {
	fr.guard(func() {
		u := fr.units[len(fr.units)-1]
		end(u)
		fr.units = fr.units[:len(fr.units)-1]
		if n := len(fr.units); n > 0 && u.node.Readies == fr.units[n-1].node.ID {
			fr.units[n-1].ready()
		}
	})
}

// Close ends a statement. It gets the addresses of the variables that the
// statement declared.
func (fr *Frame) Close(declared ...any) {
	fr.close(func(u *unit) {
		switch u.node.Op {
		case OpCall:
			u.conclude(u.call, nil)
		case OpAssign:
			u.assign(declared)
		}
	})
}

func (u *unit) assign(declared []any) {
	for i, target := range u.node.Targets {
		t := constant(reflect.Value{})
		if i < len(u.values) {
			t = u.values[i]
		}
		switch {
		case target.Name == ":=":
			v := reflect.ValueOf(declared[target.N]).Elem()
			u.store(location{v: v, cell: cellOf(v), places: []string{target.Place}}, t)
		case target.Op != OpConst:
			u.overwrite(u.targets[i], t)
		}
	}
}

// overwrite stores a value in memory that outlives the branch that chose it.
func (u *unit) overwrite(l location, t *term) {
	if !l.key.IsValid() {
		t = u.learn(t, l.v)
	}
	for fr := u.Frame; fr != nil; fr = fr.parent {
		for _, b := range fr.branches {
			if b.covers(fr.position) {
				t = u.chosen(t, b, true)
			}
		}
	}
	if u.inCallback() && u.open != nil {
		t = u.depend(t, u.open.output("callbacks"))
		if len(l.places) > 0 && spied[l.places[len(l.places)-1]] {
			u.open.Touches = append(u.open.Touches, touch{Place: "glue " + l.places[len(l.places)-1], Write: true})
		}
	} else if place := firstHeard(l.places); place != "" {
		u.record(&event{Kind: "set", Name: strings.SplitN(place, "@", 2)[0], Effect: "unknown"}, u.identity(l), u.passing(t))
	}
	u.store(l, t)
}

func firstHeard(places []string) string {
	for _, p := range places {
		if heard[p] {
			return p
		}
	}
	return ""
}

// Is ends a unit that has a boolean value, and returns that value.
func (fr *Frame) Is(outcome bool) bool {
	fr.close(func(u *unit) {
		var t *term
		if u.node.Op == OpLogic {
			t = u.logic()
		} else {
			t = u.values[0]
		}
		if u.node.Op == OpIf {
			u.decide(t, outcome)
		}
		u.keep([]*term{u.learn(t, reflect.ValueOf(outcome))})
	})
	return outcome
}

// returns ends a call whose results are used. It gets their addresses.
func (fr *Frame) returns(results ...any) {
	fr.close(func(u *unit) {
		values := make([]reflect.Value, len(results))
		for i, r := range results {
			values[i] = reflect.ValueOf(r).Elem()
		}
		u.keep(u.conclude(u.call, values))
	})
}

// R1 ends a call with one result, and returns that result.
func R1[A any](fr *Frame, a A) A {
	if fr != nil {
		a := a // only this copy goes to the heap
		fr.returns(&a)
	}
	return a
}

// R2 ends a call with two results. R2(f())(frame) has the value of f().
func R2[A, B any](a A, b B) func(*Frame) (A, B) {
	return func(fr *Frame) (A, B) { fr.returns(&a, &b); return a, b }
}

// R3 is R2 for three results.
func R3[A, B, C any](a A, b B, c C) func(*Frame) (A, B, C) {
	return func(fr *Frame) (A, B, C) { fr.returns(&a, &b, &c); return a, b, c }
}

// R4 is R2 for four results.
func R4[A, B, C, D any](a A, b B, c C, d D) func(*Frame) (A, B, C, D) {
	return func(fr *Frame) (A, B, C, D) { fr.returns(&a, &b, &c, &d); return a, b, c, d }
}

// R5 is R2 for five results.
func R5[A, B, C, D, E any](a A, b B, c C, d D, e E) func(*Frame) (A, B, C, D, E) {
	return func(fr *Frame) (A, B, C, D, E) { fr.returns(&a, &b, &c, &d, &e); return a, b, c, d, e }
}
