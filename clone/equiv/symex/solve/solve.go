// Package solve finds inputs that meet conditions. A local search answers most queries, and nearly all
// about floats; z3 answers the rest, and only z3 can say that there is no answer.
// Every model is checked by evaluation. All work is counted, not timed, so that answers repeat.
package solve

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/bddup/bddup/clone/equiv/symex/term"
)

// Verdict is the answer to a query.
type Verdict uint8

// The verdicts.
const (
	GaveUp Verdict = iota
	Found
	Impossible
)

// Variable is an input.
type Variable struct {
	W     uint8
	Float bool
}

// Query asks for a model of Goals, Path and Assumed. Model meets the last two.
type Query struct {
	Goals, Path []*term.Term
	// Assumed are conditions such as that nothing overflows, which are costly and seldom decide.
	Assumed   []*term.Term
	Variables []Variable
	Model     []uint64
	// Effort is about the most that one attempt may spend.
	Effort int
}

// Solver answers queries about the terms of one Builder. It starts z3 when it first needs it.
type Solver struct {
	// Spent is the work so far, in units of z3's rlimit.
	Spent int

	z3         z3
	random     *rand.Rand
	impossible map[string]bool
}

// New returns a solver that runs the program z3 until ctx ends or Close is called.
func New(ctx context.Context, program string) *Solver {
	return &Solver{z3: z3{ctx: ctx, program: program}, random: rand.New(rand.NewPCG(1, 1)), impossible: map[string]bool{}}
}

// Close ends z3.
func (s *Solver) Close() { s.z3.close() }

// Guess looks for a model by local search alone.
func (s *Solver) Guess(q Query) ([]uint64, bool) {
	c := s.climber(related(q.Goals, q.Path, q.Assumed), q)
	return c.model, c.search(q.Effort)
}

// Solve answers a query. The error is about z3 itself.
func (s *Solver) Solve(q Query) ([]uint64, Verdict, error) {
	s.Spent += (len(q.Path) + len(q.Assumed)) / 8
	core, all := related(q.Goals, q.Path), related(q.Goals, q.Path, q.Assumed)
	if s.impossible[key(core)] || s.impossible[key(all)] {
		return nil, Impossible, nil
	}
	c := s.climber(all, q)
	quick := min(q.Effort/32, 500+4*len(c.steps))
	if c.search(quick) {
		return c.model, Found, nil
	}
	ask := func(conds []*term.Term, floats bool, effort int) (verdict Verdict, more bool, err error) {
		asked := conds
		if !floats {
			asked = connected(conds, len(q.Goals))
		}
		verdict, values, err := s.check(encode(asked, floats), effort)
		if verdict == Impossible {
			s.impossible[key(conds)] = true
		}
		if verdict != Found {
			return verdict, false, err
		}
		if c.adopt(values) || c.search(quick) {
			c.shrink(q.Model)
			return Found, false, nil
		}
		return GaveUp, true, nil
	}
	// At first z3 takes each result of float arithmetic to be any value at all.
	verdict, more, err := ask(core, false, q.Effort)
	if more && len(all) > len(core) {
		verdict, more, err = ask(all, false, q.Effort)
	}
	if verdict != GaveUp || err != nil {
		return c.model, verdict, err
	}
	if c.reset(q.Model); c.search(q.Effort / 4) {
		c.shrink(q.Model)
		return c.model, Found, nil
	}
	if cost := floatCost(c.terms); more && cost > 0 && cost <= q.Effort {
		verdict, _, err = ask(all, true, q.Effort)
	}
	return c.model, verdict, err
}

// related returns the goals, then the conditions that share unknowns with them, directly or through others.
func related(goals []*term.Term, groups ...[]*term.Term) []*term.Term {
	conds := slices.Concat(groups...)
	var vars uint64
	for _, g := range goals {
		vars |= g.Vars
	}
	for before := uint64(0); vars != before; {
		before = vars
		for _, c := range conds {
			if c.Vars&vars != 0 {
				vars |= c.Vars
			}
		}
	}
	return slices.Concat(goals, slices.DeleteFunc(conds, func(c *term.Term) bool { return c.Vars&vars == 0 }))
}

// connected returns the conditions that are tied to the first few other than through float arithmetic.
func connected(conds []*term.Term, first int) []*term.Term {
	free := func(t *term.Term) bool { return t.Op >= term.FAdd }
	parent := map[*term.Term]*term.Term{}
	var root func(*term.Term) *term.Term
	root = func(t *term.Term) *term.Term {
		if parent[t] == nil {
			return t
		}
		parent[t] = root(parent[t])
		return parent[t]
	}
	tie := func(t, o *term.Term) {
		if o != nil && o.Op != term.Const && root(t) != root(o) {
			parent[root(o)] = root(t)
		}
	}
	for _, t := range below(conds, free) {
		if !free(t) {
			tie(t, t.A)
			tie(t, t.B)
			tie(t, t.C)
		}
	}
	for _, goal := range conds[:first] {
		tie(conds[0], goal)
	}
	return slices.DeleteFunc(slices.Clone(conds), func(c *term.Term) bool { return root(c) != root(conds[0]) })
}

func key(conds []*term.Term) string {
	var b []byte
	for _, c := range conds {
		b = binary.AppendUvarint(b, uint64(c.ID))
	}
	return string(b)
}

// below lists the roots and their operands, each after its own, not looking into those that are closed.
func below(roots []*term.Term, closed func(*term.Term) bool) []*term.Term {
	var order []*term.Term
	seen := map[*term.Term]bool{nil: true}
	var visit func(*term.Term)
	visit = func(t *term.Term) {
		if seen[t] {
			return
		}
		seen[t] = true
		if closed == nil || !closed(t) {
			visit(t.A)
			visit(t.B)
			visit(t.C)
		}
		order = append(order, t)
	}
	for _, t := range roots {
		visit(t)
	}
	return order
}
