package probe

import (
	"bytes"
	"reflect"
)

// A fact is the term of a condition. Conditions that hold of just the same values
// get one spelling, so that it does not matter how glue words them.

// compare is the term of a == b. The operands are boxed if they are interfaces.
func (u *unit) compare(a, b *term, isBoxed bool) *term {
	if isPlainNil(a) {
		a, b = b, a
	}
	switch {
	case isPlainNil(b):
		return isNilFact(a, isBoxed)
	case a.owned() && b.owned() && a.v.IsValid() && b.v.IsValid():
		return truth(a.v.Pointer() == b.v.Pointer())
	case isBoxed && mayBeUncomparable(a) && mayBeUncomparable(b):
		u.mayFail("compares", u.passing(a), u.passing(b))
	}
	return equal(u.passing(a), u.passing(b))
}

// isPlainNil reports whether t is nil with no type of its own.
func isPlainNil(t *term) bool {
	return isNilTerm(t) && (!t.v.IsValid() || t.v.Kind() == reflect.Interface)
}

func mayBeUncomparable(t *term) bool {
	return t.opaque() && !t.is(static) || !isScalar(t) && t.v.Kind() != reflect.Pointer
}

// isScalar reports whether a term is a number, a text or a boolean in every run.
func isScalar(t *term) bool {
	return t.hasFixedType() && t.v.IsValid() && !mayRefer(t.v.Type()) && t.v.Type() != timeType
}

// isNilFact is the term of t == nil. An interface that holds a nil pointer is not nil.
func isNilFact(t *term, isBoxed bool) *term {
	switch {
	case t.op == opGuard:
		return t
	case t.op == opTyped && !isBoxed:
		return isNilFact(t.kids[0], false)
	case !t.opaque():
		return truth(isPlainNil(t) || isNilTerm(t) && !isBoxed)
	case isBoxed && t.is(static):
		return truth(false)
	case isOutput(t, failureOutput):
		return equal(exitCodeOf(t), count(0))
	}
	return condition("==", t, nilTerm)
}

// typeNameOf spells the type that a term has in this run.
func typeNameOf(t *term) string {
	if t.typ != "" || !t.v.IsValid() {
		return t.typ
	}
	return typePath(t.v.Type())
}

// narrow takes off the conversions that keep a value, and the type of a constant.
func narrow(t *term) *term {
	for t.op == opWiden {
		t = t.kids[0]
	}
	if t.op != opConst || !isScalar(t) {
		return t
	}
	return &term{op: opConst, name: t.name, typ: "plain", v: t.v}
}

// equal builds a == b in one spelling, whichever side is which.
func equal(a, b *term) *term {
	ha, hb := a.hash(), b.hash()
	if a.is(symbolic) == b.is(symbolic) && bytes.Compare(ha[:], hb[:]) > 0 || !a.is(symbolic) && b.is(symbolic) {
		a, b = b, a
	}
	switch {
	case a.opaque() && !a.is(static) && b.op == opConst && isScalar(b):
		value := apply("as", a).named(b.typ).with(b.v).plus(static)
		return apply("&&", isA(a, b.typ), equalScalars(value, narrow(b)))
	case isScalar(a) && isScalar(b) && typeNameOf(a) == typeNameOf(b):
		return equalScalars(narrow(a), narrow(b))
	}
	return apply("==", a, b).plus(static)
}

func equalScalars(a, b *term) *term {
	switch {
	case b.op != opConst:
	case a.op == "len" && b.name == "0" && a.kids[0].v.Kind() == reflect.String:
		return equalScalars(narrow(a.kids[0]), narrow(word("")))
	case b.v.Kind() == reflect.Bool && b.v.Bool():
		return a
	case b.v.Kind() == reflect.Bool:
		return not(a)
	}
	return condition("==", a, b)
}

// condition is a term whose value is a boolean, though the probe does not work out which.
func condition(op string, operands ...*term) *term {
	return apply(op, operands...).with(reflect.ValueOf(false)).plus(static)
}

func not(t *term) *term {
	switch {
	case t == nil:
		return nil
	case t.op == "!":
		return t.kids[0]
	case t.op == opConst && t.v.Kind() == reflect.Bool:
		return truth(!t.v.Bool())
	}
	return condition("!", t)
}

// isOrdered reports whether any two values of a term's type are equal, or one is less. NaN is not.
func isOrdered(t *term) bool { return t.v.CanInt() || t.v.CanUint() || t.v.Kind() == reflect.String }

// less and atMost give comparisons of integers one spelling: x < 4 is x <= 3,
// and x >= 4 is its denial.
func less(a, b *term) *term {
	if isOrdered(a) || isOrdered(b) {
		return not(atMost(b, a))
	}
	return condition("<", narrow(a), narrow(b))
}

func atMost(a, b *term) *term {
	switch a, b = narrow(a), narrow(b); {
	case a.op == opConst && b.op != opConst && a.v.CanInt() && a.v.Int() > -1<<62:
		return not(atMost(b, count(int(a.v.Int()-1))))
	case a.op == "len" && b.op == opConst && b.name == "0":
		return equalScalars(a, b)
	}
	return condition("<=", a, b)
}

// facts splits "cond had this outcome" into the plain facts that it implies.
func facts(cond *term, outcome bool, found []*term) []*term {
	switch {
	case !cond.is(symbolic):
		return found
	case cond.op == "!":
		return facts(cond.kids[0], !outcome, found)
	case cond.op == "&&" && outcome:
		for _, k := range cond.kids {
			found = facts(k, outcome, found)
		}
		return found
	case outcome:
		return append(found, cond)
	}
	return append(found, not(cond))
}

// guarded returns a nil error that stands for the given facts.
func guarded(facts ...*term) *term {
	t := apply(opGuard, facts...)
	if !t.is(symbolic) {
		return nilTerm
	}
	return t
}

// errorUnless is the term of an error that is nil just if the facts hold.
func errorUnless(isNil bool, facts ...*term) *term {
	if isNil {
		return guarded(facts...)
	}
	return apply("failure", facts...)
}
