package probe

import (
	"reflect"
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

// decode follows the first use of a decoder that reads a reply.
func (u *unit) decode(c *call) identity {
	b, target := u.blueprintOf(c.args[0]), c.args[1]
	if b == nil || !u.isBlank(target) || !u.readBody(c, b.args[0]) {
		return nil
	}
	c.reached, u.hasty = []*term{c.args[0]}, u.hasty || u.replyOf(b.args[0]).streamed
	return func(values []reflect.Value) []*term {
		return u.decoded(c.event.text("0", reflect.Value{}), target, values)
	}
}

// isBlank reports whether a pointer leads to a zero value that only glue has.
func (f *follower) isBlank(p *term) bool {
	if !f.latest(p).owned() || p.v.Kind() != reflect.Pointer {
		return false
	}
	l := f.deref(p)
	return l.v.IsZero() && !f.passing(f.load(l)).is(symbolic)
}

func (u *unit) decoded(text, target *term, values []reflect.Value, more ...*term) []*term {
	l := u.deref(target)
	document := u.newborn(apply("json", text).named(structure(l.v.Type(), 0)))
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

// structure spells a type without the names that glue gave to its parts.
func structure(t reflect.Type, depth int) string {
	switch kind := t.Kind(); {
	case !isGlue(t) || reflect.PointerTo(t).NumMethod() > 0 || depth > 8:
		return qualified(t) + t.String()
	case kind == reflect.Pointer, kind == reflect.Slice:
		return kind.String() + " " + structure(t.Elem(), depth+1)
	case kind == reflect.Map:
		return "map " + structure(t.Key(), depth+1) + " " + structure(t.Elem(), depth+1)
	case kind == reflect.Array:
		return strconv.Itoa(t.Len()) + " " + structure(t.Elem(), depth+1)
	case kind == reflect.Interface:
		methods := t.String()
		for i := 0; i < t.NumMethod(); i++ {
			methods += " " + t.Method(i).Name + t.Method(i).Type.String()
		}
		return methods
	case kind != reflect.Struct:
		return kind.String() + " " + t.String()
	}
	var b strings.Builder
	for i := 0; i < t.NumField(); i++ {
		field := t.Field(i)
		if b.WriteString(field.Name + " " + structure(field.Type, depth+1) + " " + string(field.Tag)); field.Anonymous {
			b.WriteString(" embedded")
		}
		b.WriteString(";")
	}
	return "{" + b.String() + "}"
}
