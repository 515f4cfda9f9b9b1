package probe

import (
	"strconv"
	"strings"
)

// A check is recorded where glue makes it. If it only makes a function return an
// error, it is provisional: that error may yet be dropped.

// check records facts without which the scenario fails.
func (f *follower) check(facts ...*term) {
	for _, e := range f.recordChecks(facts, nil) {
		e.provisional = false
	}
}

// asserted records facts whose failure is reported to the test. In a hook, godog may never look at that.
func (u *unit) asserted(cond *term, outcome bool) {
	if u.segment.Definition == "" {
		cond, outcome = condition("asserted", cond, truth(outcome), count(u.node.ID)), true
	}
	u.check(facts(cond, outcome, nil)...)
}

// provisionally records facts, and returns the nil error that stands for them.
func (f *follower) provisionally(facts ...*term) *term {
	g := apply(opGuard)
	if g.checks = f.recordChecks(facts, nil); len(g.checks) == 0 {
		return nilTerm
	}
	for _, e := range g.checks {
		g.kids = append(g.kids, e.output("held"))
	}
	g.n = len(g.kids)
	return g.plus(symbolic)
}

// recordChecks returns the events of the facts, which are provisional unless they were made before.
func (f *follower) recordChecks(list []*term, events []*event) []*event {
	for _, fact := range list {
		switch {
		case f.inRegion() || f.speculative || !fact.is(symbolic):
		case fact.op == opGuard:
			events = append(events, fact.checks...)
			for _, k := range fact.kids[fact.n:] {
				events = f.recordChecks(facts(k, true, nil), events)
			}
		default:
			events = append(events, f.recordCheck(fact))
		}
	}
	return events
}

func (f *follower) recordCheck(fact *term) *event {
	e := &event{Kind: "check"}
	if fact.is(extra) {
		e.Kind = "extra"
	}
	e.Input, e.From = f.encode(fact, false)
	key := e.Input + strings.Join(e.From, " ")
	if earlier := f.checked[key]; earlier != nil && !earlier.provisional && earlier.segment == f.segment {
		return earlier
	}
	if e.Name = f.describe(fact, false); showValues {
		e.Text = f.describe(fact, true)
	}
	f.add(e)
	f.observeOperands(e, fact)
	if fact.op == "==" && isOutput(fact.kids[0], "err") && isNilTerm(fact.kids[1]) {
		f.events[fact.kids[0].n].worked = true
	}
	f.checked[key], e.provisional = e, true
	return e
}

// implicit records a fact without which glue would panic.
func (f *follower) implicit(fact *term) {
	if f.speculative && fact.is(symbolic) {
		f.mayPanic = true
	}
	f.check(facts(fact, true, nil)...)
}

// mayFail records that an operation on these operands did not panic.
func (f *follower) mayFail(operation string, operands ...*term) {
	if t := apply(operation, operands...); t.is(symbolic) {
		f.implicit(apply(operation, (&walk{follower: f}).all(operands)...))
	}
}

// needsValue records that glue would panic if a pointer or an interface were nil.
func (f *follower) needsValue(t *term) {
	hasReply := isOutput(t, replyOutput) && f.events[t.n].worked
	if t.op == "&" || hasReply || isGoTest(t) || f.replyOf(t) != nil || f.exitKept && isOutput(t, exitErrorOutput) {
		return
	}
	if t.opaque() || f.speculative && isNilTerm(t) {
		f.mayPanic = true
		f.implicit(not(isNilFact(t, false)))
	}
}

// observeOperands keeps the values that a check looked at: "at least 5" holds
// of 7 and of 9, which are different states.
func (f *follower) observeOperands(e *event, fact *term) {
	if fact.op == "!" {
		fact = fact.kids[0]
	}
	for i, k := range fact.kids[:min(2, len(fact.kids))] {
		if _, scalar := scalarText(k.v); scalar && k.is(symbolic) {
			f.observe(e, strconv.Itoa(i), k.v)
		}
	}
}

// settleChecks leaves a gap where a check turned out unable to fail the scenario.
func (f *follower) settleChecks() {
	for _, e := range f.events {
		if e.provisional {
			e.Kind = "decision"
		}
		if e.provisional && !e.mayBeDropped {
			e.segment.addGap(gapUnfollowed, "glue drops an error that depends on what production did")
		}
	}
}
