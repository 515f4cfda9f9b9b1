package machine

import (
	"math"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// Value is W bits. It is a pointer if Object is set, and the bits are then an offset.
// If W is 0, it is an aggregate that Object holds, or nothing.
type Value struct {
	Bits uint64
	// Sym gives the bits for any input on the path. It is nil if they are the same for all.
	Sym    *term.Term
	Object *Object
	W      uint8
}

// Number is a constant.
func Number(w uint8, bits uint64) Value { return Value{Bits: bits & term.Mask(w), W: w} }

// Unset says whether the value comes from memory that was never written.
func (v Value) Unset() bool { return v.Sym != nil && v.Sym.Unset != 0 }

// Variable is the input with that index in a model.
func (p *Path) Variable(index int, w uint8, bits uint64) Value {
	return Value{Bits: bits, W: w, Sym: p.Terms.Make(term.Node{Op: term.Var, W: w, K: uint64(index)})}
}

func (p *Path) unset(w uint8) Value {
	return Value{W: w, Sym: p.Terms.Make(term.Node{Op: term.Undef, W: w})}
}

// apply computes an operation. Operands that it does not have are the zero Value.
func (p *Path) apply(op term.Op, w uint8, k uint64, x, y, z Value) Value {
	if x.Object != nil || y.Object != nil || z.Object != nil {
		x, y, z = p.address(x), p.address(y), p.address(z)
	}
	v := Value{W: w, Bits: term.Apply(op, w, x.W, k, x.Bits, y.Bits, z.Bits)}
	if p.concrete || x.Sym == nil && y.Sym == nil && z.Sym == nil && term.Exact(op, k) {
		return v
	}
	p.Steps += 4
	if v.Sym = p.Terms.Make(term.Node{Op: op, W: w, K: k, A: p.term(x), B: p.term(y), C: p.term(z)}); v.Sym.Op == term.Const {
		return Number(w, v.Sym.K)
	}
	if p.Terms.Len() > maxTerms {
		p.goConcrete()
	}
	return v
}

func (p *Path) term(v Value) *term.Term {
	if v.Sym != nil || v.W == 0 {
		return v.Sym
	}
	return p.Terms.Const(v.W, v.Bits)
}

// address turns a pointer into a number, which will not be the one of a native run.
func (p *Path) address(v Value) Value {
	if v.Object == nil {
		return v
	}
	p.Doubt("an address was used as a number")
	return Number(64, uint64(v.Object.id)<<24+v.Bits)
}

// Do computes an operation whose result is as wide as its operands.
func (p *Path) Do(op term.Op, x, y Value) Value { return p.apply(op, x.W, 0, x, y, Value{}) }

// Is computes a comparison.
func (p *Path) Is(op term.Op, x, y Value) Value { return p.apply(op, 1, 0, x, y, Value{}) }

// Not negates a truth value.
func (p *Path) Not(c Value) Value { return p.Do(term.Xor, c, Number(1, 1)) }

// Convert computes an operation with one operand and a result of w bits.
func (p *Path) Convert(op term.Op, w uint8, x Value) Value {
	if op == term.FConv && w == x.W {
		return x
	}
	return p.apply(op, w, 0, x, Value{}, Value{})
}

// Resize cuts or extends an integer.
func (p *Path) Resize(x Value, w uint8, signed bool) Value {
	switch {
	case w == x.W:
		return x
	case w < x.W:
		return p.Convert(term.Extract, w, x)
	case signed:
		return p.Convert(term.SExt, w, x)
	}
	return p.Convert(term.ZExt, w, x)
}

func (p *Path) choose(c, yes, no Value) Value { return p.apply(term.Ite, yes.W, 0, c, yes, no) }

func (p *Path) equals(x Value, k uint64) Value { return p.Is(term.Eq, x, Number(x.W, k)) }

func (p *Path) between(x Value, low, high uint64) Value {
	return p.Is(term.ULt, p.Do(term.Sub, x, Number(x.W, low)), Number(x.W, high-low+1))
}

// IsNaN tests a float.
func (p *Path) IsNaN(x Value) Value { return p.Not(p.Is(term.FEq, x, x)) }

// Offset is how far into its object a pointer points.
func (v Value) Offset() Value {
	v.Object = nil
	return v
}

// Advance moves a pointer by some bytes.
func (p *Path) Advance(ptr Value, bytes int) Value { return p.move(ptr, Number(64, uint64(bytes))) }

func (p *Path) move(ptr, bytes Value) Value {
	v := p.Do(term.Add, ptr.Offset(), bytes)
	v.Object = ptr.Object
	return v
}

// arithmetic is Do with the rules of C on what is undefined.
func (p *Path) arithmetic(op term.Op, noWrap bool, x, y Value) Value {
	if op == term.Sub && x.Object == y.Object {
		x, y = x.Offset(), y.Offset()
	}
	switch op {
	case term.Add, term.Sub, term.Mul:
		if noWrap {
			p.Assume(p.Is(op-term.Add+term.AddFits, x, y))
		}
	case term.SDiv, term.SRem:
		p.Assume(p.Not(p.Do(term.And, p.equals(x, term.SignBit(x.W)), p.equals(y, math.MaxUint64))))
		fallthrough
	case term.UDiv, term.URem:
		p.Assume(p.Not(p.equals(y, 0)))
	case term.Shl, term.LShr, term.AShr:
		p.Assume(p.Is(term.ULt, y, Number(y.W, uint64(y.W))))
	}
	return p.Do(op, x, y)
}

// cast is Convert with the rules of C on what is undefined.
func (p *Path) cast(op term.Op, w uint8, x Value) Value {
	if op == term.FToS || op == term.FToU {
		float := func(f float64) Value { return Number(x.W, term.FloatBits(f, x.W)) }
		low, high := 0.0, math.Ldexp(1, int(w))
		if op == term.FToS {
			low, high = -high/2, high/2
		}
		above := term.FLt
		if float(low-1) == float(low) {
			above = term.FLe
		}
		p.Assume(p.Do(term.And, p.Is(above, float(low-1), x), p.Is(term.FLt, x, float(high))))
	}
	return p.Convert(op, w, x)
}

func (p *Path) compare(predicate string, x, y Value) Value {
	switch {
	case x.Object == y.Object:
		if x.Object != nil && predicate[0] == 'u' {
			// A pointer just before its array has a lower address, though its offset has wrapped.
			return p.order(term.SLt, predicate[1:], x.Offset(), y.Offset())
		}
		x, y = x.Offset(), y.Offset()
	case predicate == "eq", predicate == "ne":
		return Number(1, term.Truth(predicate == "ne"))
	}
	switch predicate[0] {
	case 'e':
		return p.Is(term.Eq, x, y)
	case 'n':
		return p.Not(p.Is(term.Eq, x, y))
	case 's':
		return p.order(term.SLt, predicate[1:], x, y)
	}
	return p.order(term.ULt, predicate[1:], x, y)
}

func (p *Path) order(less term.Op, relation string, x, y Value) Value {
	if relation == "gt" || relation == "le" {
		x, y = y, x
	}
	if relation == "le" || relation == "ge" {
		return p.Not(p.Is(less, x, y))
	}
	return p.Is(less, x, y)
}

// opposites gives, for each predicate that holds for a NaN, the one that it negates.
var opposites = map[string]string{
	"une": "oeq", "ueq": "one", "ult": "oge", "ule": "ogt", "ugt": "ole", "uge": "olt", "uno": "ord",
}

func (p *Path) compareFloats(predicate string, x, y Value) Value {
	switch predicate {
	case "oeq":
		return p.Is(term.FEq, x, y)
	case "olt":
		return p.Is(term.FLt, x, y)
	case "ole":
		return p.Is(term.FLe, x, y)
	case "ogt":
		return p.Is(term.FLt, y, x)
	case "oge":
		return p.Is(term.FLe, y, x)
	case "one":
		return p.Do(term.Or, p.Is(term.FLt, x, y), p.Is(term.FLt, y, x))
	case "ord":
		return p.Do(term.And, p.Is(term.FEq, x, x), p.Is(term.FEq, y, y))
	}
	if opposites[predicate] == "" {
		p.Stop(Unknown, "fcmp %s is not modelled", predicate)
	}
	return p.Not(p.compareFloats(opposites[predicate], x, y))
}
