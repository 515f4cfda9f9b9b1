package probe

import (
	"reflect"
	"slices"
)

// branch is a decision that glue took on a symbolic value, and that does not
// simply fail the scenario if it goes the other way.
type branch struct {
	*Region
	// key stands for the decision and for all that its other side might do.
	key   *term
	conds []*term
	stamp int
	// plain marks a decision on whether a call worked or a value is there. Its
	// key is the condition alone. fact is set if that was an error being nil.
	plain bool
	fact  *term
	// exit is the command whose success was asked about, if any.
	exit *event
}

func (r *Region) covers(position int) bool { return r.From <= position && position < r.To }

// decide records the outcome of a condition.
func (u *unit) decide(cond *term, outcome bool) {
	if !cond.is(symbolic) {
		return
	}
	taken, other := u.node.Region.Then, u.node.Region.Else
	if !outcome {
		taken, other = other, taken
	}
	if other&(Fails|Aborts) == 0 || taken&(Fails|Aborts) != 0 {
		u.choose(cond, outcome, other)
		return
	}
	facts := u.conditional(slices.DeleteFunc(assertions(cond, outcome, nil), u.hasDecided))
	if other&Aborts != 0 {
		u.check(facts...)
	} else {
		u.guards = append(u.guards, facts...)
	}
}

// conditional marks facts that are demanded only because of earlier decisions.
// They do not stand in for the same facts demanded outright.
func (fr *Frame) conditional(facts []*term) []*term {
	for f := fr; f != nil; f = f.parent {
		for _, b := range f.branches {
			for i := 0; i < len(facts) && b.covers(f.position) && !b.tested(); i++ {
				facts[i] = apply("if", b.key, facts[i])
			}
		}
	}
	return facts
}

// tested reports whether the branch only went round a failed call.
func (b *branch) tested() bool { return b.OnError && b.fact != nil && b.Then&MayFail != 0 }

// choose records a decision that is no check by itself.
func (u *unit) choose(cond *term, outcome bool, other Side) {
	if cond.is(titled) && !cond.is(observed) {
		u.decideByTitle(outcome)
		return
	}
	if !cond.is(observed) {
		// Configuration: the same in every scenario, or its digest tells otherwise.
		u.encode(false, cond)
		return
	}
	r := u.node.Region
	var b *branch
	for _, earlier := range u.branches {
		if earlier.Region == r {
			b = earlier
		}
	}
	switch {
	case b == nil && (r.OnError || u.exitOf(cond) != nil || presenceOf(positive(cond)) != nil):
		fact := apply("all", assertions(cond, outcome, nil)...)
		b = &branch{Region: r, key: apply("branch", fact), plain: true, exit: u.exitOf(cond)}
		if isNil := cond.op != "!"; isNil == outcome && (r.OnError || b.exit != nil) {
			b.fact = guarded(fact.kids...)
		}
		u.branches = append(u.branches, b)
	case b == nil:
		b = &branch{Region: r, key: apply("branch", append(u.inputs(r.Inputs), cond)...)}
		b.key.name = r.Shape
		u.branches = append(u.branches, b)
	case containsTerm(b.conds, cond):
		return
	default:
		b.key = apply("again", b.key, cond)
		if b.fact != nil {
			b.fact = guarded(assertions(cond, outcome, b.fact.kids)...)
		}
	}
	u.clock++
	b.conds, b.stamp = append(b.conds[max(0, len(b.conds)-3):], cond), u.clock
	for _, place := range r.Writes {
		u.undecided[place] = b
	}
	if other&MayAct != 0 {
		u.check(b.key)
	}
	if other&MayFail != 0 {
		u.guards = append(u.guards, b.key)
	}
}

// positive turns a condition so that it holds when its subject is there.
func positive(cond *term) *term {
	if cond.op == "!" && presenceOf(cond) == nil || cond.op == "==" && presenceOf(cond) == nil {
		return not(cond)
	}
	return cond
}

// exitOf returns the command that a condition asks the success of, if it does.
func (f *follower) exitOf(cond *term) *event {
	if cond.op == "!" {
		cond = cond.kids[0]
	}
	if cond.op == "==" && cond.kids[0].op == opOutput && cond.kids[0].name == "exit" && cond.kids[1].name == "0" {
		return f.events[cond.kids[0].n]
	}
	return nil
}

// hasDecided reports whether the function has already branched on a fact, and so
// does not demand it.
func (fr *Frame) hasDecided(fact *term) bool {
	for _, b := range fr.branches {
		if b.fact != nil && b.covers(fr.position) && containsTerm(b.fact.kids, fact) {
			return true
		}
	}
	return false
}

func containsTerm(terms []*term, t *term) bool {
	for _, other := range terms {
		if same(other, t) {
			return true
		}
	}
	return false
}

// chosen returns t as a value that branch b had a say in. If assigned is set,
// the side that was taken gave t; otherwise it left t alone.
func (f *follower) chosen(t *term, b *branch, assigned bool) *term {
	switch {
	case b.exit != nil && t.op == opConst && t.typ == "int" && t.name == "0" && b.fact != nil:
		return b.exit.output("exit").with(t.v) // the 0 that glue keeps for success
	case b.exit != nil && !assigned && t.is(observed):
		return t
	case b.fact != nil && t.op == opGuard:
		return guarded(t, b.fact)
	case b.fact != nil && isNilTerm(t) && isError(t.v):
		return b.fact.with(t.v)
	case b.plain && assigned && (t.is(symbolic) || t.op == opRecord || t.op == opFresh):
		return t // a result kept only on success is that result
	}
	return f.depend(t, b.key)
}

func (f *follower) depend(t *term, keys ...*term) *term {
	if t.op == opFresh && (t.typ == "pointer" || t.v.Kind() == reflect.Pointer) {
		if len(t.kids) == 1 && t.kids[0].op == opRecord && !t.v.IsValid() {
			c := *t
			c.kids = []*term{f.depend(t.kids[0], keys...)}
			return &c
		}
		return t // its fields have shadows of their own
	}
	if t.op == opRecord && t.n != keyed {
		r := &term{op: opRecord, typ: t.typ, v: t.v}
		for i := 0; i < len(t.kids); i += 2 {
			r.add(t.kids[i], f.depend(t.kids[i+1], keys...), true)
		}
		return r
	}
	if t.op == opDep && len(keys) == 1 && t.kids[len(t.kids)-1] == keys[0] {
		return t
	}
	d := apply(opDep, append([]*term{f.passing(t)}, keys...)...).plus(t.traits & (live | decoded))
	d.v, d.origin = t.v, &origin{}
	return d
}

// logic is the term of a && b or a || b. An operand that did not run stands
// for itself by its code and its inputs.
func (u *unit) logic() *term {
	n := u.node
	left := u.eval(n.Args[0])
	if short := left.v.Bool() == (n.Name == "||"); !short {
		if right := u.eval(n.Args[1]); left.is(symbolic) {
			return apply(n.Name, left, right)
		}
		return u.eval(n.Args[1])
	}
	if !left.is(symbolic) {
		return left
	}
	rest := apply("rest", u.inputs(n.Region.Inputs)...)
	rest.name = n.Region.Shape
	return apply(n.Name, left, rest)
}

// clause records which clause of a switch runs. Its values are all the cases,
// and Targets are those of this clause.
func (u *unit) clause() {
	subject := u.values[0]
	if u.node.Name == "type" {
		for _, target := range u.node.Targets {
			u.store(u.variable(target), subject)
		}
		if subject.op != opFresh && subject.op != opRecord {
			u.decide(apply("is", subject, word(u.node.Type)), true)
		}
		return
	}
	if len(u.node.Targets) == 1 && u.node.Region.Else&(Fails|Aborts) != 0 {
		u.decide(u.compare(subject, u.eval(u.node.Targets[0])), true)
		return
	}
	u.decide(apply("case", append(u.values, count(u.node.N))...), true)
}

// startLoop records a range statement. How often it goes round is a decision.
func (u *unit) startLoop() {
	over := u.latest(u.values[0])
	if over.is(titled) && isLetters(over.v) {
		u.spelling = u.node.Region
	}
	if over.is(symbolic) {
		over = u.reading(over).with(over.v).plus(over.traits & (live | decoded))
		u.choose(apply("len", over), true, u.node.Region.Then)
	}
	u.keep([]*term{over})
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
		switch {
		case over.is(observed), over.is(symbolic) && over.v.Kind() != reflect.Slice && over.v.Kind() != reflect.Map:
			// Any element stands for all, so that their order does not matter.
			u.store(l, apply("each", over, count(i)).plus(over.traits&(live|decoded)))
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
