package probe

import (
	"reflect"
	"strconv"
	"unsafe"
)

// cell identifies a variable, field, element or map entry.
type cell struct {
	pointer unsafe.Pointer
	typ     reflect.Type
	key     string
}

func cellOf(v reflect.Value) cell {
	if !v.CanAddr() {
		return cell{}
	}
	return cell{pointer: v.Addr().UnsafePointer(), typ: v.Type()}
}

// referenceCell identifies what a pointer, map or slice refers to.
func referenceCell(v reflect.Value) cell {
	switch v.Kind() {
	case reflect.Slice:
		return cell{v.UnsafePointer(), v.Type().Elem(), strconv.Itoa(v.Len())}
	case reflect.Map:
		return cell{pointer: v.UnsafePointer()} // whatever type it was converted to
	}
	return cell{pointer: v.UnsafePointer(), typ: v.Type()}
}

// shadow is what the probe knows of a cell.
type shadow struct {
	term *term
	// fingerprint tells whether unseen code has changed the cell since.
	fingerprint fingerprint
	// pending is set if the cell did not have its value yet.
	pending bool
	// learned is set if the term has been joined with that value.
	learned bool
	stamp   int
	// role is set once other code has the cell's address.
	role *term
}

type fingerprint struct {
	text    string
	pointer unsafe.Pointer
	typ     reflect.Type
}

func fingerprintOf(v reflect.Value) fingerprint {
	if v = unbox(v); !v.IsValid() {
		return fingerprint{}
	}
	p := fingerprint{typ: v.Type()}
	switch {
	case isReference(v):
		c := referenceCell(v)
		p.pointer, p.text = c.pointer, c.key
	case v.Type() == timeType:
		p.text = constant(v).name
	default:
		p.text, _ = scalarText(v)
	}
	return p
}

// location is a cell together with the way that glue reached it.
type location struct {
	v    reflect.Value
	cell cell
	// holder is the last reference on the way, and path the keys since. A
	// variable's holder stands for the variable; a local one has none.
	holder *term
	path   []*term
	// places name the variable and fields on the path.
	places []string
	// shared marks memory that other code may have made, and outer memory of
	// glue's that is older than the scenario.
	shared, outer bool
	// private marks a field that only glue can name.
	private bool
	// counter marks a variable that a loop counts without a hook.
	counter bool
	// key is set for an entry of a map, which holder refers to.
	key reflect.Value
}

func (l location) step(key *term) location {
	l.path = append(l.path[:len(l.path):len(l.path)], key)
	return l
}

// member moves to a field of a struct or an element of an array.
func (l location) member(i int) location {
	t := l.v.Type()
	next := l.step(memberKey(t, i))
	next.v = member(l.v, i)
	if l.cell != (cell{}) {
		next.cell = cellOf(next.v)
	}
	if t.Kind() == reflect.Struct {
		field := &layoutOf(t).fields[i]
		next.places = append(l.places[:len(l.places):len(l.places)], field.place)
		next.private = l.private && !field.exported || field.private
	}
	return next
}

func (l location) field(name string) location {
	field, _ := l.v.Type().FieldByName(name)
	return l.member(field.Index[0])
}

// hasMembers reports whether the probe keeps the terms of its members, and not one of the whole.
func (l location) hasMembers() bool {
	return l.v.IsValid() && isComposite(l.v.Type()) && l.cell != (cell{}) && !l.key.IsValid()
}

// isExposed reports whether other code may have got at a cell before the scenario, and may change it.
func (l location) isExposed() bool {
	return l.outer && (!l.private || firstOf(writtenOutside, l.places) != "")
}

// isReadOutside reports whether a callback that is older than the scenario may read a cell.
func (l location) isReadOutside() bool { return l.outer && firstOf(readOutside, l.places) != "" }

// opCopy is the holder of a value that is in no variable.
const opCopy = "copy"

func held(t *term) location { return location{v: t.v, holder: &term{op: opCopy, kids: []*term{t}}} }

// deref is the location that a pointer refers to.
func (f *follower) deref(p *term) location {
	if p.address != nil {
		return *p.address
	}
	l := location{holder: p, shared: p.is(symbolic), outer: p.is(outer)}
	if p.v.Kind() == reflect.Pointer && !p.v.IsNil() {
		l.v = readable(p.v.Elem())
		l.cell = cellOf(l.v)
	}
	return l
}

// element is the location of container[key]. If another run might pick another
// element, the container counts as shared from then on, or else as a copy.
func (f *follower) element(container, key *term, writes bool) location {
	v := container.v
	isKnown := !key.is(symbolic) && key.v.IsValid() && (key.v.Kind() != reflect.Bool || key.op == opConst)
	if container = f.roleIfLent(container); !container.is(symbolic) && !isKnown {
		if writes || mayRefer(elementType(v)) {
			container = f.escape(container)
		} else {
			return held(apply(opAt, f.passing(container), f.passing(key)))
		}
	}
	l := location{holder: container, shared: container.is(symbolic) && v.Kind() != reflect.String}.step(f.passing(key))
	switch i := intOf(key); {
	case v.Kind() == reflect.Map && key.v.IsValid():
		k := key.v
		if !k.Type().AssignableTo(v.Type().Key()) && k.Kind() == v.Type().Key().Kind() {
			k = k.Convert(v.Type().Key())
		}
		if k.Type().AssignableTo(v.Type().Key()) && k.CanInterface() && k.Comparable() {
			l.key, l.cell, l.v = k, entryCell(v, k), entry(v, k)
		}
	case (v.Kind() == reflect.Slice || v.Kind() == reflect.String) && i >= 0 && i < int64(v.Len()):
		l.v = v.Index(int(i))
		l.cell = cellOf(l.v)
	}
	return l
}

func elementType(container reflect.Value) reflect.Type {
	if container.Kind() == reflect.Map || container.Kind() == reflect.Slice {
		return container.Type().Elem()
	}
	return reflect.TypeOf(0)
}

// mayRefer reports whether a value of a type may lead to memory that can change.
func mayRefer(t reflect.Type) bool {
	return t.Kind() > reflect.Complex128 && t.Kind() != reflect.String && t != timeType
}

func entryCell(m, key reflect.Value) cell {
	c := cell{pointer: m.UnsafePointer()}
	if key = unbox(key); key.Kind() == reflect.Pointer {
		c.key = strconv.FormatUint(uint64(key.Pointer()), 16)
	} else if text, ok := scalarText(key); ok {
		c.typ, c.key = key.Type(), "="+text
	} else {
		c.key = exactDigest(key).String()
	}
	return c
}

func entry(m, key reflect.Value) reflect.Value {
	v := reflect.New(m.Type().Elem()).Elem()
	if e := m.MapIndex(key); e.IsValid() {
		v.Set(e)
	}
	return v
}
