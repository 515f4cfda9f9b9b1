package probe

import (
	"reflect"
	"slices"
	"strings"
)

// latest returns what a map or slice stands for now: a library may have
// rearranged it, or production may have been given it.
func (f *follower) latest(t *term) *term {
	if (t.v.Kind() == reflect.Map || t.v.Kind() == reflect.Slice) && !t.v.IsNil() {
		switch s, ok := f.objects[referenceCell(t.v)]; {
		case !ok, t.op == "as", t.is(observed) && s.term.op == "argument":
			// That production handed it back is part of what is known of it.
		case t.is(live) && s.term.op != "argument" && t.hash() != s.term.hash():
			return apply("as", t, s.term).plus(live).with(t.v)
		default:
			return s.term.with(t.v)
		}
	}
	return t
}

// replace makes a whole map or slice stand for t.
func (f *follower) replace(container reflect.Value, t *term) {
	if !container.IsNil() && (container.Kind() == reflect.Map || container.Len() > 0) {
		f.clock++
		f.objects[referenceCell(container)] = shadow{term: t, stamp: f.clock}
	}
}

// load returns the term for what a location holds.
func (f *follower) load(l location) *term {
	if l.v.IsValid() && isComposite(l.v.Type()) && l.cell != (cell{}) && !l.key.IsValid() {
		return f.gather(l)
	}
	if f.isSpied(l) && !f.inCallback() {
		t := apply("spied", f.identity(l), f.state())
		t.origin = &origin{}
		return t.with(detach(l.v))
	}
	t, stamp := f.lookUp(l)
	for _, p := range l.places {
		if b := f.undecided[p]; b != nil && b.stamp > stamp && !f.frame.goesOnAfter(b) {
			t = f.chosen(t, b, false)
		}
	}
	if h := l.holder; h != nil && h.choice != nil && stamp <= h.choice.stamp {
		t = f.through(h.choice, t)
	}
	return t
}

// isSpied reports whether production can change a location by calling back into
// glue, which may name it or hold a pointer to it.
func (f *follower) isSpied(l location) bool {
	if slices.ContainsFunc(l.places, func(p string) bool { return spied[p] }) {
		return true
	}
	behindPointer := f.addressed[l.cell] || len(l.path) == 0 && l.holder != nil && l.holder.op == opFresh
	return behindPointer && l.v.IsValid() && spied["*"+l.v.Type().String()]
}

func (f *follower) lookUp(l location) (*term, int) {
	if l.object != nil {
		return f.objectField(l), 0
	}
	s, known := f.cells[l.cell]
	if known && l.holder != nil && (l.holder.v.Kind() == reflect.Map || l.holder.v.Kind() == reflect.Slice) {
		known = f.objects[referenceCell(l.holder.v)].stamp < s.stamp
	}
	viaProduction := l.holder != nil && l.holder.is(live) && l.holder.op != "argument"
	switch {
	case known && viaProduction && l.private && s.print == printOf(l.v):
		return f.depend(f.learn(s.term, l.v), l.holder), s.stamp
	case viaProduction && (!known || s.role != nil):
	case known && s.role != nil:
		return f.peek(s.role, l), s.stamp
	case known && s.print == printOf(l.v):
		return f.learn(s.term, l.v), s.stamp
	case known && s.term.is(symbolic):
		return apply("changed", s.term, f.state()).with(detach(l.v)), s.stamp
	case known:
		return constant(l.v), s.stamp
	}
	t := l.holder
	if t != nil && t.op == "copy" {
		t = t.kids[0]
	} else if t != nil && t.op == opFresh && len(l.path) == 0 {
		if t = nil; len(l.holder.kids) == 1 {
			t = l.holder.kids[0]
		}
	}
	for _, key := range l.path {
		t = at(t, key)
	}
	switch {
	case t == nil && isError(l.v) && sentinels[printOf(l.v)].holder != nil:
		return f.lookUp(sentinels[printOf(l.v)])
	case t == nil:
		return f.learn(constant(l.v), l.v), 0
	case l.holder.is(live) && !isOpaqueValue(l.v, l.path):
		return f.peek(t, l), 0
	case l.holder.is(outer):
		return f.older(t, l), 0
	}
	if l.cell == (cell{}) && t.origin != nil && t.origin.edits != nil {
		t = apply("edited", t, t.origin.edits)
	}
	return f.learn(t, l.v), 0
}

// isOpaqueValue reports whether v is the very library object that a pointer
// refers to. Such an object goes by the pointer's term.
func isOpaqueValue(v reflect.Value, path []*term) bool {
	return len(path) == 0 && v.IsValid() && isOpaque(v.Type())
}

// learn joins a term with the value that it turned out to have.
func (f *follower) learn(t *term, v reflect.Value) *term {
	v = detach(v)
	switch {
	case !v.IsValid():
		return t
	case t.op == opFresh || t.op == opView:
		if !isReference(v) || v.IsNil() {
			return constant(v)
		}
		return t.with(v)
	case t.is(symbolic), t.op == opRecord, t.op == "func":
		if t = t.with(v); isError(v) {
			t.traits &^= live // errors do not change
		}
		return t
	case t.op == opConst && t.choice != nil:
		return t.with(v)
	case t.op != opConst && t.op != "unknown" && isObject(v):
		return t.with(v)
	case t.op == opConst && t.v.IsValid() && (isOpaque(v.Type()) && v.Type() != timeType || isObject(v)):
		return t.with(v)
	}
	return constant(v)
}

// isObject reports whether v is a library's struct or function, or points to
// such a struct: a value that says less than the calls that made it.
func isObject(v reflect.Value) bool {
	if !v.IsValid() || isNil(v) {
		return false
	}
	t := v.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return isOpaque(t) && t != timeType || t.Kind() == reflect.Func
}

func (f *follower) gather(l location) *term {
	t := &term{op: opRecord, typ: l.v.Type().String(), v: detach(l.v)}
	var whole *term
	for i := 0; i < members(l.v); i++ {
		m := l.member(i)
		value := f.load(m)
		t.kids, t.traits = append(t.kids, memberKey(l.v.Type(), i, false), value), t.traits|value.traits&inherited
		switch {
		case value.op == opAt && i == 0:
			whole = value.kids[0]
		case value.op != opAt || whole == nil || !same(whole, value.kids[0]):
			whole = nil
		}
		if whole != nil && value.kids[1].name != memberKey(l.v.Type(), i, whole.is(decoded)).name {
			whole = nil
		}
	}
	if whole != nil && whole.v.Kind() != reflect.Pointer {
		return whole.with(t.v)
	}
	return t
}

func (f *follower) peek(t *term, l location) *term {
	p := apply(opPeek, t, f.state()).plus(live)
	if p.n = f.segments; l.fixed {
		p.traits |= fixed
	}
	return f.learn(p, l.v)
}

// older names a value that was there before the scenario began. Its digest
// tells two scenarios apart if they found different things.
func (f *follower) older(t *term, l location) *term {
	v := detach(l.v)
	s := f.newSource(f.describe(t, false), t, v).plus(outer)
	if v.Kind() == reflect.Pointer && !isGlue(v.Type().Elem()) && ownPackages[v.Type().Elem().PkgPath()] {
		s.traits = s.traits&^outer | live
	}
	s = s.with(v)
	if s.origin = new(origin); l.cell != (cell{}) {
		f.cells[l.cell] = shadow{term: s, print: printOf(l.v)}
	}
	return s
}

func (f *follower) objectField(l location) *term {
	if s, ok := f.cells[l.cell]; ok && s.print == printOf(l.v) && !s.term.is(live) && s.stamp >= f.cells[l.object.cell].stamp && f.lent[l.object.cell] == nil {
		return f.learn(s.term, l.v)
	}
	t := f.sinceLent(*l.object, f.load(*l.object))
	if !t.is(symbolic) && !isObject(unbox(l.v)) {
		return constant(l.v)
	}
	if isReply(t) && len(l.path) == 1 && l.path[0].name == "Code" {
		l.path = []*term{fieldKey("StatusCode")} // a recorder reads like a response
	}
	for _, key := range l.path {
		m := apply(opAt, t, key).plus(t.traits & live)
		m.origin, t = t.origin, m
	}
	if t.is(live) {
		return f.peek(t, l)
	}
	return t.with(detach(l.v))
}

// identity says which cell a location is, in words that hold across scenarios.
func (f *follower) identity(l location) *term {
	t := word(strings.Join(l.places[:min(1, len(l.places))], ""))
	switch h := l.holder; {
	case h == nil:
	case h.is(symbolic):
		t = h
	case h.v.Kind() == reflect.Pointer && f.objects[referenceCell(h.v)].term != nil:
		t = f.objects[referenceCell(h.v)].term // a spy is the one that production got there
	default:
		t = word(h.name)
	}
	for _, key := range l.path {
		t = apply(opAt, t, key)
	}
	return t
}

// store records that glue has just put t into a location.
func (f *follower) store(l location, t *term) {
	if l.key.IsValid() {
		l.v = entry(l.holder.v, l.key)
	}
	if l.v.IsValid() && isComposite(l.v.Type()) && l.cell != (cell{}) && !l.key.IsValid() {
		for i := 0; i < members(l.v); i++ {
			m := at(t, memberKey(l.v.Type(), i, t.is(decoded)))
			if m == nil {
				m = constant(member(l.v, i))
			}
			f.store(l.member(i), m)
		}
		return
	}
	t = f.learn(t, l.v)
	role := f.cells[l.cell].role
	switch {
	case role != nil:
		f.set(role, l, t)
		return
	case l.holder != nil && l.holder.is(live) && !l.private:
		f.set(f.identity(l), l, t)
		return
	case l.object != nil:
		f.alter(*l.object, apply("with", f.load(*l.object), l.path[0], f.reading(t)), t)
	case l.holder != nil && l.cell == (cell{}) && isReference(l.holder.v) && l.holder.v.Kind() != reflect.Pointer:
		f.replace(l.holder.v, apply("with", l.holder, apply("path", l.path...), f.reading(t)))
	case l.holder != nil && l.holder.origin != nil && !l.private:
		o := l.holder.origin
		edit := []*term{f.identity(l), f.passing(t)}
		if o.edits != nil {
			edit = append(edit, o.edits)
		}
		o.edits = apply("edit", edit...)
	}
	f.remember(l, t)
}

func (f *follower) remember(l location, t *term) {
	if l.cell != (cell{}) {
		f.clock++
		f.cells[l.cell] = shadow{term: t, print: printOf(l.v), stamp: f.clock}
	}
	if t.v.Kind() == reflect.Pointer && !t.v.IsNil() {
		f.pointers[referenceCell(t.v)] = t
	}
}

// alter gives a library object a new state, and passes the change on to the
// objects that it writes to, as an encoder does to its buffer.
func (f *follower) alter(l location, state *term, holds ...*term) {
	if role := f.lent[l.cell]; role != nil {
		f.record(&event{Kind: "set", Name: l.v.Type().String(), Effect: "unknown"}, role, state)
	}
	f.remember(l, state)
	inner := f.holds[l.cell]
	delete(f.holds, l.cell) // objects may hold each other
	for _, h := range inner {
		if target := f.deref(h); target.v.IsValid() {
			f.alter(target, apply("through", state))
		}
	}
	f.holds[l.cell] = inner
	f.hold(l, holds)
}

func (f *follower) hold(l location, candidates []*term) {
	for _, c := range candidates {
		if c.v.Kind() != reflect.Pointer || l.cell == (cell{}) {
			continue
		}
		if inner := f.deref(c).cell; inner != l.cell && (isTextBuffer(c.v) || len(f.holds[inner]) > 0) {
			f.holds[l.cell] = append(f.holds[l.cell], c)
		}
	}
}
