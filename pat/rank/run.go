package rank

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace"
)

// A part is what an event does for its scenario.
type part uint8

const (
	helps   part = iota // it is plumbing
	acts                // production is at work
	writes              // glue sets what production reads
	asserts             // it can fail the scenario
)

// event is one of an execution, with how near it is to what that tests. In hooks, that is 0.
type event struct {
	*trace.Event
	part     part
	emphasis float32
	inThen   bool
}

// addTrace adds what a scenario did.
func (b *builder) addTrace(s *trace.Scenario) {
	var phases []string
	for i := range s.Steps {
		if s.Steps[i].IsGherkin() {
			phases = append(phases, s.Steps[i].Phase)
		}
	}
	b.events = b.events[:0]
	n := 0
	for i := range s.Steps {
		step, weight := &s.Steps[i], float32(0)
		if step.IsGherkin() {
			weight = emphasis(phases, n, step.Role == trace.Background)
			n++
			b.addRequests(step, weight)
		}
		b.collect(step, weight)
	}
	for _, e := range b.events {
		if e.emphasis > 0 {
			b.addEvent(e)
		}
	}
}

// collect weighs the events of a step. Its last action and its last check are what it is for.
func (b *builder) collect(step *trace.Step, weight float32) {
	inThen := step.Role == trace.Own && (step.Phase == "then" || step.Phase == "")
	seen := len(step.Requests) > 0 || slices.ContainsFunc(step.Events, func(e trace.Event) bool { return reaches(&e) })
	first := len(b.events)
	var last [asserts + 1]int
	for i := range step.Events {
		e := event{&step.Events[i], partOf(&step.Events[i], inThen, seen), weight, inThen}
		if last[e.part] = i; len(e.Branches) > 0 {
			last[acts] = i
		}
		b.events = append(b.events, e)
	}
	for i := range step.Events {
		switch e := &b.events[first+i]; {
		case e.part == asserts && inThen:
			b.raiseSubject(e.Event)
			if i != last[asserts] {
				e.emphasis *= onTheWay
			}
		case e.part == asserts:
			e.emphasis *= inPassing
		case inThen:
			e.emphasis *= toSee
		case i != last[acts]:
			e.emphasis *= onTheWay
		}
	}
}

// reaches reports whether an event is known to set production to work.
func reaches(e *trace.Event) bool {
	return len(e.Branches) > 0 || e.Kind == trace.KindCall || e.Kind == trace.KindProcess
}

// partOf takes a library for the system under test only in a step that is not seen to reach it otherwise.
// In a Then, a library mostly asserts.
func partOf(e *trace.Event, inThen, seen bool) part {
	switch library := e.Kind == trace.KindHTTP || e.Kind == trace.KindLibrary; {
	case e.Kind == trace.KindCheck, library && inThen && !seen:
		return asserts
	case e.Kind == trace.KindCall, e.Kind == trace.KindProcess, e.Kind == trace.KindSQL, library && !seen:
		return acts
	case e.Kind == trace.KindSet && !inThen:
		return writes
	}
	return helps
}

// raiseSubject takes the action whose result a check reads for the one under test, in whichever step it is.
func (b *builder) raiseSubject(check *trace.Event) {
	for e := check; e != nil; {
		latest := -1
		for _, ref := range e.From {
			if !ref.State {
				latest = max(latest, ref.Event)
			}
		}
		if latest < 0 {
			return
		}
		source := &b.events[latest]
		if e = source.Event; reaches(e) {
			if source.emphasis > 0 && !source.inThen {
				source.emphasis = 1
			}
			return
		}
	}
}

// fieldWrite is the detail of an action that is no call.
const fieldWrite = "set"

func (b *builder) addEvent(e event) {
	for _, name := range e.Branches {
		b.raise(b.branchID(name), e.emphasis)
	}
	switch e.part {
	case asserts:
		for _, id := range b.termsOf(e.Event) {
			b.raise(id, e.emphasis)
		}
		b.add(trait{expected, e.Input, ""}, e.emphasis)
	case writes:
		b.add(trait{action, e.Name, fieldWrite}, e.emphasis)
	case acts:
		b.add(trait{action, e.Name, ""}, e.emphasis)
		for _, o := range e.Outputs {
			if o.Name == trace.StatusOutput {
				b.add(trait{outcome, e.Name, o.Digest}, e.emphasis)
			}
		}
	}
}

// branchID has a numbering of its own, since most traits are branches and few are new.
func (b *builder) branchID(name string) int32 {
	n, isNew := b.branches.Of(name)
	if isNew {
		t := trait{branch, name, ""}
		if strings.HasSuffix(name, "=") {
			t.aspect = boundary
		}
		b.branchIDs = append(b.branchIDs, b.id(t))
	}
	return b.branchIDs[n]
}

func (b *builder) addRequests(step *trace.Step, weight float32) {
	for i, r := range step.Requests {
		name, w := r.Method+" "+cmp.Or(b.routes[r.Route], r.Route), weight
		if i+1 < len(step.Requests) {
			w *= onTheWay
		}
		b.add(trait{action, name, ""}, w)
		if r.Shape != "" {
			b.add(trait{shape, name, r.Shape}, w)
		}
		if r.Status != 0 {
			b.add(trait{outcome, name, strconv.Itoa(r.Status)}, w)
		}
	}
}

// term is a name or an operator in the description of a check.
var term = regexp.MustCompile(`\p{L}[\p{L}\d_]*|[<>]=?|[=!]=`)

// termsOf takes a check apart, since glue can reach one field in many ways.
func (b *builder) termsOf(e *trace.Event) []int32 {
	if b.checks[e.Name] == nil {
		terms := term.FindAllString(e.Name, -1)
		if e.Kind != trace.KindCheck { // the rest names its library
			terms = terms[max(0, len(terms)-1):]
		}
		for _, t := range terms {
			b.checks[e.Name] = append(b.checks[e.Name], b.id(trait{check, t, ""}))
		}
	}
	return b.checks[e.Name]
}
