package probe

import (
	"reflect"
	"strconv"
)

// Operators of terms that the probe treats specially. Any other is the name of
// a Go operator or of a library function.
const (
	opConst  = "const"
	opFresh  = "fresh"  // a pointer, map or slice that glue owns; its kid is what it first held
	opRecord = "record" // a struct, map or list: keys and values by turns
	opOutput = "output" // a result of an event
	opState  = "state"  // the system after so many events
	opSource = "source" // a value from outside the scenario
	opAt     = "at"     // a field or element of its first kid
	opPeek   = "peek"   // memory that production owns, read in some state
	opDep    = "dep"    // a value that branches chose
	opGuard  = "guard"  // a nil error that would not be nil unless its kids held
	opText   = "text"   // its kids, spelled out one after another
	opView   = "view"   // a slice, from some offset
	opJSON   = "json"
	opEach   = "each"   // any key, or any element, of its first kid
	opSome   = "some"   // that its kid holds of some element
	opFirst  = "first"  // the key, or the element, of which that holds first
	opBranch = "branch" // a decision, and the code that it was about
)

// trait is a set of facts about a term.
type trait uint16

// The first three pass from operands to results.
const (
	symbolic trait = 1 << iota // not known from the scenario's text alone
	observed                   // comes from the system under test, a clock or chance
	titled                     // comes from the scenario's name or place
	live                       // may point to memory that production can change
	outer                      // points to memory that is older than the scenario
	decoded                    // part of a JSON document
	fixed                      // a peek at a field that nothing assigns
	boxed                      // the key of a field that tells nil from zero

	inherited = symbolic | observed | titled
)

// term says how glue came by a value. Terms that are not symbolic are replaced
// by their values wherever the probe can see those.
type term struct {
	op     string
	name   string
	typ    string
	kids   []*term
	traits trait
	// n is the event of an output, the count of a state, or the segment of a peek.
	n int
	// v is the value in this run, if known.
	v      reflect.Value
	source *source
	// origin is shared by a symbolic reference and all that is reached from it.
	origin *origin
	// address is the variable or field that a fresh pointer was taken of.
	address *location
	// choice is the decision because of which glue has this fresh reference and no other.
	choice *choice
	// call is how to call a function value directly.
	call  *directCall
	shape *digest
}

// origin collects what glue wrote into a value that it did not build.
type origin struct{ edits *term }

func (t *term) is(traits trait) bool { return t.traits&traits != 0 }

// with returns t with its value in this run.
func (t *term) with(v reflect.Value) *term {
	c := *t
	c.v = v
	return &c
}

func (t *term) plus(traits trait) *term {
	t.traits |= traits
	return t
}

func apply(op string, kids ...*term) *term {
	t := &term{op: op, kids: kids}
	for _, k := range kids {
		t.traits |= k.traits & inherited
	}
	return t
}

func word(s string) *term { return &term{op: opConst, name: s, typ: "string", v: reflect.ValueOf(s)} }

func count(n int) *term {
	return &term{op: opConst, name: strconv.Itoa(n), typ: "int", v: reflect.ValueOf(n)}
}

// fieldKey is a key that comes from source code, so reports may show it.
func fieldKey(name string) *term {
	t := word(name)
	t.n = 1
	return t
}

var nilTerm = &term{op: opConst, name: "nil"}

func isNilTerm(t *term) bool { return t.op == opConst && t.name == "nil" && t.typ == "" }

func stateTerm(events int) *term { return &term{op: opState, n: events, traits: symbolic | observed} }

// constant turns a value that glue built from known parts into a term.
func constant(v reflect.Value) *term {
	v = detach(v)
	if text, ok := scalarText(v); ok {
		return &term{op: opConst, name: text, typ: v.Type().String(), v: v}
	}
	switch {
	case !v.IsValid():
		return &term{op: "unknown"}
	case isNil(v):
		return nilTerm.with(v)
	case isReference(v):
		return &term{op: opFresh, v: v}
	case isComposite(v.Type()):
		t := &term{op: opRecord, typ: v.Type().String(), v: v}
		for i := 0; i < members(v); i++ {
			t.kids = append(t.kids, memberKey(v.Type(), i, false), constant(member(v, i)))
		}
		return t
	}
	return &term{op: opConst, name: exactDigest(v).String(), typ: v.Type().String(), v: v}
}

// isComposite reports whether the probe keeps a term for each member of a t.
func isComposite(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !isOpaque(t) || t.Kind() == reflect.Array && t.Len() <= 64
}

func members(v reflect.Value) int {
	if v.Kind() == reflect.Struct {
		return v.NumField()
	}
	return v.Len()
}

func member(v reflect.Value, i int) reflect.Value {
	if v.Kind() == reflect.Struct {
		return unseal(v.Field(i))
	}
	return v.Index(i)
}

// at returns a member of t, or nil if only its value can tell.
func at(t, key *term) *term {
	switch {
	case t == nil:
		return nil
	case t.op == opFresh && len(t.kids) == 1:
		return at(t.kids[0], key)
	case t.op == opView && key.op == opConst && key.v.CanInt():
		return at(t.kids[0], count(t.n+int(key.v.Int())))
	case t.op == opRecord && !key.is(symbolic):
		if i := 2 * int(intOf(key)); i >= 0 && i < len(t.kids) && t.kids[i].name == key.name {
			return t.kids[i+1]
		}
		for i := 0; i < len(t.kids); i += 2 {
			if t.kids[i].hash() == key.hash() {
				return t.kids[i+1]
			}
		}
		return nil
	case !t.is(symbolic) && !key.is(symbolic):
		return nil
	}
	m := apply(opAt, t, key).plus(t.traits & (live | outer | decoded))
	m.origin = t.origin
	return m
}

// intOf gives the value of an integer term, or -1.
func intOf(t *term) int64 {
	switch {
	case t.v.CanInt():
		return t.v.Int()
	case t.v.CanUint():
		return int64(t.v.Uint())
	}
	return -1
}

// hash digests a term, with each reference to an event as the same hole.
func (t *term) hash() digest {
	if t.shape == nil {
		parts := appendParts(make([]byte, 0, 128), t.op, t.name, t.typ)
		for _, k := range t.kids {
			parts = appendDigest(parts, k.hash())
		}
		t.shape = new(digest)
		*t.shape = sumOf(parts)
	}
	return *t.shape
}

// same reports whether two terms are equal, with references to the same events.
func same(a, b *term) bool { return sameWithin(a, b, map[[2]*term]bool{}) }

// likeness is equal for terms that are the same, and seldom for others.
type likeness struct {
	shape digest
	event int
}

func (t *term) likeness() likeness {
	l := likeness{shape: t.hash()}
	for ; len(t.kids) > 0; t = t.kids[0] {
		if last := t.kids[len(t.kids)-1]; last.op == opState {
			l.event += last.n
		}
	}
	if t.op == opOutput {
		l.event += t.n
	}
	return l
}

func sameWithin(a, b *term, done map[[2]*term]bool) bool {
	if a == b || done[[2]*term{a, b}] {
		return true
	}
	if a.hash() != b.hash() || a.source != b.source || (a.op == opOutput || a.op == opState) && a.n != b.n {
		return false
	}
	done[[2]*term{a, b}] = true
	for i := range a.kids {
		if !sameWithin(a.kids[i], b.kids[i], done) {
			return false
		}
	}
	return true
}

// spell joins the text of terms, in one form however glue put it together.
func spell(parts ...*term) *term {
	var kids []*term
	add := func(p *term) {
		text, ok := textOf(p.v)
		switch last := len(kids) - 1; {
		case p.op != opConst || !ok:
			kids = append(kids, p)
		case text == "":
		case last >= 0 && kids[last].op == opConst && kids[last].typ == "string":
			kids[last] = word(kids[last].name + text)
		default:
			kids = append(kids, word(text))
		}
	}
	for _, p := range parts {
		if p.op != opText {
			add(p)
			continue
		}
		for _, k := range p.kids {
			add(k)
		}
	}
	switch {
	case len(kids) == 0:
		return word("")
	case len(kids) == 1 && !isNumberOrBool(kids[0].v):
		return kids[0]
	}
	return apply(opText, kids...)
}

func isNumberOrBool(v reflect.Value) bool {
	_, scalar := scalarText(v)
	return scalar && v.Kind() != reflect.String
}
