package record

import (
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace"
)

// dependences works out which events of a scenario depend on which. One depends
// on an earlier one if either writes a place that the other touches.
type dependences struct {
	events   []*footprint
	accesses map[string]*history
	// lastSet is the latest event that wrote to anywhere.
	lastSet int
}

// anywhere is the place of a write by glue whose place is not known. Every event
// reads it, but for a call that touches no memory and asks glue for nothing.
const anywhere = "anywhere"

type use uint8

const (
	reading use = iota
	adding
	tallying // adding to a counter of the whole process
	writing
)

// access is a use of a place, or of one instance of it.
type access struct {
	event    int
	instance string
	use      use
	// scratch marks a write to an object that the event may have made itself.
	scratch bool
}

// history holds the events that have used a place since it was last written as a
// whole, by use and then by instance.
type history [writing + 1]map[string][]int

// maxConflicts bounds the events that one depends on by one access. Beyond it the
// access counts as a write of the whole place, which ends the history.
const maxConflicts = 100

type footprint struct {
	effect trace.Effect
	after  []int
	// quiet is set while it may yet count as an event that only reads.
	quiet bool
}

// Places that outlive a process.
var external = []string{"file", "sql"}

func (d *dependences) add(step *trace.Step, raw *rawEvent, proc *process, children []*process) trace.Event {
	n := len(d.events)
	e := raw.convert(step, n)
	f := &footprint{}
	d.events = append(d.events, f)
	blocks, ownProcess := raw.blocks(proc, children)
	for _, b := range blocks {
		e.Branches = append(e.Branches, b.At)
	}
	slices.Sort(e.Branches)
	e.Branches = slices.Clip(slices.Compact(e.Branches))
	opaque := raw.Strayed || slices.ContainsFunc(blocks, func(b *block) bool { return b.Opaque })
	switch derived := raw.Effect == "derive" || raw.Effect == "safe"; {
	case raw.Effect == "":
		return e
	case raw.Effect == "part" && raw.Within != nil && *raw.Within >= 0 && *raw.Within < n:
		f.effect, f.after = trace.Part, []int{*raw.Within}
		if d.lastSet > *raw.Within {
			d.events[*raw.Within].effect, d.events[*raw.Within].quiet = trace.Anything, false
		} else if d.events[*raw.Within].effect == trace.Writes {
			d.touch(anywhere, access{event: *raw.Within})
		}
		return e
	case raw.Kind == trace.KindSet && raw.Effect == "unknown" && !opaque && len(blocks) == 0:
		f.effect, d.lastSet = trace.Writes, n
		d.touch(anywhere, access{event: n, use: writing})
		return e
	case derived && (opaque || len(blocks) == 0 || raw.Kind == trace.KindProcess && !ownProcess), !derived && raw.Effect != "reads" && raw.Effect != "writes":
		f.effect = trace.Anything
		return e
	case raw.Effect == "reads":
		f.quiet = true
		d.touch(string(raw.Kind), access{event: n})
	case raw.Effect == "safe", raw.Kind == trace.KindProcess:
		f.quiet = true
	case raw.Effect == "derive" && raw.Kind != trace.KindHTTP:
		// A refused action changes nothing this time, but it is still an action.
		f.quiet = !slices.ContainsFunc(blocks, func(b *block) bool { return b.MayWrite })
	}
	f.effect = trace.Writes
	d.touchAll(n, raw, blocks)
	if raw.Kind != trace.KindCall || raw.Effect != "derive" || len(raw.From)+len(raw.Touches) > 0 || slices.ContainsFunc(blocks, (*block).touchesMemory) {
		d.touch(anywhere, access{event: n})
	}
	return e
}

func (b *block) touchesMemory() bool {
	return b.MayWrite || len(b.Reads)+len(b.Adds)+len(b.Tallies)+len(b.Writes)+len(b.KeyedReads)+len(b.KeyedWrites) > 0
}

// blocks returns the production code that ran for an event: in the suite's own
// process, and in subprocesses that began and ended within it. It reports
// whether the command that glue started was itself traced.
func (raw *rawEvent) blocks(proc *process, children []*process) (blocks []*block, ownProcess bool) {
	add := func(p *process, ids []int) {
		for _, id := range ids {
			if b := p.blocks[id]; b != nil {
				blocks = append(blocks, b)
			}
		}
	}
	add(proc, raw.Blocks)
	for _, p := range children {
		if p.start >= raw.Time && p.exit != 0 && p.exit <= raw.End {
			add(p, p.exitBlocks)
			ownProcess = ownProcess || p.ppid == proc.pid
		}
	}
	return blocks, ownProcess
}

func (d *dependences) touchAll(n int, raw *rawEvent, blocks []*block) {
	type key struct{ place, instance string }
	uses := map[key]use{}
	note := func(place, instance string, u use) {
		if raw.Kind == trace.KindProcess && len(raw.Blocks) == 0 && !slices.Contains(external, place) {
			return // its memory went with it
		}
		old, seen := uses[key{place, instance}]
		if seen && old != u {
			u = writing
		}
		uses[key{place, instance}] = u
	}
	created := map[string]bool{}
	for _, b := range blocks {
		for _, name := range b.Creates {
			created[name] = true
		}
		lists := [...][]string{reading: b.Reads, adding: b.Adds, tallying: b.Tallies, writing: b.Writes}
		if raw.Coarse {
			lists[reading], lists[writing] = slices.Concat(b.Reads, b.KeyedReads), slices.Concat(b.Writes, b.KeyedWrites)
		}
		for u, places := range lists {
			for _, place := range places {
				note(place, "", use(u))
			}
		}
	}
	for _, t := range raw.Touches {
		if t.Write {
			note(t.Place, t.Instance, writing)
		} else {
			note(t.Place, t.Instance, reading)
		}
	}
	// Wholes come last, since a write of one ends a history.
	for _, k := range slices.SortedFunc(maps.Keys(uses), func(a, b key) int { return strings.Compare(b.instance, a.instance) }) {
		typ, _, _ := strings.Cut(k.place, ".")
		d.touch(k.place, access{n, k.instance, uses[k], k.instance != "" && created[typ]})
	}
}

func (d *dependences) touch(place string, a access) {
	if d.accesses == nil {
		d.accesses = map[string]*history{}
	}
	h := d.accesses[place]
	if h == nil {
		h = &history{}
		d.accesses[place] = h
	}
	earlier := h.conflicts(a)
	if len(earlier) > maxConflicts {
		a = access{event: a.event, use: writing}
		earlier = h.conflicts(a)
	}
	own := d.events[a.event]
	own.quiet = own.quiet && (a.use == reading || a.use == tallying || a.scratch)
	for event, changed := range earlier {
		// Even a tally or a scratch object matters once another event touches it.
		own.after, own.quiet = append(own.after, event), own.quiet && a.use == reading
		d.events[event].quiet = d.events[event].quiet && !changed
	}
	h.add(a)
}

// conflicts returns the other events that an access depends on, and whether each did more than read.
func (h *history) conflicts(a access) (earlier map[int]bool) {
	note := func(u use, events []int) {
		for _, event := range events {
			if event == a.event {
				continue
			} else if earlier == nil {
				earlier = map[int]bool{}
			}
			earlier[event] = earlier[event] || u != reading
		}
	}
	for u := reading; u <= writing; u++ {
		switch {
		case u == a.use && u != writing:
		case a.instance != "":
			note(u, h[u][""])
			note(u, h[u][a.instance])
		default:
			for _, events := range h[u] {
				note(u, events)
			}
		}
	}
	return earlier
}

func (h *history) add(a access) {
	if a.use == writing && a.instance == "" {
		*h = history{}
	} else if a.use == writing {
		for _, instances := range h {
			delete(instances, a.instance)
		}
	}
	if h[a.use] == nil {
		h[a.use] = map[string][]int{}
	}
	h[a.use][a.instance] = append(h[a.use][a.instance], a.event)
}

// settle writes the effects, which later events may have changed, into the steps.
func (d *dependences) settle(steps []trace.Step) {
	n := 0
	for i := range steps {
		for j := range steps[i].Events {
			e, f := &steps[i].Events[j], d.events[n]
			slices.Sort(f.after)
			if e.Effect, e.After = f.effect, slices.Clone(slices.Compact(f.after)); f.quiet {
				e.Effect = trace.Reads
			}
			n++
		}
	}
}
