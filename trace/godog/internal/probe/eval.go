package probe

import (
	"reflect"
	"strconv"
	"strings"
)

// unit is a statement, call or condition that has started.
type unit struct {
	*Frame
	node *Node
	vars []any
	// values are the terms of node.Args, once they are complete.
	values  []*term
	targets []location
	call    *call
}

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
			return u.element(u.eval(n.Args[0]), key)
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
		l.holder = &term{op: "variable", name: n.Name, traits: symbolic | observed | live}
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
	if n.Callee != nil {
		receiver := u.eval(n.Callee)
		t = apply("func", u.glimpse(receiver))
	}
	t.name = n.Name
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

func (u *unit) operate(n *Node, operands []*term) *term {
	a := operands[0]
	if len(operands) == 1 {
		switch {
		case n.Name == "!":
			return not(a)
		case n.Name == "-" && a.op == opConst:
			return u.operate(n, []*term{literal(&Node{Kind: n.Kind, Name: "0"}), a})
		}
		return apply(n.Name, a)
	}
	b := operands[1]
	switch n.Name {
	case "==":
		return u.compare(a, b)
	case "!=":
		return not(u.compare(a, b))
	case "<":
		return less(a, b)
	case ">":
		return less(b, a)
	case "<=":
		return atMost(a, b)
	case ">=":
		return atMost(b, a)
	}
	if n.Kind == reflect.String && (a.is(symbolic) || b.is(symbolic)) {
		return spell(a, b)
	}
	if v := arithmetic(n, a, b); v.IsValid() {
		if !a.is(symbolic) && !b.is(symbolic) {
			return typed(v, n.Type)
		}
		return apply(n.Name, bare(a), bare(b)).with(v)
	}
	return apply(n.Name, bare(a), bare(b))
}

// less and atMost give comparisons of integers one spelling: x < 4 is x <= 3,
// and x >= 4 is its denial.
func less(a, b *term) *term {
	if a.v.CanFloat() || b.v.CanFloat() {
		return apply("<", bare(a), bare(b))
	}
	return not(atMost(b, a))
}

func atMost(a, b *term) *term {
	if a.op == opConst && a.v.CanInt() && a.v.Int() > -1<<62 {
		return not(apply("<=", bare(b), bare(count(int(a.v.Int()-1)))))
	}
	return apply("<=", bare(a), bare(b))
}

func (u *unit) compare(a, b *term) *term {
	if a.op == opFresh && !b.is(symbolic) || b.op == opFresh && !a.is(symbolic) {
		return constant(reflect.Value{}) // glue's own pointers
	}
	if isNilTerm(b) && a.op == opAt && a.kids[0].op == opOutput && (a.kids[0].name == "process" || isReply(a.kids[0])) || isNilTerm(b) && isReply(a) {
		return constant(reflect.Value{}) // whether it ran at all
	}
	if isNilTerm(b) {
		return equal(a, b)
	}
	return equal(u.passing(a), u.passing(b))
}

// arithmetic computes a binary operation, if both operands are known.
func arithmetic(n *Node, a, b *term) reflect.Value {
	if basicTypes[n.Kind] == nil || a.v.Kind() != n.Kind || b.v.Kind() != n.Kind {
		return reflect.Value{}
	}
	v := reflect.New(basicTypes[n.Kind]).Elem()
	switch {
	case n.Kind == reflect.String:
		v.SetString(a.v.String() + b.v.String())
	case v.CanInt() && n.Name == "%" && b.v.Int() != 0:
		v.SetInt(a.v.Int() % b.v.Int())
	case len(n.Name) > 1 || !strings.Contains("+-*/", n.Name) || n.Name == "/" && b.v.IsZero():
		return reflect.Value{}
	case v.CanInt():
		v.SetInt(calculate(n.Name, a.v.Int(), b.v.Int()))
	case v.CanUint():
		v.SetUint(calculate(n.Name, a.v.Uint(), b.v.Uint()))
	case v.CanFloat():
		v.SetFloat(calculate(n.Name, a.v.Float(), b.v.Float()))
	}
	return v
}

func calculate[T number](op string, a, b T) T {
	switch op {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	}
	return a / b
}

// convert applies a conversion. One that loses nothing leaves a symbolic term
// as it is; n.Name is "lossy" for the others.
func (u *unit) convert(n *Node, t *term) *term {
	typ := basicTypes[n.Kind]
	if n.Kind == reflect.String && t.v.Kind() == reflect.Slice {
		t = u.reading(t)
	}
	var v reflect.Value
	switch {
	case typ != nil && t.v.IsValid() && t.v.CanConvert(typ):
		v = t.v.Convert(typ)
	case n.Kind == reflect.Slice && t.v.Kind() == reflect.String && n.Name == "":
		v = reflect.ValueOf([]byte(t.v.String()))
	case typ == nil && n.Name == "":
		v = t.v
	}
	switch whole := t.is(decoded) && v.CanInt() && t.v.CanFloat() && float64(v.Int()) == t.v.Float(); {
	case t.is(symbolic) && (n.Name == "" || whole):
		if n.Pkg != "" && !t.is(decoded) && typ != nil { // a named type may have methods
			return apply(n.Type, t).with(v)
		}
		return t.with(v)
	case t.is(symbolic):
		return apply(n.Type, t).with(v)
	case typ != nil && v.IsValid():
		return typed(v, n.Type)
	case isBytes(v):
		return constant(v)
	case typ == nil && n.Name == "" && (n.Pkg == "" || n.Kind == reflect.Interface || t.op == opFresh || t.op == "func"):
		return t
	}
	return apply(n.Type, u.reading(t))
}

// slice evaluates x[low:high]; a missing bound is nil.
func (u *unit) slice(parts []*term) *term {
	x, low, high := u.latest(parts[0]), parts[1], parts[2]
	var v reflect.Value
	from, to := max(intOf(low), 0), intOf(high)
	if kind := x.v.Kind(); kind == reflect.String || kind == reflect.Slice {
		if isNilTerm(high) {
			to = int64(x.v.Len())
		}
		if from <= to && to <= int64(x.v.Len()) && (isNilTerm(low) || intOf(low) >= 0) {
			v = x.v.Slice(int(from), int(to))
		}
	}
	switch {
	case x.is(symbolic) || low.is(symbolic) || high.is(symbolic) || !v.IsValid():
		if !x.is(symbolic) {
			x = u.reading(x)
		}
		t := apply("slice", x, bare(low), bare(high)).plus(x.traits & (live | decoded))
		t.origin = x.origin
		return t.with(v)
	case v.Kind() == reflect.String:
		return constant(v)
	}
	return &term{op: opView, kids: []*term{x}, n: int(from), v: v}
}

func (u *unit) builtin(n *Node) *term {
	args := u.evalAll(n.Args)
	switch n.Name {
	case "len", "cap":
		return u.length(args[0])
	case "new":
		return u.allocate("pointer", n.Type, args[0])
	case "make":
		return u.allocate("", n.Type, &term{op: opRecord, n: keyed})
	case "append":
		return u.append(n, args)
	case "recover":
		return apply("recovered", u.state())
	case "delete", "clear", "copy":
		for i, a := range args {
			args[i] = u.reading(a)
		}
		t := apply(n.Name, args...)
		target := u.latest(u.eval(n.Args[0]))
		switch {
		case target.is(live):
			u.set(target, location{}, t)
		case n.Name == "delete" && !args[1].is(symbolic) && !target.is(symbolic):
			u.remember(location{cell: u.element(target, args[1]).cell}, nilTerm)
		case t.is(symbolic) && isReference(target.v):
			u.replace(target.v, t)
		}
		return t
	}
	return apply(n.Name, args...)
}

func (u *unit) length(t *term) *term {
	t = u.latest(t)
	var v reflect.Value
	switch kind := t.v.Kind(); kind {
	case reflect.String, reflect.Slice, reflect.Map, reflect.Array:
		v = reflect.ValueOf(t.v.Len())
	}
	switch {
	case !t.is(symbolic) && v.IsValid():
		return constant(v)
	case t.v.Kind() != reflect.Slice && t.v.Kind() != reflect.String:
		t = u.reading(t)
	}
	return apply("len", t).with(v)
}

// maxItems is the longest list whose elements keep terms of their own.
const maxItems = 256

func (u *unit) append(n *Node, args []*term) *term {
	list := &term{op: opRecord, n: keyed}
	unroll := func(t *term) bool {
		if t = u.latest(t); isNilTerm(t) {
			return true
		}
		if t.op == opFresh && !t.v.IsValid() && t.kids[0].op == opRecord {
			for i := 1; i < len(t.kids[0].kids); i += 2 {
				list.add(count(len(list.kids)/2), t.kids[0].kids[i], true)
			}
			return true
		}
		if t.is(symbolic) || t.v.Kind() != reflect.Slice || t.v.Len() > maxItems {
			return false
		}
		for i := 0; i < t.v.Len(); i++ {
			list.add(count(len(list.kids)/2), u.load(u.element(t, count(i))), true)
		}
		return true
	}
	if n.Type != "[]uint8" && unroll(args[0]) && (!n.Spread || unroll(args[1])) {
		for _, a := range args[1:] {
			if !n.Spread {
				list.add(count(len(list.kids)/2), a, true)
			}
		}
		return u.allocate("", n.Type, list)
	}
	for i, a := range args {
		args[i] = u.passing(a)
	}
	t := apply("append", args...).plus(args[0].traits & live)
	t.origin = &origin{}
	return t
}
