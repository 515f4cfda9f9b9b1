package probe

import (
	"strconv"
	"sync/atomic"
)

// Calls of public functions are listed or, for a comparison that does not read them, only counted.
// Production may make one every few nanoseconds, so a goroutine counts its own without a lock.

// maxCalls bounds the calls that one scenario records.
const maxCalls = 4_000_000

// countBatch is after how many calls a goroutine adds its count to the scenario's.
const countBatch = 1024

var (
	// takesCalls is set while a scenario or a subprocess has room for more.
	takesCalls atomic.Bool
	// counters has, by id, some of the goroutines all of whose calls are the current scenario's.
	counters [256]atomic.Pointer[Goroutine]
)

// prepaid is how many calls the segment has counted ahead for payer, which seems to make them all. Other
// goroutines may take some until that shows, so the count of a concurrent scenario is not exact.
var (
	prepaid int
	payer   *Goroutine
)

// Prepaid reports whether a call is counted already. The compiler puts it inline, which spares a call of Enter.
//
//go:norace
func Prepaid() bool {
	if prepaid > 0 {
		prepaid--
		return true
	}
	return false
}

func counterOf(id uint64) *atomic.Pointer[Goroutine] { return &counters[id%uint64(len(counters))] }

// Enter records a call of a public function. Its result goes to Leave, unless it is nil.
//
//go:norace
func Enter(s *Slot, description string) *Goroutine {
	if !takesCalls.Load() {
		return nil
	}
	id := goroutineID()
	g := counterOf(id).Load()
	if g == nil || g.id != id || g.calls%countBatch == 0 || payer != nil {
		return enter(s, description)
	}
	g.calls++
	return nil
}

func enter(s *Slot, description string) *Goroutine {
	mu.Lock()
	defer mu.Unlock()
	if current == nil && child == nil {
		return nil
	}
	g := self()
	switch {
	case current == nil:
		child.call(declare(s, "function", description), g.depth)
	case !charged(g):
	case countsCalls:
		current.count(g)
		return nil
	case current.admit(1):
		seg := current.segment()
		seg.calls = appendCall(seg.calls, declare(s, "function", description), g.depth)
	}
	g.depth++
	return g
}

// Leave ends the call that Enter began.
func Leave(g *Goroutine) {
	if g.depth--; g.depth == 0 && parentID != "" {
		flushCalls(g)
	}
}

func appendCall(list []byte, id uint32, depth int) []byte {
	list = append(strconv.AppendUint(list, uint64(id), 10), ':')
	return append(strconv.AppendInt(list, int64(depth), 10), ' ')
}

// admit reports whether the scenario has room for so many more calls. The caller holds mu.
func (s *scenario) admit(calls int) bool {
	if s.calls += calls; s.calls > maxCalls {
		s.segment().Gap = &gap{gapCut, "its trace was cut after 4,000,000 calls"}
		takesCalls.Store(false)
	}
	return s.calls <= maxCalls
}

// count counts a call of the calling goroutine, which then counts the next ones alone. One
// that an earlier scenario has left works for this one only at times. The caller holds mu.
//
//go:norace
func (s *scenario) count(g *Goroutine) {
	g.calls++
	s.addCount(g)
	if origin := births[profileLabels()]; origin == nil || origin == s {
		counterOf(g.id).Store(g)
		s.prepay(g)
	}
}

// prepay counts calls ahead for a busy goroutine, until another one calls in the same segment.
//
//go:norace
func (s *scenario) prepay(g *Goroutine) {
	switch seg := s.segment(); {
	case payer != nil && payer != g:
		payer, seg.isShared = nil, true
	case !seg.isShared && seg.Count > countBatch && prepaid <= 0 && s.calls+countBatch < maxCalls:
		payer, prepaid, s.calls, seg.Count = g, countBatch, s.calls+countBatch, seg.Count+countBatch
	}
}

// addCount gives the segment what a goroutine has counted since the last time. If that goroutine
// is at work, its latest calls may go to the next segment. The caller holds mu.
//
//go:norace
func (s *scenario) addCount(g *Goroutine) {
	if calls := g.calls - g.added; calls > 0 {
		g.added += calls
		s.segment().Count += calls
		s.admit(calls)
	}
}

// addCounts does so for all goroutines, when a segment ends. The caller holds mu.
//
//go:norace
func (s *scenario) addCounts() {
	unused := max(0, min(prepaid, s.segment().Count))
	payer, prepaid, s.calls, s.segment().Count = nil, 0, s.calls-unused, s.segment().Count-unused
	for _, g := range goroutines {
		s.addCount(g)
	}
}
