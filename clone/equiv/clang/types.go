package clang

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bddup/bddup/clone/equiv/subject"
)

type kind int

const (
	void kind = iota
	integer
	floating
	pointer
	array
	structure
	// other is what has no values here, such as a union.
	other
)

// ctype is a C type without its typedefs and qualifiers.
type ctype struct {
	kind kind
	name string
	// size is in bytes. bits is an integer's or float's width, which is less for a _Bool or a bit-field.
	size, bits        int
	signed, character bool
	// wide marks the wchar_t of a string, and untyped the byte that stands for what a void * points to.
	wide, untyped bool
	// members are an enum's values.
	members []int64
	elem    *ctype
	// readOnly marks a pointer to const.
	readOnly bool
	length   int
	fields   []field
}

type field struct {
	*ctype
	// offset is in bits.
	offset int
	member string
}

func (t *ctype) scalar() bool { return t.kind == integer || t.kind == floating }

func (t *ctype) isStruct() bool { return t.kind == structure }

// text reports whether t is a pointer to characters, whose value is a string.
func (t *ctype) text() bool { return t.kind == pointer && t.elem.character }

// letters reports whether t is a string, of either width.
func (t *ctype) letters() bool { return t.text() || t.kind == pointer && t.elem.wide }

// part returns the type of a struct's field, or of an element.
func (t *ctype) part(i int) *ctype {
	if t.kind == structure {
		return t.fields[i].ctype
	}
	return t.elem
}

// typeReader turns debug information into types, each once, so that a circular struct is a cycle.
type typeReader struct {
	*module
	known map[string]*ctype
	mu    sync.Mutex
}

// bare follows typedefs and qualifiers. It returns the last typedef's name too.
func (r *typeReader) bare(id string) (_, alias string, constant bool) {
	for {
		n := r.node(id)
		switch n["tag"] {
		case "DW_TAG_typedef":
			alias = n["name"]
		case "DW_TAG_const_type":
			constant = true
		case "DW_TAG_volatile_type", "DW_TAG_restrict_type", "DW_TAG_atomic_type":
		default:
			return id, alias, constant
		}
		id = n["baseType"]
	}
}

func (r *typeReader) read(id string) *ctype {
	id, alias, _ := r.bare(id)
	if id == "" || id == "null" {
		return &ctype{kind: void, name: "void"}
	}
	if t := r.known[id]; t != nil {
		return t
	}
	n := r.node(id)
	t := &ctype{kind: other, name: n["name"], size: n.number("size") / 8, bits: n.number("size")}
	r.known[id] = t
	switch n["tag"] {
	case "DW_TAG_pointer_type":
		t.kind, t.elem = pointer, r.read(n["baseType"])
		_, alias, t.readOnly = r.bare(n["baseType"])
		if t.elem.kind == void {
			t.elem = &ctype{kind: integer, name: "unsigned char", size: 1, bits: 8, character: true, untyped: true}
		} else if alias == "wchar_t" {
			t.elem = new(*t.elem)
			t.elem.wide = true
		}
	case "DW_TAG_enumeration_type":
		if base := r.read(n["baseType"]); base.kind == integer {
			*t = *base
			t.character = false
		}
		for _, member := range r.list(n["elements"]) {
			t.members = append(t.members, int64(r.node(member).number("value")))
		}
	case "DW_TAG_array_type":
		r.readArray(t, n)
	case "DW_TAG_structure_type":
		r.readStruct(t, n, alias)
	case "DW_TAG_union_type":
		t.name = "a union"
	default:
		switch encoding := strings.TrimPrefix(n["encoding"], "DW_ATE_"); {
		case encoding == "":
			t.name = "a function"
		case t.size > 8 || encoding == "complex_float":
		case encoding == "float":
			if t.size >= 4 {
				t.kind = floating
			}
		case encoding == "boolean":
			t.kind, t.bits = integer, 1
		default:
			t.kind, t.signed, t.character = integer, strings.HasPrefix(encoding, "signed"), t.size == 1
		}
	}
	return t
}

func (r *typeReader) readArray(t *ctype, n node) {
	t.name = "an array without a fixed length"
	whole := r.read(n["baseType"])
	for _, dimension := range slices.Backward(r.list(n["elements"])) {
		length := r.node(dimension).number("count")
		if length <= 0 || strings.Contains(n["flags"], "Vector") {
			return
		}
		whole = &ctype{kind: array, elem: whole, length: length, size: length * whole.size}
	}
	whole.size = t.size // the element may be a struct that is still being read
	*t = *whole
}

func (r *typeReader) readStruct(t *ctype, n node, alias string) {
	if t.name = "struct " + n["name"]; n["name"] == "" {
		t.name = alias
	}
	if t.size == 0 || alias == "FILE" || alias == "va_list" || strings.HasPrefix(n["name"], "__va_list") {
		return
	}
	t.kind = structure
	for _, id := range r.list(n["elements"]) {
		member := r.node(id)
		f := field{r.read(member["baseType"]), member.number("offset"), member["name"]}
		if strings.Contains(member["flags"], "BitField") {
			narrow := *f.ctype
			narrow.bits, narrow.name = member.number("size"), narrow.name+":"+member["size"]
			f.ctype = &narrow
		}
		t.fields = append(t.fields, f)
	}
}

// Why functions are left out.
const (
	notCompiled   = "does not compile"
	notLinked     = "does not link"
	largestObject = 1 << 16
)

func unrunnable(kind, format string, args ...any) *subject.Unrunnable {
	return &subject.Unrunnable{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

// obstacle says why t has no values here, if that is so. An unsupported type gets the kind given.
func (t *ctype) obstacle(unsupported string, within ...*ctype) *subject.Unrunnable {
	if i := slices.Index(within, t); i >= 0 {
		name := within[i+slices.IndexFunc(within[i:], func(t *ctype) bool { return t.kind == structure })].name
		return unrunnable(subject.IsCircular, "%s leads to itself", name)
	}
	switch {
	case t.kind == other:
		return unrunnable(unsupported, "%s", t.name)
	case t.size > largestObject:
		return unrunnable(unsupported, "a type of more than %d bytes", largestObject)
	case t.elem != nil:
		return t.elem.obstacle(unsupported, append(within, t)...)
	}
	for _, f := range t.fields {
		if why := f.obstacle(unsupported, append(within, t)...); why != nil {
			return why
		}
	}
	return nil
}

// holdsPointer reports whether a pointer is among t's own bytes.
func (t *ctype) holdsPointer() bool {
	return t.kind == pointer || t.kind == array && t.elem.holdsPointer() ||
		slices.ContainsFunc(t.fields, func(f field) bool { return f.holdsPointer() })
}

// describe names a type that has no obstacle. Structs are told apart by their fields' types alone.
func (t *ctype) describe() subject.Type {
	switch t.kind {
	case pointer:
		elem := t.elem.describe()
		return subject.Type{Exact: elem.Exact + " *", Class: "set of " + elem.Class}
	case array:
		elem := t.elem.describe()
		return subject.Type{Exact: fmt.Sprintf("%s[%d]", elem.Exact, t.length), Class: "set of " + elem.Class}
	case structure:
		var exact, class []string
		for _, f := range t.fields {
			d := f.describe()
			exact, class = append(exact, d.Exact), append(class, d.Class)
		}
		spell := func(fields []string) string { return "struct {" + strings.Join(fields, ", ") + "}" }
		return subject.Type{Exact: spell(exact), Class: spell(class)}
	case void:
		return subject.Type{Exact: "void", Class: "void"}
	}
	switch {
	case t.untyped:
		return subject.Type{Exact: "void", Class: "character"}
	case t.wide:
		return subject.Type{Exact: "wchar_t", Class: "wide character"}
	case t.character:
		return subject.Type{Exact: t.name, Class: "character"}
	}
	return subject.Type{Exact: t.name, Class: "number"}
}

// spelling is how C code in the same file can name a type that passes as t does.
func (t *ctype) spelling() string {
	if t.kind == pointer {
		return "void *"
	}
	return t.name
}
