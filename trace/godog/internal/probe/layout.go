package probe

import (
	"reflect"
	"strings"
)

// layout is what the probe needs to know of a struct type. Reflection is slow
// to say it, and the probe asks at each field that glue reads.
type layout struct {
	name   string
	fields []fieldLayout
	// shared means that the struct guards itself with a lock or atomics. Reading
	// its fields would be a data race.
	shared bool
}

type fieldLayout struct {
	// key names the field. All terms share it, so it must not be changed.
	key      *term
	place    string
	exported bool
	// private marks a field that only glue can name.
	private bool
}

// glueMu guards the tables.
var (
	layouts = map[reflect.Type]*layout{}
	foreign = map[reflect.Type]bool{}
)

func layoutOf(t reflect.Type) *layout {
	if l := layouts[t]; l != nil {
		return l
	}
	l := &layout{name: typePath(t), shared: isLock(t) || t.PkgPath() == "testing" || t.PkgPath() == "context"}
	for i := 0; i < t.NumField(); i++ {
		field := t.Field(i)
		f := fieldLayout{key: fieldKey(field.Name), place: baseName(t) + "." + field.Name, exported: field.IsExported()}
		if field.Type.Kind() == reflect.Interface {
			f.key.plus(boxed)
		}
		if isGlue(t) {
			f.private, l.name = !f.exported, l.name+string(field.Tag)
		}
		held := field.Type
		if held.Kind() == reflect.Pointer {
			held = held.Elem()
		}
		l.fields, l.shared = append(l.fields, f), l.shared || isLock(held)
	}
	layouts[t] = l
	return l
}

func typeName(t reflect.Type) string {
	if t.Kind() == reflect.Struct {
		return layoutOf(t).name
	}
	return typePath(t)
}

// typePath spells a type with the paths of packages, since two may share a name.
func typePath(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t.PkgPath() != "" && redeclared[qualified(t)]:
		return qualified(t) + " " + structure(t)
	case t.PkgPath() != "":
		return t.PkgPath() + "." + t.Name()
	case kind == reflect.Map:
		return "map[" + typePath(t.Key()) + "]" + typePath(t.Elem())
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array:
		return strings.TrimSuffix(t.String(), t.Elem().String()) + typePath(t.Elem())
	}
	return t.String()
}

func isLock(t reflect.Type) bool { return t.PkgPath() == "sync" || t.PkgPath() == "sync/atomic" }

// isComposite reports whether the probe keeps a term for each member of a t.
func isComposite(t reflect.Type) bool {
	return t.Kind() == reflect.Array || t.Kind() == reflect.Struct && t != timeType && !isLock(t) && !holdsText(t)
}

func members(v reflect.Value) int {
	if v.Kind() == reflect.Struct {
		return v.NumField()
	}
	return v.Len()
}

func member(v reflect.Value, i int) reflect.Value {
	if v.Kind() == reflect.Struct {
		return readable(v.Field(i))
	}
	return v.Index(i)
}

func memberKey(t reflect.Type, i int) *term {
	if t.Kind() != reflect.Struct {
		return count(i)
	}
	return layoutOf(t).fields[i].key
}

func isError(v reflect.Value) bool { return v.IsValid() && v.Type().Implements(errorType) }

// isForeign reports whether production declares a part of a type. A library
// that is given such a value works by production's tags and methods.
func isForeign(t reflect.Type) bool {
	is, known := foreign[t]
	if known {
		return is
	}
	foreign[t] = false // a type may hold itself
	switch kind := t.Kind(); {
	case !isGlue(t) && t.PkgPath() != "":
		is = ownPackages[t.PkgPath()] || strings.Contains(t.Name(), "[")
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array:
		is = isForeign(t.Elem())
	case kind == reflect.Map:
		is = isForeign(t.Key()) || isForeign(t.Elem())
	case kind == reflect.Struct:
		for i := 0; i < t.NumField() && !is; i++ {
			is = isForeign(t.Field(i).Type)
		}
	}
	foreign[t] = is
	return is
}
