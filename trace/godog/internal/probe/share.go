package probe

import "reflect"

// Once other code has a reference to glue's memory, what glue reads there is an
// observation, and what it writes is an event. The memory then goes by its role:
// where that code first got it.

// loan is the role of a map, a pointer, or the array behind a slice.
type loan struct {
	role *term
	v    reflect.Value
}

// loanKey is the same for all slices of one array, unless their capacity was cut.
type loanKey struct {
	address uintptr
	typ     reflect.Type
}

func keyOf(v reflect.Value) loanKey {
	switch v.Kind() {
	case reflect.Slice:
		return loanKey{v.Pointer() + uintptr(v.Cap())*v.Type().Elem().Size(), v.Type().Elem()}
	case reflect.Map:
		return loanKey{address: v.Pointer()}
	}
	return loanKey{v.Pointer(), v.Type()}
}

// canBeLent is false for references that lead to no memory, since they may share an address.
func canBeLent(v reflect.Value) bool {
	return isReference(v) && !v.IsNil() && (v.Kind() == reflect.Map || v.Type().Elem().Size() > 0) &&
		(v.Kind() != reflect.Slice || v.Cap() > 0)
}

// roleIfLent returns the role of a reference that has been lent, and any other term as it is.
func (f *follower) roleIfLent(t *term) *term {
	if !t.owned() && t.op != opBytes || !canBeLent(t.v) {
		return t
	}
	l, lent := f.loans[keyOf(t.v)]
	switch {
	case !lent:
		return t
	case t.v.Kind() == reflect.Slice && referenceCell(t.v) != referenceCell(l.v):
		return apply("part", l.role, count(l.v.Cap()-t.v.Cap()), count(t.v.Len())).with(t.v).plus(static)
	}
	return l.role.with(t.v).plus(static)
}

// share lends the memory that a walk reached to the code that owner stands for.
func (f *follower) share(reached []*term, owner *term) {
	for i, t := range reached {
		if _, lent := f.loans[keyOf(t.v)]; lent || !canBeLent(t.v) {
			continue
		}
		role := apply("argument", owner, count(i)).plus(symbolic)
		if t.is(captured) && t.v.Kind() == reflect.Pointer && f.built[f.deref(t).cell] == nil {
			f.lend(f.deref(t), role, false)
			continue
		}
		if f.loans[keyOf(t.v)] = (loan{role, t.v}); t.v.Kind() == reflect.Pointer {
			delete(f.built, f.deref(t).cell)
			f.lend(f.deref(t), role, true)
		}
		if behind := f.sameMemory[keyOf(t.v)]; behind != nil {
			f.share([]*term{behind}, role)
		}
	}
}

// lend gives the cells of a location their roles. Unless it lends the whole, only glue's
// callbacks get it, and what they do with the places that only glue can name is known.
func (f *follower) lend(l location, role *term, whole bool) {
	switch {
	case l.hasMembers():
		for i := 0; i < members(l.v); i++ {
			f.lend(l.member(i), apply(opAt, role, memberKey(l.v.Type(), i)), whole)
		}
	case f.cells[l.cell].role != nil:
	case whole || !l.private || firstOf(writtenOutside, l.places) != "":
		f.clock++
		f.cells[l.cell] = shadow{term: role, role: role, stamp: f.clock}
	default:
		f.remember(l, f.load(l)) // a pointer to it may come back without the term that it had
		if f.watched[l.cell] == nil && firstOf(readOutside, l.places) != "" {
			f.watched[l.cell] = role
		}
	}
}

// lendBytes notes that a copy of a text no longer holds that text.
func (f *follower) lendBytes(t *term) {
	if t.op == opBytes && t.v.IsValid() {
		f.share([]*term{t}, t)
	}
}

// escape gives up following what a reference leads to. It returns its role.
func (f *follower) escape(t *term) *term {
	w := &walk{follower: f}
	role := f.markAllocated(apply("escaped", w.content(t))).plus(symbolic | static)
	f.share(w.reached, role)
	return role.with(t.v)
}

// depend returns the term of a value that would be another if decisions had gone otherwise.
func (f *follower) depend(t *term, keys ...*term) *term {
	if t.owned() && isReference(t.v) {
		// Reading what it refers to may lead back here.
		key := referenceCell(t.v)
		if f.depending[key] {
			return apply(opDep, append([]*term{word("itself")}, keys...)...).with(t.v)
		}
		f.depending[key] = true
		defer delete(f.depending, key)
	}
	w := &walk{follower: f}
	d := apply(opDep, append([]*term{w.content(t)}, keys...)...)
	f.share(w.reached, d)
	return d.with(t.v)
}

// set records a write to memory that other code can read.
func (f *follower) set(target, value *term) {
	if isReplyField(target) {
		f.events[target.kids[0].n].replyShared = true
	}
	f.handOver(&event{Kind: "set", Name: f.describe(target, false)}, target, value)
}

// handOver records an event, by which other code gets what the operands refer to.
func (f *follower) handOver(e *event, operands ...*term) *event {
	w := &walk{follower: f, handsOver: true}
	f.record(e, w.all(operands)...)
	f.share(w.reached, e.output("arguments"))
	return e
}
