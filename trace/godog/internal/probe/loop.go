package probe

import "reflect"

// startLoop records a range statement. How often it goes round is a decision.
func (u *unit) startLoop() {
	over := u.values[0]
	if over.v.Kind() != reflect.Slice { // the length of glue's slice is not lent along with its elements
		over = u.roleIfLent(over)
	}
	if over.opaque() {
		over = u.reading(over)
		u.decide(apply("range", over), true)
	}
	u.keep([]*term{over})
	u.loops[u.node.N] = 0
}

// iterate binds the variables of a range statement.
func (u *unit) iterate() {
	over, key := u.values[0], count(u.loops[u.node.N])
	u.loops[u.node.N]++
	for i, target := range u.node.Targets {
		if target.Op != OpVar {
			continue
		}
		switch l := u.variable(target); {
		case over.opaque():
			u.store(l, apply("each", over, count(i))) // the same in any order, since the loop is one decision
		case i == 0 && u.node.Kind == reflect.Map:
			key = u.discoverKey(l.v)
			u.store(l, key)
		case i == 1 && over.v.IsValid() && isReference(over.v):
			u.store(l, u.load(u.element(over, key, false)))
		case i == 1 && at(over, key) != nil:
			u.store(l, at(over, key))
		default:
			u.store(l, constant(l.v))
		}
	}
}
