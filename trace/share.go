package trace

import (
	"hash/maphash"
	"slices"
	"unsafe"
)

// Traces repeat themselves: in Backgrounds, in reruns and in duplicates. The
// reader keeps one copy of what is equal, or a large suite would not fit in memory.

var seed = maphash.MakeSeed()

// recent remembers what was made of some of the latest texts. A map would also
// hold all those that never come again, which most digests are.
type recent[T any] struct {
	slots [1 << 12]struct {
		text  string
		value T
	}
}

// get returns the zero value for no text.
func (r *recent[T]) get(text []byte, parse func(string) T) (value T) {
	if len(text) == 0 {
		return value
	}
	slot := &r.slots[maphash.Bytes(seed, text)%uint64(len(r.slots))]
	if slot.text != string(text) {
		slot.text = string(text)
		slot.value = parse(slot.text)
	}
	return slot.value
}

// list gathers the calls or the events of the current step.
type list[T any] struct {
	items []T
	hash  uint64
	// earlier gives, by hash, the scenario and the step that had such a list. It holds
	// no slices, which would make it three times as large.
	earlier map[uint32][2]int32
}

func (l *list[T]) add(item T, hash uint64) {
	if len(l.items) == cap(l.items) {
		l.items = slices.Grow(l.items, len(l.items)) // append would copy a long list more often
	}
	l.items, l.hash = append(l.items, item), (l.hash+hash)*0x9E3779B97F4A7C15
}

// finish gives the last step its list, which is an earlier step's if they are equal.
func (l *list[T]) finish(x *reader, field func(*Step) *[]T, equal func(a, b []T) bool) {
	items, key, scenarios := l.items, uint32(l.hash>>32), x.set.Scenarios
	if l.items, l.hash = items[:0], 0; len(items) == 0 {
		return
	}
	steps := last(scenarios).Steps
	if at, ok := l.earlier[key]; ok {
		if earlier := *field(&scenarios[at[0]].Steps[at[1]]); equal(earlier, items) {
			*field(last(steps)) = earlier
			return
		}
	}
	if l.earlier == nil {
		l.earlier = map[uint32][2]int32{}
	}
	*field(last(steps)), l.earlier[key] = keep(x, items), [2]int32{int32(len(scenarios) - 1), int32(len(steps) - 1)}
}

// keep returns a copy without room to spare, so that appending to it changes no other.
func keep[T any](x *reader, items []T) []T {
	if len(items) == 0 {
		return nil
	}
	x.held += int64(len(items)) * int64(unsafe.Sizeof(items[0]))
	return slices.Clip(slices.Clone(items))
}

func sameEvents(these, those []Event) bool {
	return slices.EqualFunc(these, those, func(a, b Event) bool {
		return a.Kind == b.Kind && a.Name == b.Name && a.Input == b.Input && a.Text == b.Text &&
			slices.Equal(a.From, b.From) && slices.Equal(a.Outputs, b.Outputs) &&
			slices.Equal(a.Branches, b.Branches) && slices.Equal(a.Incidental, b.Incidental)
	})
}
