package probe

import "reflect"

// startLoop records a range statement. How often it goes round is a decision.
func (u *unit) startLoop() {
	over := u.latest(u.values[0])
	if over.is(titled) && isLetters(over.v) {
		u.spelling = u.node.Region
	}
	if over.is(symbolic) {
		over = u.reading(over).with(over.v).plus(over.traits & (live | decoded))
	}
	switch {
	case over.is(observed) && u.node.Search != nil && u.search == nil:
		u.search = &search{Search: u.node.Search, loop: u, over: over}
	case over.is(symbolic):
		u.choose(apply("len", over), true, u.node.Region.Then)
	}
	u.keep([]*term{over, each(over, 0), each(over, 1)})
	if u.loops == nil {
		u.loops = map[int]int{}
	}
	u.loops[u.node.N] = 0
}

// iterate binds the variables of a range statement.
func (u *unit) iterate() {
	over := u.values[0]
	key := count(u.loops[u.node.N])
	u.loops[u.node.N]++
	for i, target := range u.node.Targets {
		if target.Op != OpVar {
			continue
		}
		l := u.variable(target)
		if s := u.search; s != nil && s.loop.node.ID == u.node.N {
			s.variables[i] = l
		}
		switch {
		case over.is(observed), over.is(symbolic) && over.v.Kind() != reflect.Slice && over.v.Kind() != reflect.Map:
			// Any element stands for all, so that their order does not matter.
			u.store(l, each(over, i))
		case i == 0:
			if u.store(l, constant(l.v)); u.node.Kind == reflect.Map {
				key = constant(l.v)
			}
		case u.node.Kind == reflect.Array || over.op == opFresh && !over.v.IsValid():
			if t := at(over, key); t != nil {
				u.store(l, t)
			}
		case isReference(over.v):
			u.store(l, u.load(u.element(over, key)))
		default:
			u.store(l, constant(l.v))
		}
	}
}
