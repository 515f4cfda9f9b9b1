package probe

import (
	"reflect"
	"slices"
)

// Glue has thousands of hooks. Putting them inline would double the time that it takes to compile.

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
//
//go:noinline
func (fr *Frame) Open(description string, vars ...any) *Frame {
	fr.guard(func() {
		u := &unit{Frame: fr, node: parse(description), vars: slices.Clone(vars)} // so an idle frame allocates nothing
		if len(fr.units) == 0 {
			fr.moveTo(u.node.ID)
		}
		if fr.units = append(fr.units, u); !u.node.Waits {
			u.ready()
		}
	})
	return fr
}

// ready runs when all calls among a unit's operands have returned. That is the
// moment at which Go reads the other operands.
func (u *unit) ready() {
	switch n := u.node; n.Op {
	case OpLogic:
	case OpCall:
		u.call = u.prepare(n)
	case OpLater:
		u.later(n.Callee)
	case OpAssign:
		u.values = u.evalAll(n.Args)
		u.targets = make([]location, len(n.Targets))
		for i, target := range n.Targets {
			if target.Op != OpConst && target.Name != ":=" {
				u.targets[i] = u.locate(target, true)
			}
		}
	case OpIf:
		u.values = u.evalAll(n.Args)
	default:
		u.values = u.evalAll(n.Args)
		u.runAtOnce()
		u.units = u.units[:len(u.units)-1]
	}
}

// runAtOnce runs a unit that has no hook at its end.
func (u *unit) runAtOnce() {
	switch u.node.Op {
	case OpReturn:
		u.returned, u.hasReturned = u.values, true
	case OpCase:
		u.clause()
	case OpRange:
		u.startLoop()
	case OpIterate:
		u.iterate()
	case OpValue:
		u.keep(u.values)
	}
}

func (u *unit) keep(results []*term) { u.results[u.node.ID] = results }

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
//
//go:noinline
func (fr *Frame) Close(declared ...any) {
	fr.close(func(u *unit) {
		switch u.node.Op {
		case OpCall:
			u.conclude(u.call, nil)
		case OpAssign:
			u.assignAll(declared)
		}
	})
}

func (u *unit) assignAll(declared []any) {
	for i, target := range u.node.Targets {
		t := unknownTerm
		if i < len(u.values) {
			t = u.values[i]
		}
		switch {
		case target.Name == ":=":
			v := reflect.ValueOf(declared[target.N]).Elem()
			u.store(location{v: v, cell: cellOf(v), places: []string{target.Place}}, t)
		case target.Op != OpConst:
			u.store(u.targets[i], t)
			u.segment.stores = u.segment.stores || u.targets[i].holder != nil
		}
	}
}

// Is ends a unit that has a boolean value, and returns that value.
//
//go:noinline
func (fr *Frame) Is(outcome bool) bool {
	fr.close(func(u *unit) {
		if u.node.Op == OpLogic {
			u.keep([]*term{u.logic(outcome)})
			return
		}
		if u.node.Name != "operand" {
			u.decide(u.values[0], outcome)
		}
		if u.keep([]*term{learn(u.values[0], reflect.ValueOf(outcome))}); u.node.Steady {
			u.countRound(outcome)
		}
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
//
//go:noinline
func R1[A any](fr *Frame, a A) A {
	if !fr.idle() {
		a := a // only this copy goes to the heap
		fr.returns(&a)
	}
	return a
}

// R2 ends a call with two results. R2(f())(frame) has the value of f().
//
//go:noinline
func R2[A, B any](a A, b B) func(*Frame) (A, B) {
	return func(fr *Frame) (A, B) { fr.returns(&a, &b); return a, b }
}

// R3 is R2 for three results.
//
//go:noinline
func R3[A, B, C any](a A, b B, c C) func(*Frame) (A, B, C) {
	return func(fr *Frame) (A, B, C) { fr.returns(&a, &b, &c); return a, b, c }
}

// R4 is R2 for four results.
//
//go:noinline
func R4[A, B, C, D any](a A, b B, c C, d D) func(*Frame) (A, B, C, D) {
	return func(fr *Frame) (A, B, C, D) { fr.returns(&a, &b, &c, &d); return a, b, c, d }
}

// R5 is R2 for five results.
//
//go:noinline
func R5[A, B, C, D, E any](a A, b B, c C, d D, e E) func(*Frame) (A, B, C, D, E) {
	return func(fr *Frame) (A, B, C, D, E) { fr.returns(&a, &b, &c, &d, &e); return a, b, c, d, e }
}
