// Package term builds and evaluates expressions over bit vectors of 1 to 64 bits.
// A truth value has one bit, and a float is its IEEE bits. Equal expressions are one pointer,
// so two programs that compute a value in the same way are seen to agree without a solver.
package term

import "math/bits"

// Op is an operation.
type Op uint8

// The operations. Those from FAdd on are not defined by bit-vector theory.
const (
	Const Op = iota // K is the value
	Var             // K is the index in a model
	Undef           // memory that was never written
	Add
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	And
	Or
	Xor
	Shl
	LShr
	AShr
	Eq
	ULt
	SLt
	AddFits // the signed result does not overflow
	SubFits
	MulFits
	ZExt
	SExt
	Extract // K is the lowest bit
	Concat  // A is the high part
	Ite
	FEq
	FLt
	FLe
	FAdd
	FSub
	FMul
	FDiv
	FConv
	SToF
	UToF
	FToS
	FToU
	Call // K is the index in Functions
)

// Node is what makes a term the one it is.
type Node struct {
	A, B, C *Term
	K       uint64
	Op      Op
	W       uint8
}

// Term is an expression. Only a Builder makes them.
type Term struct {
	Node
	// ID grows with each new term, so operands have lower ones.
	ID int
	// Vars has a bit in common for any two terms that share an unknown.
	Vars uint64
	// Unset marks the bits that depend on memory that was never written.
	Unset uint64
	zeros uint8 // low bits that are always 0
}

// Builder makes terms. The zero value is ready, and is not safe for concurrent use.
type Builder struct{ terms map[Node]*Term }

// Len counts the terms made so far.
func (b *Builder) Len() int { return len(b.terms) }

// Mask has the low w bits set.
func Mask(w uint8) uint64 { return ^uint64(0) >> (64 - w) }

// SignBit is the highest of w bits.
func SignBit(w uint8) uint64 { return 1 << (w - 1) }

// Signed reads the low w bits as two's complement.
func Signed(v uint64, w uint8) int64 { return int64(v<<(64-w)) >> (64 - w) }

// Const returns a constant.
func (b *Builder) Const(w uint8, v uint64) *Term {
	return b.intern(Node{Op: Const, W: w, K: v & Mask(w)})
}

// Not negates a truth value.
func (b *Builder) Not(t *Term) *Term { return b.Make(Node{Op: Xor, W: 1, A: t, B: b.Const(1, 1)}) }

// Negated returns what t is the negation of, or nil.
func (t *Term) Negated() *Term {
	if t.Op == Xor && t.W == 1 && t.B.Op == Const {
		return t.A
	}
	return nil
}

// Make returns the simplest term it knows that has the value of n.
func (b *Builder) Make(n Node) *Term {
	if n.A == nil {
		return b.intern(n)
	}
	if n.C == nil && n.A.Op == Const && (n.B == nil || n.B.Op == Const) && Exact(n.Op, n.K) {
		var y uint64
		if n.B != nil {
			y = n.B.K
		}
		return b.Const(n.W, Apply(n.Op, n.W, n.A.W, n.K, n.A.K, y, 0))
	}
	switch n.Op {
	case Add, Mul, And, Or, Xor, Eq, AddFits, MulFits, FEq, FAdd, FMul:
		if n.A.Op == Const || n.B.Op != Const && n.A.ID > n.B.ID {
			n.A, n.B = n.B, n.A
		}
	}
	if t := b.simplify(n); t != nil {
		return t
	}
	return b.intern(n)
}

func (b *Builder) intern(n Node) *Term {
	if t, ok := b.terms[n]; ok {
		return t
	}
	if b.terms == nil {
		b.terms = map[Node]*Term{}
	}
	t := &Term{Node: n, ID: len(b.terms), Unset: unset(n) & Mask(n.W)}
	for _, o := range [...]*Term{n.A, n.B, n.C} {
		if o != nil {
			t.Vars |= o.Vars
		}
	}
	switch n.Op {
	case Var:
		t.Vars = 1 << (n.K % 63)
	case Call, Undef:
		if t.Vars == 0 {
			t.Vars = 1 << 63
		}
	case Const:
		t.zeros = uint8(bits.TrailingZeros64(n.K))
	case Add, Sub:
		t.zeros = min(n.A.zeros, n.B.zeros)
	case Mul:
		t.zeros = min(n.A.zeros+n.B.zeros, 64)
	}
	b.terms[n] = t
	return t
}

// unset follows single bits through masks and shifts, as bit fields and padding need.
func unset(n Node) uint64 {
	if n.Op == Undef {
		return Mask(n.W)
	}
	var u [3]uint64
	for i, o := range [...]*Term{n.A, n.B, n.C} {
		if o != nil {
			u[i] = o.Unset
		}
	}
	if u == [3]uint64{} {
		return 0
	}
	fixed := n.B != nil && n.B.Op == Const
	switch {
	case n.Op == ZExt, n.Op == SExt, n.Op == Extract, n.Op == Concat:
		return Apply(n.Op, n.W, n.A.W, n.K, u[0], u[1], 0)
	case fixed && (n.Op == And || n.Op == Shl || n.Op == LShr || n.Op == AShr):
		return Apply(n.Op, n.W, n.W, 0, u[0], n.B.K, 0)
	case fixed && n.Op == Or:
		return u[0] &^ n.B.K
	case n.Op == And, n.Op == Or, n.Op == Xor:
		return u[0] | u[1]
	}
	return Mask(n.W)
}
