package machine

import (
	"math"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/ir"
	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// model is a function of the C library, in the "C" locale.
type model struct {
	// params has a letter for each: i for 32 bits, l for 64, which pointers have, and ? for any number.
	params string
	run    func(m *Machine, a []Value) Value
}

func (f model) fits(args []Value) bool {
	for i, p := range f.params {
		if i >= len(args) || args[i].W == 0 || p == 'i' && args[i].W != 32 || p == 'l' && args[i].W != 64 {
			return false
		}
	}
	return true
}

// synonyms maps intrinsics and library internals to the function that they stand for.
var synonyms = map[string]string{
	"memmove": "memcpy", "bcmp": "memcmp", "labs": "abs", "llabs": "abs", "atoll": "atol",
	"minnum": "fmin", "maxnum": "fmax",
	"abort": "exit", "_exit": "exit", "_Exit": "exit", "__assert_fail": "exit", "__assert_rtn": "exit", "trap": "exit",
	"lifetime": "fflush", "stackrestore": "fflush", "putc": "fputc", "fabsf": "fabs", "copysignf": "copysign",
}

func (m *Machine) library(name string, args []Value, in *ir.Instr) Value {
	short := name
	if rest, ok := strings.CutPrefix(name, "llvm."); ok {
		short, _, _ = strings.Cut(rest, ".")
	}
	if synonyms[short] != "" {
		short = synonyms[short]
	}
	for _, models := range []map[string]model{general, texts, printers} {
		if f, ok := models[short]; ok && f.fits(args) {
			if v := f.run(m, args); v.W != 0 || !in.Used {
				return v
			}
		}
	}
	if classes[short] != nil && (model{params: "i"}).fits(args) {
		// glibc returns the bit of the class, but C promises only that it is not 0.
		bit := m.positive(args[0], Number(32, uint64(slices.Index(classBits, short))))
		return m.choose(m.inClass(short, args[0]), bit, Number(32, 0))
	}
	if in.Type.Kind == ir.Float {
		if v := m.mathematical(short, args, in.Type.Bits); v.W != 0 {
			return v
		}
	}
	if in.Used && in.Type.Kind != ir.Int && in.Type.Kind != ir.Float {
		m.Stop(Unknown, "%s is not modelled", name)
	}
	m.Doubt("%s is not modelled, and was taken to return 0", name)
	return Value{W: in.Type.Bits}
}

// positive is a number from 1 up that depends on x and y in a way that C leaves open.
func (m *Machine) positive(x, y Value) Value {
	open := m.apply(term.Call, 32, term.Unspecified, x, y, Value{})
	return m.Do(term.Add, m.Resize(m.Resize(open, 16, false), 32, false), Number(32, 1))
}

func (m *Machine) mathematical(name string, args []Value, w uint8) Value {
	k := slices.IndexFunc(term.Functions, func(f term.Function) bool { return f.Name == name || w == 32 && f.Name+"f" == name })
	if k <= term.Unspecified || len(args) != 1+int(term.Truth(term.Functions[k].Two != nil)) ||
		slices.ContainsFunc(args, func(v Value) bool { return v.W != w }) {
		return Value{}
	}
	var operands [2]Value
	copy(operands[:], args)
	return m.apply(term.Call, w, uint64(k), operands[0], operands[1], Value{})
}

// size is a count of bytes, which gets a path for each of its values.
func (m *Machine) size(v Value) int { return int(min(m.Pin(v), math.MaxInt32)) }

func onHeap(ptr Value) Value {
	ptr.Object.heap = true
	return ptr
}

func (m *Machine) free(ptr Value) {
	if m.Pin(ptr) != 0 || ptr.Object != nil && (ptr.Object.dead || ptr.Object.constant) {
		panic(Undefined)
	}
	if ptr.Object != nil {
		if !ptr.Object.heap {
			m.Stop(Unknown, "memory was freed that the function had not allocated")
		}
		ptr.Object.dead = true
	}
}

func (m *Machine) magnitude(x Value) Value {
	return m.Do(term.And, x, Number(x.W, term.SignBit(x.W)-1))
}

var general = map[string]model{
	"exit":      {"", func(*Machine, []Value) Value { panic(Exited) }},
	"fflush":    {"", func(*Machine, []Value) Value { return Number(32, 0) }},
	"stacksave": {"", func(*Machine, []Value) Value { return Number(64, 0) }},
	"expect":    {"?", func(_ *Machine, a []Value) Value { return a[0] }},
	"malloc":    {"l", func(m *Machine, a []Value) Value { return onHeap(m.Allocate(m.size(a[0]))) }},
	"calloc":    {"ll", func(m *Machine, a []Value) Value { return onHeap(m.Zeroed(m.size(a[0]) * m.size(a[1]))) }},
	"free":      {"l", func(m *Machine, a []Value) Value { m.free(a[0]); return Value{} }},
	"realloc": {"ll", func(m *Machine, a []Value) Value {
		to := onHeap(m.Allocate(m.size(a[1])))
		if m.free(a[0]); a[0].Object != nil && copy(to.Object.cells, a[0].Object.cells) == 0 {
			m.Doubt("realloc of no bytes is not modelled")
		}
		return to
	}},
	"memcpy": {"ll?", func(m *Machine, a []Value) Value { m.copyBytes(a[0], a[1], m.size(a[2])); return a[0] }},
	"memset": {"l??", func(m *Machine, a []Value) Value {
		if size := m.size(a[2]); size != 0 {
			cells, c := m.span(a[0], size, true), cell{of: m.Resize(a[1], 8, false)}
			for i := range cells {
				cells[i] = c
			}
		}
		return a[0]
	}},
	"abs": {"?", func(m *Machine, a []Value) Value {
		zero := Number(a[0].W, 0)
		return m.choose(m.Is(term.SLt, a[0], zero), m.arithmetic(term.Sub, true, zero, a[0]), a[0])
	}},
	"ctpop": {"?", func(m *Machine, a []Value) Value {
		sum := Number(a[0].W, 0)
		for i := range uint64(a[0].W) {
			sum = m.Do(term.Add, sum, m.Resize(m.apply(term.Extract, 1, i, a[0], Value{}, Value{}), sum.W, false))
		}
		return sum
	}},
	"fabs": {"?", func(m *Machine, a []Value) Value { return m.magnitude(a[0]) }},
	"copysign": {"??", func(m *Machine, a []Value) Value {
		return m.Do(term.Or, m.magnitude(a[0]), m.Do(term.And, a[1], Number(a[1].W, term.SignBit(a[1].W))))
	}},
	"frexp": {"ll", func(m *Machine, a []Value) Value {
		m.Store(a[1], m.Convert(term.FToS, 32, m.mathematical("frexp exponent", a[:1], 64)))
		return m.mathematical("frexp fraction", a[:1], 64)
	}},
	"modf": {"ll", func(m *Machine, a []Value) Value {
		m.Store(a[1], m.mathematical("trunc", a[:1], 64))
		return m.mathematical("modf fraction", a[:1], 64)
	}},
	"ldexp": {"li", func(m *Machine, a []Value) Value {
		return m.mathematical("ldexp", []Value{a[0], m.Convert(term.SToF, 64, a[1])}, 64)
	}},
	// llvm.is.fpclass, which newer compilers use for isnan and its kin.
	"is": {"?i", func(m *Machine, a []Value) Value { return m.floatClass(a[0], m.Pin(a[1])) }},
}

// floatClass tests x against a set of bits: two for NaNs, then eight from negative infinity up to positive.
func (m *Machine) floatClass(x Value, set uint64) Value {
	infinity, sign := term.FloatBits(math.Inf(1), x.W), term.SignBit(x.W)
	normal := infinity & -infinity
	in := Number(1, 0)
	if set&3 != 0 {
		in = m.IsNaN(x)
	}
	for i, r := range [][2]uint64{{0, 0}, {1, normal - 1}, {normal, infinity - 1}, {infinity, infinity}} {
		if set>>(6+i)&1 != 0 {
			in = m.Do(term.Or, in, m.between(x, r[0], r[1]))
		}
		if set>>(5-i)&1 != 0 {
			in = m.Do(term.Or, in, m.between(x, sign|r[0], sign|r[1]))
		}
	}
	return in
}

// sort is qsort, as an insertion sort.
func (m *Machine) sort(a []Value) Value {
	m.Doubt("the order in which qsort compares is not modelled")
	count, size := m.size(a[1]), m.size(a[2])
	call := &ir.Instr{Used: true, Type: &ir.Type{Kind: ir.Int, Bits: 32}}
	for i := 1; i < count; i++ {
		for j := i; j > 0; j-- {
			x, y := m.Advance(a[0], (j-1)*size), m.Advance(a[0], j*size)
			if !m.Branch(m.Is(term.SLt, Number(32, 0), m.callPointer(a[3], []Value{x, y}, call))) {
				break
			}
			kept := m.duplicate(x, size)
			m.copyBytes(x, y, size)
			m.copyBytes(y, kept, size)
		}
	}
	return Value{}
}

// qsort calls back into the machine, which Go does not allow in the initialiser of general.
func init() { general["qsort"] = model{"llll", (*Machine).sort} }
