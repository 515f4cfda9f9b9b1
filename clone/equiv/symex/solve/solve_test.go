package solve

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

func edgy(r *rand.Rand, w uint8, float bool) uint64 {
	if float {
		return term.FloatBits([]float64{0, math.Copysign(0, -1), 1, 2.5, 3.5, 0.1, -7.25, 100, math.Inf(1), math.NaN()}[r.IntN(10)], w)
	}
	edges := []uint64{0, 1, 3, 8, math.MaxUint64, term.SignBit(w), term.SignBit(w) - 1, r.Uint64(), r.Uint64() >> 56}
	return edges[r.IntN(9)] & term.Mask(w)
}

// claim is a term, and the value that Apply gives for it without any simplification.
type claim struct {
	*term.Term
	value uint64
}

// claims makes random terms. The conditions in fixed give their variables values.
type claims struct {
	*rand.Rand
	term.Builder
	fixed []*term.Term
}

var none claim

func (g *claims) leaf(w uint8, float bool) claim {
	c := g.Const(w, edgy(g.Rand, w, float))
	if g.IntN(3) == 0 {
		return claim{c, c.K}
	}
	v := g.Make(term.Node{Op: term.Var, W: w, K: uint64(len(g.fixed))})
	g.fixed = append(g.fixed, g.Make(term.Node{Op: term.Eq, W: 1, A: v, B: c}))
	return claim{v, c.K}
}

func (g *claims) apply(op term.Op, w uint8, k uint64, x, y, z claim) claim {
	made := g.Make(term.Node{Op: op, W: w, K: k, A: x.Term, B: y.Term, C: z.Term})
	return claim{made, term.Apply(op, w, x.W, k, x.value, y.value, z.value)}
}

func (g *claims) integer(w uint8, depth int) claim {
	sub := func(w uint8) claim { return g.integer(w, depth-1) }
	switch pick := g.IntN(8); {
	case depth == 0:
		return g.leaf(w, false)
	case w == 1:
		w = 8 << g.IntN(4)
		return g.apply(term.Eq+term.Op(g.IntN(int(term.MulFits-term.Eq)+1)), 1, 0, sub(w), sub(w), none)
	case pick == 0 && w > 8:
		return g.apply(term.ZExt+term.Op(g.IntN(2)), w, 0, sub(w/2), none, none)
	case pick == 1 && w > 8:
		return g.apply(term.Concat, w, 0, sub(w/2), sub(w/2), none)
	case pick == 2 && w < 64:
		return g.apply(term.Extract, w, uint64(g.IntN(3)*int(w/2)), sub(2*w), none, none)
	case pick == 3:
		return g.apply(term.Ite, w, 0, sub(1), sub(w), sub(w))
	}
	return g.apply(term.Add+term.Op(g.IntN(int(term.AShr-term.Add)+1)), w, 0, sub(w), sub(w), none)
}

func (g *claims) float(op term.Op, w uint8) claim {
	x := g.leaf(w, true)
	switch f := term.Float(x.value, w); {
	case op <= term.FLe:
		return g.apply(op, 1, 0, x, g.leaf(w, true), none)
	case op <= term.FDiv:
		return g.apply(op, w, 0, x, g.leaf(w, true), none)
	case op == term.FConv:
		return g.apply(op, 96-w, 0, x, none, none)
	case op <= term.UToF:
		return g.apply(op, w, 0, g.leaf(64, false), none, none)
	case op == term.Call:
		return g.apply(op, w, uint64(1+g.IntN(7)), x, none, none)
	case f >= 0 && f < 1000:
		return g.apply(op, 32, 0, x, none, none)
	}
	return x
}

// Evaluation, simplification and the text for z3 are three accounts of each operation. Proofs need all to agree.
func TestZ3AgreesWithEvaluation(t *testing.T) {
	g := &claims{Rand: rand.New(rand.NewPCG(3, 4))}
	s := New(t.Context(), "z3")
	defer s.Close()
	for round := range 60 {
		g.fixed = nil
		wrong, floats := g.Const(1, 0), round < int(term.Call-term.FEq)+1
		for range 20 {
			var c claim
			if floats {
				c = g.float(term.FEq+term.Op(round), 32<<g.IntN(2))
			} else {
				c = g.integer([]uint8{1, 8, 32, 64}[g.IntN(4)], 1+g.IntN(3))
			}
			if !floats || c.W == 1 || !isNaN(c.value, c.W) {
				right := g.Make(term.Node{Op: term.Eq, W: 1, A: c.Term, B: g.Const(c.W, c.value)})
				wrong = g.Make(term.Node{Op: term.Or, W: 1, A: wrong, B: g.Not(right)})
			}
		}
		for want, goal := range map[Verdict]*term.Term{Impossible: wrong, Found: g.Not(wrong)} {
			if got, _, err := s.check(encode(append(g.fixed, goal), floats), 50_000_000); got != want || err != nil {
				t.Errorf("round %d: verdict %d, want %d (%v)", round, got, want, err)
			}
		}
	}
}
