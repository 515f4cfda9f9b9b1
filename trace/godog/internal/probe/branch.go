package probe

import "reflect"

// A condition on a symbolic value is a check if its other side can only fail. Any
// other is a decision, one side of which the run never shows. Its key holds the
// condition, the code that it decides about, and all that this code can read. So
// two scenarios with the same key do the same there, whatever production answers,
// and nothing within needs to be a check.

// decision is one whose region glue is in, or has left.
type decision struct {
	*Region
	key *term
	// cells numbers those that its inputs lead to.
	cells   map[cell]int
	aliases []*term
	// entered and stamp are the times at which glue entered the region and left it.
	entered, stamp int
}

// decide records the outcome of a condition.
func (u *unit) decide(cond *term, outcome bool) {
	if !cond.is(symbolic) || u.inRegion() {
		return
	}
	taken, other := u.node.Then, u.node.Else
	if !outcome {
		taken, other = other, taken
	}
	switch {
	case taken == 0 && other == Aborts:
		u.asserted(cond, outcome)
	case taken == 0 && other == Fails:
		u.guards = append(u.guards, u.provisionally(facts(cond, outcome, nil)...))
	case taken == Aborts:
		u.unfollowed("glue goes on after it has failed")
	case u.node.Region == nil: // it is about to fail, where it might have gone on to its end
		whole := &unit{Frame: u.Frame, vars: u.Frame.vars}
		whole.enter(u.Frame.node.Region, apply("at", cond, count(u.node.ID-u.Frame.node.Region.From)))
	case u.node.Region.Exit == nil || !u.keepsExitCode(cond, outcome):
		u.enter(u.node.Region, cond)
	}
}

// enter records a decision about a region.
func (u *unit) enter(r *Region, cond *term) {
	if r.Skips && len(u.checked) > 0 {
		u.unfollowed("glue may skip the scenario after a check, whose failure could then be lost")
	}
	u.mayPanic = false
	w := &walk{follower: u.follower}
	d := &decision{Region: r, cells: map[cell]int{}}
	key := apply(opBranch, u.readInputs(d, w, cond)...).named(r.Shape + u.instance)
	if !r.Copies && !r.CleansUp {
		key.kids = append([]*term{u.state()}, key.kids...)
	}
	if r.Open || r.Abridged && u.mode != byRunner {
		key.kids = append([]*term{word(u.scenario.soFar())}, key.kids...)
	}
	if !r.Copies || u.mayPanic || u.reachesOthers(r) {
		e := u.record(&event{Kind: "decision", Name: "depends on " + u.describe(cond, false)}, key)
		key = e.output("decided")
	}
	if r.Mutates {
		u.share(w.reached, key)
	}
	if r.MayFail && !r.Returns {
		u.guards = append(u.guards, u.provisionally(apply("passes", key)))
	}
	d.key, d.entered = key, u.clock
	u.region, u.deciding = d, u.Frame
}

// readInputs returns the content of a region's inputs and of its condition, after what tells their cells apart.
func (u *unit) readInputs(d *decision, w *walk, cond *term) []*term {
	defer func() { u.speculative, u.skipsValues, u.inputs = false, false, nil }()
	u.speculative, u.skipsValues = true, true
	locations, values := make([]location, len(d.Inputs)), make([]*term, len(d.Inputs))
	for i, n := range d.Inputs {
		locations[i] = u.locate(n, false)
	}
	u.inputs = d
	for i, l := range locations {
		values[i] = u.load(l)
	}
	contents := w.all(append(values, cond))
	return append([]*term{apply("aliases", d.aliases...)}, contents...)
}

// visit numbers a cell that a decision's inputs lead to. Equal values are not one cell, so it
// also notes where the inputs lead to a cell again, or to one that a callback reads.
func (f *follower) visit(l location) {
	d := f.inputs
	n, seen := d.cells[l.cell]
	if !seen {
		n = len(d.cells)
		d.cells[l.cell] = n
	}
	switch {
	case l.cell == cell{}:
	case seen:
		d.aliases = append(d.aliases, apply("again", count(n), count(len(d.cells))))
	case f.watched[l.cell] != nil:
		d.aliases = append(d.aliases, apply("read outside", count(n), f.watched[l.cell]))
	case l.isReadOutside():
		d.aliases = append(d.aliases, apply("read outside", count(n), f.identity(l)))
	}
}

// reachesOthers reports whether a region that only copies might write what other code can read.
func (u *unit) reachesOthers(r *Region) bool {
	defer func() { u.speculative = false }()
	u.speculative = true
	for _, n := range r.Inputs {
		if l := u.locate(n, false); l.shared || l.isExposed() || l.isReadOutside() || l.hasMembers() ||
			u.cells[l.cell].role != nil || u.watched[l.cell] != nil {
			return true
		}
	}
	return false
}

func (f *follower) inRegion() bool { return f.region != nil }

// moveTo notes that the function has got to a position, which may be past a region.
func (fr *Frame) moveTo(position int) {
	if fr.deciding == fr && (position < fr.region.From || position >= fr.region.To) {
		fr.leaveRegion()
	}
}

// leaveRegion makes all that the region may have assigned depend on its decision.
func (fr *Frame) leaveRegion() {
	d := fr.region
	fr.clock++
	d.stamp, fr.region, fr.deciding = fr.clock, nil, nil
	for _, place := range d.Writes {
		fr.decided[place] = append(fr.decided[place], d)
	}
}

// decidedSince returns a term for each decision that may have assigned a location after a time.
func (f *follower) decidedSince(l location, stamp int) (keys []*term) {
	if l.holder != nil && l.holder.op == opFresh {
		stamp = max(stamp, l.holder.n)
	}
	for _, p := range l.places {
		all := f.decided[p]
		for i := len(all) - 1; i >= 0 && all[i].stamp > stamp; i-- {
			f.work++
			switch n, reached := all[i].cells[l.cell]; {
			case reached:
				keys = append(keys, apply("cell", all[i].key, count(n)))
			case all[i].Open || stamp > all[i].entered:
				keys = append(keys, apply("cell", all[i].key, f.identity(l), count(stamp-all[i].entered)))
			}
		}
	}
	return keys
}

// logic ends a && b or a || b outside a condition. Its left operand has decided about the right.
func (u *unit) logic(outcome bool) *term {
	t := u.eval(u.node.Args[0])
	if t.v.Bool() != (u.node.Name == "||") {
		t = u.eval(u.node.Args[1])
	}
	if u.deciding == u.Frame && u.region.From == u.node.ID {
		t = apply(opDep, u.region.key)
		u.leaveRegion()
	}
	return learn(t, reflect.ValueOf(outcome))
}

// clause records which clause of a switch runs. Its values are the subject and all
// the cases, and its Targets are the cases of this clause, or its variable.
func (u *unit) clause() {
	n, subject := u.node, u.values[0]
	if n.Name != "type" {
		if len(n.Targets) == 1 && n.Else != 0 && n.Then == 0 && n.N == 0 {
			u.decide(u.compare(subject, u.eval(n.Targets[0]), n.Boxed), true)
		} else {
			u.decide(apply("case", (&walk{follower: u.follower}).all(append(u.values, word(n.Type)))...), true)
		}
		return
	}
	value := subject
	if subject.opaque() || subject.isForeign() {
		u.decide(isA(u.passing(subject), u.typeOf(n)).plus(symbolic), true)
	}
	if subject.opaque() && !subject.is(static) {
		value = apply("as", subject).named(u.typeOf(n))
	}
	for _, target := range n.Targets {
		u.store(u.variable(target), value)
	}
}
