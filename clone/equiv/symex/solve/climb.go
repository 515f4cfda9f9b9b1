package solve

import (
	"math"
	"slices"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// evaluationsPerUnit is how many terms are evaluated in the time of one unit of effort.
const evaluationsPerUnit = 16

// climber changes one variable at a time so that conditions come nearer to holding.
// It evaluates terms as the processor does, so float arithmetic costs it no more than any other.
type climber struct {
	*Solver
	variables []Variable
	model     []uint64

	terms  []*term.Term
	steps  []step // one for each term
	values []uint64
	conds  []int32
	inputs []int32   // the steps that read a variable
	hints  []float64 // the constants nearest to the goals
	exact  []uint64  // the same, as bits

	stale       uint64 // Vars of the terms whose values are out of date
	distance    float64
	evaluations int // left
}

// step is a term whose operands are indices in values.
type step struct {
	*term.Term
	a, b, c int32
	aw      uint8
}

func (s *Solver) climber(conds []*term.Term, q Query) *climber {
	c := &climber{Solver: s, variables: q.Variables, model: slices.Clone(q.Model), stale: math.MaxUint64}
	c.terms = below(conds, nil)
	s.Spent += len(c.terms)
	index := make(map[*term.Term]int32, len(c.terms))
	c.steps, c.values = make([]step, len(c.terms)), make([]uint64, len(c.terms))
	for i, t := range c.terms {
		index[t] = int32(i)
		c.steps[i] = step{Term: t, a: index[t.A], b: index[t.B], c: index[t.C]}
		switch {
		case t.Op == term.Var:
			c.inputs = append(c.inputs, int32(i))
		case t.Op == term.Const:
			c.values[i] = t.K
		case t.A != nil:
			c.steps[i].aw = t.A.W
		}
	}
	for _, t := range conds {
		c.conds = append(c.conds, index[t])
	}
	for _, t := range slices.Backward(c.terms[:c.conds[0]+1]) {
		for _, o := range [...]*term.Term{t.A, t.B} {
			if o == nil || o.Op != term.Const || o.W == 1 || len(c.exact) == 8 || slices.Contains(c.exact, o.K) {
				continue
			}
			hint := float64(term.Signed(o.K, o.W))
			if t.Op >= term.FEq {
				hint = term.Float(o.K, o.W)
			}
			c.hints, c.exact = append(c.hints, hint), append(c.exact, o.K)
		}
	}
	c.distance = c.measure()
	return c
}

func (c *climber) set(in step, bits uint64) {
	c.model[in.K] = bits & term.Mask(in.W)
	c.stale |= in.Vars
}

// measure returns 0 if all conditions hold, and more the further they are from it.
func (c *climber) measure() float64 {
	c.evaluations -= 8 + len(c.conds) + len(c.steps)/4
	for i := range c.steps {
		switch s := &c.steps[i]; {
		case s.Vars&c.stale == 0:
		case s.Op == term.Var:
			c.values[i] = c.model[s.K]
		default:
			c.evaluations--
			c.values[i] = term.Apply(s.Op, s.W, s.aw, s.K, c.values[s.a], c.values[s.b], c.values[s.c])
		}
	}
	c.stale = 0
	sum := 0.0
	for _, i := range c.conds {
		if c.values[i] == 0 {
			c.evaluations -= 4
			sum += 1 + math.Log2(1+c.gap(i, 1, 6))
		}
	}
	return sum
}

// gap says how far a truth value is from want, in representable values of the operands that it compares.
func (c *climber) gap(i int32, want uint64, depth int) float64 {
	s := &c.steps[i]
	x, y := c.values[s.a], c.values[s.b]
	switch {
	case c.values[i] == want:
		return 0
	case depth == 0:
	case s.Negated() != nil:
		return c.gap(s.a, want^1, depth)
	case s.Op == term.And, s.Op == term.Or:
		left, right := c.gap(s.a, want, depth-1), c.gap(s.b, want, depth-1)
		if (s.Op == term.And) == (want == 1) {
			return left + right
		}
		return min(left, right)
	case s.aw == 1 && (s.Op == term.Eq || s.Op == term.Xor):
		// Either of two truth values that are compared may change.
		return min(c.gap(s.a, x^1, depth-1), c.gap(s.b, y^1, depth-1))
	case s.Op == term.ULt:
		return 1 + float64(max(x, y)-min(x, y))
	case s.Op == term.Eq, s.Op == term.SLt:
		return apart(term.Signed(x, s.aw), term.Signed(y, s.aw))
	case s.Op == term.FEq, s.Op == term.FLt, s.Op == term.FLe:
		if isNaN(x, s.aw) || isNaN(y, s.aw) {
			break
		}
		return apart(rank(x, s.aw), rank(y, s.aw))
	}
	return 0x1p65
}

func apart(x, y int64) float64 { return 1 + float64(uint64(max(x, y)-min(x, y))) }

func infinity(w uint8) uint64 { return term.FloatBits(math.Inf(1), w) }

func isNaN(bits uint64, w uint8) bool { return bits&^term.SignBit(w) > infinity(w) }

// rank numbers the floats in their order.
func rank(bits uint64, w uint8) int64 {
	if bits&term.SignBit(w) != 0 {
		return -int64(bits &^ term.SignBit(w))
	}
	return int64(bits)
}

// shifted returns the value that is some places from bits, or bits if that would be no finite float.
func (v Variable) shifted(bits uint64, places int64) uint64 {
	if !v.Float {
		return bits + uint64(places)
	}
	r := rank(bits, v.W) + places
	if size := uint64(max(r, -r)); size < infinity(v.W) {
		return size | term.Truth(r < 0)*term.SignBit(v.W)
	}
	return bits
}

func (v Variable) from(f float64) uint64 {
	if v.Float {
		return term.FloatBits(f, v.W)
	}
	return uint64(int64(f))
}

func (c *climber) busy() bool { return c.distance > 0 && c.evaluations > 0 }

// try keeps a value if it brings the conditions nearer.
func (c *climber) try(in step, bits uint64) bool {
	old := c.model[in.K]
	if !c.busy() || bits&term.Mask(in.W) == old {
		return false
	}
	c.set(in, bits)
	if d := c.measure(); d < c.distance {
		c.distance = d
		return true
	}
	c.set(in, old)
	return false
}

// search reports whether it found a model within the effort.
func (c *climber) search(effort int) bool {
	c.evaluations = effort * evaluationsPerUnit
	for round := 0; c.busy() && len(c.inputs) > 0; round++ {
		before, failing := c.distance, c.failingInputs()
		if len(failing) == 0 {
			break
		}
		for _, move := range []func(step){c.jump, c.slide} {
			for _, in := range failing {
				move(in)
			}
		}
		if c.busy() && c.distance > before-0.01 {
			c.scatter(failing, round)
		}
	}
	c.Spent += effort - c.evaluations/evaluationsPerUnit
	return c.distance == 0
}

// failingInputs returns the variables of the conditions that do not hold.
func (c *climber) failingInputs() (failing []step) {
	c.measure()
	var vars uint64
	for _, i := range c.conds {
		if c.values[i] == 0 {
			vars |= c.steps[i].Vars
		}
	}
	for _, i := range c.inputs {
		if c.steps[i].Vars&vars != 0 {
			failing = append(failing, c.steps[i])
		}
	}
	return failing
}

// jump tries values that conditions often ask for, the plainest first.
func (c *climber) jump(in step) {
	v := c.variables[in.K]
	for _, f := range [...]float64{1, 0, -1, 2} {
		c.try(in, v.from(f))
	}
	for i, f := range c.hints {
		if !v.Float && math.Abs(f) > 1<<53 {
			c.try(in, c.exact[i])
		}
		if math.Abs(f) <= math.MaxFloat32 {
			for _, near := range [...]float64{f, f + 1, f - 1, -f} {
				c.try(in, v.from(near))
			}
		}
	}
	for _, i := range c.inputs[:min(len(c.inputs), 8)] {
		if other := c.steps[i].K; c.variables[other] == v {
			c.try(in, c.model[other])
		}
	}
}

// slide takes steps that double while they help, and halve when they do not.
func (c *climber) slide(in step) {
	v := c.variables[in.K]
	starts := []int{0, int(v.W) / 4}
	if v.Float {
		starts = []int{map[uint8]int{32: 23, 64: 52}[v.W]}
	}
	for _, k := range starts {
		for sign := int64(1); k >= 0 && c.busy(); {
			if c.try(in, v.shifted(c.model[in.K], sign<<k)) {
				k = min(k+1, max(int(v.W)-3, 0))
			} else if sign = -sign; !c.try(in, v.shifted(c.model[in.K], sign<<k)) {
				k--
			}
		}
	}
}

// scatter leaves a dead end for the best of some random points, which lie further out as the rounds go by.
func (c *climber) scatter(failing []step, round int) {
	from := slices.Clone(c.model)
	best, least := from, math.Inf(1)
	for range 16 {
		c.reset(from)
		for _, i := range c.inputs {
			in := c.steps[i]
			odds := 2 + 4*int(term.Truth(!slices.Contains(failing, in)))
			if c.random.IntN(odds) == 0 || len(c.inputs) == 1 {
				c.set(in, c.draw(c.variables[in.K], round))
			}
		}
		if d := c.measure(); d < least && !slices.Equal(c.model, from) {
			best, least = slices.Clone(c.model), d
		}
		if least == 0 || c.evaluations <= 0 {
			break
		}
	}
	c.reset(best)
}

func (c *climber) draw(v Variable, round int) uint64 {
	span := min(4<<min(round/2, 8), 1000)
	f := c.random.Float64()*2 - 1
	if !v.Float {
		return v.from(math.Ldexp(f, 1+c.random.IntN(min(span, int(v.W)))))
	}
	if f = math.Ldexp(f, c.random.IntN(2*span)-span/2-span/4); c.random.IntN(3) == 0 {
		f = math.Round(f)
	}
	return v.shifted(0, rank(v.from(f), v.W))
}

func (c *climber) reset(model []uint64) {
	for _, i := range c.inputs {
		if in := c.steps[i]; c.model[in.K] != model[in.K] {
			c.set(in, model[in.K])
		}
	}
	c.distance = c.measure()
}

// adopt moves to values from z3, and reports whether they are a model.
func (c *climber) adopt(values map[int]uint64) bool {
	model := slices.Clone(c.model)
	for i, bits := range values {
		model[i] = bits
	}
	c.reset(model)
	return c.distance == 0
}

// shrink makes a model plainer. The values of z3 are often huge or NaN for no reason, and then make loops long.
func (c *climber) shrink(old []uint64) {
	c.evaluations = 0
	for _, i := range c.inputs {
		in := c.steps[i]
		v, found := c.variables[in.K], c.model[in.K]
		plainer := []uint64{old[in.K], 0, v.from(1), v.from(-1)}
		if v.Float {
			plainer = append(plainer, v.from(math.Round(term.Float(found, v.W))), v.from(100), v.from(-100))
		}
		for w := uint8(4); !v.Float && w < v.W; w += 4 {
			plainer = append(plainer, found&term.Mask(w), found|^term.Mask(w))
		}
		for _, bits := range append(plainer, found) {
			if c.set(in, bits); c.model[in.K] == found || c.measure() == 0 {
				break
			}
		}
	}
	c.Spent -= c.evaluations / evaluationsPerUnit
}
