package probe

import "reflect"

// chosen returns t as a value that branch b had a say in. If assigned is set,
// the side that was taken gave t; otherwise it left t alone.
func (f *follower) chosen(t *term, b *branch, assigned bool) *term {
	if b.found != nil {
		if report := b.reported(t); report != nil {
			return report
		}
	}
	switch {
	case b.exit != nil && t.op == opConst && t.typ == "int" && t.name == "0" && b.fact != nil:
		return b.exit.output("exit").with(t.v) // the 0 that glue keeps for success
	case b.exit != nil && !assigned && t.is(observed):
		return t
	case b.fact != nil && t.op == opGuard:
		return guarded(t, b.fact)
	case b.fact != nil && isNilTerm(t) && isError(t.v):
		return b.fact.with(t.v)
	case b.plain && assigned && (t.is(symbolic) && t.op != opRecord || b.routine && t.op == opRecord):
		return t // a result kept only on success is that result
	case t.op == opFresh && (b.plain && assigned || isPointer(t)):
		return f.pick(t, b.key, b.routine)
	}
	return f.depend(t, b.key)
}

// choice is why glue has one of its own objects rather than another, or none.
// What it reads through the reference says how that decision went.
type choice struct {
	key *term
	// routine means that the decision only found a call to have worked.
	routine bool
	// stamp tells the cells that were written afterwards.
	stamp int
}

func (f *follower) pick(reference, key *term, routine bool) *term {
	c := *reference
	c.choice = &choice{key, routine, f.clock}
	if old := reference.choice; old != nil && old.key != key && !old.routine {
		c.choice = &choice{apply("again", old.key, key), false, f.clock}
	}
	return &c
}

// through returns a value that was read by way of a chosen reference. After a
// routine decision only a flag can tell of it; the rest is data kept for later.
func (f *follower) through(c *choice, t *term) *term {
	if t.is(observed) || c.routine && t.v.Kind() != reflect.Bool {
		return t
	}
	return f.depend(t, c.key)
}

func isPointer(t *term) bool { return t.typ == "pointer" || t.v.Kind() == reflect.Pointer }

func (f *follower) depend(t *term, keys ...*term) *term {
	if t.op == opFresh && isPointer(t) { // its fields have shadows of their own
		for _, key := range keys {
			t = f.pick(t, key, false)
		}
		return t
	}
	if t.op == opRecord && t.n != keyed {
		r := &term{op: opRecord, typ: t.typ, v: t.v}
		for i := 0; i < len(t.kids); i += 2 {
			r.add(t.kids[i], f.depend(t.kids[i+1], keys...), true)
		}
		return r
	}
	if t.op == opDep && len(keys) == 1 && t.kids[len(t.kids)-1] == keys[0] {
		return t
	}
	d := apply(opDep, append([]*term{f.passing(t)}, keys...)...).plus(t.traits & (live | decoded))
	d.v, d.origin = t.v, &origin{}
	return d
}

// counted returns the length of a list that glue extends on each success, as
// what it is when compared with a wanted number: a count of successes.
func counted(length, want *term) *term {
	if length.op != opConst || length.choice == nil || want.op != opConst || want.name == "0" {
		return length
	}
	return apply(opDep, bare(length), length.choice.key).with(length.v)
}
