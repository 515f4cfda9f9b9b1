package probe

import (
	"reflect"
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
	Outputs map[string]string `json:"outputs,omitempty"`
	Blocks  []int32           `json:"blocks,omitempty"`
	Time    int64             `json:"time,omitempty"`
	End     int64             `json:"end,omitempty"`
	Text    string            `json:"text,omitempty"`

	index   int
	segment *segment
	// worked is set once glue has checked a request's error, bodyRead once it has read
	// the reply, and bodyEnded once it has read to the end or closed it.
	worked, bodyRead, bodyEnded bool
	// replyShared is set once the reply's fields may have been changed, and streamed if it
	// began before its length was known.
	replyShared, streamed bool
	// provisional marks a check whose error may yet be dropped, and mayBeDropped one whose
	// failure also shows in the terms of values.
	provisional, mayBeDropped bool
}

// statusOutput names the output that has few values.
const statusOutput = "status"

func (e *event) output(name string) *term {
	return &term{op: opOutput, name: name, n: e.index, traits: symbolic}
}

// text is an output that is a text, which has the given bytes if they are known.
func (e *event) text(name string, v reflect.Value) *term {
	text, _ := textOf(v)
	return e.output(name).with(reflect.ValueOf(text)).plus(static)
}

// sibling is another output of the same event.
func (t *term) sibling(name string) *term {
	return &term{op: opOutput, name: name, n: t.n, traits: symbolic}
}

// follower follows the values of one scenario through its glue.
type follower struct {
	scenario *scenario
	segment  *segment
	events   []*event
	// acted counts the events up to the latest that may have changed something.
	acted int
	// open is the event under way, and last the latest that ended.
	open, last *event
	// runner is the goroutine on which steps run.
	runner *Goroutine
	// entered is set once the runner has called glue in this segment.
	entered bool

	clock int
	cells map[cell]shadow
	// references has the terms of the pointers and maps that glue has stored.
	references map[cell]*term
	loans      map[loanKey]loan
	// sameMemory gives, for a buffer, the bytes that it shares memory with, and the other way round.
	sameMemory map[loanKey]*term
	// watched has the roles of the cells that callbacks read, and never write.
	watched map[cell]*term
	// declared has the variables that were made in this scenario.
	declared map[cell]bool
	// inputs is the decision whose inputs are being read.
	inputs *decision
	built  map[cell]*construction
	// ranks numbers the computed references that other code has got, by when they were made.
	ranks map[int]int
	// depending has the references whose content depend is reading.
	depending   map[cell]bool
	allocations map[string]int
	context     *term

	// region is the decision whose code runs, in the frame deciding. decided has, for each
	// place, the earlier ones that may have assigned it.
	region   *decision
	deciding *Frame
	decided  map[string][]*decision
	checked  map[string]*event

	// speculative is set while code is evaluated that has not run, and mayPanic if that could panic.
	speculative, mayPanic bool
	// skipsValues is set while memory is looked at that glue does not read, and others may be writing.
	skipsValues bool
	// exitKept is set once keepsExitCode has shown that an exit error is there where it is used.
	exitKept bool
	// verifies is set if a library may make checks when the test ends, and hasTest once glue has godog's handle.
	verifies, hasTest, failed bool

	// depth is that of the walks under way, one of which may start another.
	depth int
	// work counts statements and the terms that they went through.
	work    int
	stopped atomic.Bool
}

func newFollower(s *scenario) *follower {
	return &follower{
		scenario: s, cells: make(map[cell]shadow, 256), references: map[cell]*term{}, loans: map[loanKey]loan{},
		built: map[cell]*construction{}, allocations: map[string]int{}, context: &term{op: opContext},
		depending: map[cell]bool{}, sameMemory: map[loanKey]*term{}, watched: map[cell]*term{},
		declared: map[cell]bool{}, ranks: map[int]int{},
		decided: map[string][]*decision{}, checked: map[string]*event{},
	}
}

func (f *follower) beginSegment(seg *segment, g *Goroutine) {
	glueMu.Lock()
	defer glueMu.Unlock()
	f.segment, f.runner, f.entered = seg, g, false
}

func (f *follower) endSegment() {
	glueMu.Lock()
	defer glueMu.Unlock()
	switch {
	case f.segment == nil:
		return
	case f.stopped.Load(): // or a later step or hook would seem to do nothing
		f.giveUp()
	case f.segment.Definition != "" && !f.entered:
		f.unfollowed("a step definition is not part of the glue")
	case f.segment.Definition != "" && f.segment.stores && !f.segment.usesFields && len(f.segment.Events) == 0:
		f.record(&event{Kind: "source", Name: "a kept value"}) // or it would be taken for a check that went unseen
	}
	f.open = nil
	f.gatherActivity(f.last)
}

// end reports whether an assertion failed without failing its step.
func (f *follower) end() (failed bool) {
	f.endSegment()
	glueMu.Lock()
	defer glueMu.Unlock()
	if f.stopped.Store(true); f.verifies {
		f.record(&event{Kind: "library", Name: "the end of the test"})
	}
	f.settleReplies()
	f.settleChecks()
	return f.failed
}

func (f *follower) state() *term { return &term{op: opState, n: f.acted, traits: symbolic} }

// unfollowed leaves a gap. An event takes the branches that production takes from then on.
func (f *follower) unfollowed(detail string) {
	if !f.segment.hasGap() && f.open == nil {
		f.gatherActivity(f.last)
		f.last = f.record(&event{Kind: "library", Name: "untraced"})
	}
	f.segment.addGap(gapUnfollowed, detail)
}

func (f *follower) giveUp() {
	f.unfollowed("its glue ran more statements than bddup follows")
	f.stopped.Store(true)
}

// gatherActivity gives what production has done since the last time to e.
func (f *follower) gatherActivity(e *event) {
	mu.Lock()
	defer mu.Unlock()
	if e == nil {
		collect(nil)
	} else {
		e.Blocks = collect(e.Blocks)
	}
}

// record adds an event with the given inputs.
func (f *follower) record(e *event, inputs ...*term) *event {
	input := apply("inputs", inputs...)
	if e.Input, e.From = f.encode(input, true); showValues && e.Kind != "decision" {
		e.Text = f.describe(input, true)
	}
	return f.add(e)
}

func (f *follower) add(e *event) *event {
	if e.index, e.segment = len(f.events), f.segment; e.Outputs == nil {
		e.Outputs = map[string]string{}
	}
	if e.Kind != "check" && e.Kind != "extra" && e.Kind != "source" {
		f.acted = e.index + 1
	}
	if e.Name == "" {
		e.Name = e.Kind
	}
	f.events, f.segment.Events = append(f.events, e), append(f.segment.Events, e)
	return e
}

// begin records the event of a call, which is lent the memory that was reached.
func (f *follower) begin(c *call, e *event, reached []*term, inputs ...*term) *event {
	if c.hits == f.runner.hits {
		f.gatherActivity(f.last)
	}
	c.event, c.reached = f.record(e, inputs...), reached
	f.open, e.Time = e, time.Now().UnixNano()
	f.awaitReply(e.Kind != "call")
	return e
}

func (f *follower) finish(e *event) {
	f.gatherActivity(e)
	f.open, f.last, e.End = nil, e, time.Now().UnixNano()
	f.awaitReply(false)
}

func (f *follower) awaitReply(on bool) {
	mu.Lock()
	defer mu.Unlock()
	f.scenario.awaitsReply = on
}

// observe adds the digest of a value that came back from an event.
func (f *follower) observe(e *event, name string, v reflect.Value) {
	e.Outputs[name] = new(hasher).sum(v, 0).String()
	if showValues && e.Kind != "check" {
		e.Text += " → " + showValue(v)
	}
}

// newSource is a value that is older than the scenario. It becomes an event when it is
// first used, so that an unused one does not tell two scenarios apart.
func (f *follower) newSource(name *term, v reflect.Value) *term {
	e := &event{Kind: "source", Name: f.describe(name, false), Outputs: map[string]string{}}
	if _, scalar := scalarText(v); scalar {
		e.Outputs["0"] = new(hasher).sum(v, 0).String()
	}
	t := apply(opSource, name).plus(symbolic).named(e.Name)
	t.source = e
	return t
}

// encode digests a term. References to events become numbered holes. Two equal
// computations are alike until one of the references that they made is lent.
func (f *follower) encode(t *term, lends bool) (string, []string) {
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
		parts := appendParts(make([]byte, 0, 128), t.op, t.name, t.typ)
		ref, kids := f.reference(t)
		if ref != "" && holes[ref] == 0 {
			holes[ref], refs = len(refs)+1, append(refs, ref)
		}
		if lends && t.allocatedAt != 0 && f.ranks[t.allocatedAt] == 0 {
			f.ranks[t.allocatedAt] = len(f.ranks) + 1
		}
		parts = appendParts(parts, strconv.Itoa(holes[ref]), strconv.Itoa(f.ranks[t.allocatedAt]))
		for _, k := range kids {
			parts = appendDigest(parts, visit(k))
		}
		done[t] = sumOf(parts)
		return done[t]
	}
	d := visit(t)
	f.work += len(done)
	return d.String(), refs
}

// reference returns the event or the state that a term stands for, or else its kids.
func (f *follower) reference(t *term) (string, []*term) {
	switch t.op {
	case opOutput:
		return strconv.Itoa(t.n), nil
	case opState:
		return "@" + strconv.Itoa(t.n), nil
	case opSource:
		if t.source.segment == nil {
			f.record(t.source, t.kids...)
		}
		return strconv.Itoa(t.source.index), nil
	}
	return "", t.kids
}

// markAllocated marks the term of a computation that made new memory.
func (f *follower) markAllocated(t *term) *term {
	f.clock++
	t.allocatedAt = f.clock
	return t
}

func shortName(name string) string { return name[strings.LastIndexAny(name, "/")+1:] }
