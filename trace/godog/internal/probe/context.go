package probe

import "reflect"

// opContext is a context. Its kids are its parent, and a key and a value that other code can ask for.
const opContext = "context"

func background(*unit, *call) identity { return results(&term{op: opContext, name: "background"}) }

// contextKey identifies a key by its type and value, unless it is symbolic or a pointer.
func (u *unit) contextKey(key *term) (d digest, ok bool) {
	content := u.passing(key)
	return content.hash(), !content.is(symbolic) && !key.owned()
}

func (u *unit) withValue(c *call) identity {
	parent, key, value := c.args[0], c.args[1], c.args[2]
	d, ok := u.contextKey(key)
	if !ok {
		return nil
	}
	u.needsValue(parent)
	return func(values []reflect.Value) []*term {
		if len(values) > 0 {
			value = learn(value, unseal(fieldAt(values[0], "val")))
		}
		if u.inContext[d] = value; glueTypeNames[key.typ] && !heard[ContextValues] { // no other code can name the key
			return []*term{parent}
		}
		return []*term{{op: opContext, kids: []*term{parent, key, value}}}
	}
}

func (u *unit) contextValue(c *call) identity {
	d, ok := u.contextKey(c.args[1])
	ctx := c.args[0]
	if !ok || u.inContext[d] == nil && u.passing(ctx).is(symbolic) {
		return nil
	}
	return func(values []reflect.Value) []*term {
		switch stored := u.inContext[d]; {
		case len(values) == 0:
			return nil
		case stored == nil:
			return []*term{u.discover(values[0])}
		case printOf(stored.v) != printOf(values[0]):
			u.unfollowed("glue reads a value from an older context")
			return nil
		case madeByOthers(ctx):
			return []*term{u.depend(stored, u.passing(ctx))}
		default:
			return []*term{stored}
		}
	}
}

// madeByOthers reports whether a context came from a call, which may have dropped its values.
func madeByOthers(ctx *term) bool {
	for ctx.op == opContext && len(ctx.kids) > 0 {
		ctx = ctx.kids[0]
	}
	return ctx.is(symbolic)
}
