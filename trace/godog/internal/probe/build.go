package probe

import "reflect"

// A request, a command or a decoder does nothing until it is used. So the call that
// makes one is no event: it goes into the event that uses the object, along with the
// fields that glue has set. If glue does anything else with it, it becomes an event then.

// construction is how a library made an object that no other code has yet.
type construction struct {
	name     string
	args     []*term
	settable []string
	object   *term
	// needs is the error without which there would be no request.
	needs *term
}

// plan is the identity of a call that makes such an object, which is its first result.
func (u *unit) plan(b *construction) identity {
	return ifUsed(func(values []reflect.Value) []*term {
		if b.object = constant(values[0]); b.object.owned() {
			u.built[u.deref(b.object).cell] = b
		}
		return []*term{b.object}
	})
}

func (u *unit) build(c *call) identity { return u.plan(&construction{name: c.name(), args: c.args}) }

func (f *follower) constructionOf(p *term) *construction {
	if !p.owned() || p.v.Kind() != reflect.Pointer {
		return nil
	}
	return f.built[f.deref(p).cell]
}

// setting is the term of a field that glue may set in such an object.
func (f *follower) setting(b *construction, name string) *term {
	return f.load(f.deref(b.object).field(name))
}

func (w *walk) construction(b *construction) *term {
	kids := w.all(b.args)
	for _, name := range b.settable {
		kids = append(kids, w.content(w.setting(b, name)))
	}
	return apply(b.name, kids...)
}

// recordConstruction makes an event of the call that made the object at a location, if that is still to do.
func (f *follower) recordConstruction(l location) {
	if b := f.built[l.cell]; b != nil {
		f.handOver(&event{Kind: "library", Name: b.name}, b.object)
	}
}
