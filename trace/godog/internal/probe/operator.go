package probe

import (
	"cmp"
	"reflect"
	"strings"
)

func (u *unit) operate(n *Node, operands []*term) *term {
	a := operands[0]
	if len(operands) == 1 {
		switch {
		case n.Name == "!":
			return not(a)
		case n.Name == "-" && a.op == opConst && !a.v.CanFloat():
			return u.operate(n, []*term{literal(&Node{Kind: n.Kind, Name: "0"}), a})
		}
		return apply(n.Name, a).plus(static)
	}
	b := operands[1]
	if outcome, known := compareConstants(n.Name, a, b); known {
		return truth(outcome)
	}
	switch n.Name {
	case "==":
		return u.compare(a, b, n.Boxed)
	case "!=":
		return not(u.compare(a, b, n.Boxed))
	case "<":
		return less(a, b)
	case ">":
		return less(b, a)
	case "<=":
		return atMost(a, b)
	case ">=":
		return atMost(b, a)
	default:
		return u.arithmetic(n, a, b)
	}
}

// compareConstants works out a comparison of two integers, texts or booleans of one type.
func compareConstants(op string, a, b *term) (outcome, known bool) {
	if a.op != opConst || b.op != opConst || a.typ != b.typ || !isOrdered(a) && a.v.Kind() != reflect.Bool {
		return false, false
	}
	order := strings.Compare(a.name, b.name)
	if a.v.CanInt() {
		order = cmp.Compare(a.v.Int(), b.v.Int())
	} else if a.v.CanUint() {
		order = cmp.Compare(a.v.Uint(), b.v.Uint())
	}
	switch op {
	case "==", "!=":
		return (order == 0) == (op == "=="), true
	case "<", ">=":
		return (order < 0) == (op == "<"), true
	case ">", "<=":
		return (order > 0) == (op == ">"), true
	}
	return false, false
}

func (u *unit) arithmetic(n *Node, a, b *term) *term {
	v, divides := calculate(n, a, b), n.Name == "/" || n.Name == "%"
	switch {
	case a.op == opConst && b.op == opConst && v.IsValid():
		return typed(v, n.Type)
	case n.Kind == reflect.String && n.Type == "string":
		return spell(a, b).with(v)
	case divides && n.Kind >= reflect.Int && n.Kind <= reflect.Uintptr:
		u.implicit(not(equal(b, typed(reflect.ValueOf(0), typeNameOf(b)))))
	case divides && n.Kind == reflect.Invalid, n.Name == "<<", n.Name == ">>":
		u.mayFail("takes "+n.Name, b)
	}
	t := apply(n.Name, a, b).with(v).plus(static)
	t.typ = n.Type
	return t
}

// calculate computes a binary operation, if both operands are known.
func calculate(n *Node, a, b *term) reflect.Value {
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
		v.SetInt(basic(n.Name, a.v.Int(), b.v.Int()))
	case v.CanUint():
		v.SetUint(basic(n.Name, a.v.Uint(), b.v.Uint()))
	case v.CanFloat():
		v.SetFloat(basic(n.Name, a.v.Float(), b.v.Float()))
	}
	return v
}

func basic[T number](op string, a, b T) T {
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

// What a conversion does, in Node.Name. Any other may lose something, or fail.
const (
	Widens  = "widens"  // it gives a number or text another type that holds all its values
	Copies  = "copies"  // it turns a string into bytes, or bytes into a string
	Retypes = "retypes" // it gives the same memory another type
)

func (u *unit) convert(n *Node, t *term) *term {
	var v reflect.Value
	if typ := basicTypes[n.Kind]; typ != nil && t.v.IsValid() && t.v.CanConvert(typ) {
		v = t.v.Convert(typ)
	}
	switch {
	case n.Kind == reflect.Interface:
		return t
	case n.Name == Retypes && !t.opaque():
		return retyped(t, u.typeOf(n), n)
	case n.Name == Copies && n.Kind == reflect.Slice:
		return bytesOf(t)
	case n.Name == Copies:
		return u.textOf(t).with(v)
	}
	if n.Name == "" {
		t = u.reading(t)
	}
	c := &term{op: "convert", typ: u.typeOf(n), kids: []*term{t}, v: v, traits: t.traits&symbolic | static}
	switch {
	case t.op == opConst && v.IsValid(): // the probe does not work out the value of every other term
		c = typed(v, n.Type)
	case n.Name == Widens:
		c.op = opWiden
	case n.Name == "" && !v.IsValid():
		u.mayFail("converts", c)
	}
	if c.node = n; n.Name == "" && n.Kind == reflect.Slice {
		u.markAllocated(c)
	}
	return c
}

// retyped gives the same memory another type.
func retyped(t *term, typ string, n *Node) *term {
	switch {
	case t.owned():
		converted := *t
		converted.as, converted.node = typ, n
		return &converted
	case t.op == opRecord:
		return &term{op: opRecord, typ: typ, kids: t.kids, traits: t.traits, v: t.v, node: n}
	}
	return &term{op: opTyped, typ: typ, kids: []*term{t}, node: n}
}

// slice evaluates x[low:high:max]; a missing bound is nil.
func (u *unit) slice(parts []*term) *term {
	x := u.roleIfLent(parts[0])
	whole := x.v
	if whole.Kind() == reflect.Pointer && !whole.IsNil() { // to an array
		whole = whole.Elem()
	}
	v := cut(whole, parts[1], parts[2])
	bounds := apply("bounds", parts[1:]...)
	switch {
	case !x.is(symbolic) && !bounds.is(symbolic) && v.Kind() == reflect.String:
		return constant(v)
	case x.owned() && !bounds.is(symbolic) && v.IsValid() && isNilTerm(parts[3]):
		return &term{op: opView, kids: []*term{x}, n: int(max(intOf(parts[1]), 0)), v: v}
	case x.owned():
		x = u.escape(x)
	}
	u.lendBytes(x)
	t := apply("slice", u.passing(x), bounds).with(v).plus(static)
	u.mayFail("fits", t)
	return t
}

// cut returns the value of whole[low:high], if it is known.
func cut(whole reflect.Value, low, high *term) reflect.Value {
	if kind := whole.Kind(); kind != reflect.String && kind != reflect.Slice && kind != reflect.Array {
		return reflect.Value{}
	}
	from, to := intOf(low), intOf(high)
	if isNilTerm(low) {
		from = 0
	}
	if isNilTerm(high) {
		to = int64(whole.Len())
	}
	if from < 0 || from > to || to > int64(whole.Len()) {
		return reflect.Value{}
	}
	return whole.Slice(int(from), int(to))
}
