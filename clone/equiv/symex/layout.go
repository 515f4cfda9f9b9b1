package symex

import (
	"fmt"

	"github.com/bddup/bddup/clone/equiv/symex/solve"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// maxVariables is the most numbers in one input.
const maxVariables = 4096

// slot is a part of an input, with the lengths of its arrays fixed.
type slot struct {
	shape    *Shape
	variable int // of an Int or Float
	elems    []slot
	null     bool
}

// layout is all inputs that have the same lengths and null pointers. A model picks one.
type layout struct {
	// slots has the arguments, then the globals.
	slots     []slot
	variables []solve.Variable
	key       string
	root      *node
	// standard says that the lengths are those of the shapes. If no path reaches their end, other lengths add nothing.
	standard bool
}

// member is the shape of element or field i.
func (s *Shape) member(i int) *Shape {
	if s.Kind == Struct {
		return &s.Fields[i].Shape
	}
	return s.Elem
}

// offset is that of element or field i.
func (s *Shape) offset(i int) int {
	if s.Kind == Struct {
		return s.Fields[i].Offset
	}
	return i * s.Elem.size()
}

func (s *Shape) size() int {
	switch s.Kind {
	case Pointer:
		return 8
	case Array:
		return s.Len * s.Elem.size()
	case Struct:
		return s.Size
	}
	return (s.Bits + 7) / 8
}

func (s *Shape) scalar() bool { return s.Kind == Int || s.Kind == Float }

// lay returns the layout of some values and their model, or nil if they are too large.
func lay(shapes []*Shape, values []Value) (*layout, []uint64) {
	l := &layout{root: &node{}}
	var model []uint64
	var key []byte
	parts := 0
	var walk func(s *Shape, v Value) slot
	walk = func(s *Shape, v Value) slot {
		out, n := slot{shape: s, variable: len(model)}, s.Len
		switch s.Kind {
		case Int, Float:
			l.variables = append(l.variables, solve.Variable{W: uint8(s.Bits), Float: s.Kind == Float})
			model = append(model, v.Bits&term.Mask(uint8(s.Bits)))
			return out
		case Struct:
			n = len(s.Fields)
		case Pointer:
			if v.Null {
				key = append(key, "null "...)
				return slot{shape: s, null: true}
			}
			// A shorter string is a longer one with a NUL in it.
			if v.Elems != nil && (!s.Text || len(v.Elems) > n) {
				n = len(v.Elems)
			}
			key = fmt.Append(key, n, " ")
		}
		for i := 0; i < n && parts <= maxVariables; i++ {
			parts++
			var elem Value
			if i < len(v.Elems) {
				elem = v.Elems[i]
			}
			out.elems = append(out.elems, walk(s.member(i), elem))
		}
		return out
	}
	for i, s := range shapes {
		l.slots = append(l.slots, walk(s, values[i]))
	}
	if parts > maxVariables {
		return nil, nil
	}
	l.key = string(key)
	return l, model
}

func (s slot) value(model []uint64) Value {
	if s.shape.scalar() {
		return Value{Bits: model[s.variable]}
	}
	if s.null {
		return Value{Null: true}
	}
	v := Value{Elems: make([]Value, 0, len(s.elems))}
	for _, e := range s.elems {
		if s.shape.Text && model[e.variable] == 0 {
			break
		}
		v.Elems = append(v.Elems, e.value(model))
	}
	return v
}
