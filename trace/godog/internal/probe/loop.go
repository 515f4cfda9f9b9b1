package probe

import "reflect"

// loop is one that is under way. It began when the follower had so many events, and had done so much work.
type loop struct{ rounds, events, work int }

// trial is the number of rounds by which a loop is judged.
const trial = 1000

// judge gives up on a loop that would pass a limit at its pace. The gap is the same, and comes much sooner.
func (u *unit) judge(l *loop, roundsLeft int64) {
	passes := func(begun, now, limit int) bool {
		return float64(now)+float64(now-begun)*float64(roundsLeft)/trial > float64(limit)
	}
	if passes(l.events, len(u.events), maxEvents) || passes(l.work, u.work, maxWork) {
		u.giveUp()
	}
}

// countRound notes an outcome of the condition of a steady loop.
func (u *unit) countRound(goesOn bool) {
	l := u.loops[u.node.ID]
	switch {
	case !goesOn:
		delete(u.loops, u.node.ID)
	case l == nil:
		u.loops[u.node.ID] = &loop{0, len(u.events), u.work}
	default:
		if l.rounds++; l.rounds == trial {
			operands := u.evalAll(u.node.Args[0].Args)
			u.judge(l, intOf(operands[1])-max(0, intOf(operands[0])))
		}
	}
}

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
	u.loops[u.node.N] = &loop{0, len(u.events), u.work}
}

// iterate binds the variables of a range statement.
func (u *unit) iterate() {
	over, l := u.values[0], u.loops[u.node.N]
	key := count(l.rounds)
	if l.rounds == trial && u.node.Steady {
		u.judge(l, roundsOver(over)-trial)
	}
	l.rounds++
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

// roundsOver is how often a loop over a number or a list goes round, or -1.
func roundsOver(t *term) int64 {
	if t.v.Kind() == reflect.Slice {
		return int64(t.v.Len())
	}
	return intOf(t)
}
