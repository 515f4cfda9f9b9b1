package clang

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// generator makes calls from types and a seed alone.
type generator struct {
	*rand.Rand
	params   []*ctype
	elements int
}

func newGenerator(limits subject.Limits, params []*ctype) *generator {
	return &generator{rand.New(rand.NewPCG(uint64(limits.Seed), 0)), params, max(1, limits.Elements)}
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

const sharedInputs = 160

func (l *language) Shared(f *subject.Function) []subject.Input {
	params := f.Own.(*function).params
	var inputs []subject.Input
	for _, c := range newGenerator(l.limits, params).shared() {
		inputs = append(inputs, export(c, params, nil))
	}
	return subject.Distinct(inputs)
}

// shared returns plain calls first, for the first that parts two functions is shown to people.
func (g *generator) shared() []call {
	calls := g.simplest()
	for i := range sharedInputs {
		calls = append(calls, g.call(style(i*int(styles)/sharedInputs)))
	}
	for i, t := range g.params {
		switch {
		case t.scalar():
			for _, bits := range boundaries(t) {
				c := g.call(small)
				c.Args[i].Bits = bits
				calls = append(calls, c)
			}
		case t.kind == pointer:
			c := g.uniform(0)
			c.Args[i] = value{Null: true}
			calls = append(calls, c)
		}
	}
	return calls
}

func (g *generator) simplest() []call {
	return []call{g.uniform(0), g.uniform(1), g.uniform(2), g.uniform(3), g.uniform(-1), g.call(small), g.call(small)}
}

// uniform returns a call in which every number, and every length, is n.
func (g *generator) uniform(n int) call {
	c := call{}
	for _, t := range g.params {
		c.Args = append(c.Args, g.build(t, min(max(n, 1), g.elements), 0, func(t *ctype) uint64 {
			if t.character && t.bits == 8 || t.wide {
				return uint64('a' + max(n, 0))
			}
			return t.nearest(float64(n))
		}))
	}
	return c
}

// style is the sort of numbers in a call. Functions of many parameters need them all small, or all positive, at once.
type style int

const (
	small style = iota
	signed
	unitInterval
	medium
	mixed
	wide
	styles
)

func (g *generator) call(s style) call {
	length := pick(g, 1, 1, 2, 3, 3, 4, 5, 6, 8, 10, 16, g.IntN(g.elements+1), g.elements)
	if s == small {
		length = 1 + g.IntN(5)
	}
	c := call{}
	for _, t := range g.params {
		n := length
		if t.letters() && g.IntN(2) == 0 {
			n = g.IntN(length + 1)
		}
		c.Args = append(c.Args, g.value(t, s, min(n, g.elements)))
	}
	if g.IntN(3) == 0 {
		g.relate(c)
	}
	if g.IntN(6) > 0 {
		g.fitLengths(c)
	}
	return c
}

// alike picks two pointer parameters whose elements are of one type.
func (g *generator) alike() (from, to int, ok bool) {
	var pairs [][2]int
	for i, t := range g.params {
		for j, other := range g.params {
			if i != j && t.mayOverlap(other) && t.elem.name == other.elem.name {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	if pairs == nil {
		return 0, 0, false
	}
	two := pick(g, pairs...)
	return two[0], two[1], true
}

// relate makes one array a copy or a piece of another. Some of a string's letters may change their case.
func (g *generator) relate(c call) {
	from, to, ok := g.alike()
	if !ok || len(c.Args[from].Elems) == 0 {
		return
	}
	elems := cloneValue(c.Args[from]).Elems
	if g.IntN(2) == 0 && g.params[to].letters() {
		start := g.IntN(len(elems))
		elems = elems[start : start+1+g.IntN(len(elems)-start)]
	}
	if c.Args[to] = (value{Elems: elems}); g.params[to].letters() && g.IntN(2) == 0 {
		g.recase(elems)
	}
}

func (g *generator) recase(text []value) {
	all := g.IntN(2) == 0
	for i, letter := range text {
		if lower := letter.Bits | 0x20; lower >= 'a' && lower <= 'z' && (all || g.IntN(3) == 0) {
			text[i].Bits ^= 0x20
		}
	}
}

// fitLengths makes an integer the length of the arrays, most often the one that follows an array,
// and now and then makes the others indices.
func (g *generator) fitLengths(c call) {
	length := -1
	var integers, following []int
	for i, t := range g.params {
		if n := len(c.Args[i].Elems); t.kind == pointer && (length < 0 || n < length) {
			length = n
		} else if t.kind == integer && t.bits >= 16 && t.members == nil {
			if integers = append(integers, i); i > 0 && g.params[i-1].kind == pointer {
				following = append(following, i)
			}
		}
	}
	if length < 0 || integers == nil {
		return
	}
	for _, i := range integers {
		if g.IntN(2) == 0 {
			c.Args[i].Bits = g.params[i].nearest(float64(pick(g, 0, max(0, length-1), g.IntN(length+1))))
		}
	}
	if following == nil || g.IntN(3) == 0 {
		following = []int{pick(g, integers...)}
	}
	for _, i := range following {
		n := length
		if i > 0 && g.params[i-1].kind == pointer {
			n = len(c.Args[i-1].Elems)
		}
		if g.IntN(5) > 0 {
			c.Args[i].Bits = g.params[i].nearest(float64(n))
		}
	}
}

var alphabets = []string{
	"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789", "ab", "aAbBzZ  ", "abcxyzABCXYZ0189 ",
	"0123456789-+. ", "aeiou bcd,.!\t\n", "()[]{}", "01", " !\"#$%&'()*+,-./09:;<=>?@AMZ[\\]^_`amz{|}~",
	"a\x01\x7f\x80\xe9\xff",
}

func (g *generator) value(t *ctype, s style, length int) value {
	alphabet := pick(g, alphabets...)
	if s == small {
		alphabet = pick(g, alphabets[:6]...)
	}
	v := g.build(t, length, 0, func(t *ctype) uint64 {
		if t.wide || t.character && t.bits == 8 && (t.name == "char" || g.IntN(2) == 0) {
			return uint64(alphabet[g.IntN(len(alphabet))])
		}
		return g.scalar(t, s)
	})
	if t.kind == pointer && t.elem.scalar() {
		switch g.IntN(8) {
		case 0, 1:
			slices.SortFunc(v.Elems, func(a, b value) int { return cmp.Compare(t.elem.float(a.Bits), t.elem.float(b.Bits)) })
		case 2: // a palindrome
			for i := range len(v.Elems) / 2 {
				v.Elems[len(v.Elems)-1-i] = v.Elems[i]
			}
		}
	}
	return v
}

// build makes a value whose pointers lead to length elements, or fewer where they are nested.
func (g *generator) build(t *ctype, length, depth int, scalar func(*ctype) uint64) value {
	if t.scalar() {
		return value{Bits: scalar(t)}
	}
	n := max(t.length, len(t.fields))
	if t.kind == pointer {
		switch n = length; {
		case depth > 1:
			n = min(n, 2)
		case t.letters():
			n = min(n, g.elements-1)
		case depth > 0 || t.elem.holdsPointer():
			n = min(n, 10)
		}
		n = min(n, max(1, largestObject/t.elem.size))
		depth++
	}
	v := value{Elems: make([]value, n)}
	if t.kind == array && t.elem.name == "char" {
		n = min(n-1, length)
	}
	for i := range n {
		v.Elems[i] = g.build(t.part(i), length, depth, scalar)
	}
	return v
}

func (g *generator) scalar(t *ctype, s style) uint64 {
	if t.members != nil && g.IntN(8) > 0 {
		return uint64(pick(g, t.members...)) & t.mask()
	}
	if t.bits == 1 {
		return g.Uint64N(2)
	}
	if s == mixed {
		s = pick(g, small, signed, unitInterval, medium, wide)
	}
	var x float64
	switch s {
	case small:
		x = float64(g.IntN(21)) / 2
	case signed:
		x = float64(g.IntN(161)-80) / 8
	case unitInterval:
		if x = g.Float64(); t.kind == integer {
			x *= 4
		} else if g.IntN(3) == 0 {
			x *= pick[float64](g, -1, 2, 4)
		}
	case medium:
		x = (g.Float64()*1.3 - 0.3) * pick[float64](g, 30, 100, 100, 1000, 3000)
	default:
		switch {
		case g.IntN(8) == 0:
			return pick(g, boundaries(t)...)
		case t.kind == integer:
			return (g.Uint64() >> (63 - g.IntN(t.bits)) * pick[uint64](g, 1, 1, math.MaxUint64)) & t.mask()
		}
		x = pick[float64](g, 1, 1, -1) * math.Pow(10, (2*g.Float64()-1)*pick[float64](g, 4, 10, 10, 38))
	}
	if t.kind == integer && !t.signed {
		x = math.Abs(x)
	}
	return t.nearest(x)
}

func boundaries(t *ctype) (all []uint64) {
	if t.kind == integer {
		top := t.mask() >> 1
		for _, bits := range []uint64{0, 1, math.MaxUint64, 127, 128, 255, 256, 32767, 32768, 65535, 65536,
			1<<31 - 1, 1 << 31, 1 << 32, top - 1, top, top + 1, top + 2} {
			all = append(all, bits&t.mask())
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	largest, least := math.MaxFloat64, math.SmallestNonzeroFloat64
	if t.bits == 32 {
		largest, least = math.MaxFloat32, math.SmallestNonzeroFloat32
	}
	for _, x := range []float64{0, 1, -1, 0.5, -0.5, 1e-9, 1e9, -1e9, least, largest, -largest,
		math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN()} {
		all = append(all, t.nearest(x))
	}
	return all
}
