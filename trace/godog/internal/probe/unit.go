package probe

import (
	"reflect"
	"strings"
)

// unit is a statement, call or condition that has started.
type unit struct {
	*Frame
	node *Node
	vars []any
	// values are the terms of node.Args, once they are complete.
	values  []*term
	targets []location
	call    *call
}

// Open starts a unit. It gets the addresses of the variables that the unit uses.
func (fr *Frame) Open(description string, vars ...any) *Frame {
	fr.guard(func() {
		u := &unit{Frame: fr, node: parse(description), vars: append([]any(nil), vars...)} // so an idle frame costs no allocation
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
			u.configure(target, t)
		}
	}
}

// configure records a write to a library's variable, such as os.Args, which
// production can read without being handed it.
func (u *unit) configure(target *Node, value *term) {
	var path []*term
	for ; target.Op == OpField || target.Op == OpDeref || target.Op == OpIndex; target = target.Args[0] {
		if path = append(path, word(target.Name)); target.Op == OpIndex {
			path = append(path, u.passing(u.eval(target.Args[1])))
		}
	}
	if target.Op == OpVar && target.Owner == Library {
		u.set(apply(target.Name, path...), location{}, value)
	}
}

// overwrite stores a value in memory that outlives the branch that chose it.
func (u *unit) overwrite(l location, t *term) {
	if !l.key.IsValid() {
		t = u.learn(t, l.v)
	}
	for _, b := range u.covering() {
		t = u.chosen(t, b, true)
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
		if u.node.Op == OpIf && !u.searchBy(t, outcome) {
			u.decide(t, outcome)
		}
		u.keep([]*term{u.learn(t, reflect.ValueOf(outcome))})
	})
	return outcome
}

// Named is Is for a value of a named type.
func Named[T ~bool](fr *Frame, outcome T) T { return T(fr.Is(bool(outcome))) }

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
	if !fr.idle() {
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
