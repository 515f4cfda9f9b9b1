package probe

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// glueMu guards every follower. It is taken before mu.
var glueMu sync.Mutex

// event is one line of evidence; docs/architecture.md explains the fields.
type event struct {
	Kind    string            `json:"kind"`
	Name    string            `json:"name"`
	Input   string            `json:"input"`
	From    []string          `json:"from,omitempty"`
	Effect  string            `json:"effect,omitempty"`
	Within  *int              `json:"within,omitempty"`
	Outputs map[string]string `json:"outputs,omitempty"`
	Blocks  []uint32          `json:"blocks,omitempty"`
	Touches []touch           `json:"touches,omitempty"`
	Coarse  bool              `json:"coarse,omitempty"`
	Strayed bool              `json:"strayed,omitempty"`
	Time    int64             `json:"time,omitempty"`
	End     int64             `json:"end,omitempty"`
	Text    string            `json:"text,omitempty"`

	index     int
	callbacks int
}

func (e *event) output(name string) *term {
	return &term{op: opOutput, name: name, n: e.index, traits: symbolic | observed, origin: &origin{}}
}

// source is a value from outside the scenario. It becomes an event when it is
// first used, so that an unused one does not tell two scenarios apart.
type source struct {
	event *event
	added bool
}

// follower follows the values of one scenario through its glue.
type follower struct {
	scenario *scenario
	segment  *segment
	segments int
	events   []*event
	// open is the event under way, and last the latest that ended.
	open, last *event
	// runner is the goroutine on which steps run, and frame the one in a hook.
	runner *Goroutine
	frame  *Frame
	// entered is set once the runner has called glue in this segment.
	entered bool
	// pending are the checks of this step, and present the values that checks have pinned.
	pending, present []*term
	presences        map[likeness][]presence
	// created is the file that glue is writing piece by piece.
	created *creation

	clock    int
	cells    map[cell]shadow
	objects  map[cell]shadow
	pointers map[cell]*term
	holds    map[cell][]*term
	// lent has the role of each library object that production was given.
	lent      map[cell]*term
	addressed map[cell]bool
	undecided map[string]*branch
	born      map[string]int
	context   *term
	inContext map[digest]*term

	// work counts statements and the terms that they went through.
	work                int
	stopped             atomic.Bool
	failed              bool
	readTags, readTitle bool
	titleChoices        map[string]bool
}

func newFollower(s *scenario) *follower {
	return &follower{
		scenario: s, cells: map[cell]shadow{}, objects: map[cell]shadow{}, pointers: map[cell]*term{},
		holds: map[cell][]*term{}, undecided: map[string]*branch{}, born: map[string]int{},
		context: apply("context"), inContext: map[digest]*term{}, presences: map[likeness][]presence{},
		titleChoices: map[string]bool{}, lent: map[cell]*term{}, addressed: map[cell]bool{},
	}
}

func (f *follower) beginSegment(seg *segment, g *Goroutine) {
	glueMu.Lock()
	defer glueMu.Unlock()
	f.segment, f.runner, f.entered = seg, g, false
	f.segments++
}

func (f *follower) endSegment() {
	if f.segment != nil {
		(&Frame{follower: f}).guard(func() {
			if f.settle(); f.segment.Definition != "" && !f.entered {
				f.untraced("a step definition is not part of the glue")
			}
		})
		glueMu.Lock()
		defer glueMu.Unlock()
		if f.open = nil; f.stopped.Load() { // or a later step or hook would seem to do nothing
			f.giveUp()
		}
		f.gatherActivity(f.last)
	}
}

// end returns the digest of the scenario's context, and whether an assertion
// failed without failing its step.
func (f *follower) end() (context string, failed bool) {
	f.endSegment()
	glueMu.Lock()
	defer glueMu.Unlock()
	f.stopped.Store(true)
	f.markImplied()
	return f.contextDigest(), f.failed
}

func (f *follower) inCallback() bool {
	for fr := f.frame; fr != nil; fr = fr.parent {
		if fr.mode == byProduction {
			return true
		}
	}
	return false
}

func (f *follower) state() *term { return stateTerm(len(f.events)) }

func (f *follower) untraced(reason string) {
	if f.segment.Untraced == "" {
		f.segment.Untraced = reason
		if f.open == nil {
			f.gatherActivity(f.last)
			f.last = f.record(&event{Kind: "library", Name: "untraced", Effect: "unknown"})
		}
	} else if !strings.HasPrefix(reason, "glue calls ") && strings.HasPrefix(f.segment.Untraced, "glue calls ") {
		f.segment.Untraced = reason // a library call must not hide that glue was lost from sight
	}
}

func (f *follower) incomplete(reason string) {
	mu.Lock()
	defer mu.Unlock()
	if f.segment.Incomplete == "" {
		f.segment.Incomplete = reason
	}
}

// gatherActivity gives what production has done since the last time to e.
func (f *follower) gatherActivity(e *event) {
	mu.Lock()
	defer mu.Unlock()
	if a := collect(); e != nil {
		e.Blocks, e.Touches = append(e.Blocks, a.blocks...), append(e.Touches, a.touches...)
		e.Coarse, e.Strayed = e.Coarse || a.coarse, e.Strayed || a.strayed
	}
}

// record adds an event with the given inputs.
func (f *follower) record(e *event, inputs ...*term) *event {
	input := apply("inputs", inputs...)
	if input.is(titled) {
		input.kids = titleData(input, map[*term]bool{}, slices.Clip(inputs))
	}
	e.Input, e.From = f.encode(e.Kind == "check", input)
	if f.open != nil && e.Kind != "check" && e.Kind != "source" {
		e.Effect, e.Within = "part", &f.open.index
	}
	if showValues {
		e.Text = f.describe(input, true)
	}
	if e.index = len(f.events); e.Outputs == nil {
		e.Outputs = map[string]string{}
	}
	f.events, f.segment.Events = append(f.events, e), append(f.segment.Events, e)
	return e
}

// begin records an event during which production may run.
func (f *follower) begin(e *event, inputs ...*term) *event {
	if f.record(e, inputs...); f.open == nil {
		f.open, e.Time = e, time.Now().UnixNano()
		f.awaitReply(e.Kind == "http" || e.Kind == "process" || f.segment.Untraced != "")
	}
	return e
}

func (f *follower) finish(e *event) {
	if f.open == e {
		f.gatherActivity(e)
		f.open, f.last, e.End = nil, e, time.Now().UnixNano()
		f.awaitReply(false)
	}
}

func (f *follower) awaitReply(on bool) {
	mu.Lock()
	defer mu.Unlock()
	f.scenario.awaitsReply = on
}

// observe adds the digest of a value that came back from an event.
func (f *follower) observe(e *event, name string, v reflect.Value) {
	var h hasher
	if e.Outputs[name] = h.sum(v, 0).String(); h.cut {
		f.incomplete("a result of " + e.Name + " was too large to read")
	}
	if showValues && e.Kind != "check" {
		e.Text += " → " + showValue(v)
	}
}

// set records a write to memory that production can read.
func (f *follower) set(target *term, l location, value *term) {
	e := &event{Kind: "set", Name: f.describe(target, false), Effect: "unknown"}
	if len(l.path) == 1 && len(l.places) == 1 && l.holder != nil && l.holder.v.Kind() == reflect.Pointer {
		e.Effect, e.Touches = "writes", []touch{{l.places[0], instanceOf(l.holder.v), true}}
	}
	w := &walk{follower: f}
	f.record(e, target, w.content(value, 0))
	f.share(w.reached, e)
}

func (f *follower) newSource(name string, input *term, v reflect.Value) *term {
	e := &event{Kind: "source", Name: name, Outputs: map[string]string{}}
	if v.IsValid() && (v.Kind() != reflect.Pointer || !isGlue(v.Type().Elem())) {
		e.Outputs["0"] = new(hasher).sum(v, 0).String()
	}
	t := apply(opSource, input).plus(symbolic)
	t.name, t.source = name, &source{event: e}
	return t
}

// encode digests a term. References to events become numbered holes.
func (f *follower) encode(isCheck bool, t *term) (string, []string) {
	var refs []string
	holes := map[string]int{}
	done := map[*term]digest{}
	var visit func(t *term) digest
	visit = func(t *term) digest {
		if !t.is(symbolic) {
			return t.hash()
		}
		if d, ok := done[t]; ok {
			return d
		}
		parts := []string{t.op, t.name, t.typ}
		ref, kids := "", t.kids
		switch {
		case t.op == opOutput:
			ref = strconv.Itoa(t.n)
		case t.op == opState:
			ref = "@" + strconv.Itoa(t.n)
		case t.op == opSource:
			if !t.source.added {
				t.source.added = true
				f.record(t.source.event, t.kids...)
			}
			ref, kids = strconv.Itoa(t.source.event.index), nil
		case t.op == opPeek && t.is(fixed) && (!isCheck || t.n != f.segments):
			kids = kids[:1] // it was the same whenever it was read
		}
		if ref != "" {
			if _, ok := holes[ref]; !ok {
				holes[ref], refs = len(refs), append(refs, ref)
			}
			parts = append(parts, strconv.Itoa(holes[ref]))
		}
		for _, k := range kids {
			d := visit(k)
			parts = append(parts, string(d[:]))
		}
		done[t] = digestOf(parts...)
		return done[t]
	}
	d := visit(t)
	f.work += len(done)
	return d.String(), refs
}

func shortName(name string) string { return name[strings.LastIndexAny(name, "/")+1:] }
