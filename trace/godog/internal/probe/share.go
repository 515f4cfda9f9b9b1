package probe

import "reflect"

// share records that production now has the memory that a walk reached. What
// glue reads there later is an observation, and what it writes is an event.
func (f *follower) share(reached []*term, e *event) {
	for i, t := range reached {
		role := apply("argument", e.output("arguments"), count(i)).plus(live)
		switch {
		case isBytes(t.v) && t.name == string(t.v.Bytes()):
			// Bytes that production only read are as good as a string.
		case t.v.Kind() != reflect.Pointer:
			f.replace(t.v, role)
			f.lendWhole(t, role)
		case pointsTo(t.v, "net/http/httptest", "ResponseRecorder"):
			f.remember(f.deref(t), e.output("reply"))
		case isOpaque(t.v.Type().Elem()):
			f.lendObject(t, role, map[cell]bool{})
		default:
			f.objects[referenceCell(t.v)] = shadow{term: role}
			f.lend(f.target(t), role)
		}
	}
}

// target is what a pointer refers to, for one who has the pointer and need not
// name the field that it was taken of.
func (f *follower) target(p *term) location {
	l := f.deref(p)
	l.private = false
	return l
}

// lendWhole lends the slice or array that a slice was cut from.
func (f *follower) lendWhole(part, role *term) {
	for ; part.op == opView; part = part.kids[0] {
		role = apply("around", role, count(part.n)).plus(live)
		if whole := part.kids[0]; whole.v.Kind() == reflect.Pointer {
			f.lend(f.target(whole), role)
		} else if referenceCell(whole.v) != referenceCell(part.v) {
			f.replace(whole.v, role)
		}
	}
}

// lendObject lends a library's object, and the buffers that it writes to.
func (f *follower) lendObject(p, role *term, seen map[cell]bool) {
	l := f.deref(p)
	switch pkg := l.v.Type().PkgPath(); {
	case seen[l.cell], valuePackages[pkg]:
		return
	case isTextBuffer(p.v):
		f.remember(l, role)
	case !p.is(observed) && !pointsTo(p.v, "net/http", "Request"): // a handler may not change its request
		f.lent[l.cell] = role
	}
	seen[l.cell] = true
	for i, inner := range f.holds[l.cell] {
		f.lendObject(inner, apply("behind", role, count(i)).plus(live), seen)
	}
}

// sinceLent is what a library's object holds now, given that glue left it as t.
func (f *follower) sinceLent(l location, t *term) *term {
	if role := f.lent[l.cell]; role != nil {
		return apply(opPeek, role, f.state()).with(t.v)
	}
	return t
}

// lendToLogger marks the buffers that a logger is given. Production writes to
// them without glue's handing them over.
func (f *follower) lendToLogger(c *call) {
	if c.pkg == "fmt" || c.pkg == "sync" {
		return
	}
	for _, a := range c.args {
		if isTextBuffer(a.v) {
			f.born["log"]++
			f.remember(f.deref(a), apply("log", count(f.born["log"])).plus(symbolic|observed|live))
		}
	}
}

func (f *follower) lend(l location, role *term) {
	switch {
	case l.private:
	case isComposite(l.v.Type()):
		for i := 0; i < members(l.v); i++ {
			f.lend(l.member(i), at(role, memberKey(l.v.Type(), i, false)))
		}
	default:
		f.clock++
		f.cells[l.cell] = shadow{term: role, role: role, stamp: f.clock}
	}
}
