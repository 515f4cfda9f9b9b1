package symex

import (
	"fmt"

	"github.com/bddup/bddup/clone/equiv/symex/ir"
	"github.com/bddup/bddup/clone/equiv/symex/machine"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// program is a Target that has been read.
type program struct {
	Target
	module    *ir.Module
	function  *ir.Function
	firstSite int
	// order has, for each parameter, its slot.
	order []int
}

func load(t Target, order []int, firstSite int) *program {
	p := &program{Target: t, module: ir.Parse(t.IR), order: order, firstSite: firstSite}
	p.function = p.module.Functions[t.Function]
	for len(p.order) < len(t.Params) {
		p.order = append(p.order, len(p.order))
	}
	return p
}

// global returns the shape of a global that is an input, or nil. The compiler drops a static that nothing uses.
func (p *program) global(name string) *Shape {
	for i, g := range p.Globals {
		if g.Name == name && p.module.Globals[name] != nil {
			return &p.Globals[i].Shape
		}
	}
	return nil
}

// call is one execution of a program.
type call struct {
	*machine.Machine
	*program
	layout *layout
	model  []uint64
	// arrays has, by slot, the memory that the input points to.
	arrays map[int][]array
	inputs map[*machine.Object]bool
	result machine.Value
}

// array is what a pointer of some shape pointed to before the call.
type array struct {
	at    machine.Value
	shape *Shape
	len   int
}

func (p *program) newCall(path *machine.Path, l *layout, model []uint64) *call {
	return &call{
		Machine: machine.New(path, p.module, p.firstSite), program: p, layout: l, model: model,
		arrays: map[int][]array{}, inputs: map[*machine.Object]bool{},
	}
}

// run sets the globals, whose slots are the last, and calls the function.
func (c *call) run(globals []Global) {
	if c.function == nil {
		c.Stop(machine.Unknown, "the IR has no definition of %s that can be read", c.Function)
	}
	c.Site = c.firstSite + c.module.Sites
	args := make([]machine.Value, len(c.Params))
	for i, slot := range c.order {
		args[i] = c.argument(slot, c.layout.slots[slot], &c.Params[i])
	}
	for i, g := range globals {
		if s, slot := c.global(g.Name), len(c.Params)+i; s != nil {
			c.place(slot, c.layout.slots[slot], s, c.home(g.Name, s))
		}
	}
	if c.result = c.Call(c.function, args); c.result.Unset() {
		panic(machine.Undefined)
	}
}

// home is the address of a global that is an input.
func (c *call) home(name string, s *Shape) machine.Value {
	at := c.Global(name)
	if at.Object.Size() < s.size() || c.module.Globals[name].Constant {
		c.Stop(machine.Unknown, "the global %s does not have its shape", name)
	}
	return at
}

// argument makes a number or pointer of shape s from a slot, whose shape may be another of its class.
func (c *call) argument(owner int, from slot, s *Shape) machine.Value {
	if s.Kind != from.shape.Kind || s.Text != from.shape.Text || !s.scalar() && s.Kind != Pointer {
		c.Stop(machine.Unknown, "the two take inputs of different shapes")
	}
	if s.scalar() {
		return c.fit(c.Variable(from.variable, uint8(from.shape.Bits), c.model[from.variable]), from.shape, s)
	}
	if from.null {
		return machine.Number(64, 0)
	}
	n := len(from.elems) + int(term.Truth(s.Text))
	at := c.Zeroed(n * s.Elem.size())
	at.Object.Name = fmt.Sprint("input ", owner, ".", len(c.arrays[owner]))
	if c.layout.standard {
		at.Object.Extent = max(len(from.elems)*s.Elem.size(), 1)
	}
	c.inputs[at.Object] = true
	c.arrays[owner] = append(c.arrays[owner], array{at, s, n})
	for i, e := range from.elems {
		c.place(owner, e, s.Elem, c.Advance(at, s.offset(i)))
	}
	return at
}

func (c *call) place(owner int, from slot, s *Shape, at machine.Value) {
	if s.Kind != Array && s.Kind != Struct {
		c.Store(at, c.argument(owner, from, s))
		return
	}
	if s.Kind != from.shape.Kind || s.members() != len(from.elems) {
		c.Stop(machine.Unknown, "the two take inputs of different shapes")
	}
	for i, e := range from.elems {
		c.place(owner, e, s.member(i), c.Advance(at, s.offset(i)))
	}
}

// members counts the fields of a Struct or the elements of an Array.
func (s *Shape) members() int {
	if s.Kind == Struct {
		return len(s.Fields)
	}
	return s.Len
}

// fit converts a number. One that would change is no input for both functions, and so no evidence.
func (c *call) fit(v machine.Value, from, to *Shape) machine.Value {
	w := uint8(to.Bits)
	if to.Kind == Float {
		out := c.Convert(term.FConv, w, v)
		if w < v.W {
			c.Assume(c.Do(term.Or, c.IsNaN(v), c.Is(term.FEq, c.Convert(term.FConv, v.W, out), v)))
		}
		return out
	}
	out := c.Resize(v, w, from.Signed)
	c.Assume(c.Not(unequalIntegers(c.Path, v, out, from.Signed, to.Signed)))
	return out
}

func unequalIntegers(p *machine.Path, x, y machine.Value, xSigned, ySigned bool) machine.Value {
	w := max(x.W, y.W)
	wideX, wideY := p.Resize(x, w, xSigned), p.Resize(y, w, ySigned)
	unequal := p.Not(p.Is(term.Eq, wideX, wideY))
	if xSigned != ySigned {
		unequal = p.Do(term.Or, unequal, p.Is(term.SLt, wideX, machine.Number(w, 0)))
	}
	return unequal
}
