package probe

import "reflect"

// A request, a command or a decoder does nothing until it is used. So the call that
// makes one is no event: it goes into the event that uses the object, along with the
// fields that glue has set. If glue does anything else with it, it becomes an event then.

// blueprint is how a library made an object that no other code has yet.
type blueprint struct {
	name     string
	args     []*term
	settable map[string]bool
	object   *term
	// needs is the error without which there would be no object, if there is one.
	needs *term
}

func (u *unit) plan(c *call, args []*term, settable map[string]bool) func(reflect.Value) *term {
	return func(v reflect.Value) *term {
		p := constant(v)
		if p.owned() {
			u.built[u.deref(p).cell] = &blueprint{c.name(), args, settable, p, nilTerm}
		}
		return p
	}
}

func (u *unit) build(c *call) identity {
	made := u.plan(c, c.args, nil)
	return func(values []reflect.Value) []*term {
		if len(values) == 0 {
			return nil
		}
		return []*term{made(values[0])}
	}
}

// blueprintOf returns the blueprint of an object that has one.
func (f *follower) blueprintOf(p *term) *blueprint {
	if !p.owned() || p.v.Kind() != reflect.Pointer {
		return nil
	}
	return f.built[f.deref(p).cell]
}

// setting is the term of a field that glue may set in an object with a blueprint.
func (f *follower) setting(b *blueprint, name string) *term {
	l := f.deref(b.object)
	field, _ := l.v.Type().FieldByName(name)
	return f.load(l.member(field.Index[0]))
}

func (w *walk) blueprint(b *blueprint, l location) *term {
	kids := w.all(b.args)
	for i := 0; i < members(l.v); i++ {
		if name := l.v.Type().Field(i).Name; b.settable[name] {
			kids = append(kids, w.content(w.setting(b, name)))
		}
	}
	return apply(b.name, kids...)
}

// publish makes an event of the call that made an object.
func (f *follower) publish(b *blueprint) {
	w := &walk{follower: f, handsOver: true}
	e := f.record(&event{Kind: "library", Name: b.name}, w.content(b.object))
	f.share(w.reached, e.output("arguments"))
}
