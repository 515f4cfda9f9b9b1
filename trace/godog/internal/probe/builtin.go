package probe

import "reflect"

func (u *unit) builtin(n *Node) *term {
	args := u.evalAll(n.Args)
	switch n.Name {
	case "len":
		return u.length(args[0])
	case "cap":
		return apply("cap", u.latest(args[0]))
	case "new":
		return u.allocate("pointer", n.Type, args[0])
	case "make":
		content := &term{op: opRecord, n: keyed}
		if n.Kind != reflect.Map && len(args) > 1 && args[1].name != "0" {
			content.add(fieldKey(lengthKey), bare(args[1]), true)
		}
		return u.allocate("", n.Type, content)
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

// lengthKey stands for the zeros in a list that make has filled.
const lengthKey = "length"

func (u *unit) length(t *term) *term {
	t = u.latest(t)
	var v reflect.Value
	switch kind := t.v.Kind(); kind {
	case reflect.String, reflect.Slice, reflect.Map, reflect.Array:
		v = reflect.ValueOf(t.v.Len())
	}
	switch {
	case t.is(symbolic) || !v.IsValid():
	case t.choice != nil && !t.choice.routine:
		return u.depend(constant(v), t.choice.key)
	default:
		length := constant(v)
		length.choice = t.choice // it is a plain number until a step checks it
		return length
	}
	if t.v.Kind() != reflect.Slice && t.v.Kind() != reflect.String {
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
			if at(t, fieldKey(lengthKey)) != nil {
				return false
			}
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
		longer := u.allocate("", n.Type, list)
		longer.choice = args[0].choice
		return longer
	}
	for i, a := range args {
		args[i] = u.passing(a)
	}
	t := apply("append", args...).plus(args[0].traits & live)
	t.origin = &origin{}
	return t
}
