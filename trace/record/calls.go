package record

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace"
)

// A probe stops at maxCalls. A trace that was cut decides nothing, so only
// keptCalls stay, to show what was going on.
const (
	maxCalls  = 4_000_000
	keptCalls = 100_000
)

// batch is some calls of one process, as words of the form ID:DEPTH.
type batch struct {
	time    int64
	words   string
	process *process
}

// addCalls gives each step its own calls, and those of the subprocesses that ran meanwhile.
// Unless they are to be listed, it only marks the steps that a list would have cut.
func (e *execution) addCalls(steps []trace.Step, proc *process, children []*process, lists bool) {
	batches, total, cut := make([][]batch, len(steps)), 0, ""
	for i, raw := range e.steps {
		end := e.end
		if i+1 < len(e.steps) {
			end = e.steps[i+1].Time
		}
		batches[i] = slices.Insert(batchesBetween(children, raw.Time, end), 0, batch{raw.Time, raw.Calls, proc})
		total += raw.Count + countCalls(batches[i])
		wasCut := func(p *process) bool { return p.cut != 0 && p.cut < end && (p.exit == 0 || p.exit > raw.Time) }
		if slices.ContainsFunc(children, wasCut) {
			cut = "the trace of a subprocess was cut"
			steps[i].Gap.Widen(trace.Gap{Reason: trace.Cut, Detail: cut})
		}
	}
	if total >= maxCalls {
		cut = "its trace was cut, since it made 4,000,000 calls or more"
	}
	room := total
	if cut != "" {
		room = keptCalls
	}
	for i := range steps {
		n := e.steps[i].Count + countCalls(batches[i])
		if n > room {
			n, steps[i].Gap = room, trace.Gap{Reason: trace.Cut, Detail: cut}
		}
		if room -= n; !lists {
			continue
		}
		steps[i].Calls = slices.Grow(steps[i].Calls, n)
		for _, b := range batches[i] {
			b.addTo(&steps[i], n)
		}
	}
}

func batchesBetween(children []*process, from, to int64) (batches []batch) {
	for _, p := range children {
		i, _ := slices.BinarySearchFunc(p.batches, from, func(b batch, t int64) int { return cmp.Compare(b.time, t) })
		for ; i < len(p.batches) && p.batches[i].time < to; i++ {
			batches = append(batches, p.batches[i])
		}
	}
	slices.SortStableFunc(batches, func(a, b batch) int { return cmp.Compare(a.time, b.time) })
	return batches
}

func countCalls(batches []batch) (n int) {
	for _, b := range batches {
		n += strings.Count(b.words, ":")
	}
	return n
}

// addTo adds the calls to a step, until that has limit of them.
func (b batch) addTo(step *trace.Step, limit int) {
	for word := range strings.FieldsSeq(b.words) {
		idText, depthText, _ := strings.Cut(word, ":")
		id, _ := strconv.Atoi(idText)
		depth, err := strconv.Atoi(depthText)
		switch f := b.process.functions[id]; {
		case f == nil || err != nil || depth < 0:
			step.Gap.Widen(trace.Gap{Reason: trace.Cut, Detail: "the probe sent a call that it had not declared"})
		case len(step.Calls) == limit:
			return
		default:
			step.Calls = append(step.Calls, trace.Call{Function: f, Depth: depth})
		}
	}
}
