package probe

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Unmarshal and Decode make the same value of the first document in a text, as long as
// its type is the same. Only Unmarshal also demands that nothing follows it.

func (u *unit) unmarshal(c *call) identity {
	target := c.args[1]
	if !u.isBlank(target) {
		return nil
	}
	text := u.textOf(c.args[0])
	return func(values []reflect.Value) []*term {
		if len(values) > 0 && !values[0].IsNil() {
			return u.decoded(apply("all of", text), target, values)
		}
		// If glue drops the error, the value that it gets still depends on this.
		single := u.provisionally(condition("isOneDocument", text).plus(extra))
		for _, e := range single.checks {
			e.mayBeDropped = true
		}
		return u.decoded(text, target, values, single)
	}
}

// decode follows the first use of a decoder that reads a reply. It would not wait for the end of a streamed one.
func (u *unit) decode(c *call) identity {
	b, target := u.constructionOf(c.args[0]), c.args[1]
	if b == nil || !u.isBlank(target) {
		return nil
	}
	if reply := u.replyOf(b.args[0]); reply == nil || reply.streamed || !u.readBody(c, b.args[0]) {
		return nil
	}
	c.reached = []*term{c.args[0]}
	return func(values []reflect.Value) []*term {
		return u.decoded(c.event.text("0", reflect.Value{}), target, values)
	}
}

// isBlank reports whether a pointer leads to a zero value that only glue has.
func (f *follower) isBlank(p *term) bool {
	if !f.roleIfLent(p).owned() || p.v.Kind() != reflect.Pointer {
		return false
	}
	l := f.deref(p)
	return l.v.IsZero() && !f.passing(f.load(l)).is(symbolic)
}

func (u *unit) decoded(text, target *term, values []reflect.Value, more ...*term) []*term {
	l := u.deref(target)
	document := u.markAllocated(apply("json", text).named(structure(l.v.Type())))
	if isForeign(l.v.Type()) {
		document.plus(symbolic)
	}
	if u.store(l, document); len(values) == 0 {
		return nil
	}
	if !document.is(symbolic) {
		return []*term{apply("malformed", document)}
	}
	return []*term{errorUnless(values[0].IsNil(), append(more, condition("decodes", document))...)}
}

// structure spells a type without the names that glue gave to its parts, unless they have methods.
// The outer types are those whose parts are being spelled.
func structure(t reflect.Type, outer ...reflect.Type) string {
	switch {
	case !isGlue(t):
		return qualified(t) + t.String()
	case slices.Contains(outer, t):
		return "outer " + strconv.Itoa(slices.Index(outer, t))
	case reflect.PointerTo(t).NumMethod() > 0:
		return qualified(t) + t.String() + parts(t, append(outer, t))
	}
	return parts(t, append(outer, t))
}

func parts(t reflect.Type, outer []reflect.Type) string {
	var b strings.Builder
	switch kind := t.Kind(); kind {
	case reflect.Pointer, reflect.Slice:
		return kind.String() + " " + structure(t.Elem(), outer...)
	case reflect.Map:
		return "map " + structure(t.Key(), outer...) + " " + structure(t.Elem(), outer...)
	case reflect.Array:
		return strconv.Itoa(t.Len()) + " " + structure(t.Elem(), outer...)
	case reflect.Interface:
		for i := 0; i < t.NumMethod(); i++ {
			b.WriteString(" " + t.Method(i).Name + t.Method(i).Type.String())
		}
		return t.String() + b.String()
	case reflect.Struct:
		for i := 0; i < t.NumField(); i++ {
			field := t.Field(i)
			b.WriteString(field.Name + " " + structure(field.Type, outer...) + " " + string(field.Tag))
			b.WriteString(strconv.FormatBool(field.Anonymous) + ";")
		}
		return "{" + b.String() + "}"
	}
	return t.Kind().String() + " " + t.String()
}
