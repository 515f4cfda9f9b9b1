package probe

import (
	"reflect"
	"strconv"
)

// locate finds the memory that an expression names.
func (u *unit) locate(n *Node) location {
	switch n.Op {
	case OpVar:
		return u.variable(n)
	case OpDeref:
		return u.deref(u.eval(n.Args[0]))
	case OpField:
		l := u.locate(n.Args[0])
		if l.key.IsValid() {
			l = held(u.load(l))
		}
		if l.v.Kind() == reflect.Struct {
			u.noteRead(l.v.Type(), n.Name)
			l = l.member(n.N)
		} else {
			l = l.step(fieldKey(n.Name))
			l.v, l.cell = reflect.Value{}, cell{}
		}
		l.fixed = n.Fixed
		return l
	case OpIndex:
		key := u.eval(n.Args[1])
		if n.Kind != reflect.Array {
			container := u.eval(n.Args[0])
			if t := u.searched(container, key); t != nil {
				return held(t)
			}
			return u.element(container, key)
		}
		l := u.locate(n.Args[0])
		if i := intOf(key); l.v.IsValid() && !key.is(symbolic) && i >= 0 && i < int64(l.v.Len()) && !l.key.IsValid() {
			return l.member(int(i))
		}
		return held(apply(opAt, u.reading(u.load(l)), key))
	}
	return held(u.eval(n))
}

func (u *unit) variable(n *Node) location {
	v := reflect.ValueOf(u.vars[n.N]).Elem()
	l := location{v: v, cell: cellOf(v), places: []string{n.Place}, fixed: n.Fixed}
	switch n.Owner {
	case Production:
		l.holder = productionVariable(n.Name)
	case Library:
		l.holder = (&term{op: "variable", name: n.Name}).plain()
	case Glue:
		l.holder, l.private = &term{op: "variable", name: n.Name, traits: symbolic | outer}, true
	}
	return l
}

// noteRead notices glue looking at the tags of the scenario.
func (u *unit) noteRead(t reflect.Type, field string) {
	if field == "Tags" && t.Name() == "Pickle" {
		u.readTags = true
	}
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
		return literal(n)
	case OpVar, OpField, OpIndex, OpDeref:
		return u.load(u.locate(n))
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
		return u.eval(n.Args[0])
	case OpSlice:
		return u.slice(u.evalAll(n.Args))
	case OpLiteral:
		return u.composite(n)
	case OpFunc:
		return u.function(n)
	case OpBuiltin:
		return u.builtin(n)
	}
	u.untraced("glue has an expression that bddup cannot follow")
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

// literal builds a constant of the source. Strings come quoted, since JSON
// cannot hold every string.
func literal(n *Node) *term {
	typ := basicTypes[n.Kind]
	if typ == nil {
		return &term{op: opConst, name: n.Name, typ: n.Type}
	}
	v := reflect.New(typ).Elem()
	switch {
	case n.Kind == reflect.String:
		s, _ := strconv.Unquote(n.Name)
		v.SetString(s)
	case n.Kind == reflect.Bool:
		v.SetBool(n.Name == "true")
	case v.CanInt():
		i, _ := strconv.ParseInt(n.Name, 10, 64)
		v.SetInt(i)
	case v.CanUint():
		i, _ := strconv.ParseUint(n.Name, 10, 64)
		v.SetUint(i)
	default:
		x, _ := strconv.ParseFloat(n.Name, 64)
		v.SetFloat(x)
	}
	if n.Boxed {
		return typed(v, n.Type).plus(boxed)
	}
	return typed(v, n.Type)
}

func typed(v reflect.Value, name string) *term {
	text, _ := scalarText(v)
	return &term{op: opConst, name: text, typ: name, v: v}
}

func (u *unit) addressOf(n *Node) *term {
	if n.Op == OpLiteral {
		return u.allocate("pointer", n.Type, u.eval(n))
	}
	l := u.locate(n)
	switch {
	case l.holder != nil && l.holder.is(live) && !l.private:
		t := u.identity(l)
		return apply("&", t).plus(live).with(addressValue(l.v))
	case l.cell == cell{}:
		return apply("&", u.reading(u.load(l)))
	}
	u.addressed[l.cell] = true
	return &term{op: opFresh, v: l.v.Addr(), address: &l}
}

func addressValue(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v.Addr()
	}
	return reflect.Value{}
}

// allocate makes a reference to new memory, named by its type and its rank
// among such objects.
func (u *unit) allocate(kind, typ string, content *term) *term {
	u.born[typ]++
	return &term{op: opFresh, typ: kind, name: typ + "#" + strconv.Itoa(u.born[typ]), kids: []*term{content}}
}

func (u *unit) composite(n *Node) *term {
	values := u.evalAll(n.Args)
	t := apply(opRecord, values...)
	switch {
	case n.Owner == Library:
		// An object of the standard library: all that is known is how it was made.
		t.typ = n.Type
		return apply("new", u.reading(t))
	case n.Kind == reflect.Struct || n.Kind == reflect.Array:
		t.typ = n.Type
		return t
	}
	t.n = keyed
	for i := 0; i < len(values); i += 2 {
		if values[i].is(symbolic) {
			return apply("map", u.passing(t))
		}
	}
	return u.allocate("", n.Type, t)
}

// function is the term of a function value: its code and what it captures.
func (u *unit) function(n *Node) *term {
	t := apply("func", u.inputs(n.Args)...)
	var receiver []*term
	if n.Callee != nil {
		receiver = []*term{u.eval(n.Callee)}
		t = apply("func", u.glimpse(receiver[0]))
	}
	if t.name = n.Name; len(n.Targets) > 0 {
		t.call = &directCall{n.Targets[0], receiver}
	}
	return t
}

// inputs evaluates what a stretch of code may read.
func (u *unit) inputs(paths []*Node) []*term {
	var terms []*term
	for _, p := range paths {
		terms = append(terms, u.glimpse(u.eval(p)))
	}
	return terms
}

func (u *unit) commaOK(n *Node) []*term {
	if n.Op == OpAssert {
		t := u.eval(n.Args[0])
		ok := apply("is", t, word(n.Type))
		if t.op == opOutput && t.name == "failure" && n.Type == "*exec.ExitError" {
			ok = not(succeeded(t))
		}
		if t.op == opFresh || t.op == opRecord {
			ok = constant(reflect.Value{})
		}
		return []*term{t, ok}
	}
	l := u.locate(n)
	t := u.load(l)
	if _, stored := u.cells[l.cell]; stored && !l.holder.is(live) || !l.holder.is(symbolic) && !l.path[0].is(symbolic) {
		return []*term{t, constant(reflect.Value{})}
	}
	return []*term{t, apply("has", t)}
}
