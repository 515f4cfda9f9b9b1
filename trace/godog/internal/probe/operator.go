package probe

import (
	"reflect"
	"strings"
)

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
	switch {
	case a.op == opConst && b.op != opConst && a.v.CanInt() && a.v.Int() > -1<<62:
		return not(atMost(b, count(int(a.v.Int()-1))))
	case a.op == "len" && b.op == opConst && b.name == "0":
		return equal(a, b)
	}
	return apply("<=", bare(a), bare(b))
}

func (u *unit) compare(a, b *term) *term {
	if b.op == opFresh && a.choice == nil {
		a, b = b, a
	}
	if a.op == opFresh && !b.is(symbolic) { // glue's own pointers
		if a.choice != nil && !a.choice.routine {
			return equal(apply(opDep, word(a.name), a.choice.key), u.glimpse(b))
		}
		return constant(reflect.Value{})
	}
	if isNilTerm(b) && showsItRan(a) {
		return constant(reflect.Value{})
	}
	if isNilTerm(b) {
		return equal(a, b)
	}
	return equal(u.passing(a), u.passing(b))
}

// showsItRan reports whether t is there just because a request or a command ran.
func showsItRan(t *term) bool {
	if t.op != opAt {
		return isReply(t)
	}
	whole := t.kids[0]
	return isReply(whole) || whole.op == opOutput && whole.name == "process"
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
	whole := x.v
	if whole.Kind() == reflect.Pointer && !whole.IsNil() { // to an array
		if whole = whole.Elem(); u.load(u.deref(x)).is(symbolic) {
			x = u.reading(x)
		}
	}
	v := cut(whole, low, high)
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
	return &term{op: opView, kids: []*term{x}, n: int(max(intOf(low), 0)), v: v}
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
