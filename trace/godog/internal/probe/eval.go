package probe

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// locate finds the memory that an expression names. Whatever could fail on the way is a check.
func (u *unit) locate(n *Node, writes bool) location {
	switch n.Op {
	case OpVar:
		return u.variable(n)
	case OpDeref:
		p := u.eval(n.Args[0])
		u.needsValue(p)
		return u.deref(p)
	case OpField:
		return u.field(u.locate(n.Args[0], writes), n)
	case OpIndex:
		return u.index(n, writes)
	}
	return held(u.eval(n))
}

func (u *unit) field(l location, n *Node) location {
	if l.key.IsValid() {
		l = held(u.load(l))
	}
	if l.v.Kind() != reflect.Struct {
		l = l.step(fieldKey(n.Name))
		l.v, l.cell = reflect.Value{}, cell{}
		return l
	}
	if b := u.built[l.cell]; b != nil && !slices.Contains(b.settable, n.Name) {
		u.recordConstruction(l)
	}
	u.segment.usesFields = u.segment.usesFields || !isGlue(l.v.Type())
	return l.member(n.N)
}

func (u *unit) index(n *Node, writes bool) location {
	if n.Kind == reflect.Array {
		l, key := u.locate(n.Args[0], writes), u.eval(n.Args[1])
		if i := intOf(key); l.hasMembers() && !key.is(symbolic) && i >= 0 && i < int64(l.v.Len()) {
			return l.member(int(i))
		}
		array := u.load(l)
		if l.hasMembers() && !l.shared {
			array = u.escape(&term{op: opFresh, v: l.v.Addr(), address: &l})
		}
		u.mayFail("indexes", array, key)
		return location{holder: apply("array", u.passing(array)).plus(symbolic), shared: true}.step(key)
	}
	container, key := u.eval(n.Args[0]), u.eval(n.Args[1])
	switch {
	case n.Kind == reflect.Map && !key.is(static):
		u.mayFail("hashes", key)
	case n.Kind != reflect.Map && key.is(symbolic):
		u.mayFail("indexes", u.length(container), key)
	case n.Kind != reflect.Map && container.is(symbolic):
		u.implicit(less(key, u.length(container)))
	}
	return u.element(container, key, writes)
}

func (u *unit) variable(n *Node) location {
	v := reflect.ValueOf(u.vars[n.N]).Elem()
	l := location{v: v, cell: cellOf(v), places: []string{n.Place}, counter: n.Counter}
	if l.private = n.Owner == Local || n.Owner == Glue; n.Owner != Local {
		l.holder = &term{op: "variable", name: n.Name, traits: symbolic}
		l.outer, l.shared = n.Owner == Glue && !u.declared[l.cell], n.Owner != Glue
		if n.Many && l.outer { // one pattern is registered with one closure
			l.holder.name += "@" + u.segment.pattern
		}
	}
	return l
}

func (u *unit) evalAll(nodes []*Node) []*term {
	var terms []*term
	for _, n := range nodes {
		if n.Op == OpCommaOK {
			terms = append(terms, u.commaOK(n.Args[0])...)
		} else {
			terms = append(terms, u.eval(n))
		}
	}
	return terms
}

func (u *unit) eval(n *Node) *term {
	switch n.Op {
	case OpConst:
		if n.value == nil {
			n.value = literal(n)
		}
		return n.value
	case OpVar, OpField, OpIndex, OpDeref:
		return u.load(u.locate(n, false))
	case OpResult:
		if results := u.results[n.ID]; n.N < len(results) {
			return results[n.N]
		}
	case OpAddr:
		return u.addressOf(n.Args[0])
	case OpOperator:
		return u.operate(n, u.evalAll(n.Args))
	case OpConvert:
		return u.convert(n, u.eval(n.Args[0]))
	case OpAssert:
		value, ok := u.assert(n, u.eval(n.Args[0]))
		u.implicit(ok)
		return value
	case OpSlice:
		return u.slice(u.evalAll(n.Args))
	case OpLiteral:
		return u.composite(n)
	case OpFunc:
		return u.function(n)
	case OpBuiltin:
		return u.builtin(n)
	}
	u.unfollowed("glue has an expression that bddup cannot follow")
	return u.state()
}

var basicTypes = map[reflect.Kind]reflect.Type{}

func init() {
	for _, v := range []any{
		false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0),
		uintptr(0), float32(0), float64(0),
	} {
		basicTypes[reflect.TypeOf(v).Kind()] = reflect.TypeOf(v)
	}
}

// literal builds a constant of the source. One that production declares may
// change with production, so it goes by its name.
func literal(n *Node) *term {
	t := &term{op: opConst, name: n.Name, typ: n.Type}
	if typ := basicTypes[n.Kind]; typ != nil {
		t = typed(parseValue(typ, n.Name), n.Type)
	}
	switch {
	case n.Instance != "":
		return &term{op: "variable", name: n.Instance, typ: n.Type, v: t.v, traits: symbolic | static}
	case n.Boxed:
		return t.plus(boxed)
	}
	t.node = n
	return t
}

// parseValue reads a constant. Strings come quoted, since JSON cannot hold every string.
func parseValue(typ reflect.Type, text string) reflect.Value {
	v := reflect.New(typ).Elem()
	switch {
	case v.Kind() == reflect.String:
		s, _ := strconv.Unquote(text)
		v.SetString(s)
	case v.Kind() == reflect.Bool:
		v.SetBool(text == "true")
	case v.CanInt():
		i, _ := strconv.ParseInt(text, 10, 64)
		v.SetInt(i)
	case v.CanUint():
		i, _ := strconv.ParseUint(text, 10, 64)
		v.SetUint(i)
	default:
		x, _ := strconv.ParseFloat(text, 64)
		v.SetFloat(x)
	}
	return v
}

func typed(v reflect.Value, name string) *term {
	text, _ := scalarText(v)
	return &term{op: opConst, name: text, typ: name, v: v}
}

// typeOf spells a node's type, which in a generic function depends on the instance.
func (u *unit) typeOf(n *Node) string { return n.Type + u.instance }

func (u *unit) addressOf(n *Node) *term {
	if n.Op == OpLiteral {
		return u.allocate(pointer, n.Type, u.eval(n))
	}
	l := u.locate(n, true)
	if l.shared || l.cell == (cell{}) {
		t := apply("&", u.identity(l)).plus(symbolic | static)
		if t.address = &l; l.v.CanAddr() {
			t.v = l.v.Addr()
		}
		return t
	}
	return &term{op: opFresh, v: l.v.Addr(), address: &l}
}

// A fresh reference has one of these as its typ if its value cannot tell, or none.
const (
	pointer       = "pointer"
	spareCapacity = "spareCapacity" // a slice that may have room to spare
)

// allocate makes a reference to new memory, named by its type and its rank
// among such objects.
func (u *unit) allocate(kind, typ string, content *term) *term {
	u.allocations[typ]++
	u.clock++
	name := typ + "#" + strconv.Itoa(u.allocations[typ])
	return &term{op: opFresh, typ: kind, name: name, kids: []*term{content}, n: u.clock}
}

func (u *unit) composite(n *Node) *term {
	t := apply(opRecord, u.evalAll(n.Args)...)
	if t.typ, t.node = u.typeOf(n), n; n.Kind == reflect.Struct || n.Kind == reflect.Array {
		return t
	}
	t.n = keyed
	for i := 0; i < len(t.kids); i += 2 {
		if t.kids[i].op != opConst || n.Boxed || n.Type == "[]uint8" && t.is(symbolic) {
			return u.escape(t)
		}
	}
	return u.allocate("", n.Type, t)
}

// function is the term of a function value: its code, and what it captures.
func (u *unit) function(n *Node) *term {
	t := &term{op: opFunc, name: n.Name + n.Instance + u.instance, node: n}
	for _, captured := range n.Args {
		t.kids = append(t.kids, u.addressOf(captured))
	}
	if n.Callee != nil {
		t.kids = []*term{u.eval(n.Callee)}
	}
	if n.Owner == Dynamic {
		u.needsValue(t.kids[0])
	}
	return t
}

// assert returns the terms of x.(T), and of whether x is a T.
func (u *unit) assert(n *Node, x *term) (value, ok *term) {
	switch {
	case x.opaque() && (!x.is(static) || n.Kind == reflect.Interface):
		value = apply("as", x).named(u.typeOf(n))
		if x.v.IsValid() && x.v.Type().String() == n.Pkg || n.Kind == reflect.Interface {
			value.v = x.v
		}
		if n.Kind != reflect.Interface {
			value.plus(static)
		}
		return value, isA(x, u.typeOf(n))
	case n.Kind == reflect.Interface && x.isForeign(): // its methods are production's
		return x, isA(word(typeNameOf(x)), u.typeOf(n)).plus(symbolic)
	}
	return x, unknownTerm
}

func isA(x *term, typ string) *term { return apply("is", x).named(typ).plus(static) }

func (u *unit) commaOK(n *Node) []*term {
	if n.Op == OpAssert {
		x := u.eval(n.Args[0])
		value, ok := u.assert(n, x)
		hasOneSpelling := n.Kind != reflect.Interface && u.instance == "" && !strings.ContainsAny(n.Pkg, "[{(")
		switch {
		case value != x || x.v.IsValid() && x.v.Type().String() == n.Pkg:
		case x.v.IsValid() && hasOneSpelling:
			value = unknownTerm // it is of another type
		case x.is(symbolic):
			u.unfollowed("glue has a cast that bddup cannot follow")
		}
		return []*term{value, ok}
	}
	l := u.locate(n, false)
	t := u.load(l)
	if !l.shared && l.holder.op != opCopy {
		return []*term{t, unknownTerm}
	}
	return []*term{t, apply("has", t)}
}
