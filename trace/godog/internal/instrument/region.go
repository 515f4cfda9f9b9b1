package instrument

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// A condition that is no check decides between stretches of code, one of which the
// run never shows. This file says how far they reach, and what they may do.

func statementsOf(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		if len(n.List) > 0 {
			if _, clauses := n.List[0].(*ast.CaseClause); clauses {
				return nil
			}
		}
		return n.List
	case *ast.CaseClause:
		return n.Body
	}
	return nil
}

// following returns the statements after s: those that are sure to come next, and all
// up to the end of the function.
func (g *glueWriter) following(s ast.Node) (next, all []ast.Stmt) {
	adjacent := true
	for ; s != g.function; s = g.parents[s] {
		list := statementsOf(g.parents[s])
		if i := slices.IndexFunc(list, func(other ast.Stmt) bool { return other == s }); i >= 0 {
			all = append(all, list[i+1:]...)
		}
		if adjacent {
			next = all
		}
		adjacent = adjacent && !isLoop(g.parents[s])
	}
	return next, all
}

func isLoop(n ast.Node) bool {
	switch n.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

// extent returns the statements whose running depends on a decision in s, and whether
// they reach to the end of the function.
func (g *glueWriter) extent(s ast.Stmt) (nodes []ast.Node, returns bool) {
	defers := containsOwn(s, func(*ast.DeferStmt) bool { return true })
	if !g.jumps(s) && !defers {
		return []ast.Node{s}, false
	}
	for n := g.parents[s]; n != g.function; n = g.parents[n] {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
			s = n.(ast.Stmt)
		}
	}
	nodes = []ast.Node{s}
	if !containsOwn(s, g.maySucceed) && !defers {
		return nodes, false
	}
	_, rest := g.following(s)
	for _, next := range rest {
		nodes = append(nodes, next)
	}
	return nodes, true
}

// region describes the decision in s, for a hook at the given position. If the
// decision is the whole condition of an if, the hook has told all of that condition.
func (g *glueWriter) region(u *unit, s ast.Stmt, at token.Pos, whole bool) *probe.Region {
	nodes, returns := g.extent(s)
	from, to := nodes[0].Pos(), nodes[len(nodes)-1].End()
	mayFail := containsOwn(nodes[0], g.returnsError)
	copies, cleansUp, enclosed := false, false, nodes[0] != s
	if decision, ok := s.(*ast.IfStmt); ok && nodes[0] == s {
		sides := []ast.Node{decision.Body, decision.Else}
		if decision.Else == nil {
			sides[1] = &ast.EmptyStmt{Semicolon: decision.End(), Implicit: true}
		}
		cleansUp = whole && consistsOf(sides, g.cleansUp)
		if copies = whole && !returns && consistsOf(sides, g.copies); !whole {
			sides = append([]ast.Node{decision.Cond}, sides...)
		}
		nodes = append(sides, nodes[1:]...)
	}
	r := g.describeRegion(u, at, nodes...)
	r.From, r.To, r.Returns, r.MayFail, r.Copies = g.id(from, 0), g.id(to, 0), returns, mayFail, copies
	// What is left of a loop that has begun does not show in any variable.
	r.CleansUp, r.Open = cleansUp, r.Open || enclosed
	return r
}

// consistsOf reports whether the sides of an if are blocks that have no other statements than wanted ones.
func consistsOf(sides []ast.Node, wanted func(ast.Stmt) bool) bool {
	return all(sides, func(side ast.Node) bool {
		_, isIf := side.(*ast.IfStmt)
		return !isIf && all(statementsOf(side), wanted)
	})
}

// cleansUp reports whether a statement does nothing but free what variables and fields hold.
func (g *glueWriter) cleansUp(s ast.Stmt) bool {
	statement, ok := s.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := statement.X.(*ast.CallExpr)
	return ok && g.callee(call).rule == probe.CleansUp && all(call.Args, g.isPath)
}

// copies reports whether a statement does nothing but assign constants, variables and fields to one another.
func (g *glueWriter) copies(s ast.Stmt) bool {
	assign, ok := s.(*ast.AssignStmt)
	return ok && assign.Tok == token.ASSIGN && all(slices.Concat(assign.Lhs, assign.Rhs), func(e ast.Expr) bool {
		return g.isPath(e) || g.info.Types[e].Value != nil || g.info.Types[e].IsNil()
	})
}

func (g *glueWriter) describeRegion(u *unit, at token.Pos, nodes ...ast.Node) *probe.Region {
	r := &probe.Region{Abridged: g.isOnlyAStep()}
	r.Shape, r.Inputs, r.Open = g.shape(u, at, r.Abridged, nodes...)
	does := g.closure(g.summaryOf(span{nodes[0].Pos(), nodes[len(nodes)-1].End()}, nodes...))
	r.Writes, r.Mutates = sortedKeys(does.writes), does.mutates || does.keepsReference
	r.Skips = does.skips || g.skipsIndirectly
	for v, isGlue := range does.variables {
		r.Open = r.Open || isGlue && !g.isTableVariable(v)
	}
	r.Open = r.Open || does.callees[anyFunction] || does.reads[contextValues] || g.someLoose
	return r
}

// isOnlyAStep reports whether nothing but godog calls the function, so that all its errors are alike.
func (g *glueWriter) isOnlyAStep() bool {
	if lit, ok := g.function.(*ast.FuncLit); ok {
		return g.isRegistered(lit) && g.errorName == ""
	}
	return !g.usedByGlue[g.key(g.function)] && g.errorName == ""
}

type span struct{ from, to token.Pos }

func (s span) Pos() token.Pos { return s.from }
func (s span) End() token.Pos { return s.to }
