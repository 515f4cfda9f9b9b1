package rank

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace"
)

// run is an execution with its events in one list, as they are numbered.
type run struct {
	events []*trace.Event
	// emphasis has that of each event. It is 0 in hooks.
	emphasis []float32
	// asserts marks the events of the steps that are there to check.
	asserts []bool
}

func (b *builder) addTrace(s *trace.Scenario) {
	var phases []string
	for i := range s.Steps {
		if step := &s.Steps[i]; step.Role == trace.Own || step.Role == trace.Background {
			phases = append(phases, step.Phase)
		}
	}
	var r run
	n := 0
	for i := range s.Steps {
		step, weight := &s.Steps[i], float32(0)
		if step.Role == trace.Own || step.Role == trace.Background {
			weight = emphasis(phases, n, step.Role == trace.Background)
			n++
			b.addRequests(step, weight)
		}
		r.addStep(step, weight)
	}
	for i := range r.events {
		if r.emphasis[i] > 0 {
			b.addEvent(&r, i)
		}
	}
}

func (r *run) addStep(step *trace.Step, weight float32) {
	asserts := step.Role == trace.Own && (step.Phase == "then" || step.Phase == "")
	last := -1
	for i := range step.Events {
		if exercises(&step.Events[i]) {
			last = i
		}
	}
	for i := range step.Events {
		e, w := &step.Events[i], weight
		if asserts {
			w *= toSee
		} else if i != last {
			w *= onTheWay
		}
		r.events, r.emphasis, r.asserts = append(r.events, e), append(r.emphasis, w), append(r.asserts, asserts)
		if e.Kind == trace.KindCheck && asserts {
			if at := r.subject(e); at >= 0 && r.emphasis[at] > 0 && !r.asserts[at] {
				r.emphasis[at] = 1
			}
		}
	}
}

// exercises reports whether an event is production at work.
func exercises(e *trace.Event) bool {
	return len(e.Branches) > 0 || e.Kind == trace.KindCall || e.Kind == trace.KindHTTP || e.Kind == trace.KindProcess
}

// subject returns the latest event of production whose result an event uses, directly or not, or -1.
func (r *run) subject(e *trace.Event) int {
	for {
		latest := -1
		for _, ref := range e.From {
			if !ref.State {
				latest = max(latest, ref.Event)
			}
		}
		if latest < 0 || exercises(r.events[latest]) {
			return latest
		}
		e = r.events[latest]
	}
}

// fieldWrite is the detail of an action that is no call.
const fieldWrite = "set"

func (b *builder) addEvent(r *run, i int) {
	e, weight := r.events[i], r.emphasis[i]
	for _, name := range e.Branches {
		if strings.HasSuffix(name, "=") {
			b.add(trait{boundary, name, ""}, weight)
		} else {
			b.add(trait{branch, name, ""}, weight)
		}
	}
	switch {
	case e.Kind == trace.KindCheck:
		if weight = 1; !r.asserts[i] {
			weight = r.emphasis[i] * inPassing
		}
		for _, id := range b.termsOf(e.Name) {
			b.raise(id, weight)
		}
		b.add(trait{expected, e.Input, ""}, weight)
	case e.Kind == trace.KindSet && !r.asserts[i]:
		b.add(trait{action, e.Name, fieldWrite}, weight)
	case exercises(e), e.Kind == trace.KindSQL:
		b.add(trait{action, e.Name, ""}, weight)
		for _, o := range e.Outputs {
			if o.Name == trace.StatusOutput {
				b.add(trait{outcome, e.Name, o.Digest}, weight)
			}
		}
	}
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
func (b *builder) termsOf(name string) []int32 {
	if b.checks[name] == nil {
		for _, t := range term.FindAllString(name, -1) {
			b.checks[name] = append(b.checks[name], b.id(trait{check, t, ""}))
		}
	}
	return b.checks[name]
}
