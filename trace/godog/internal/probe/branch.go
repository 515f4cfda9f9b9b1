package probe

import (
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
	// routine marks a plain decision that found all to be well.
	routine bool
	// found is set for a plain search; routine then means that it found a match.
	found *term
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
	for _, b := range fr.covering() {
		for i := 0; i < len(facts) && !b.tested(); i++ {
			facts[i] = apply("if", b.key, facts[i])
		}
	}
	return facts
}

// goesOnAfter reports whether glue is still in the code that runs because b found
// all to be well. What that code has yet to assign does not depend on b.
func (fr *Frame) goesOnAfter(b *branch) bool {
	return b.routine && b.found == nil && slices.Contains(fr.covering(), b)
}

// covering lists the decisions because of which the present statement runs.
func (fr *Frame) covering() (branches []*branch) {
	for ; fr != nil; fr = fr.parent {
		fr.work += 1 + len(fr.branches)
		for _, b := range fr.branches {
			if b.covers(fr.position) {
				branches = append(branches, b)
			}
		}
	}
	return branches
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
		if earlier.Region == r && u.node.Op != opSearch {
			b = earlier
		}
	}
	switch {
	case u.node.Op == opSearch && u.node.Search.Plain:
		b = u.searchBranch(cond, outcome)
		u.branches = append(u.branches, b)
	case b == nil && (r.OnError || u.exitOf(cond) != nil || presenceOf(positive(cond)) != nil):
		b = u.plainBranch(cond, outcome)
		u.branches = append(u.branches, b)
	case b == nil:
		b = &branch{Region: r, key: u.decision(cond)}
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
	key := b.key
	if b.plain && u.segment.judges && other&(MayAct|MayFail) != 0 {
		key = u.decision(key) // "it fails, or else the total is 5" is about the 5 too
	}
	if other&MayAct != 0 {
		u.check(key)
	}
	if other&MayFail != 0 {
		u.guards = append(u.guards, key)
	}
}

// decision stands for a condition together with the code that it decides about.
func (u *unit) decision(cond *term) *term {
	key := apply(opBranch, append(u.inputs(u.node.Region.Inputs), cond)...)
	key.name = u.node.Region.Shape
	return key
}

func (u *unit) plainBranch(cond *term, outcome bool) *branch {
	r, facts := u.node.Region, assertions(cond, outcome, nil)
	b := &branch{Region: r, key: apply(opBranch, apply("all", facts...)), plain: true, exit: u.exitOf(cond)}
	switch isNil := cond.op != "!"; {
	case !r.OnError && b.exit == nil:
		b.routine = len(facts) == 1 && presenceOf(facts[0]) != nil
	case isNil == outcome:
		b.fact, b.routine = guarded(facts...), true
	}
	return b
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
