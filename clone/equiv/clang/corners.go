package clang

import (
	"math"
	"slices"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// overlapping returns calls in which one array is another, or the end of it.
func (m *mutator) overlapping(bases []call) (calls []call) {
	for range 40 {
		from, to, ok := m.alike()
		if !ok {
			return nil
		}
		c := cloneCall(pick(m.generator, bases...))
		elems := c.Args[from].Elems
		if len(elems) == 0 {
			continue
		}
		c.Args[to] = cloneValue(value{Elems: elems[min(pick(m.generator, 0, 0, 1, 2), len(elems)-1):]})
		c.Globals = map[string]value{subject.SharedArguments: {}}
		if m.IntN(3) > 0 {
			m.setLengths(c, func(int) bool { return true }, len(c.Args[to].Elems))
		}
		calls = append(calls, c)
	}
	return calls
}

// setLengths gives a new value to the integer arguments that are a length.
func (m *mutator) setLengths(c call, isLength func(int) bool, length int) {
	for i, t := range m.params {
		if t.kind == integer && !t.character && isLength(int(t.float(c.Args[i].Bits))) {
			c.Args[i].Bits = t.nearest(float64(length))
		}
	}
}

// everyCharacter returns a call for each value of a character, or of one in a string.
func (m *mutator) everyCharacter(bases []call) (calls []call) {
	for i, t := range first(3, m.params) {
		for bits := uint64(1); (t.character || t.text()) && bits <= math.MaxUint8; bits++ {
			c := cloneCall(pick(m.generator, first(8, bases)...))
			if elems := c.Args[i].Elems; t.character {
				c.Args[i].Bits = bits
			} else if len(elems) > 0 {
				elems[m.IntN(len(elems))].Bits = bits
			}
			calls = append(calls, c)
		}
	}
	return calls
}

// long returns calls whose arrays are as long as a constant says, or too long for a narrow counter.
func (m *mutator) long(bases []call) (calls []call) {
	const shortest, mostLengths = 9, 24
	lengths := []int{math.MaxInt8 + 2, math.MaxUint8 + 2}
	if m.narrows {
		lengths = append(lengths, math.MaxInt16+2, math.MaxUint16+2)
	}
	for _, n := range m.whole {
		if n >= shortest && n <= math.MaxUint16+1 {
			lengths = append(lengths, int(n), int(n)+1)
		}
	}
	stretches := func(t *ctype) bool { return t.kind == pointer && t.elem.scalar() }
	at := slices.IndexFunc(m.params, stretches)
	if at < 0 {
		return nil
	}
	for i, t := range m.params {
		isShort := func(c call) bool { return stretches(t) && len(c.Args[i].Elems) < 2 }
		bases = slices.DeleteFunc(slices.Clone(bases), isShort)
	}
	for i := 0; len(bases) > 0 && i < 2*min(mostLengths, len(lengths)); i++ {
		c, length := cloneCall(pick(m.generator, first(40, bases)...)), lengths[i/2]
		lead := c.Args[at].Elems[0]
		for j, t := range m.params {
			elems := c.Args[j].Elems
			if !stretches(t) {
				continue
			}
			m.setLengths(c, func(n int) bool { return n == len(elems) }, length)
			if i%2 == 1 { // they differ only at the end, which a function that stops early misses
				x := m.params[at].elem.float(lead.Bits)
				elems = append(slices.Repeat([]value{{Bits: t.elem.nearest(x)}}, length-1),
					value{Bits: t.elem.nearest(x + float64(1+j))})
			}
			c.Args[j].Elems = slices.Repeat(elems, (length-1)/len(elems)+1)[:length]
		}
		calls = append(calls, c)
	}
	return calls
}
