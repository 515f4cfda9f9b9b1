package probe

import (
	"encoding/json"
	"sync/atomic"
)

// Slot is the state of one probe in production code.
type Slot struct {
	seen uint32
	id   uint32
}

var (
	lastID   uint32
	hitSlots []*Slot
)

// declare gives a slot its number, and sends its description, on first use.
func declare(s *Slot, kind, description string) uint32 {
	if s.id == 0 {
		lastID++
		s.id = lastID
		emit(fields{"ev": kind, "id": s.id, kind: json.RawMessage(description)})
	}
	return s.id
}

// Hit records that a branch was taken.
func Hit(s *Slot, description string) {
	if atomic.LoadUint32(&s.seen) == 0 {
		firstHit(s, description)
	}
}

// Arm is Hit for the right operand of && or ||.
func Arm(s *Slot, description string) bool {
	Hit(s, description)
	return true
}

// Only a holder of mu writes a slot, and an atomic write would take longer than all the rest.
//
//go:norace
func firstHit(s *Slot, description string) {
	mu.Lock()
	defer mu.Unlock()
	if current != nil {
		g := self()
		if !charged(g) {
			return
		}
		if g.hits++; g.isBeside() {
			current.segment().Concurrent = true
		}
	}
	if current != nil || child != nil {
		declare(s, "block", description)
	}
	if s.seen == 0 && active {
		hitSlots = append(hitSlots, s)
	}
	s.seen = 1
}

// maxRun is the stream's limit on the length of a run of ids.
const maxRun = 1000

// collect adds the branches taken so far to a list, and starts anew. Ids are given in the order of the
// first hits, so most follow the one before, and -n stands for the next n. The caller holds mu.
//
//go:norace
func collect(blocks []int32) []int32 {
	for i, s := range hitSlots {
		switch last := len(blocks) - 1; {
		case i == 0 || s.id != hitSlots[i-1].id+1 || blocks[last] == -maxRun:
			blocks = append(blocks, int32(s.id))
		case blocks[last] < 0:
			blocks[last]--
		default:
			blocks = append(blocks, -1)
		}
		s.seen = 0
	}
	hitSlots = hitSlots[:0]
	return blocks
}

type number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64
}

// Less is a < b. It reports operands that are next to the point where the
// outcome changes.
func Less[T number](s *Slot, description string, a, b T) bool {
	if whole := T(1)/T(2) == 0; a == b || whole && a+1 == b {
		Hit(s, description)
	}
	return a < b
}

// More is a > b.
func More[T number](s *Slot, description string, a, b T) bool { return Less(s, description, b, a) }

// AtMost is a <= b.
func AtMost[T number](s *Slot, description string, a, b T) bool {
	Less(s, description, b, a) // the same boundary
	return a <= b
}

// AtLeast is a >= b.
func AtLeast[T number](s *Slot, description string, a, b T) bool { return AtMost(s, description, b, a) }
