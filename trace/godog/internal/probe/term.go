package probe

import (
	"reflect"
	"strconv"
)

// Operators of terms that the probe treats specially. Any other is the name of
// a Go operator or of a library function.
const (
	opConst   = "const"
	opUnknown = "unknown" // only its value can tell
	opFresh   = "fresh"   // a pointer, map or slice that glue owns; its kid is what it first held
	opView    = "view"    // a slice of its kid, from some offset
	opRecord  = "record"  // a struct, map or list: keys and values by turns
	opFunc    = "func"    // a function; its kids are what it captures
	opTyped   = "typed"   // a function or nil, converted to another type
	opOutput  = "output"  // a result of an event
	opState   = "state"   // the system after so many events
	opSource  = "source"  // a value that is older than the scenario
	opAt      = "at"      // a field or element of its first kid
	opPeek    = "peek"    // memory that others can change, read in some state
	opDep     = "dep"     // its first kid, unless a decision had gone the other way
	opGuard   = "guard"   // a nil error that would not be nil unless its kids held
	opText    = "text"    // its kids, spelled out one after another
	opBytes   = "bytes"   // a copy of the text that is its kid
	opWiden   = "widen"   // its kid, in a type that holds all its values
	opBranch  = "branch"  // a decision, and the code that it was about
)

// trait is a set of facts about a term.
type trait uint8

// Only the first passes from operands to results.
const (
	symbolic trait = 1 << iota // not known from the scenario's text alone
	static                     // its type is the same in every run
	outer                      // a pointer to a struct of glue's that is older than the scenario
	boxed                      // the key of a field that tells nil from zero
	captured                   // a reference that only a function value has
	extra                      // a fact whose place among the events does not count
)

// term says how glue came by a value. Terms that are not symbolic are replaced
// by their values wherever the probe can see those.
type term struct {
	op   string
	name string
	typ  string
	kids []*term
	// as is the type that a reference was converted to, until v has it.
	as     string
	traits trait
	// n is the event of an output, the count of a state, the offset of a view, or the
	// time at which a fresh reference was made.
	n int
	// allocatedAt is the time at which a computation made the memory that the term refers to.
	allocatedAt int
	// v is the value in this run, if known.
	v      reflect.Value
	source *event
	// address is the variable or field that a pointer was taken of.
	address *location
	// node describes a function value, or a value whose v may lack its type.
	node *Node
	// checks are those that hold for sure if a guard's error fails the scenario.
	checks []*event
	shape  *digest
}

func (t *term) is(traits trait) bool { return t.traits&traits != 0 }

// with returns t with its value in this run.
func (t *term) with(v reflect.Value) *term {
	c := *t
	c.v = v
	return &c
}

// or returns t, or the other if t is missing.
func (t *term) or(other *term) *term {
	if t == nil {
		return other
	}
	return t
}

func (t *term) plus(traits trait) *term {
	t.traits |= traits
	return t
}

func (t *term) named(name string) *term {
	t.name = name
	return t
}

// opaque reports whether all of t may be another in another run, and not just some of its members.
func (t *term) opaque() bool { return t.is(symbolic) && t.op != opRecord }

// isOnlyAValue reports whether t says nothing that its value would not.
func (t *term) isOnlyAValue() bool { return (t.op == opConst || t.op == opUnknown) && !t.is(symbolic) }

func (t *term) hasFixedType() bool { return t.is(static) || !t.is(symbolic) }

// isForeign reports whether production declares t's type, or a part of it.
func (t *term) isForeign() bool {
	return t.node != nil && t.node.Owner == Production || t.v.IsValid() && isForeign(t.v.Type())
}

// owned reports whether t is a reference to memory that glue made.
func (t *term) owned() bool { return t.op == opFresh || t.op == opView }

func apply(op string, kids ...*term) *term {
	t := &term{op: op, kids: kids}
	for _, k := range kids {
		t.traits |= k.traits & symbolic
	}
	return t
}

func word(s string) *term { return &term{op: opConst, name: s, typ: "string", v: reflect.ValueOf(s)} }

// All terms share these, so they must not be changed.
var (
	smallCounts = func() (terms [256]*term) {
		for n := range terms {
			terms[n] = newCount(n)
		}
		return terms
	}()
	trueTerm  = &term{op: opConst, name: "true", typ: "bool", v: reflect.ValueOf(true)}
	falseTerm = &term{op: opConst, name: "false", typ: "bool", v: reflect.ValueOf(false)}
)

func count(n int) *term {
	if n >= 0 && n < len(smallCounts) {
		return smallCounts[n]
	}
	return newCount(n)
}

func newCount(n int) *term {
	return &term{op: opConst, name: strconv.Itoa(n), typ: "int", v: reflect.ValueOf(n)}
}

func truth(b bool) *term {
	if b {
		return trueTerm
	}
	return falseTerm
}

// fieldKey is a key that comes from source code, so reports may show it.
func fieldKey(name string) *term {
	t := word(name)
	t.n = 1
	return t
}

var (
	nilTerm     = &term{op: opConst, name: "nil"}
	unknownTerm = &term{op: opUnknown}
)

func isNilTerm(t *term) bool { return t.op == opConst && t.name == "nil" && t.typ == "" }

// constant turns a value that glue built from known parts into a term.
func constant(v reflect.Value) *term {
	switch v = unbox(v); {
	case v.Kind() == reflect.Int && v.Type() == smallCounts[0].v.Type():
		return count(int(v.Int()))
	case v.Kind() == reflect.Bool && v.Type() == trueTerm.v.Type():
		return truth(v.Bool())
	}
	v = detach(v)
	if text, ok := scalarText(v); ok {
		return &term{op: opConst, name: text, typ: typePath(v.Type()), v: v}
	}
	switch {
	case !v.IsValid():
		return unknownTerm
	case isNil(v):
		return nilTerm.with(v)
	case isReference(v):
		return &term{op: opFresh, v: v}
	case isComposite(v.Type()):
		t := &term{op: opRecord, typ: typeName(v.Type()), v: v}
		for i := 0; i < members(v); i++ {
			t.kids = append(t.kids, memberKey(v.Type(), i), constant(member(v, i)))
		}
		return t
	case holdsText(v.Type()):
		return word(textIn(v)).with(v)
	}
	return &term{op: opConst, name: exactDigest(v).String(), typ: typePath(v.Type()), v: v}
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
			if t.kids[i].name == key.name { // the keys are constants of one type
				return t.kids[i+1]
			}
		}
		return nil
	case !t.is(symbolic) && !key.is(symbolic):
		return nil
	}
	return apply(opAt, t, key)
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
