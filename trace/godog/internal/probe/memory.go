package probe

import (
	"reflect"
	"strings"
)

// load returns the term for what a location holds.
func (f *follower) load(l location) *term {
	if l.hasMembers() {
		f.recordConstruction(l)
		return f.gather(l)
	}
	if f.inputs != nil {
		f.visit(l)
	}
	if l.isExposed() && f.cells[l.cell].role == nil {
		return f.peek(f.identity(l), l) // what glue writes there is an event
	}
	t, stamp := f.lookUp(l)
	if keys := f.decidedSince(l, stamp); len(keys) > 0 {
		if t = f.depend(t, keys...); !l.shared && f.cells[l.cell].role == nil {
			f.remember(l, t)
		}
	}
	return t
}

func firstOf(declared map[string]bool, places []string) string {
	for _, p := range places {
		if declared[p] {
			return p
		}
	}
	return ""
}

func (f *follower) lookUp(l location) (*term, int) {
	if h := l.holder; h != nil && !l.shared && h.v.Kind() != reflect.Pointer {
		if h = f.roleIfLent(h); h.is(symbolic) && isReference(h.v) { // it was lent after glue took the address
			l.holder, l.shared = h, true
		}
	}
	s, known := f.cells[l.cell]
	known = known && (l.holder == nil || l.holder.op != opFresh || s.stamp >= l.holder.n)
	switch {
	case l.shared && (!l.private || !known || s.role != nil):
		return f.peek(f.identity(l), l), f.clock
	case known && s.role != nil:
		return f.peek(s.role, l), f.clock
	case !known:
		s.term = f.initial(l)
	default:
		s.term = f.stored(s, l)
	}
	if l.shared {
		return f.depend(s.term, f.identity(l)), s.stamp
	}
	return s.term, s.stamp
}

// stored is the term of a location that glue has written.
func (f *follower) stored(s shadow, l location) *term {
	switch {
	case s.pending, l.counter && !s.term.is(symbolic):
	case s.fingerprint != fingerprintOf(l.v):
		f.unfollowed("code that bddup cannot see has changed a value of glue's")
		return constant(l.v)
	case s.term.op == opConst && isScalar(s.term):
		return s.term // which keeps its digest
	case s.learned && isSame(s.term.v, unbox(l.v)):
		return s.term
	}
	return learn(s.term, l.v)
}

// isSame reports whether two values with one fingerprint are the same.
func isSame(a, b reflect.Value) bool {
	switch kind := b.Kind(); {
	case kind == reflect.Slice:
		return a.Kind() == kind && a.Cap() == b.Cap()
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.String, kind <= reflect.Uintptr:
		return a.Kind() == kind
	}
	return false
}

// initial is the term of a location that glue has not written.
func (f *follower) initial(l location) *term {
	if l.outer {
		return f.older(f.identity(l), l)
	}
	t := l.holder
	switch {
	case t == nil:
	case t.op == opCopy && len(l.path) == 0:
		return t.kids[0]
	case t.op == opCopy, t.op == opFresh && len(l.path) == 0 && len(t.kids) == 1:
		t = t.kids[0]
	case t.op == opFresh && len(l.path) == 0:
		t = nil
	}
	for _, key := range l.path {
		t = at(t, key)
	}
	if t != nil {
		return learn(t, l.v)
	}
	if t = constant(l.v); l.holder == nil && t.owned() && isError(t.v) { // two errors with one text are not one error
		t.name = f.nameOf(f.identity(l))
	}
	return t
}

// learn joins a term with the value that it turned out to have.
func learn(t *term, v reflect.Value) *term {
	if !v.IsValid() {
		return t
	}
	if t.isOnlyAValue() {
		return constant(v)
	}
	isBoxed := v.Kind() == reflect.Interface
	switch v = detach(v); {
	case t.op == opRecord && v.Kind() == reflect.Struct && !isComposite(v.Type()):
	case t.op == opRecord:
		r := *t
		if r.v = v; isComposite(v.Type()) {
			r.typ, r.shape = typeName(v.Type()), nil
		}
		return &r
	case t.is(symbolic) && isBoxed:
		return t.with(v)
	case t.is(symbolic) && isRetyped(t, v):
		return &term{op: "convert", typ: typePath(v.Type()), kids: []*term{t}, v: v, traits: symbolic | static}
	case t.is(symbolic):
		return t.with(v).plus(static)
	case isNil(v), t.owned() && !isReference(v):
	case t.owned():
		t = t.with(v)
		t.as = "" // v has the type
		return t
	case v.Kind() == reflect.Func && isRetyped(t, v):
		return &term{op: opTyped, typ: typePath(v.Type()), kids: []*term{t}, v: v}
	case v.Kind() == reflect.Func, t.op == opContext, t.op == opTest:
		return t.with(v)
	}
	return constant(v)
}

// isRetyped reports whether an assignment may have converted t to the type of v.
func isRetyped(t *term, v reflect.Value) bool {
	switch {
	case !mayRefer(v.Type()) || t.op == opGuard:
		return false
	case t.v.IsValid():
		return t.v.Type() != v.Type() && t.v.Kind() == v.Kind()
	case t.op == opTyped, t.op == "convert":
		return t.typ != typePath(v.Type())
	}
	return v.Type().Name() != "" && (t.op == opFunc || t.op == opBytes || t.op == "append" || t.op == "escaped")
}

func (f *follower) gather(l location) *term {
	t := &term{op: opRecord, typ: typeName(l.v.Type())}
	if !f.skipsValues {
		t.v = detach(l.v)
	}
	var whole *term
	f.work += members(l.v)
	for i := 0; i < members(l.v); i++ {
		key, value := memberKey(l.v.Type(), i), f.load(l.member(i))
		t.kids, t.traits = append(t.kids, key, value), t.traits|value.traits&symbolic
		switch {
		case value.op != opAt || value.kids[1].name != key.name:
			whole = nil
		case i == 0:
			whole = value.kids[0]
		case whole != value.kids[0] && (whole == nil || whole.op != opAt || !sameMember(whole, value.kids[0])):
			whole = nil
		}
	}
	if whole != nil && whole.v.IsValid() && whole.v.Type() == l.v.Type() { // each member is still that of one value
		return whole.with(t.v).plus(static)
	}
	return t
}

func sameMember(a, b *term) bool {
	return b.op == opAt && a.kids[0] == b.kids[0] && a.kids[1] == b.kids[1]
}

// peek is the term of memory that other code can change, as it is now.
func (f *follower) peek(t *term, l location) *term {
	if !isReplyField(t) || f.events[t.kids[0].n].replyShared {
		t = apply(opPeek, t, f.state())
	}
	if !f.skipsValues {
		return learn(t, l.v)
	}
	return t
}

// older names a value that was there before the scenario began. Its digest
// tells two scenarios apart if they found different things.
func (f *follower) older(name *term, l location) *term {
	v := detach(l.v)
	t := &term{op: opFresh, name: f.nameOf(name), v: v, traits: outer}
	if v.Kind() != reflect.Pointer || v.IsNil() || v.Elem().Kind() != reflect.Struct || !isGlue(v.Type().Elem()) {
		t = learn(f.newSource(name, v), l.v)
	}
	if l.cell != (cell{}) {
		f.cells[l.cell] = shadow{term: t, fingerprint: fingerprintOf(l.v)}
	}
	return t
}

// nameOf spells an identity in full.
func (f *follower) nameOf(identity *term) string {
	return f.describe(identity, false) + "@" + identity.hash().String()
}

// identity says which cell a location is, in words that hold across scenarios.
func (f *follower) identity(l location) *term {
	var t *term
	switch h := l.holder; {
	case h == nil:
		t = fieldKey(strings.Join(l.places[:min(1, len(l.places))], ""))
	case h.is(symbolic):
		t = h
	default:
		t = fieldKey(h.name)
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
	if l.holder == nil && len(l.path) == 0 {
		f.declared[l.cell] = true
	}
	if l.hasMembers() {
		f.recordConstruction(l)
		f.storeMembers(l, t)
		return
	}
	t = learn(t, l.v)
	if t.is(symbolic) && l.holder != nil && l.holder.owned() && isBytes(l.holder.v) {
		l.holder, l.shared = f.escape(l.holder), true // bytes have no terms of their own
	}
	switch s := f.cells[l.cell]; {
	case l.shared:
		f.lendBytes(l.holder)
		if f.set(f.identity(l), t); s.role == nil && s.term != nil {
			f.remember(l, f.depend(t, f.identity(l))) // glue may have it by another name
		}
		return
	case s.role != nil:
		f.set(s.role, t)
		return
	case f.watched[l.cell] != nil:
		f.set(f.watched[l.cell], t)
	case l.isExposed() || l.isReadOutside():
		f.set(f.identity(l), t)
	case l.cell == cell{}:
		f.unfollowed("glue writes to memory that bddup cannot name")
	}
	f.keepShadow(l, shadow{term: t, learned: true})
}

func (f *follower) storeMembers(l location, t *term) {
	f.work += members(l.v)
	hasValue := t.opaque() && t.v.IsValid() && t.v.Type() == l.v.Type()
	for i := 0; i < members(l.v); i++ {
		target, m := l.member(i), at(t, memberKey(l.v.Type(), i))
		if m == nil {
			m = constant(target.v)
		} else if hasValue && isComposite(target.v.Type()) {
			m = m.with(member(t.v, i))
		}
		f.store(target, m)
	}
}

func (f *follower) remember(l location, t *term) { f.keepShadow(l, shadow{term: t}) }

func (f *follower) keepShadow(l location, s shadow) {
	if l.cell != (cell{}) {
		f.clock++
		s.fingerprint, s.stamp = fingerprintOf(l.v), f.clock
		f.cells[l.cell] = s
	}
	if t := s.term; (t.v.Kind() == reflect.Pointer || t.v.Kind() == reflect.Map) && !t.v.IsNil() {
		f.references[referenceCell(t.v)] = t
	}
}

// discover makes a term for a value that reached glue by way of the runner. What glue has
// not stored in this scenario goes by the given name.
func (f *follower) discover(v reflect.Value, name *term) *term {
	if v.IsValid() && isType(v.Type(), "context", "Context") {
		return f.context
	}
	switch v = detach(v); {
	case !v.IsValid() || isNil(v) || isGherkin(v):
		return constant(v)
	case isComposite(v.Type()):
		t := &term{op: opRecord, typ: typeName(v.Type()), v: v}
		for i := 0; i < members(v); i++ {
			t.add(memberKey(v.Type(), i), f.discover(member(v, i), apply(opAt, name, memberKey(v.Type(), i))))
		}
		return t
	case v.Kind() != reflect.Pointer && v.Kind() != reflect.Map:
		return f.older(name, location{v: v})
	}
	if f.references[referenceCell(v)] == nil {
		f.references[referenceCell(v)] = f.older(name, location{v: v})
	}
	return f.references[referenceCell(v)]
}

// isGherkin reports whether v is the scenario, a step, or a step's table or doc string.
func isGherkin(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && v.Type().Elem().PkgPath() == gherkinPackage
}
