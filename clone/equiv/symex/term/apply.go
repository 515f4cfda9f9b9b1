package term

import (
	"math"
	"math/bits"
)

// Float reads the bits of a float of width 32 or 64.
func Float(v uint64, w uint8) float64 {
	if w == 32 {
		return float64(math.Float32frombits(uint32(v)))
	}
	return math.Float64frombits(v)
}

// FloatBits rounds f to width 32 or 64.
func FloatBits(f float64, w uint8) uint64 {
	if w == 32 {
		return uint64(math.Float32bits(float32(f)))
	}
	return math.Float64bits(f)
}

// Apply computes an operation with a result of w bits, whose first operand x has xw bits.
// Where C leaves an integer result undefined, it is that of SMT-LIB.
func Apply(op Op, w, xw uint8, k, x, y, z uint64) uint64 {
	if op >= FEq {
		return applyFloat(op, w, xw, k, x, y)
	}
	sx, sy := Signed(x, xw), Signed(y, xw)
	if Eq <= op && op <= MulFits {
		return Truth(holds(op, xw, x, y, sx, sy))
	}
	var r uint64
	switch op {
	case Add:
		r = x + y
	case Sub:
		r = x - y
	case Mul:
		r = x * y
	case UDiv, SDiv, URem, SRem:
		r = divide(op, x, y, sx, sy)
	case And:
		r = x & y
	case Or:
		r = x | y
	case Xor:
		r = x ^ y
	case Shl:
		r = x << y
	case LShr:
		r = x >> y
	case AShr:
		r = uint64(sx >> y)
	case ZExt:
		r = x
	case SExt:
		r = uint64(sx)
	case Extract:
		r = x >> k
	case Concat:
		r = x<<(w-xw) | y
	case Ite:
		r = z
		if x != 0 {
			r = y
		}
	}
	return r & Mask(w)
}

// holds decides a comparison of operands of w bits, which sx and sy read as signed.
func holds(op Op, w uint8, x, y uint64, sx, sy int64) bool {
	switch op {
	case Eq:
		return x == y
	case ULt:
		return x < y
	case SLt:
		return sx < sy
	case AddFits:
		return (Signed(x+y, w) < sx) == (sy < 0)
	case SubFits:
		return (Signed(x-y, w) > sx) == (sy < 0)
	}
	hi, lo := bits.Mul64(uint64(max(sx, -sx)), uint64(max(sy, -sy)))
	return hi == 0 && lo < SignBit(w)+Truth((sx < 0) != (sy < 0))
}

func divide(op Op, x, y uint64, sx, sy int64) uint64 {
	switch {
	case y == 0 && (op == URem || op == SRem):
		return x
	case y == 0 && op == SDiv && sx < 0:
		return 1
	case y == 0:
		return math.MaxUint64
	case op == UDiv:
		return x / y
	case op == URem:
		return x % y
	case op == SDiv:
		return uint64(sx / sy)
	}
	return uint64(sx % sy)
}

// applyFloat computes in double precision. That has over twice the digits of single,
// so rounding once more gives the right single result of + - * / and sqrt.
func applyFloat(op Op, w, xw uint8, k, x, y uint64) uint64 {
	f, g := Float(x, xw), Float(y, xw)
	switch op {
	case FEq:
		return Truth(f == g)
	case FLt:
		return Truth(f < g)
	case FLe:
		return Truth(f <= g)
	case FAdd:
		f += g
	case FSub:
		f -= g
	case FMul:
		f *= g
	case FDiv:
		f /= g
	case SToF:
		if f = float64(Signed(x, xw)); w == 32 {
			f = float64(float32(Signed(x, xw)))
		}
	case UToF:
		if f = float64(x); w == 32 {
			f = float64(float32(x))
		}
	case FToS:
		return uint64(int64(f)) & Mask(w)
	case FToU:
		return uint64(f) & Mask(w)
	case Call:
		if fn := &Functions[k]; fn.One != nil {
			f = fn.One(f)
		} else {
			f = fn.Two(f, g)
		}
	}
	return FloatBits(f, w)
}

// Truth is 1 for true and 0 for false.
func Truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Exact says whether Apply surely gives what the compiled program does.
func Exact(op Op, k uint64) bool { return op != Call || Functions[k].Exact }

// Function is one of math.h, with one or two operands.
type Function struct {
	Name string
	One  func(float64) float64
	Two  func(_, _ float64) float64
	// Exact says that IEEE 754 fixes the result. Go's other results may differ
	// from the C library's in the last digits, so they guide a search but prove nothing.
	Exact bool
	// SMT is the function in SMT-LIB, up to its operand, if it has one there.
	SMT string
}

// Unspecified is the index of a function that stands for any result that C leaves open.
const Unspecified = 0

// Functions are those that a Call can name.
var Functions = []Function{
	Unspecified: {Two: func(_, _ float64) float64 { return 0 }},

	{Name: "sqrt", One: math.Sqrt, Exact: true, SMT: "fp.sqrt RNE"},
	{Name: "floor", One: math.Floor, Exact: true, SMT: "fp.roundToIntegral RTN"},
	{Name: "ceil", One: math.Ceil, Exact: true, SMT: "fp.roundToIntegral RTP"},
	{Name: "trunc", One: math.Trunc, Exact: true, SMT: "fp.roundToIntegral RTZ"},
	{Name: "round", One: math.Round, Exact: true, SMT: "fp.roundToIntegral RNA"},
	{Name: "rint", One: math.RoundToEven, Exact: true, SMT: "fp.roundToIntegral RNE"},
	{Name: "nearbyint", One: math.RoundToEven, Exact: true, SMT: "fp.roundToIntegral RNE"},
	{Name: "fmod", Two: math.Mod, Exact: true},
	{Name: "remainder", Two: math.Remainder, Exact: true},
	{Name: "modf fraction", One: func(f float64) float64 { return math.Copysign(fraction(f), f) }, Exact: true},
	{Name: "frexp fraction", One: func(f float64) float64 { f, _ = math.Frexp(f); return f }, Exact: true},
	{Name: "frexp exponent", One: func(f float64) float64 { _, e := math.Frexp(f); return float64(e) }, Exact: true},
	{Name: "ldexp", Two: func(f, e float64) float64 { return math.Ldexp(f, int(e)) }},
	{Name: "fmin", Two: ignoringNaN(math.Min)}, {Name: "fmax", Two: ignoringNaN(math.Max)},
	{Name: "pow", Two: math.Pow}, {Name: "atan2", Two: math.Atan2}, {Name: "hypot", Two: math.Hypot},
	{Name: "sin", One: math.Sin}, {Name: "cos", One: math.Cos}, {Name: "tan", One: math.Tan},
	{Name: "asin", One: math.Asin}, {Name: "acos", One: math.Acos}, {Name: "atan", One: math.Atan},
	{Name: "sinh", One: math.Sinh}, {Name: "cosh", One: math.Cosh}, {Name: "tanh", One: math.Tanh},
	{Name: "asinh", One: math.Asinh}, {Name: "acosh", One: math.Acosh}, {Name: "atanh", One: math.Atanh},
	{Name: "exp", One: math.Exp}, {Name: "exp2", One: math.Exp2}, {Name: "expm1", One: math.Expm1},
	{Name: "log", One: math.Log}, {Name: "log2", One: math.Log2}, {Name: "log10", One: math.Log10},
	{Name: "log1p", One: math.Log1p}, {Name: "cbrt", One: math.Cbrt}, {Name: "tgamma", One: math.Gamma},
	{Name: "erf", One: math.Erf}, {Name: "erfc", One: math.Erfc},
}

func fraction(f float64) float64 {
	if math.IsInf(f, 0) {
		return 0
	}
	return f - math.Trunc(f)
}

func ignoringNaN(pick func(_, _ float64) float64) func(_, _ float64) float64 {
	return func(f, g float64) float64 {
		if math.IsNaN(f) {
			return g
		}
		if math.IsNaN(g) {
			return f
		}
		return pick(f, g)
	}
}
