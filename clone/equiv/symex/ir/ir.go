// Package ir reads the LLVM IR that clang prints for C without optimisation, with typed or opaque pointers.
// What it cannot read becomes an Unknown instruction or global, which matters only to an execution that reaches it.
package ir

import "github.com/bddup/bddup/clone/equiv/symex/term"

// Module is a translation unit.
type Module struct {
	Functions map[string]*Function
	Globals   map[string]*Global
	// Sites counts the places that can branch. Each has a number below it.
	Sites int
}

// Global is a variable or constant. Init is nil if it is defined elsewhere or cannot be read.
type Global struct {
	Constant bool
	Init     *Operand
}

// Function is a definition. Its parameters are in the first registers.
type Function struct {
	Params    []Operand
	Result    *Type
	Registers int
	// Blocks starts with the entry.
	Blocks [][]Instr
}

// Kind is the sort of a Type.
type Kind uint8

// The kinds. Other covers long double, wide integers and vectors.
const (
	Other Kind = iota
	Void
	Int
	Float
	Pointer
	Array
	Struct
)

// Type is a type as laid out on a 64-bit machine.
type Type struct {
	Kind Kind
	// Bits is 0 unless a value fits a register.
	Bits   uint8
	Len    int
	Elem   *Type
	Fields []*Type

	packed      bool
	size, align int
	offsets     []int
}

// Size is the distance between elements of this type in an array.
func (t *Type) Size() int {
	if t.align != 0 {
		return t.size
	}
	t.align = 1
	if t.Kind == Array {
		t.size = t.Len * t.Elem.Size()
		t.align = t.Elem.align
	}
	for _, f := range t.Fields {
		size := f.Size()
		if !t.packed {
			t.size = roundUp(t.size, f.align)
			t.align = max(t.align, f.align)
		}
		t.offsets = append(t.offsets, t.size)
		t.size += size
	}
	t.size = roundUp(t.size, t.align)
	return t.size
}

// Member gives the type and offset of a field or element.
func (t *Type) Member(i int) (*Type, int) {
	if t.Kind != Struct {
		return t.Elem, i * t.Elem.Size()
	}
	t.Size()
	return t.Fields[i], t.offsets[i]
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Form is the sort of an Operand.
type Form uint8

// The forms.
const (
	Register Form = iota
	Number        // also a null pointer, and an aggregate of zeros
	Address       // Bits bytes into the global or function Name
	Undefined
	Bytes     // held in Name
	Aggregate // held in Elems
)

// Operand is a register or a constant.
type Operand struct {
	Form     Form
	Type     *Type
	Register int
	Bits     uint64
	Name     string
	Elems    []Operand
	// ByValue is set for a pointer argument whose target the callee gets a copy of.
	ByValue *Type
}

// Op is the sort of an instruction.
type Op uint8

// The instructions. Get and Set are a load and a store of a local variable whose address
// is never taken, which lives in the register of its Local.
const (
	Unknown Op = iota // Text says what it was
	Alloca            // Args[0] times Type
	Local
	Get
	Set
	Load
	Store
	Offset // Args[0] + Bytes + the sum of Args[1+i] * Strides[i]
	Member // the Type at Bytes in the aggregate Args[0]
	Binary
	Convert
	Copy
	Negate
	Compare // Text is the predicate
	CompareFloats
	Select
	Phi    // Args[i] if control came from Targets[i]
	Jump   // to Targets[0], or Targets[1] if there is an Args[0] and it is false
	Switch // to Targets[i] if Args[0] equals Args[i], else to Targets[0]
	Call   // Args[0] with the rest
	Return
	Unreachable
)

// Instr is an instruction.
type Instr struct {
	Op    Op
	Arith term.Op
	// NoWrap says that signed overflow is undefined.
	NoWrap bool
	// Used says that another instruction reads the result.
	Used bool
	// Dest is the register of the result, or -1.
	Dest    int
	Type    *Type
	Args    []Operand
	Targets []int
	Bytes   int
	Strides []int
	Text    string
	// Site is the instruction's number. A Switch also owns the next, one for each case.
	Site int
}
