package probe

import "strconv"

// check records facts without which the scenario fails.
func (f *follower) check(facts ...*term) {
	for _, fact := range facts {
		if fact.is(symbolic) && !containsTerm(f.pending[max(0, len(f.pending)-16):], fact) {
			f.pending = append(f.pending, fact)
		}
	}
}

// settle turns the step's checks into events. A check that a field is there,
// or that a document parses, is implied once another check gives that field a
// value. So careful and careless glue make the same checks.
func (f *follower) settle() {
	for _, fact := range f.pending {
		if f.work > maxWork { // each check may go through the terms of all before it
			f.giveUp()
			break
		}
		e := f.record(&event{Kind: "check", Name: f.describe(fact, false)}, fact)
		f.observeOperands(e, fact)
		if subject := presenceOf(fact); subject != nil {
			like := subject.likeness()
			f.presences[like] = append(f.presences[like], presence{subject, e})
		}
		for t := pinnedBy(fact); t != nil; t = wholeOf(t) {
			f.present = append(f.present, t)
		}
	}
	f.pending = nil
}

// pinnedBy returns the value that must exist for a fact to hold, or nil.
func pinnedBy(fact *term) *term {
	switch fact.op {
	case "==", "strings.Contains", "strings.HasPrefix", "strings.HasSuffix":
		if want := fact.kids[1]; want.op == opConst && want.v.IsValid() && !want.v.IsZero() {
			return fact.kids[0]
		}
	case "errors.Is":
		if !isNil(fact.kids[1].v) && !isNilTerm(fact.kids[1]) {
			return fact.kids[0]
		}
	}
	return nil
}

// wholeOf returns the value that t is a part of, or nil.
func wholeOf(t *term) *term {
	switch t.op {
	case opAt, opPeek, "len", "message":
		return t.kids[0]
	}
	return nil
}

// presence is a check that its subject exists.
type presence struct {
	subject *term
	event   *event
}

func (f *follower) markImplied() {
	for _, t := range f.present {
		for _, p := range f.presences[t.likeness()] {
			if same(p.subject, t) {
				p.event.Kind = "implied"
			}
		}
	}
}

// presenceOf returns the value that a fact says no more of than that it exists.
func presenceOf(fact *term) *term {
	switch {
	case fact.op == "has", fact.op == "is":
		return fact.kids[0]
	case fact.op == "==" && fact.kids[0].op == "malformed":
		return fact.kids[0].kids[0]
	case fact.op == "!" && fact.kids[0].op == "==" && isNilTerm(fact.kids[0].kids[1]):
		return fact.kids[0].kids[0]
	}
	return nil
}

// observeOperands keeps the values that a check looked at: "at least 5" holds
// of 7 and of 9, which are different states.
func (f *follower) observeOperands(e *event, fact *term) {
	if fact.op == "!" {
		fact = fact.kids[0]
	}
	for i, k := range fact.kids[:min(2, len(fact.kids))] {
		if _, scalar := scalarText(k.v); scalar && k.is(observed) && fact.op != opBranch {
			f.observe(e, strconv.Itoa(i), k.v)
		}
	}
}
