package probe

import (
	"encoding/json"
	"reflect"
	"strconv"
	"sync/atomic"
	"unsafe"
)

// Limits on what one scenario or one event records.
const (
	maxCalls   = 4_000_000
	maxTouches = 512
)

// Slot is the state of one probe in production code.
type Slot struct {
	seen uint32
	id   uint32
}

// touch is an access to one object or one map entry.
type touch struct {
	Place    string `json:"place"`
	Instance string `json:"instance,omitempty"`
	Write    bool   `json:"write,omitempty"`
}

// access is a touch before it is spelled out.
type access struct {
	place    string
	instance uint32
	write    bool
}

// activity is what production did since it was last collected.
type activity struct {
	blocks  []uint32
	touches []touch
	// coarse means that touches are missing, so places conflict as wholes.
	coarse bool
	// strayed means that a goroutine of another scenario was at work.
	strayed bool
}

var (
	lastID    uint32
	hitSlots  []*Slot
	touched   []access
	touchRoom int32
	strayed   bool
	// cutOff is set while no more calls are recorded.
	cutOff atomic.Bool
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

// Enter records a call of a public function. Its result goes to Leave.
func Enter(s *Slot, description string) *Goroutine {
	if !active || cutOff.Load() {
		return nil
	}
	mu.Lock()
	var g *Goroutine
	switch {
	case current != nil:
		if g = self(); charged(g) {
			current.call(declare(s, "function", description), g.depth)
		}
		g.depth++
	case child != nil:
		g = self()
		child.call(declare(s, "function", description), g.depth)
		g.depth++
	}
	mu.Unlock()
	return g
}

// Leave ends the call that Enter began.
func Leave(g *Goroutine) {
	if g != nil {
		if g.depth--; g.depth == 0 && parentID != "" {
			flushCalls(g)
		}
	}
}

func appendCall(list []byte, id uint32, depth int) []byte {
	list = append(strconv.AppendUint(list, uint64(id), 10), ':')
	return append(strconv.AppendInt(list, int64(depth), 10), ' ')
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

func firstHit(s *Slot, description string) {
	mu.Lock()
	defer mu.Unlock()
	if current != nil {
		g := self()
		if !charged(g) {
			return
		}
		g.hits++
	}
	if current != nil || child != nil {
		declare(s, "block", description)
	}
	if atomic.SwapUint32(&s.seen, 1) == 0 && active {
		hitSlots = append(hitSlots, s)
	}
}

// collect returns the activity so far and starts anew. The caller holds mu.
func collect() activity {
	a := activity{touches: distinct(touched), coarse: atomic.LoadInt32(&touchRoom) <= 0, strayed: strayed}
	for _, s := range hitSlots {
		a.blocks = append(a.blocks, s.id)
		atomic.StoreUint32(&s.seen, 0)
	}
	hitSlots, touched, strayed = hitSlots[:0], touched[:0], false
	atomic.StoreInt32(&touchRoom, maxTouches)
	return a
}

func distinct(accesses []access) (touches []touch) {
	seen := map[access]bool{}
	for _, a := range accesses {
		if !seen[a] {
			seen[a], touches = true, append(touches, touch{a.place, spellInstance(a.instance), a.write})
		}
	}
	return touches
}

// Object records an access to a field of *p, and returns p.
func Object[P ~*T, T any](p P, place string, write bool) P {
	if atomic.LoadInt32(&touchRoom) > 0 {
		addTouch(place, uintptr(unsafe.Pointer(p)), "", write)
	}
	return p
}

// TextKey records an access to m[key], and returns key.
func TextKey[M ~map[K]V, K ~string, V any](m M, key K, place string, write bool) K {
	if atomic.LoadInt32(&touchRoom) > 0 {
		addTouch(place, *(*uintptr)(unsafe.Pointer(&m)), string(key), write)
	}
	return key
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// NumberKey is TextKey for maps with integer keys.
func NumberKey[M ~map[K]V, K integer, V any](m M, key K, place string, write bool) K {
	if atomic.LoadInt32(&touchRoom) > 0 {
		addTouch(place, *(*uintptr)(unsafe.Pointer(&m)), strconv.FormatInt(int64(key), 10), write)
	}
	return key
}

func addTouch(place string, address uintptr, key string, write bool) {
	t := access{place, instance(address, key), write}
	mu.Lock()
	defer mu.Unlock()
	atomic.AddInt32(&touchRoom, -1)
	touched = append(touched, t)
}

// instance names an object or an entry by a hash, since a key may be a secret.
// A collision only makes two events look dependent.
func instance(address uintptr, key string) uint32 {
	h := uint64(address)
	for i := 0; i < len(key); i++ {
		h = (h ^ uint64(key[i])) * 1099511628211
	}
	return uint32(h ^ h>>32)
}

func spellInstance(instance uint32) string { return strconv.FormatUint(uint64(instance), 36) }

func instanceOf(v reflect.Value) string { return spellInstance(instance(v.Pointer(), "")) }

type number interface{ integer | ~float32 | ~float64 }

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
