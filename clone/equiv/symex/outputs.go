package symex

import (
	"math"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/ir"
	"github.com/bddup/bddup/clone/equiv/symex/machine"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// output is one number that a call left behind. Two can be equal only if their tags are.
type output struct {
	tag    string
	value  machine.Value
	signed bool
	// hidden is true if it lies after the end of a string.
	hidden machine.Value
}

const floatTag = "float"

// maxFollowed is the most pointers that lead one to the next in an output.
const maxFollowed = 64

var (
	no        = machine.Number(1, 0)
	byteShape = &Shape{Kind: Int, Bits: 8}
)

// outputs lists the result, then what each slot holds. A global that the program lacks still holds its input.
func (c *call) outputs(globals []Global) []output {
	var out []output
	if s := c.resultShape(); s != nil {
		out = c.observe(out, c.result, s, 0)
	}
	for slot, from := range c.layout.slots {
		if i := slot - len(c.Params); i >= 0 {
			if s := c.global(globals[i].Name); s != nil {
				out = c.read(out, c.Global(globals[i].Name), s, 0)
			} else {
				at := c.Zeroed(from.shape.size())
				c.place(slot, from, from.shape, at)
				out = c.read(out, at, from.shape, 0)
			}
		}
		for _, a := range c.arrays[slot] {
			ended := no
			for i := range a.len {
				if out = c.read(out, c.Advance(a.at, a.shape.offset(i)), a.shape.Elem, 0); a.shape.Text {
					last := &out[len(out)-1]
					last.hidden, last.signed = ended, false
					ended = c.Do(term.Or, ended, c.Is(term.Eq, last.value, machine.Number(8, 0)))
				}
			}
		}
	}
	if slices.ContainsFunc(c.Written(), func(name string) bool { return c.global(name) == nil }) {
		c.Doubt("a global or static variable was changed that is not compared")
	}
	return out
}

func (c *call) resultShape() *Shape {
	switch t := c.function.Result; {
	case t.Kind == ir.Void:
		return nil
	case t.Kind == ir.Pointer && c.Result != nil && c.Result.Kind == Pointer:
		return c.Result
	case t.Kind == ir.Pointer:
		return &Shape{Kind: Pointer, Elem: byteShape}
	case t.Kind == ir.Float:
		return &Shape{Kind: Float}
	case t.Kind == ir.Int:
		return &Shape{Kind: Int, Signed: t.Bits > 1 && (c.Result == nil || c.Result.Signed)}
	}
	c.Stop(machine.Unknown, "the type of the result is not modelled")
	return nil
}

func (c *call) read(out []output, at machine.Value, s *Shape, followed int) []output {
	if s.Kind != Array && s.Kind != Struct {
		return c.observe(out, c.Load(at, uint8(8*s.size())), s, followed)
	}
	for i := range s.members() {
		out = c.read(out, c.Advance(at, s.offset(i)), s.member(i), followed)
	}
	return out
}

// observe adds a number or a pointer. One into the input is a place; any other stands for what it points to.
func (c *call) observe(out []output, v machine.Value, s *Shape, followed int) []output {
	switch {
	case s.Kind != Pointer && v.Object != nil:
		c.Stop(machine.Unknown, "an address was used as a number")
	case s.Kind == Float:
		return append(out, output{tag: floatTag, value: v})
	case s.Kind == Int:
		return append(out, output{value: v, signed: s.Signed})
	case v.Object == nil:
		return append(out, output{tag: "null", value: v})
	case c.inputs[v.Object]:
		return append(out, output{tag: v.Object.Name, value: v.Offset()})
	case followed == maxFollowed || v.Object.Size() == 0 || s.Elem.size() == 0:
		c.Stop(machine.Unknown, "a pointer among the outputs could not be followed")
	case s.Text:
		for _, char := range c.Text(v, math.MaxInt) {
			out = append(out, output{value: char})
		}
	default:
		start := int(min(c.Pin(v), math.MaxInt32))
		for i := range (v.Object.Size() - start) / s.Elem.size() {
			out = c.read(out, c.Advance(v, s.offset(i)), s.Elem, followed+1)
		}
	}
	return append(out, output{tag: "end", value: no})
}

// difference is the condition that two calls left different things behind. A minor one is in the sign of
// a zero, or after the end of a string: it spoils a proof, but the search goes on for a clear one.
type difference struct{ clear, minor machine.Value }

func compare(p *machine.Path, a, b []output) difference {
	d := difference{no, no}
	if !slices.EqualFunc(a, b, func(x, y output) bool { return x.tag == y.tag }) {
		return difference{p.Not(no), no}
	}
	for i, x := range a {
		u, v := x.value, b[i].value
		if u.Unset() || v.Unset() {
			if u.Sym != v.Sym {
				p.Doubt("an output was not initialised")
			}
			continue
		}
		if x.tag == floatTag {
			w := max(u.W, v.W)
			u, v = p.Convert(term.FConv, w, u), p.Convert(term.FConv, w, v)
		}
		minor := unequalIntegers(p, u, v, x.signed, b[i].signed)
		if minor == no {
			continue
		}
		clear := minor
		if x.tag == floatTag {
			minor = p.Do(term.And, minor, p.Not(p.Do(term.And, p.IsNaN(u), p.IsNaN(v))))
			clear = p.Do(term.And, minor, p.Not(p.Is(term.FEq, u, v)))
		} else if x.hidden.W != 0 {
			clear = p.Do(term.And, minor, p.Not(x.hidden))
		}
		d.clear, d.minor = p.Do(term.Or, d.clear, clear), p.Do(term.Or, d.minor, minor)
	}
	return d
}

// comparePrinted compares piece by piece if it can, and else only the texts that this input gave.
func comparePrinted(p *machine.Path, a, b []machine.Piece) difference {
	var text [2]strings.Builder
	d := difference{no, no}
	if slices.EqualFunc(a, b, func(x, y machine.Piece) bool { return x.Format == y.Format && x.Value.W == y.Value.W }) {
		for i := range a {
			unequal := p.Not(p.Is(term.Eq, a[i].Value, b[i].Value))
			// Floats that differ may print alike.
			d.minor = p.Do(term.Or, d.minor, unequal)
			if !strings.ContainsAny(a[i].Format, "fFeEgG") || a[i].String() != b[i].String() {
				d.clear = p.Do(term.Or, d.clear, unequal)
			}
		}
		return d
	}
	for i, pieces := range [][]machine.Piece{a, b} {
		for _, piece := range pieces {
			text[i].WriteString(piece.String())
		}
	}
	p.Doubt("printed output was compared for concrete values only")
	return difference{machine.Number(1, term.Truth(text[0].String() != text[1].String())), no}
}

// current is the concrete value in memory. Its pointers are left to their default.
func (c *call) current(at machine.Value, s *Shape) Value {
	var v Value
	if s.scalar() {
		v.Bits = c.Load(at, uint8(s.Bits)).Bits
	} else if s.Kind != Pointer {
		for i := range s.members() {
			v.Elems = append(v.Elems, c.current(c.Advance(at, s.offset(i)), s.member(i)))
		}
	}
	return v
}
