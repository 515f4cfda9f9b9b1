package probe

import "reflect"

// opContext is a context. Its kids are its parent, and a key and a value.
const opContext = "context"

var backgroundContext = &term{op: opContext, name: "background"}

// isPlainKey reports whether a key is known by its type and value: it is neither symbolic nor a pointer.
func (u *unit) isPlainKey(key *term) bool { return !key.owned() && !u.passing(key).is(symbolic) }

func (u *unit) withValue(c *call) identity {
	parent, key, value := c.args[0], c.args[1], c.args[2]
	if !u.isPlainKey(key) {
		return nil
	}
	u.needsValue(parent)
	return ifUsed(func(values []reflect.Value) []*term {
		value = learn(value, readable(fieldAt(values[0], "val")))
		return []*term{{op: opContext, kids: []*term{parent, key, value}}}
	})
}

func (u *unit) contextValue(c *call) identity {
	if !u.isPlainKey(c.args[1]) {
		return nil
	}
	ctx, key := c.args[0], u.passing(c.args[1])
	for ; ctx.op == opContext && len(ctx.kids) > 0; ctx = ctx.kids[0] {
		if u.passing(ctx.kids[1]).hash() == key.hash() {
			return results(ctx.kids[2])
		}
	}
	if ctx.is(symbolic) {
		return nil
	}
	return ifUsed(func(values []reflect.Value) []*term { return []*term{u.discover(values[0], apply(opAt, ctx, key))} })
}
