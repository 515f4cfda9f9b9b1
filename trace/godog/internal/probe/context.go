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

// hiddenValue names a context whose key is of a type of glue's, so that no other code can ask for its value.
const hiddenValue = "hidden"

func (u *unit) withValue(c *call) identity {
	parent, key, value := c.args[0], c.args[1], c.args[2]
	if _, ok := u.contextKey(key); !ok {
		return nil
	}
	u.needsValue(parent)
	return func(values []reflect.Value) []*term {
		if len(values) > 0 {
			value = learn(value, unseal(fieldAt(values[0], "val")))
		}
		ctx := &term{op: opContext, kids: []*term{parent, key, value}}
		if glueTypeNames[key.typ] && !heard[ContextValues] && !heard[ValuesOf+key.typ] {
			ctx.name, u.hidesValues = hiddenValue, true
		}
		return []*term{ctx}
	}
}

func (u *unit) contextValue(c *call) identity {
	d, ok := u.contextKey(c.args[1])
	ctx := c.args[0]
	for ; ok && ctx.op == opContext && len(ctx.kids) > 0; ctx = ctx.kids[0] {
		if key, _ := u.contextKey(ctx.kids[1]); key == d {
			return results(ctx.kids[2])
		}
	}
	if !ok || ctx.is(symbolic) {
		if u.hidesValues {
			u.unfollowed("glue reads a value from a context that other code made")
		}
		return nil
	}
	return func(values []reflect.Value) []*term {
		if len(values) == 0 {
			return nil
		}
		return []*term{u.discover(values[0], apply(opAt, ctx, u.passing(c.args[1])))}
	}
}
