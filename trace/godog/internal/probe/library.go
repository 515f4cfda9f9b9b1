package probe

import (
	"reflect"
	"strings"
)

// compute returns the results of a library call that has no effect outside
// its arguments. Common ways of doing one thing get one term.
func (u *unit) compute(c *call, values []reflect.Value) []*term {
	if results, ok := u.idiom(c, values); ok {
		return results
	}
	t := apply(c.name(), append(c.inputs[:len(c.inputs):len(c.inputs)], c.results...)...)
	if c.class == Chance {
		if c.pkg == "time" {
			t = apply(t.op, t, u.state()) // a clock says when it was read
		}
		name := c.key()
		if strings.HasSuffix(name, "TempDir") || name == "os.MkdirTemp" {
			name, t = "a temporary folder", apply("temporary")
		}
		t = u.newSource(name, t, reflect.Value{}).plus(observed)
	}
	for i, a := range c.args {
		if c.changes(i) {
			u.havoc(a, apply("after", t, count(i)), c.args...)
		}
	}
	results := make([]*term, len(values))
	for i, v := range values {
		r := t
		switch {
		case isType(v.Type(), "", "error") && v.IsNil() && (c.class == Chance || neverFails[c.method]):
			results[i] = nilTerm
			continue
		case i > 0:
			r = apply(opAt, t, count(i))
		}
		if r = r.with(detach(v)); r.is(symbolic) {
			r.origin = &origin{}
		}
		for _, a := range c.args {
			if isReference(r.v) && a.is(live) {
				r.traits |= live // it may point into the argument
			}
		}
		if results[i] = r; r.v.Kind() == reflect.Pointer && isObject(r.v) {
			u.hold(u.deref(r), c.args)
		}
	}
	return results
}

// neverFails lists functions whose errors say nothing about the system under test.
var neverFails = set(`NewRequest NewRequestWithContext Marshal MarshalIndent Encode Close Write WriteString`)

// changes reports whether a library call has rewritten an operand.
func (c *call) changes(i int) bool {
	a := c.args[i]
	if before, watched := c.before[i]; watched && before != exactDigest(a.v) {
		return true
	}
	switch {
	case c.class == Pure:
		return strings.HasPrefix(c.method, "Decode") && a.op == opFresh && a.v.Kind() == reflect.Pointer && !isObject(a.v)
	case strings.HasPrefix(c.method, "Unmarshal") && isBytes(a.v):
		return false
	}
	// A method changes its receiver, and an argument only if it fills it.
	return i == 0 || c.node.Callee == nil || fills(c.method)
}

// watch notes what is in the buffers that a call is given, since a function
// such as json.Indent leaves its result there.
func (c *call) watch() {
	for i, a := range c.args {
		if a.is(symbolic) || !isTextBuffer(a.v) && !isBytes(a.v) || i == 0 && c.node.Callee != nil {
			continue
		}
		if c.before == nil {
			c.before = map[int]digest{}
		}
		c.before[i] = exactDigest(a.v)
	}
}

func fills(method string) bool {
	return strings.HasPrefix(method, "Decode") || strings.HasPrefix(method, "Scan") || strings.HasPrefix(method, "Read") ||
		strings.HasPrefix(method, "Execute") || strings.HasPrefix(method, "Unmarshal") || method == "WriteTo"
}

// havoc records that a library rewrote what a reference points to.
func (u *unit) havoc(ref, t *term, holds ...*term) {
	v := ref.v
	if !isReference(v) || v.IsNil() {
		return
	}
	if t.is(symbolic) {
		t.origin = &origin{}
	}
	switch l := u.deref(ref); {
	case v.Kind() != reflect.Pointer && t.is(symbolic):
		u.replace(v, t)
	case v.Kind() != reflect.Pointer:
		u.replace(v, &term{op: opFresh})
	case ref.is(live):
	case isOpaque(l.v.Type()):
		for _, b := range u.covering() {
			if !b.routine && isTextBuffer(v) {
				t = apply(opDep, t, b.key)
			}
		}
		u.alter(l, t, holds...)
	default:
		u.overwrite(l, t)
	}
}
