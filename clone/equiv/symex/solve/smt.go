package solve

import (
	"fmt"
	"strings"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// script is a query in SMT-LIB. The variable with index i is called vi.
type script struct {
	text      string
	variables []string
	floats    bool
	// cost is what z3 spends on reading and expanding it, which its rlimit hardly counts.
	cost int
	// linear says that it has no product of unknowns and no division.
	linear bool
}

// circuit estimates the effort of turning an operation into gates.
func circuit(t *term.Term) (cost int, linear bool) {
	switch t.Op {
	case term.UDiv, term.SDiv, term.URem, term.SRem:
		return 8 * int(t.W) * int(t.W), false
	case term.FEq, term.FLt, term.FLe:
		return 48 * int(t.A.W), true
	case term.Mul, term.MulFits:
		if t.B.Op != term.Const {
			return 4 * int(t.A.W) * int(t.A.W), false
		}
		return 32 * int(t.A.W), t.Op == term.Mul && t.B.K < 256
	}
	return 80, true
}

// floatCost estimates the effort that z3 needs for the float arithmetic among the terms.
func floatCost(terms []*term.Term) int {
	cost := 0
	for _, t := range terms {
		switch {
		case t.Op == term.FDiv, t.Op == term.Call && term.Functions[t.K].Name == "sqrt":
			cost += 8000 * int(t.W)
		case t.Op == term.FMul:
			cost += 2000 * int(t.W)
		case t.Op >= term.FAdd && (t.Op != term.Call || term.Functions[t.K].SMT != ""):
			cost += 500 * int(t.W)
		}
	}
	return cost
}

// encode writes every term as a bit vector. The result of float arithmetic is a free constant, which,
// if floats is set, is tied to z3's own result. That leaves the bits of a NaN open, as hardware does.
func encode(conds []*term.Term, floats bool) script {
	s := script{floats: floats, linear: !floats}
	free := func(t *term.Term) bool {
		return t.Op >= term.FAdd && (!floats || t.Op == term.Call && term.Functions[t.K].SMT == "")
	}
	var declared, bound, claims strings.Builder
	lets := 0
	for _, t := range below(conds, free) {
		cost, linear := circuit(t)
		s.cost, s.linear = s.cost+cost, s.linear && linear
		switch {
		case t.Op == term.Const:
		case t.Op == term.Var, t.Op == term.Undef, t.Op >= term.FAdd:
			fmt.Fprintf(&declared, "(declare-const %s (_ BitVec %d))\n", name(t), t.W)
			if t.Op == term.Var {
				s.variables = append(s.variables, name(t))
			} else if t.Op != term.Undef && !free(t) {
				claims.WriteString(" " + floatClaim(t))
			}
		default:
			fmt.Fprintf(&bound, "(let ((%s %s))\n", name(t), expression(t))
			lets++
		}
	}
	for _, c := range conds {
		fmt.Fprintf(&claims, " (= %s #b1)", name(c))
	}
	s.text = fmt.Sprintf("%s(assert %s(and true%s)%s)\n", &declared, &bound, &claims, strings.Repeat(")", lets))
	return s
}

func name(t *term.Term) string {
	switch t.Op {
	case term.Const:
		return constant(t.K, t.W)
	case term.Var:
		return fmt.Sprint("v", t.K)
	}
	return fmt.Sprint("t", t.ID)
}

func constant(v uint64, w uint8) string { return fmt.Sprintf("(_ bv%d %d)", v, w) }

var operators = map[term.Op]string{
	term.Add: "bvadd", term.Sub: "bvsub", term.Mul: "bvmul", term.UDiv: "bvudiv", term.SDiv: "bvsdiv",
	term.SRem: "bvsrem", term.And: "bvand", term.Or: "bvor", term.Xor: "bvxor", term.Shl: "bvshl", term.LShr: "bvlshr",
	term.AShr: "bvashr", term.Concat: "concat", term.Eq: "=", term.ULt: "bvult", term.SLt: "bvslt",
	term.URem: "bvurem", term.AddFits: "bvadd", term.SubFits: "bvsub", term.MulFits: "bvmul",
	term.FAdd: "fp.add", term.FSub: "fp.sub", term.FMul: "fp.mul", term.FDiv: "fp.div",
}

func expression(t *term.Term) string {
	x, op := name(t.A), operators[t.Op]
	switch t.Op {
	case term.ZExt:
		return fmt.Sprintf("((_ zero_extend %d) %s)", t.W-t.A.W, x)
	case term.SExt:
		return fmt.Sprintf("((_ sign_extend %d) %s)", t.W-t.A.W, x)
	case term.Extract:
		return fmt.Sprintf("((_ extract %d %d) %s)", t.K+uint64(t.W)-1, t.K, x)
	case term.Ite:
		return fmt.Sprintf("(ite (= %s #b1) %s %s)", x, name(t.B), name(t.C))
	case term.Eq, term.ULt, term.SLt:
		return fmt.Sprintf("(ite (%s %s %s) #b1 #b0)", op, x, name(t.B))
	case term.AddFits, term.SubFits, term.MulFits:
		extra := uint8(1)
		if t.Op == term.MulFits {
			extra = t.A.W
		}
		return fmt.Sprintf("(ite (= (%[1]s (%[2]s %[3]s) (%[2]s %[4]s)) (%[2]s (%[1]s %[3]s %[4]s))) #b1 #b0)",
			op, fmt.Sprintf("(_ sign_extend %d)", extra), x, name(t.B))
	case term.FEq, term.FLt, term.FLe:
		relation := map[term.Op]string{term.FEq: "=", term.FLt: "bvslt", term.FLe: "bvsle"}[t.Op]
		numberA, rankA := floatOrder(t.A)
		numberB, rankB := floatOrder(t.B)
		return fmt.Sprintf("(ite (and %s %s (%s %s %s)) #b1 #b0)", numberA, numberB, relation, rankA, rankB)
	}
	return fmt.Sprintf("(%s %s %s)", op, x, name(t.B))
}

// floatOrder says, without the theory of floats, that t is no NaN, and gives its rank.
func floatOrder(t *term.Term) (number, rank string) {
	size := fmt.Sprintf("(bvand %s %s)", name(t), constant(term.SignBit(t.W)-1, t.W))
	// Inverting, which needs no adder, leaves -1 out of the ranks. Only their order matters.
	return fmt.Sprintf("(bvule %s %s)", size, constant(infinity(t.W), t.W)),
		fmt.Sprintf("(ite (bvugt %s %s) (bvnot %s) %[3]s)", name(t), constant(term.SignBit(t.W), t.W), size)
}

func floatClaim(t *term.Term) string {
	format := map[uint8]string{32: "8 24", 64: "11 53"}
	float := func(t *term.Term) string { return fmt.Sprintf("((_ to_fp %s) %s)", format[t.W], name(t)) }
	var result string
	switch t.Op {
	case term.FToS:
		return fmt.Sprintf("(= %s ((_ fp.to_sbv %d) RTZ %s))", name(t), t.W, float(t.A))
	case term.FToU:
		return fmt.Sprintf("(= %s ((_ fp.to_ubv %d) RTZ %s))", name(t), t.W, float(t.A))
	case term.FConv:
		result = fmt.Sprintf("((_ to_fp %s) RNE %s)", format[t.W], float(t.A))
	case term.SToF:
		result = fmt.Sprintf("((_ to_fp %s) RNE %s)", format[t.W], name(t.A))
	case term.UToF:
		result = fmt.Sprintf("((_ to_fp_unsigned %s) RNE %s)", format[t.W], name(t.A))
	case term.Call:
		result = fmt.Sprintf("(%s %s)", term.Functions[t.K].SMT, float(t.A))
	default:
		result = fmt.Sprintf("(%s RNE %s %s)", operators[t.Op], float(t.A), float(t.B))
	}
	return fmt.Sprintf("(= %s %s)", float(t), result)
}
