package machine

import (
	"math"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// classes has the ranges of each class of ctype.h, as pairs of first and last character.
var classes = map[string][]byte{
	"isupper": []byte("AZ"), "islower": []byte("az"), "isalpha": []byte("AZaz"), "isdigit": []byte("09"),
	"isxdigit": []byte("09AFaf"), "isspace": []byte("\t\r  "), "isprint": []byte(" ~"), "isgraph": []byte("!~"),
	"isblank": []byte("\t\t  "), "iscntrl": []byte("\x00\x1f\x7f\x7f"), "ispunct": []byte("!/:@[`{~"),
	"isalnum": []byte("09AZaz"),
}

// classBits names the bits of the table that the macros of glibc read.
var classBits = strings.Fields(`isblank iscntrl ispunct isalnum - - - -
	isupper islower isalpha isdigit isxdigit isspace isprint isgraph`)

func (m *Machine) inClass(name string, c Value) Value {
	in := Number(1, 0)
	for r := classes[name]; len(r) > 0; r = r[2:] {
		in = m.Do(term.Or, in, m.between(c, uint64(r[0]), uint64(r[1])))
	}
	return in
}

// classTable returns a pointer to a pointer to the entry for 0 of a table from -128 to 255.
func (m *Machine) classTable([]Value) Value {
	const name = "glibc's character classes"
	if m.globals[name] == nil {
		table, holder := m.Zeroed(2*384), m.Allocate(8)
		for bit, class := range classBits {
			for r := classes[class]; len(r) > 0; r = r[2:] {
				for c := int(r[0]); c <= int(r[1]); c++ {
					table.Object.cells[2*(128+c)+bit/8].of.Bits |= 1 << (bit % 8)
				}
			}
		}
		spread(holder.Object.cells, m.Advance(table, 2*128))
		m.globals[name] = holder.Object
	}
	return Value{W: 64, Object: m.globals[name]}
}

func (m *Machine) changeCase(c Value, from string) Value {
	// glibc maps a negative char to its unsigned value, and other libraries leave it.
	high := m.choose(m.equals(m.positive(c, c), 1), m.Do(term.And, c, Number(32, 0xff)), c)
	c = m.choose(m.between(c, 1<<32-128, 1<<32-2), high, c)
	return m.choose(m.inClass(from, c), m.Do(term.Xor, c, Number(32, 'a'^'A')), c)
}

func (m *Machine) char(s Value, i int) Value {
	m.spend(2)
	return m.Load(m.Advance(s, i), 8)
}

// Text returns the characters of a string, up to limit, with a path for each length.
func (m *Machine) Text(s Value, limit int) []Value {
	var chars []Value
	for len(chars) < limit {
		c := m.char(s, len(chars))
		if m.Branch(m.equals(c, 0)) {
			break
		}
		chars = append(chars, c)
	}
	return chars
}

func (m *Machine) whole(s Value) []Value { return m.Text(s, math.MaxInt) }

// put writes characters and a NUL.
func (m *Machine) put(to Value, chars []Value) Value {
	for i, c := range append(chars, Number(8, 0)) {
		m.Store(m.Advance(to, i), c)
	}
	return to
}

// below says whether i is less than a count, without a path for each value of the count.
func (m *Machine) below(i int, count Value) bool {
	return m.Branch(m.Is(term.ULt, Number(64, uint64(i)), count))
}

var endless = Number(64, math.MaxUint64)

func (m *Machine) compareBytes(s, t, count Value, text bool) Value {
	for i := 0; m.below(i, count); i++ {
		x, y := m.char(s, i), m.char(t, i)
		if !m.Branch(m.Is(term.Eq, x, y)) {
			size := m.positive(m.Resize(x, 32, false), m.Resize(y, 32, false))
			return m.choose(m.Is(term.ULt, x, y), m.Do(term.Sub, Number(32, 0), size), size)
		}
		if text && m.Branch(m.equals(x, 0)) {
			break
		}
	}
	return Number(32, 0)
}

func (m *Machine) findByte(s, c, count Value, text bool) Value {
	for i := 0; m.below(i, count); i++ {
		x := m.char(s, i)
		if m.Branch(m.Is(term.Eq, x, m.Resize(c, 8, false))) {
			return m.Advance(s, i)
		}
		if text && m.Branch(m.equals(x, 0)) {
			break
		}
	}
	return Number(64, 0)
}

// prefix counts the first characters of s that are in the set, or that are not.
func (m *Machine) prefix(s, set Value, inside bool) Value {
	chars := m.whole(set)
	for i := 0; ; i++ {
		c, in := m.char(s, i), Number(1, 0)
		for _, d := range chars {
			in = m.Do(term.Or, in, m.Is(term.Eq, c, d))
		}
		if m.Branch(m.equals(c, 0)) || m.Branch(in) != inside {
			return Number(64, uint64(i))
		}
	}
}

func (m *Machine) parseInteger(s Value, w uint8) Value {
	i := 0
	for m.Branch(m.inClass("isspace", m.char(s, i))) {
		i++
	}
	op := term.Add
	if m.Branch(m.equals(m.char(s, i), '-')) {
		op = term.Sub
		i++
	} else if m.Branch(m.equals(m.char(s, i), '+')) {
		i++
	}
	n := Number(w, 0)
	for ; m.Branch(m.inClass("isdigit", m.char(s, i))); i++ {
		digit := m.Resize(m.Do(term.Sub, m.char(s, i), Number(8, '0')), w, false)
		n = m.arithmetic(op, true, m.arithmetic(term.Mul, true, n, Number(w, 10)), digit)
	}
	return n
}

func (m *Machine) concatenate(to, from Value, limit int) Value {
	m.put(m.Advance(to, len(m.whole(to))), m.Text(from, limit))
	return to
}

var texts = map[string]model{
	"__ctype_b_loc": {"", (*Machine).classTable},
	"toupper":       {"i", func(m *Machine, a []Value) Value { return m.changeCase(a[0], "islower") }},
	"tolower":       {"i", func(m *Machine, a []Value) Value { return m.changeCase(a[0], "isupper") }},
	"atoi":          {"l", func(m *Machine, a []Value) Value { return m.parseInteger(a[0], 32) }},
	"atol":          {"l", func(m *Machine, a []Value) Value { return m.parseInteger(a[0], 64) }},
	"strlen":        {"l", func(m *Machine, a []Value) Value { return Number(64, uint64(len(m.whole(a[0])))) }},
	"strnlen":       {"ll", func(m *Machine, a []Value) Value { return Number(64, uint64(len(m.Text(a[0], m.size(a[1]))))) }},
	"strcmp":        {"ll", func(m *Machine, a []Value) Value { return m.compareBytes(a[0], a[1], endless, true) }},
	"strncmp":       {"lll", func(m *Machine, a []Value) Value { return m.compareBytes(a[0], a[1], a[2], true) }},
	"memcmp":        {"lll", func(m *Machine, a []Value) Value { return m.compareBytes(a[0], a[1], a[2], false) }},
	"strchr":        {"li", func(m *Machine, a []Value) Value { return m.findByte(a[0], a[1], endless, true) }},
	"memchr":        {"lil", func(m *Machine, a []Value) Value { return m.findByte(a[0], a[1], a[2], false) }},
	"strspn":        {"ll", func(m *Machine, a []Value) Value { return m.prefix(a[0], a[1], true) }},
	"strcspn":       {"ll", func(m *Machine, a []Value) Value { return m.prefix(a[0], a[1], false) }},
	"strcpy":        {"ll", func(m *Machine, a []Value) Value { return m.put(a[0], m.whole(a[1])) }},
	"strcat":        {"ll", func(m *Machine, a []Value) Value { return m.concatenate(a[0], a[1], math.MaxInt) }},
	"strncat":       {"lll", func(m *Machine, a []Value) Value { return m.concatenate(a[0], a[1], m.size(a[2])) }},
	"strncpy": {"lll", func(m *Machine, a []Value) Value {
		count := m.size(a[2])
		chars := m.Text(a[1], count)
		for i := range count {
			c := Number(8, 0)
			if i < len(chars) {
				c = chars[i]
			}
			m.Store(m.Advance(a[0], i), c)
		}
		return a[0]
	}},
	"strdup": {"l", func(m *Machine, a []Value) Value {
		chars := m.whole(a[0])
		return m.put(onHeap(m.Allocate(len(chars)+1)), chars)
	}},
	"strrchr": {"li", func(m *Machine, a []Value) Value {
		for i := len(m.whole(a[0])); i >= 0; i-- {
			if m.Branch(m.Is(term.Eq, m.char(a[0], i), m.Resize(a[1], 8, false))) {
				return m.Advance(a[0], i)
			}
		}
		return Number(64, 0)
	}},
	"strstr": {"ll", func(m *Machine, a []Value) Value {
		chars, sought := m.whole(a[0]), m.whole(a[1])
		for i := 0; i+len(sought) <= len(chars); i++ {
			match := Number(1, 1)
			m.spend(len(sought))
			for j, c := range sought {
				match = m.Do(term.And, match, m.Is(term.Eq, chars[i+j], c))
			}
			if m.Branch(match) {
				return m.Advance(a[0], i)
			}
		}
		return Number(64, 0)
	}},
}
