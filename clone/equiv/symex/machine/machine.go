package machine

import (
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/ir"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// maxDepth is the most calls that can be open at once.
const maxDepth = 2000

// Machine is the state of one program. Its methods must be called within Path.Try.
type Machine struct {
	*Path
	// Printed is what went to standard output and standard error.
	Printed []Piece

	module    *ir.Module
	firstSite int
	globals   map[string]*Object
	objects   int
	depth     int
}

// New starts a program. Its sites are numbered from firstSite.
func New(p *Path, module *ir.Module, firstSite int) *Machine {
	return &Machine{Path: p, module: module, firstSite: firstSite, globals: map[string]*Object{}}
}

func (m *Machine) operand(registers []Value, o *ir.Operand) Value {
	switch {
	case o.Form == ir.Register:
		return registers[o.Register]
	case o.Form == ir.Address:
		return m.Advance(m.Global(o.Name), int(o.Bits))
	case o.Type.Bits == 0:
		ptr := m.Zeroed(o.Type.Size())
		m.initialise(ptr.Object.cells, o)
		return Value{Object: ptr.Object}
	case o.Form == ir.Undefined:
		return m.unset(o.Type.Bits)
	}
	return Value{Bits: o.Bits, W: o.Type.Bits}
}

// Call executes a function.
func (m *Machine) Call(f *ir.Function, args []Value) Value {
	if m.depth++; m.depth > maxDepth {
		m.Stop(Cut, "a path was cut at the limit on recursion")
	}
	m.spend(f.Registers / 8)
	registers := make([]Value, f.Registers)
	var stack []*Object
	for i, p := range f.Params {
		if i >= len(args) || args[i].W != p.Type.Bits {
			m.Stop(Unknown, "a call did not match the function's parameters")
		}
		if registers[i] = args[i]; p.ByValue != nil {
			registers[i] = m.duplicate(args[i], p.ByValue.Size())
		}
	}
	for block, from := 0, 0; ; {
		m.spend(len(f.Blocks[block]) + 1)
		next := -1
		for i := range f.Blocks[block] {
			in := &f.Blocks[block][i]
			m.Site = m.firstSite + in.Site
			var v Value
			switch in.Op {
			case ir.Local:
			case ir.Get:
				if v = registers[in.Args[0].Register]; v.W == 0 {
					v = m.unset(in.Type.Bits)
				}
			case ir.Phi:
				v = m.operand(registers, &in.Args[max(slices.Index(in.Targets, from), 0)])
			case ir.Jump, ir.Switch:
				next = m.successor(registers, in)
			case ir.Return:
				if len(in.Args) > 0 {
					v = m.operand(registers, &in.Args[0])
				}
				for _, o := range stack {
					o.dead = true
				}
				m.depth--
				return v
			case ir.Alloca:
				count := uint64(1)
				if len(in.Args) > 0 {
					count = min(m.Pin(m.operand(registers, &in.Args[0])), maxObject+1)
				}
				v = m.Allocate(int(count) * in.Type.Size())
				stack = append(stack, v.Object)
			default:
				v = m.compute(registers, in)
			}
			if in.Dest >= 0 {
				registers[in.Dest] = v
			}
		}
		if next < 0 {
			m.Stop(Unknown, "a block of the IR has no end")
		}
		block, from = next, block
	}
}

func (m *Machine) successor(registers []Value, in *ir.Instr) int {
	if len(in.Args) == 0 {
		return in.Targets[0]
	}
	v := m.operand(registers, &in.Args[0])
	if in.Op == ir.Jump {
		return in.Targets[term.Truth(!m.Branch(v))]
	}
	for i := 1; i < len(in.Args); i++ {
		if m.Site++; m.Branch(m.equals(v, in.Args[i].Bits)) {
			return in.Targets[i]
		}
	}
	return in.Targets[0]
}

func (m *Machine) compute(registers []Value, in *ir.Instr) Value {
	arg := func(i int) Value { return m.operand(registers, &in.Args[i]) }
	switch in.Op {
	case ir.Set, ir.Copy:
		return arg(0)
	case ir.Load:
		return m.loadTyped(arg(0), in.Type)
	case ir.Store:
		m.Store(arg(1), arg(0))
	case ir.Offset:
		ptr := m.Advance(arg(0), in.Bytes)
		for i, stride := range in.Strides {
			ptr = m.move(ptr, m.Do(term.Mul, m.Resize(arg(i+1), 64, true), Number(64, uint64(stride))))
		}
		return ptr
	case ir.Member:
		return m.loadTyped(Value{W: 64, Bits: uint64(in.Bytes), Object: arg(0).Object}, in.Type)
	case ir.Binary:
		return m.arithmetic(in.Arith, in.NoWrap, arg(0), arg(1))
	case ir.Convert:
		return m.cast(in.Arith, in.Type.Bits, arg(0))
	case ir.Negate:
		x := arg(0)
		return m.Do(term.Xor, x, Number(x.W, term.SignBit(x.W)))
	case ir.Compare:
		return m.compare(in.Text, arg(0), arg(1))
	case ir.CompareFloats:
		return m.compareFloats(in.Text, arg(0), arg(1))
	case ir.Select:
		if m.Branch(arg(0)) {
			return arg(1)
		}
		return arg(2)
	case ir.Call:
		args := make([]Value, len(in.Args)-1)
		for i := range args {
			args[i] = arg(i + 1)
		}
		return m.callPointer(arg(0), args, in)
	case ir.Unreachable:
		panic(Undefined)
	default:
		m.Stop(Unknown, "an instruction is not modelled: %s", opcode(in.Text))
	}
	return Value{}
}

// opcode shortens an instruction to its first two words, which say what it does and to which type.
func opcode(text string) string {
	if _, rest, ok := strings.Cut(text, " = "); ok {
		text = rest
	}
	words := strings.Fields(text)
	return strings.TrimSuffix(strings.Join(words[:min(len(words), 2)], " "), ",")
}

func (m *Machine) callPointer(callee Value, args []Value, in *ir.Instr) Value {
	if callee.Object == nil {
		panic(Undefined)
	}
	var v Value
	if f := m.module.Functions[callee.Object.Name]; f != nil {
		v = m.Call(f, args)
	} else {
		v = m.library(callee.Object.Name, args, in)
	}
	if in.Used && (v.W != in.Type.Bits || v == Value{}) {
		m.Stop(Unknown, "a call of %s did not match its result type", callee.Object.Name)
	}
	return v
}
