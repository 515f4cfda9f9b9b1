package probe

import (
	"reflect"
	"strings"
)

// layout is what the probe needs to know of a struct type. Reflection is slow
// to say it, and the probe asks at each field that glue reads.
type layout struct {
	fields []fieldLayout
	// shared means that the struct guards itself with a lock or atomics. Reading
	// its fields would be a data race.
	shared bool
}

type fieldLayout struct {
	// key names the field, and jsonKey names it in a decoded document. All terms
	// share them, so they must not be changed.
	key, jsonKey *term
	place        string
	exported     bool
	// private marks a field that only glue can name.
	private bool
}

// glueMu guards both tables.
var (
	layouts    = map[reflect.Type]*layout{}
	errorTypes = map[reflect.Type]bool{}
)

func layoutOf(t reflect.Type) *layout {
	if l := layouts[t]; l != nil {
		return l
	}
	pkg := t.PkgPath()
	l := &layout{shared: pkg == "sync" || pkg == "sync/atomic" || pkg == "testing" || pkg == "context"}
	for i := 0; i < t.NumField(); i++ {
		field := t.Field(i)
		f := fieldLayout{key: fieldKey(field.Name), place: baseName(t) + "." + field.Name, exported: field.IsExported()}
		if field.Type.Kind() == reflect.Interface {
			f.key.plus(boxed)
		}
		if f.jsonKey = f.key; isGlue(t) {
			f.jsonKey, f.private = fieldKey(jsonName(field)), !f.exported
		}
		held := field.Type
		if held.Kind() == reflect.Pointer {
			held = held.Elem()
		}
		l.fields, l.shared = append(l.fields, f), l.shared || strings.HasPrefix(held.PkgPath(), "sync")
	}
	layouts[t] = l
	return l
}

func jsonName(field reflect.StructField) string {
	if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
		return name
	}
	return strings.ToLower(field.Name)
}

// memberKey names a member. Glue's own struct for a JSON document gets the
// document's keys, so that it reads like a map of the same document.
func memberKey(t reflect.Type, i int, json bool) *term {
	switch {
	case t.Kind() != reflect.Struct:
		return count(i)
	case json:
		return layoutOf(t).fields[i].jsonKey
	}
	return layoutOf(t).fields[i].key
}

func isError(v reflect.Value) bool {
	if !v.IsValid() {
		return false
	}
	t := v.Type()
	is, known := errorTypes[t]
	if !known {
		is = t.Implements(errorType)
		errorTypes[t] = is
	}
	return is
}
