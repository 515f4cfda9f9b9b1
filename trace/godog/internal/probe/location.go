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
	c := cell{pointer: v.UnsafePointer(), typ: v.Type()}
	if v.Kind() == reflect.Slice {
		c.typ, c.key = v.Type().Elem(), strconv.Itoa(v.Len())
	}
	return c
}

// shadow is what the probe knows of a cell.
type shadow struct {
	term *term
	// print tells whether unseen code has changed the cell since.
	print fingerprint
	stamp int
	// role is set once production has the cell's address.
	role *term
}

type fingerprint struct {
	text    string
	pointer unsafe.Pointer
	typ     reflect.Type
}

func printOf(v reflect.Value) fingerprint {
	if v = unbox(v); !v.IsValid() {
		return fingerprint{}
	}
	p := fingerprint{typ: v.Type()}
	switch {
	case isReference(v):
		c := referenceCell(v)
		p.pointer, p.text = c.pointer, c.key
	case v.Type() == timeType, v.Kind() == reflect.Array:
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
	// private marks a field that only glue can name.
	private bool
	fixed   bool
	// object is the library struct that this is a field of.
	object *location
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
	if isOpaque(t) && l.object == nil {
		whole := l
		l = location{v: l.v, cell: l.cell, object: &whole}
	}
	next := l.step(memberKey(t, i, l.holder != nil && l.holder.is(decoded)))
	next.v, next.key, next.fixed = member(l.v, i), reflect.Value{}, false
	if l.key.IsValid() { // an entry has no address: its members come from its term
		next.cell = cell{}
	} else if l.cell != (cell{}) {
		next.cell = cellOf(next.v)
	}
	if t.Kind() == reflect.Struct {
		field := &layoutOf(t).fields[i]
		next.places, next.private = append(l.places[:len(l.places):len(l.places)], field.place), l.private || field.private
	}
	return next
}

// held is the location of a value that is in no variable.
func held(t *term) location { return location{v: t.v, holder: t.plain()} }

// plain is t as a copy, which production cannot change as a whole.
func (t *term) plain() *term {
	return &term{op: "copy", kids: []*term{t}, traits: t.traits & (inherited | decoded)}
}

// deref is the location that a pointer refers to.
func (f *follower) deref(p *term) location {
	if p.address != nil {
		return *p.address
	}
	l := location{holder: p}
	if p.v.Kind() == reflect.Pointer && !p.v.IsNil() {
		l.v = unseal(p.v.Elem())
		l.cell = cellOf(l.v)
	}
	return l
}

// element is the location of container[key].
func (f *follower) element(container, key *term) location {
	container = f.latest(container)
	v := container.v
	if key.is(titled) && !key.is(observed) && !container.is(observed) {
		f.readTitle = true // it picks from a table
		key = constant(key.v)
	}
	if key.is(symbolic) && !container.is(symbolic) {
		container = f.reading(container).with(v)
	}
	l := location{holder: container}.step(f.passing(key))
	switch i := intOf(key); {
	case v.Kind() == reflect.Map && key.v.IsValid():
		k := key.v
		if !k.Type().AssignableTo(v.Type().Key()) && k.Kind() == v.Type().Key().Kind() {
			k = k.Convert(v.Type().Key())
		}
		if k.Type().AssignableTo(v.Type().Key()) && k.CanInterface() && k.Comparable() {
			l.key, l.cell = k, entryCell(v, k)
			l.v = entry(v, k)
		}
	case v.Kind() == reflect.Slice && i >= 0 && i < int64(v.Len()):
		l.v = v.Index(int(i))
		l.cell = cellOf(l.v)
	case v.Kind() == reflect.String && i >= 0 && i < int64(v.Len()):
		l.v = v.Index(int(i))
	}
	if key.is(symbolic) {
		l.cell = cell{} // another run might pick another cell
	}
	return l
}

func entryCell(m, key reflect.Value) cell {
	c := cell{pointer: m.UnsafePointer(), typ: m.Type()}
	if key = unbox(key); key.Kind() == reflect.Pointer {
		c.key = strconv.FormatUint(uint64(key.Pointer()), 16)
	} else if text, ok := scalarText(key); ok {
		c.key = "=" + text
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

// sentinels finds the variables that hold production's errors, by their values.
var sentinels = map[fingerprint]location{}

// Sentinel declares an error of production's that glue keeps in a table.
func Sentinel(name string, variable *error) {
	v := reflect.ValueOf(variable).Elem()
	if unbox(v).Kind() == reflect.Pointer {
		sentinels[printOf(v)] = location{v: v, cell: cellOf(v), fixed: true, holder: productionVariable(name)}
	}
}

func productionVariable(name string) *term {
	return &term{op: "variable", name: name, traits: symbolic | observed | live}
}
