package probe

import (
	"bytes"
	"reflect"
)

// bare drops the Go type of a constant: 5 is 5 whatever it is compared with.
func bare(t *term) *term {
	if t.op != opConst || t.typ == "" {
		return t
	}
	typ := "number"
	if t.v.Kind() == reflect.String || isBytes(t.v) {
		typ = "string"
	}
	return &term{op: opConst, name: t.name, typ: typ, v: t.v}
}

// equal builds a == b in one spelling, whichever side is which.
func equal(a, b *term) *term {
	a, b = bare(counted(a, b)), bare(counted(b, a))
	ha, hb := a.hash(), b.hash()
	if a.is(symbolic) == b.is(symbolic) && bytes.Compare(ha[:], hb[:]) > 0 || !a.is(symbolic) && b.is(symbolic) {
		a, b = b, a
	}
	// A command's error says no more than its exit code.
	if a.op == opOutput && a.name == "failure" && isNilTerm(b) {
		return succeeded(a)
	}
	if a.op == "len" && b.op == opConst && b.name == "0" && a.kids[0].v.Kind() == reflect.String {
		return equal(a.kids[0], word(""))
	}
	if a.op == opFirst && isNilTerm(b) {
		return not(a.kids[0])
	}
	if facts := elementwise(a, b); facts != nil {
		return facts
	}
	// Spelling a number out to compare it is comparing the number.
	if a.op == opText && len(a.kids) == 1 && b.op == opConst {
		if text, ok := scalarText(a.kids[0].v); ok && text == b.name {
			return equal(a.kids[0], constant(a.kids[0].v))
		}
	}
	if a.is(symbolic) && b.op == opConst && b.v.Kind() == reflect.Bool && !a.is(decoded) {
		if b.v.Bool() {
			return a
		}
		return not(a)
	}
	return apply("==", a, b)
}

// elementwise spells out that a list has the given plain elements, as glue does
// that compares them in a loop. It returns nil for other operands.
func elementwise(list, want *term) *term {
	n := len(want.kids) / 2
	if list.v.Kind() != reflect.Slice || !list.is(observed) || want.op != opRecord || n == 0 || n > maxItems {
		return nil
	}
	element := func(i int) *term { return at(list, count(i)) }
	length := apply("len", list)
	if list.op == opPeek {
		length = apply("len", list.kids[0])
		element = func(i int) *term { return apply(opPeek, at(list.kids[0], count(i)), list.kids[1]) }
	}
	facts := []*term{equal(length, count(n))}
	for i := 0; i < n; i++ {
		value := want.kids[2*i+1]
		if _, plain := scalarText(value.v); !plain || intOf(want.kids[2*i]) != int64(i) {
			return nil
		}
		facts = append(facts, equal(element(i), value))
	}
	return apply("&&", facts...)
}

// succeeded is the fact that the command with the given error exited with 0.
func succeeded(failure *term) *term {
	return equal(&term{op: opOutput, name: "exit", n: failure.n, traits: failure.traits}, count(0))
}

func not(t *term) *term {
	if t.op == "!" {
		return t.kids[0]
	}
	return apply("!", t)
}

// assertions splits "cond had this outcome" into the plain facts that it implies.
func assertions(cond *term, outcome bool, facts []*term) []*term {
	switch {
	case !cond.is(symbolic):
		return facts
	case cond.op == "!":
		return assertions(cond.kids[0], !outcome, facts)
	case cond.op == "&&" && outcome, cond.op == "||" && !outcome, cond.op == opGuard && outcome:
		for _, k := range cond.kids {
			facts = assertions(k, outcome, facts)
		}
		return facts
	case cond.op == "==" && outcome && cond.kids[0].op == opGuard && isNilTerm(cond.kids[1]):
		return assertions(cond.kids[0], true, facts)
	case cond.is(decoded):
		return append(facts, equal(cond, constant(reflect.ValueOf(outcome))))
	case outcome:
		return append(facts, cond)
	}
	return append(facts, not(cond))
}

// guarded returns a nil error that stands for the given facts.
func guarded(facts ...*term) *term {
	t := apply(opGuard, facts...)
	if !t.is(symbolic) {
		return nilTerm
	}
	return t
}
