package probe

import (
	"bytes"
	"reflect"
	"sort"
)

// walk turns a term that refers to glue's memory into one that holds the memory's content.
type walk struct {
	*follower
	// reads says that the content is looked at. Shared memory then counts as read in
	// the present state.
	reads bool
	// handsOver says that other code gets it, and may call the functions in it.
	handsOver bool
	// reached lists the references to glue's memory, in a fixed order.
	reached []*term
	// foreign is set once it has met a type of production's.
	foreign bool
	// inFunction is set within what a function value captures.
	inFunction bool
	seen       map[cell]int
	nodes      int
}

// reading is the content of t, for a comparison or a library function.
func (f *follower) reading(t *term) *term { return (&walk{follower: f, reads: true}).content(t) }

// passing is the content of t, with shared memory by its name alone.
func (f *follower) passing(t *term) *term { return (&walk{follower: f}).content(t) }

func (w *walk) all(terms []*term) []*term {
	contents := make([]*term, len(terms))
	for i, t := range terms {
		contents[i] = w.content(t)
	}
	return contents
}

func (w *walk) content(t *term) *term {
	w.work, w.nodes, w.depth = w.work+1, w.nodes+1, w.depth+1
	defer func() { w.depth-- }()
	if w.nodes > maxNodes || w.depth > maxDepth || w.work > 2*maxWork {
		panic("it is too large") // guard turns that into a gap
	}
	w.foreign = w.foreign || w.reads && t.isForeign()
	switch role := w.roleIfLent(t); {
	case t.op == opRecord:
		return w.record(t)
	case t.op == opFunc, t.op == opTyped, t.op == opContext:
		return w.wrapper(t)
	case t.as != "":
		plain := *t
		plain.as = ""
		return apply(opTyped, w.content(&plain)).named(t.as)
	case role == t && t.owned():
		return w.owned(t)
	case role == t && t.op == opBytes && t.v.IsValid():
		w.reached = append(w.reached, t)
	case role.is(symbolic):
		return w.symbolic(role)
	case t.op == opUnknown && !w.speculative:
		w.unfollowed("glue has a value that bddup cannot follow")
	case isNilTerm(t) && !isPlainNil(t):
		return &term{op: "nil", typ: typePath(t.v.Type()), v: t.v}
	}
	return t
}

func (w *walk) symbolic(t *term) *term {
	if w.handsOver && isOutput(t, replyOutput) {
		w.events[t.n].replyShared = true
	}
	if w.reads && t.op != opBytes && (!t.is(static) || !t.v.IsValid() || mayRefer(t.v.Type())) {
		return apply(opPeek, t, w.state()).with(t.v).plus(t.traits & static)
	}
	return t
}

// wrapper is the content of a function, a context or a conversion.
func (w *walk) wrapper(t *term) *term {
	if t.op == opFunc && w.handsOver && t.node.Owner == Glue && !t.node.Callback {
		w.unfollowed("glue hands on a function that bddup took for a step")
	}
	defer func(before bool) { w.inFunction = before }(w.inFunction)
	w.inFunction = w.inFunction || t.op == opFunc
	r := apply(t.op, w.all(t.kids)...)
	r.name, r.typ = t.name, t.typ
	return r
}

func (w *walk) record(t *term) *term {
	r := &term{op: opRecord, typ: t.typ, v: t.v}
	for i := 0; i < len(t.kids); i += 2 {
		key, value := t.kids[i], t.kids[i+1]
		if !value.v.IsValid() && t.v.Kind() == reflect.Struct && !value.is(symbolic) {
			value = learn(value, readable(fieldAt(t.v, key.name)))
		}
		if t.n == keyed || !isZero(value, key) { // a literal need not name a struct's zero fields
			r.add(w.content(key), w.content(value))
		}
	}
	sort.Stable(byKey(r.kids))
	return r
}

// keyed marks a record whose keys count even where the values are zero.
const keyed = 1

func (t *term) add(key, value *term) {
	t.kids, t.traits = append(t.kids, key, value), t.traits|(key.traits|value.traits)&symbolic
}

func isZero(t, key *term) bool {
	switch {
	case key.is(boxed) || key.typ == "int": // an array's elements may be interfaces
		return isPlainNil(t)
	case t.op == opRecord && t.n != keyed:
		for i := 0; i < len(t.kids); i += 2 {
			if !isZero(t.kids[i+1], t.kids[i]) {
				return false
			}
		}
		return true
	}
	return isNilTerm(t) || t.op == opConst && t.v.IsValid() && (isLock(t.v.Type()) || t.v.IsZero() && t.name != "-0")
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

// owned is the content of a pointer, map or slice that glue made.
func (w *walk) owned(t *term) *term {
	v := t.v
	switch {
	case v.Kind() == reflect.Pointer && IsRegistry(v.Type().Elem().PkgPath(), v.Type().Elem().Name()):
		return word(v.Type().String()) // all the suite is behind it
	case isReference(v):
	case len(t.kids) == 0:
		return w.content(unknownTerm)
	case t.typ == pointer: // a literal that has not been in any variable yet
		return apply("&", w.content(t.kids[0]))
	case t.typ == spareCapacity && !w.reads:
		return apply(spareCapacity, w.content(t.kids[0]))
	default:
		return w.content(t.kids[0])
	}
	if key := referenceCell(v); canBeLent(v) {
		if !w.inFunction {
			w.reached = append(w.reached, t)
		}
		if n, ok := w.seen[key]; ok {
			return apply("again", count(n))
		}
		if w.seen == nil {
			w.seen = map[cell]int{}
		}
		if w.seen[key] = len(w.seen); w.inFunction {
			w.reached = append(w.reached, t.with(v).plus(captured))
		}
	}
	// Other code may use the memory that glue does not touch just now.
	defer func(unseen bool) { w.skipsValues = unseen }(w.skipsValues)
	w.skipsValues = true
	switch {
	case v.Kind() == reflect.Pointer:
		return w.target(t)
	case t.op == opView && !w.reads: // the rest of the array is within reach
		return apply(opView, w.content(t.kids[0]), count(t.n), count(v.Len()), count(v.Cap()-v.Len()))
	case v.Kind() == reflect.Slice && v.Cap() > v.Len() && !isBytes(v) && !w.reads: // an append would not copy it
		return apply(spareCapacity, w.elements(t))
	}
	return w.elements(t)
}

func (w *walk) target(p *term) *term {
	l := w.deref(p)
	if b := w.built[l.cell]; b != nil {
		return w.construction(b)
	}
	if pointsTo(p.v, "regexp", "Regexp") {
		return apply("regexp", word(textAt(p.v, "expr")), word(textAt(p.v, "longest")))
	}
	content := w.content(w.load(l))
	if content.op != opRecord || content.n == keyed { // as for errors.As and decoders, which go by the type
		content = apply("holds", content).named(structure(p.v.Type()))
	}
	if isError(p.v) {
		return apply("&", content).named(p.name).with(p.v)
	}
	return apply("&", content).with(p.v)
}

func (w *walk) elements(t *term) *term {
	v := t.v
	if isBytes(v) {
		return &term{op: opConst, name: string(v.Bytes()), typ: typePath(v.Type()), v: v}
	}
	r := &term{op: opRecord, typ: typePath(v.Type()), n: keyed, v: v}
	var keys byKey
	if v.Kind() == reflect.Map {
		for _, k := range v.MapKeys() {
			key := w.discoverKey(k)
			keys = append(keys, w.passing(key), key)
		}
		sort.Sort(keys)
	}
	for i := 0; i < v.Len(); i++ {
		name, key := count(i), count(i)
		if keys != nil {
			name, key = keys[2*i], keys[2*i+1]
		}
		r.add(name, w.content(w.load(w.element(t, key, false))))
	}
	return r
}

// discoverKey is the term of a key of a map that glue owns. No such key is symbolic.
func (f *follower) discoverKey(k reflect.Value) *term {
	if k = unbox(k); k.Kind() == reflect.Pointer && !k.IsNil() && f.references[referenceCell(k)] != nil {
		return f.references[referenceCell(k)]
	}
	return constant(k)
}
