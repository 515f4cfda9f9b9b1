package probe

import (
	"bytes"
	"reflect"
	"sort"
)

// walk turns a term that refers to memory into one that holds the memory's content.
type walk struct {
	*follower
	// reads says that the content is looked at, not handed on. Production's
	// memory then counts as read in the present state.
	reads bool
	// brief leaves out what is behind pointers to glue's own structs.
	brief bool
	// reached lists the references to glue's memory, in a fixed order. One to
	// bytes has their present content as its name.
	reached []*term
	seen    map[cell]int
	nodes   int
}

// reading is the content of t, for a comparison or a library function.
func (f *follower) reading(t *term) *term { return (&walk{follower: f, reads: true}).content(t, 0) }

// passing is the content of t, for production.
func (f *follower) passing(t *term) *term { return (&walk{follower: f}).content(t, 0) }

// glimpse is the content of t, for code that may or may not look at it.
func (f *follower) glimpse(t *term) *term { return (&walk{follower: f, brief: true}).content(t, 0) }

func (w *walk) content(t *term, depth int) *term {
	w.work++
	if w.nodes++; w.nodes > maxNodes || depth > maxDepth {
		w.incomplete("an argument was too large to read")
		return word("…")
	}
	if t.op == opRecord {
		return w.record(t, depth)
	}
	t = w.latest(t)
	v := t.v
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		if w.brief && v.Elem().Kind() == reflect.Struct && isGlue(v.Type().Elem()) {
			return word(v.Type().String())
		}
		if s, ok := w.objects[referenceCell(v)]; ok && !t.is(observed) {
			t = s.term.with(v)
		} else if isOpaque(v.Type().Elem()) && !t.is(live) {
			return w.object(t)
		}
	}
	switch {
	case t.is(live) && w.reads && (isReference(v) || isObject(v) || !v.IsValid() || v.Kind() == reflect.Struct && v.Type() != timeType):
		return apply(opPeek, t, w.state()).with(v)
	case t.is(symbolic) && !t.is(live) && t.origin != nil && t.origin.edits != nil && isReference(v):
		return apply("edited", t, t.origin.edits).with(v)
	case t.op == opFresh || t.op == opView && !t.is(symbolic):
		return w.chosenContent(t, w.owned(t, depth))
	}
	return t
}

// chosenContent adds to the content of a list or map why glue has that one.
func (w *walk) chosenContent(t, content *term) *term {
	if t.choice == nil || t.choice.routine || !w.reads || content.is(observed) {
		return content
	}
	return apply(opDep, content, t.choice.key).with(t.v)
}

func (w *walk) record(t *term, depth int) *term {
	r := &term{op: opRecord, typ: t.typ, v: t.v}
	for i := 0; i < len(t.kids); i += 2 {
		value := t.kids[i+1]
		if !value.v.IsValid() && t.v.Kind() == reflect.Struct {
			value = w.learn(value, unseal(fieldAt(t.v, t.kids[i].name)))
		}
		r.add(w.content(t.kids[i], depth+1), w.content(value, depth+1), t.n == keyed)
	}
	return w.list(r.sorted())
}

// list is the content of a finished list.
func (w *walk) list(r *term) *term {
	if w.reads {
		return r
	}
	return asEnvironment(r)
}

// keyed marks a record whose keys count even where the values are zero.
const keyed = 1

// add appends a member to a record. A struct's zero fields are left out, since
// a literal need not name them.
func (t *term) add(key, value *term, always bool) {
	if always || !isNilTerm(value) && (key.is(boxed) || !isZero(value, t.typ != "")) {
		t.kids, t.traits = append(t.kids, key, value), t.traits|(key.traits|value.traits)&inherited
	}
}

func isZero(t *term, inStruct bool) bool {
	switch {
	case t.op == opRecord:
		return len(t.kids) == 0 && t.v.Kind() == reflect.Struct
	case t.op != opConst || !t.v.IsValid():
		return false
	case t.v.Kind() == reflect.Struct:
		return t.v.Type() == timeType && t.v.IsZero()
	}
	return inStruct && t.v.IsZero()
}

type byKey []*term

func (r byKey) Len() int { return len(r) / 2 }
func (r byKey) Less(i, j int) bool {
	a, b := r[2*i], r[2*j]
	if x, y := intOf(a), intOf(b); x != y && a.op == opConst && b.op == opConst {
		return x < y
	}
	ha, hb := a.hash(), b.hash()
	return bytes.Compare(ha[:], hb[:]) < 0
}
func (r byKey) Swap(i, j int) {
	r[2*i], r[2*j], r[2*i+1], r[2*j+1] = r[2*j], r[2*i], r[2*j+1], r[2*i+1]
}

func (t *term) sorted() *term {
	sort.Stable(byKey(t.kids))
	return t
}

// object is the content of a pointer to a library's struct.
func (w *walk) object(p *term) *term {
	w.reached = append(w.reached, p)
	if t := w.wire(p); t != nil {
		return t
	}
	l := w.deref(p)
	t := w.load(l)
	if w.reads {
		t = w.sinceLent(l, t)
	}
	if text, ok := unread(p.v); ok && !t.is(symbolic) {
		return word(text)
	}
	if t.is(live) && w.reads {
		return apply(opPeek, t, w.state())
	}
	return t
}

// owned is the content of a pointer, map or slice that glue built.
func (w *walk) owned(t *term, depth int) *term {
	v := t.v
	if !isReference(v) {
		// A literal that has not been in any variable yet.
		if len(t.kids) == 0 {
			return t
		}
		if t.typ == "pointer" {
			return apply("&", w.content(t.kids[0], depth+1))
		}
		return w.content(t.kids[0], depth+1)
	}
	if isBytes(v) {
		content := &term{op: opConst, name: string(v.Bytes()), typ: "[]uint8", v: v}
		given := *t
		given.name = content.name
		w.reached = append(w.reached, &given)
		return content
	}
	key := referenceCell(v)
	if n, ok := w.seen[key]; ok && (v.Kind() != reflect.Slice || v.Len() > 0) {
		return apply("again", count(n))
	}
	if w.seen == nil {
		w.seen = map[cell]int{}
	}
	w.seen[key] = len(w.seen)
	w.reached = append(w.reached, t)
	if v.Kind() == reflect.Pointer {
		target := w.content(w.load(w.deref(t)), depth+1)
		if isNilTerm(target) { // as for errors.As, which goes by the type alone
			target = &term{op: "zero", typ: v.Type().Elem().String()}
		}
		return apply("&", target).with(v)
	}
	r := &term{op: opRecord, n: keyed, v: v}
	if v.Kind() == reflect.Slice {
		for i := 0; i < v.Len() && w.nodes <= maxNodes; i++ {
			r.add(count(i), w.content(w.load(w.element(t, count(i))), depth+1), true)
		}
		return w.list(r)
	}
	var keys byKey
	for _, k := range v.MapKeys() {
		key := constant(k)
		keys = append(keys, w.passing(key), key)
	}
	sort.Sort(keys)
	for i := 0; i < len(keys) && w.nodes <= maxNodes; i += 2 {
		r.add(keys[i], w.content(w.load(w.element(t, keys[i+1])), depth+1), true)
	}
	return r
}
