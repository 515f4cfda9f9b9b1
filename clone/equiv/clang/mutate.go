package clang

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/ir"
)

// constants are the numbers and strings in a function's code.
type constants struct {
	numbers []float64
	// whole are the integers again, for a float64 does not hold them all.
	whole []int64
	texts []string
	// narrows says that a number is cut to 16 bits.
	narrows bool
}

var (
	arithmetic = regexp.MustCompile(`^  (?:%[-\w$.]+ = (?:[if]cmp|f?add|f?sub|f?mul|[fsu]div|[fsu]rem|` +
		`and|or|xor|select|call)|store|  i\d+) `)
	number     = regexp.MustCompile(`[ (](0x[0-9A-F]{16}|-?\d+(?:\.\d+e[-+]\d+)?)\b`)
	decoration = regexp.MustCompile(`,? (align \d+|!dbg.*)`)
	narrowing  = regexp.MustCompile(` (to|add|nsw) i16\b`)
	literal    = regexp.MustCompile(` c"([^"]*)\\00"`)
)

const mostConstants = 200

// numerals are texts on which the ways to read a number disagree.
var numerals = []string{"010", "0x1f", "-12", " +7", "1.5", "1e3", "nan", "4294967297", "99999999999999999999"}

var conversion = regexp.MustCompile(`%\*?\d*[hlzjt]*([a-zA-Z]|\[[^]]*])`)

// scanned returns a text that a format of sscanf reads, with another value for each conversion.
func scanned(format string) string {
	n := 0
	return conversion.ReplaceAllStringFunc(format, func(found string) string {
		if n++; strings.HasSuffix(found, "]") && !strings.Contains(found, "[^") {
			return found[len(found)-2 : len(found)-1]
		}
		return strconv.Itoa(n)
	})
}

func (k *constants) collect(c *closure) {
	if slices.ContainsFunc(c.external, parsing.MatchString) {
		k.texts = append(k.texts, numerals...)
	}
	for _, s := range c.symbols {
		for _, line := range s.lines {
			k.narrows = k.narrows || narrowing.MatchString(line)
			if m := literal.FindStringSubmatch(line); m != nil {
				text := ir.Unquote(m[1])
				k.texts = append(k.texts, slices.Compact([]string{text, scanned(text)})...)
				continue
			} else if s.function && !arithmetic.MatchString(line) {
				continue
			}
			for _, m := range number.FindAllStringSubmatch(decoration.ReplaceAllString(line, ""), mostConstants) {
				x, _ := strconv.ParseFloat(m[1], 64)
				if hex, ok := strings.CutPrefix(m[1], "0x"); ok {
					bits, _ := strconv.ParseUint(hex, 16, 64)
					x = math.Float64frombits(bits)
				} else if n, err := strconv.ParseInt(m[1], 10, 64); err == nil && !slices.Contains(k.whole, n) {
					k.whole = append(k.whole, n)
				}
				if !math.IsNaN(x) && !slices.Contains(k.numbers, x) {
					k.numbers = append(k.numbers, x)
				}
			}
		}
	}
}

// neighbour returns the scalar that is some representable values away.
func (t *ctype) neighbour(bits uint64, by int) uint64 { return (bits + uint64(by)) & t.mask() }

// leaf is a scalar within a call.
type leaf struct {
	*ctype
	value *value
}

func (f leaf) get() float64  { return f.float(f.value.Bits) }
func (f leaf) set(x float64) { f.value.Bits = f.nearest(x) }

func appendLeaves(all []leaf, t *ctype, v *value) []leaf {
	if t.scalar() {
		return append(all, leaf{t, v})
	}
	for i := range v.Elems {
		all = appendLeaves(all, t.part(i), &v.Elems[i])
	}
	return all
}

// mutator changes calls.
type mutator struct {
	*generator
	constants
	// globals are those that vary, and names are theirs, in order.
	globals map[string]*ctype
	names   []string
}

func (m *mutator) vary(globals map[string]*ctype) {
	m.globals, m.names = globals, slices.Sorted(maps.Keys(globals))
}

func cloneCall(c call) call {
	out := call{Args: cloneValue(value{Elems: c.Args}).Elems}
	if len(c.Globals) > 0 {
		out.Globals = map[string]value{}
	}
	for name, v := range c.Globals {
		out.Globals[name] = cloneValue(v)
	}
	return out
}

// edit returns a copy of c after change, which gets the leaves of each argument and of each global that c sets.
func (m *mutator) edit(c call, change func(leaves [][]leaf)) call {
	c = cloneCall(c)
	var leaves [][]leaf
	for i, t := range m.params {
		leaves = append(leaves, appendLeaves(nil, t, &c.Args[i]))
	}
	for _, name := range m.names {
		if v, ok := c.Globals[name]; ok {
			leaves = append(leaves, appendLeaves(nil, m.globals[name], &v))
			defer func() { c.Globals[name] = v }()
		}
	}
	if leaves = slices.DeleteFunc(leaves, func(l []leaf) bool { return l == nil }); len(leaves) > 0 {
		change(leaves)
	}
	return c
}

func (m *mutator) anyStyle() style { return style(m.IntN(int(styles))) }

// replace returns c with a new value for one parameter.
func (m *mutator) replace(c call, param int) call {
	c = cloneCall(c)
	t, old := m.params[param], c.Args[param].Elems
	length := len(old)
	if length == 0 || m.IntN(3) == 0 {
		length = m.IntN(min(m.elements, 12) + 1)
	}
	c.Args[param] = m.value(t, m.anyStyle(), length)
	if t.text() && len(m.texts) > 0 && m.IntN(2) == 0 {
		var word []value
		for _, b := range []byte(pick(m.generator, m.texts...)) {
			word = append(word, value{Bits: uint64(b)})
		}
		if around := pick(m.generator, old, old, c.Args[param].Elems); m.IntN(3) > 0 {
			word = slices.Insert(around, pick(m.generator, 0, len(around), m.IntN(len(around)+1)), word...)
		}
		c.Args[param].Elems = word[:min(len(word), m.elements-1)]
	}
	return c
}

// withGlobals returns c with new values for some of the globals that vary.
func (m *mutator) withGlobals(c call) call {
	c = cloneCall(c)
	c.Globals = map[string]value{}
	s, all := m.anyStyle(), m.IntN(2) == 0
	for _, name := range m.names {
		if all || m.IntN(2) == 0 {
			c.Globals[name] = m.value(m.globals[name], s, 4)
		}
	}
	return c
}

// atConstants returns calls in which one scalar is one of the code's constants, or next to it.
func (m *mutator) atConstants(bases []call, most int) (calls []call) {
	for _, x := range first(mostConstants, m.numbers) {
		for param := range m.params {
			for _, by := range []int{0, 1, -1} {
				calls = append(calls, m.edit(pick(m.generator, bases...), func(leaves [][]leaf) {
					f := pick(m.generator, leaves[param%len(leaves)]...)
					f.value.Bits = f.neighbour(f.nearest(x), by)
				}))
			}
		}
	}
	m.Shuffle(len(calls), func(i, j int) { calls[i], calls[j] = calls[j], calls[i] })
	return first(most, calls)
}

// mutate changes c a little. operands are those of a comparison that it came close to turning.
func (m *mutator) mutate(c call, operands [2]float64) call {
	switch n := m.IntN(12); {
	case n == 0 && len(m.names) > 0:
		return m.withGlobals(c)
	case n == 1 && len(m.params) > 0:
		return m.replace(c, m.IntN(len(m.params)))
	case n == 2 && slices.ContainsFunc(m.params, (*ctype).letters):
		c = cloneCall(c)
		if i := m.IntN(len(m.params)); m.params[i].letters() && m.IntN(2) == 0 {
			m.recase(c.Args[i].Elems)
		} else {
			m.relate(c)
		}
		return c
	}
	return m.edit(c, func(leaves [][]leaf) {
		for range pick(m.generator, 1, 1, 1, 2, 3) {
			m.changeLeaf(leaves, operands)
		}
	})
}

func (m *mutator) changeLeaf(leaves [][]leaf, operands [2]float64) {
	g := m.generator
	anyLeaf := func() leaf { return pick(g, pick(g, leaves...)...) }
	f, sign := anyLeaf(), pick(g, 1.0, -1.0)
	switch x := f.get(); m.IntN(11) {
	case 0:
		f.value.Bits = m.scalar(f.ctype, m.anyStyle())
	case 1:
		if len(m.whole) > 0 && f.kind == integer {
			f.value.Bits = f.neighbour(uint64(pick(g, m.whole...)), pick(g, 0, 0, 1, -1))
		} else if len(m.numbers) > 0 {
			f.value.Bits = f.neighbour(f.nearest(pick(g, 1, sign)*pick(g, m.numbers...)), pick(g, 0, 0, 1, -1))
		}
	case 2: // where an operand is an input itself, put the other one there
		for _, other := range slices.Concat(leaves...) {
			if side := slices.Index(operands[:], other.get()); side >= 0 && m.IntN(3) > 0 {
				other.value.Bits = other.neighbour(other.nearest(operands[1-side]), pick(g, 0, 0, 1, -1))
				break
			}
		}
	case 3:
		f.set(x + sign*(operands[0]-operands[1]))
	case 4:
		f.set(x + sign*(operands[0]-operands[1])*math.Pow(10, 1-4*m.Float64()))
	case 5:
		f.set(x * pick(g, operands[0]/operands[1], operands[1]/operands[0], 0.5, 2, -1, 10, 0.1))
	case 6:
		f.set(x * (1 + sign*math.Pow(10, -8*m.Float64()*m.Float64())))
	case 7:
		f.set(pick(g, 1, sign)*anyLeaf().get() + pick(g, 0, 0, 0, sign))
	case 8:
		f.set(pick(g, x, math.Round(x)) + sign*float64(m.IntN(5)))
	case 9:
		f.value.Bits = pick(g, f.neighbour(f.value.Bits, int(sign)), f.value.Bits^1<<m.IntN(f.bits))
	default:
		f.set(pick(g, 0, 0, sign, operands[0], operands[1]))
	}
}

// between returns the call that lies a share of the way from a to b, where both have the same form.
func (m *mutator) between(a, b call, share float64) call {
	var ends []leaf
	m.edit(b, func(leaves [][]leaf) { ends = slices.Concat(leaves...) })
	return m.edit(a, func(leaves [][]leaf) {
		for i, f := range slices.Concat(leaves...) {
			if i < len(ends) && ends[i].value.Bits != f.value.Bits {
				f.set(f.get() + share*(ends[i].get()-f.get()))
			}
		}
	})
}
