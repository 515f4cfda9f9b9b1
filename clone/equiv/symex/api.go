// Package symex makes inputs for C functions by concolic execution of clang's IR, with z3 as the solver.
package symex

import "time"

// Kind is the sort of a Shape.
type Kind int

// The kinds.
const (
	Int Kind = iota
	Float
	Pointer
	Array
	Struct
)

// Shape is the layout of a parameter or global.
type Shape struct {
	Kind Kind
	// Bits is, for an Int, 8, 16, 32 or 64, or 1 for a _Bool; for a Float, 32 or 64.
	Bits   int
	Signed bool
	// Len counts the elements of an Array, or those that a Pointer points to if its Value does not say.
	Len    int
	Elem   *Shape
	Fields []Field
	// Size is sizeof. Only a Struct needs it.
	Size int
	// Text marks a Pointer to a NUL-terminated string.
	Text bool
}

// Field is a member of a struct, at an offset in bytes.
type Field struct {
	Offset int
	Shape  Shape
}

// Value is a concrete value of a Shape. The zero Value is zero throughout, with pointers to Len zeros.
type Value struct {
	// Bits holds an Int, zero-extended, or the IEEE bits of a Float of that width.
	Bits uint64
	// Elems holds the elements of an Array, the fields of a Struct, or the array that a Pointer
	// points to, which is its own. A Text has no NUL here: one follows the last element.
	Elems []Value
	// Null marks a null Pointer.
	Null bool
}

// Global is a mutable global whose value before the call is an input.
type Global struct {
	Name  string
	Shape Shape
}

// Target is a function to execute.
type Target struct {
	// IR is the output of clang -S -emit-llvm -O0, without sanitizers, for a 64-bit little-endian machine.
	IR []byte
	// Function is the name in the IR. Its parameters are scalars and pointers, and so is its result.
	Function string
	Params   []Shape
	Globals  []Global
	// Result is the shape of the result. Without it, integers are signed and a pointer's whole object is compared.
	Result *Shape
}

// Input is one call. A global that it does not name keeps its initial value.
type Input struct {
	Args    []Value
	Globals map[string]Value
}

// Limits bound one search. Zero means the default.
type Limits struct {
	// Paths is the most inputs that are returned.
	Paths int
	// Steps is the most instructions in one execution.
	Steps int
	// Effort is the work of solver and executions in all, in units of z3's rlimit.
	Effort int
	// Backstop is the wall time after which the search ends, whatever effort is left.
	Backstop time.Duration
}

// Result is what a search found.
type Result struct {
	Inputs []Input
	// Complete says that nothing was left to find, among inputs whose pointers are distinct and not null.
	// Inputs with undefined behaviour do not count. It is false if a path reaches past Len elements.
	Complete bool
	// Notes say where the search gave up.
	Notes []string
}
