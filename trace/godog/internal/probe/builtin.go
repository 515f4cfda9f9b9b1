package probe

import "reflect"

func (u *unit) builtin(n *Node) *term {
	args := u.evalAll(n.Args)
	switch n.Name {
	case "len":
		return u.length(args[0])
	case "new":
		return u.allocate(pointer, n.Type, args[0])
	case "make":
		return u.make(n, args[1:])
	case "append":
		return u.append(n, args)
	case "delete", "clear", "copy":
		return u.change(n.Name, args)
	}
	return apply(n.Name, (&walk{follower: u.follower}).all(args)...)
}

func (u *unit) make(n *Node, sizes []*term) *term {
	t := apply("make", sizes...).named(u.typeOf(n))
	if n.Kind == reflect.Chan || t.is(symbolic) && n.Kind != reflect.Map {
		return u.record(&event{Kind: "library", Name: "make"}, t).output("0").plus(static)
	}
	content, kind := &term{op: opRecord, typ: u.typeOf(n), n: keyed}, ""
	if n.Kind != reflect.Map && sizes[0].name != "0" {
		content.add(fieldKey(lengthKey), sizes[0])
	}
	if n.Kind != reflect.Map && len(sizes) > 1 {
		kind = spareCapacity
	}
	return u.allocate(kind, n.Type, content)
}

// lengthKey stands for the zeros in a list that make has filled.
const lengthKey = "length"

// change records a built-in function that writes to its first operand.
func (u *unit) change(name string, args []*term) *term {
	target := u.roleIfLent(args[0])
	if name == "delete" && target.owned() && !args[1].is(symbolic) && args[1].v.IsValid() {
		l := u.element(target, args[1], true)
		l.v = reflect.Zero(target.v.Type().Elem())
		u.remember(l, constant(l.v))
		return nilTerm
	}
	contents := make([]*term, len(args))
	for i, a := range args {
		contents[i] = u.reading(a)
	}
	t := apply(name, contents...)
	if !t.is(symbolic) && isBytes(target.v) || isNilTerm(target) {
		return t
	}
	if !target.is(symbolic) {
		target = u.escape(target)
	}
	u.lendBytes(target)
	u.set(target, apply(opRecord, word(name), t, word("from"), args[len(args)-1]))
	return t
}

func (f *follower) length(t *term) *term {
	var v reflect.Value
	switch t.v.Kind() {
	case reflect.String, reflect.Slice, reflect.Array:
		if v = reflect.ValueOf(t.v.Len()); !t.is(symbolic) {
			return constant(v)
		}
		if t.op == opBytes {
			t = t.kids[0]
		}
		return apply("len", t).with(v).plus(static)
	case reflect.Map:
		if v = reflect.ValueOf(t.v.Len()); !f.roleIfLent(t).is(symbolic) {
			return constant(v)
		}
	}
	return apply("len", f.reading(t)).with(v).plus(static)
}

// maxItems is the longest list whose elements keep terms of their own when it grows.
const maxItems = 256

func (u *unit) append(n *Node, args []*term) *term {
	added, known := args[1:], true
	if n.Spread {
		added, known = u.items(args[1])
	}
	if old, ok := u.items(args[0]); ok && known && n.Type != "[]uint8" && args[0].op != opView {
		if len(added) == 0 {
			return args[0]
		}
		u.appendInPlace(args[0].v, added)
		return u.allocate(spareCapacity, n.Type, listOf(u.typeOf(n), append(old, added...)))
	}
	if !known {
		added = []*term{word("..."), u.reading(args[1])}
	}
	w := &walk{follower: u.follower}
	t := u.markAllocated(apply("append", w.all(append([]*term{args[0]}, added...))...))
	if list := u.roleIfLent(args[0]); list.is(symbolic) { // it may write in place, or copy what others can change
		u.lendBytes(list)
		u.set(list, listOf("append", added))
		t.kids = append(t.kids, u.state())
	}
	if t.is(symbolic) || args[0].op == opView && n.Type != "[]uint8" { // it may have overwritten what other slices hold
		u.share(w.reached, t.plus(symbolic|static))
	}
	return t
}

// appendInPlace notes what an append that needs no copy writes, where other slices may reach.
func (f *follower) appendInPlace(list reflect.Value, added []*term) {
	if list.Kind() != reflect.Slice || list.Len()+len(added) > list.Cap() {
		return
	}
	f.clock++
	for i, item := range added {
		l := location{v: list.Slice(0, list.Cap()).Index(list.Len() + i)}
		l.cell = cellOf(l.v)
		f.overwrite(l, item)
	}
}

// overwrite gives the cells of a location a term before they have its value.
func (f *follower) overwrite(l location, t *term) {
	for i := 0; l.hasMembers() && i < members(l.v); i++ {
		f.overwrite(l.member(i), at(t, memberKey(l.v.Type(), i)).or(unknownTerm))
	}
	f.cells[l.cell] = shadow{term: t, stamp: f.clock, pending: true}
}

func listOf(typ string, items []*term) *term {
	list := &term{op: opRecord, typ: typ, n: keyed}
	for i, item := range items {
		list.add(count(i), item)
	}
	return list
}

// items returns the elements of a list that glue owns, if they are few.
func (f *follower) items(t *term) (items []*term, ok bool) {
	switch t = f.roleIfLent(t); {
	case isNilTerm(t):
		return nil, true
	case t.op == opFresh && !t.v.IsValid() && len(t.kids) == 1 && t.kids[0].op == opRecord:
		for i, kids := 0, t.kids[0].kids; i < len(kids); i += 2 {
			if intOf(kids[i]) != int64(len(items)) {
				return nil, false
			}
			items = append(items, kids[i+1])
		}
		return items, true
	case !t.owned() || t.v.Kind() != reflect.Slice || t.v.Len() > maxItems:
		return nil, false
	}
	for i := 0; i < t.v.Len(); i++ {
		items = append(items, f.load(f.element(t, count(i), false)))
	}
	return items, true
}
