package machine

import (
	"math/bits"

	"github.com/bddup/bddup/clone/equiv/symex/ir"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

const (
	// maxObject is the most bytes in one object.
	maxObject = 1 << 18
	// maxChoices is the most places among which a symbolic index selects without a path for each.
	maxChoices = 512
)

// Object is a variable, an allocation or a function.
type Object struct {
	// Name is that of a global or function, or what the caller calls an input.
	Name string
	// Extent, if positive, is the number of bytes after which an input could have gone on. To reach beyond is a doubt.
	Extent int

	id                            int
	cells                         []cell
	constant, heap, dead, written bool
}

// cell is one byte of a value that was stored, so that loading it again gives the same term.
type cell struct {
	of   Value // of width 0 if nothing was stored
	part uint8
}

// Size is in bytes.
func (o *Object) Size() int { return len(o.cells) }

// Allocate returns a pointer to new memory that is not initialised.
func (m *Machine) Allocate(size int) Value {
	if size < 0 || size > maxObject {
		m.Stop(Cut, "an object was too large to model")
	}
	m.spend(size / 4)
	m.objects++
	return Value{W: 64, Object: &Object{id: m.objects, cells: make([]cell, size)}}
}

// Zeroed returns a pointer to new memory that holds zeros.
func (m *Machine) Zeroed(size int) Value {
	ptr := m.Allocate(size)
	for i := range ptr.Object.cells {
		ptr.Object.cells[i].of.W = 8
	}
	return ptr
}

// reach checks that size bytes at ptr can be used.
func (m *Machine) reach(ptr Value, size int, write bool) {
	o := ptr.Object
	if o == nil && !ptr.Unset() && (ptr.Sym != nil || ptr.Bits >= 4096) {
		m.Stop(Unknown, "a number was used as an address")
	}
	if o != nil && o.Extent > 0 && m.depth > 0 && m.Branch(m.Is(term.SLt, Number(64, uint64(o.Extent-size)), ptr.Offset())) {
		m.Doubt("a longer array or string could take other paths")
	}
	if o == nil || o.dead || size > len(o.cells) || write && o.constant {
		panic(Undefined)
	}
	m.Assume(m.Is(term.ULt, ptr.Offset(), Number(64, uint64(len(o.cells)-size+1))))
	o.written = o.written || write
}

// span returns the cells at ptr, with a path for each place that it may point to.
func (m *Machine) span(ptr Value, size int, write bool) []cell {
	m.reach(ptr, size, write)
	m.spend(size / 8)
	at := int(m.Pin(ptr))
	return ptr.Object.cells[at : at+size]
}

// choices returns the values of w bits that a symbolic pointer may point to, and the offset of the first.
// It returns none if there are too many, or if terms cannot select among them.
func (m *Machine) choices(ptr Value, w uint8, write bool) (values []Value, first int) {
	size := int(w / 8)
	if ptr.Sym == nil || m.concrete || bits.OnesCount8(w) != 1 {
		return nil, 0
	}
	m.reach(ptr, size, write)
	m.needModel()
	cells := ptr.Object.cells
	if len(cells)/size > maxChoices {
		return nil, 0
	}
	m.spend(len(cells) / size)
	for _, c := range cells {
		if c.of.W == 0 || c.of.Object != nil || c.of.Unset() {
			return nil, 0
		}
	}
	if size > 1 {
		first = int(m.Pin(m.Resize(ptr.Offset(), uint8(bits.TrailingZeros(uint(size))), false)))
	}
	for at := first; at+size <= len(cells); at += size {
		values = append(values, m.join(cells[at:at+size]))
	}
	return values, first
}

// Load reads w bits.
func (m *Machine) Load(ptr Value, w uint8) Value {
	if w == 1 {
		return m.Resize(m.Load(ptr, 8), 1, false)
	}
	size := int(w / 8)
	values, first := m.choices(ptr, w, false)
	if values == nil {
		return m.join(m.span(ptr, size, false))
	}
	v := values[len(values)-1]
	for i := len(values) - 2; i >= 0; i-- {
		if values[i] != values[i+1] {
			v = m.choose(m.Is(term.ULt, ptr.Offset(), Number(64, uint64(first+(i+1)*size))), values[i], v)
		}
	}
	return v
}

// Store writes a value.
func (m *Machine) Store(ptr, v Value) {
	if v.W == 0 {
		copy(m.span(ptr, v.Object.Size(), true), v.Object.cells)
		return
	}
	if v.W == 1 {
		v = m.Resize(v, 8, false)
	}
	size := int(v.W / 8)
	if v.Object == nil && !v.Unset() {
		if values, first := m.choices(ptr, v.W, true); values != nil {
			for i, old := range values {
				at := first + i*size
				spread(ptr.Object.cells[at:at+size], m.choose(m.equals(ptr.Offset(), uint64(at)), v, old))
			}
			return
		}
	}
	spread(m.span(ptr, size, true), v)
}

func spread(cells []cell, v Value) {
	for i := range cells {
		cells[i] = cell{v, uint8(i)}
	}
}

// join makes one value of up to eight cells.
func (m *Machine) join(cells []cell) Value {
	var v Value
	for len(cells) > 0 {
		c, n := cells[0], 1
		for n < len(cells) && cells[n].of == c.of && (c.of.W == 0 || cells[n].part == c.part+uint8(n)) {
			n++
		}
		piece, w := c.of, uint8(8*n)
		if piece.W == 0 {
			piece = m.unset(w)
		} else if piece.W != w {
			piece = m.apply(term.Extract, w, 8*uint64(c.part), piece, Value{}, Value{})
		}
		if v.W != 0 {
			piece = m.apply(term.Concat, v.W+w, 0, piece, v, Value{})
		}
		v, cells = piece, cells[n:]
	}
	return v
}

func (m *Machine) loadTyped(ptr Value, t *ir.Type) Value {
	if t.Bits != 0 {
		return m.Load(ptr, t.Bits)
	}
	return Value{Object: m.duplicate(ptr, t.Size()).Object}
}

func (m *Machine) duplicate(ptr Value, size int) Value {
	to := m.Allocate(size)
	m.copyBytes(to, ptr, size)
	return to
}

func (m *Machine) copyBytes(to, from Value, size int) {
	if size != 0 {
		copy(m.span(to, size, true), m.span(from, size, false))
	}
}

// Global returns a pointer to a global or function.
func (m *Machine) Global(name string) Value {
	if o := m.globals[name]; o != nil {
		return Value{W: 64, Object: o}
	}
	var ptr Value
	g := m.module.Globals[name]
	switch {
	case g == nil:
		ptr = m.Allocate(0)
	case g.Init != nil:
		ptr = m.Zeroed(g.Init.Type.Size())
	case streams[name] != "":
		stream := m.Allocate(0)
		stream.Object.Name = streams[name]
		ptr = m.Allocate(8)
		spread(ptr.Object.cells, stream)
	default:
		m.Stop(Unknown, "the global %s is not modelled", name)
	}
	ptr.Object.Name, m.globals[name] = name, ptr.Object
	if g != nil && g.Init != nil {
		m.initialise(ptr.Object.cells, g.Init)
		ptr.Object.constant = g.Constant
	}
	return ptr
}

// initialise writes a constant to cells that hold zeros.
func (m *Machine) initialise(cells []cell, o *ir.Operand) {
	switch {
	case o.Form == ir.Bytes:
		for i := range min(len(o.Name), len(cells)) {
			cells[i].of.Bits = uint64(o.Name[i])
		}
	case o.Form == ir.Aggregate:
		for i := range o.Elems {
			_, at := o.Type.Member(i)
			m.initialise(cells[at:], &o.Elems[i])
		}
	case o.Form != ir.Undefined && o.Type.Bits != 0:
		v := m.Resize(m.operand(nil, o), max(o.Type.Bits, 8), false)
		spread(cells[:v.W/8], v)
	}
}

// Written lists the globals that the program has stored to.
func (m *Machine) Written() []string {
	var names []string
	for name, o := range m.globals {
		if o.written {
			names = append(names, name)
		}
	}
	return names
}
