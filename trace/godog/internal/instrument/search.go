package instrument

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// Glue looks for an element in many ways: it returns from the loop, sets a flag
// or skips the others. Each is one decision, whether some element matches, and
// the probe gives them all one term.

// search is a range loop that does nothing until an element matches.
type search struct {
	loop *ast.RangeStmt
	// test has the value match for the element that is looked for.
	test  ast.Expr
	match bool
	// found runs for that element, without the break that may end it.
	found []ast.Stmt
}

// searchIn returns the search that a loop makes, or nil.
func (g *gluer) searchIn(loop *ast.RangeStmt) *search {
	if len(loop.Body.List) == 0 {
		return nil
	}
	first, ok := loop.Body.List[0].(*ast.IfStmt)
	if !ok || first.Init != nil || first.Else != nil || !g.onlyComputes(first.Cond) {
		return nil
	}
	s := &search{loop: loop, test: first.Cond, match: true, found: first.Body.List}
	switch {
	case len(s.found) == 1 && isBranch(s.found[0], token.CONTINUE):
		s.match, s.found = false, loop.Body.List[1:]
	case len(loop.Body.List) > 1:
		return nil
	}
	if len(s.found) == 0 {
		return nil
	}
	last := s.found[len(s.found)-1]
	if isBranch(last, token.BREAK) {
		s.found = s.found[:len(s.found)-1]
	} else if !g.leaves(last) && !all(s.found, g.isRepeatable) {
		return nil
	}
	if slices.ContainsFunc(s.found, hasBranch) {
		return nil
	}
	return s
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}

func isBranch(s ast.Stmt, tok token.Token) bool {
	b, ok := s.(*ast.BranchStmt)
	return ok && b.Tok == tok && b.Label == nil
}

func hasBranch(s ast.Stmt) (found bool) {
	inspectBody(s, func(n ast.Node) bool {
		_, branch := n.(*ast.BranchStmt)
		found = found || branch
		return !found
	})
	return found
}

// onlyComputes reports whether e calls nothing but the library's pure functions.
func (g *gluer) onlyComputes(e ast.Expr) bool {
	pure := true
	ast.Inspect(e, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			c := g.callee(call)
			pure = pure && (c.conversion || c.builtin == "len" || c.class == probe.Pure)
		}
		return pure
	})
	return pure
}

// isRepeatable reports whether a second match would change nothing by running s again.
func (g *gluer) isRepeatable(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return s.Tok == token.ASSIGN && all(s.Rhs, func(e ast.Expr) bool { return g.info.Types[e].Value != nil }) &&
			all(s.Lhs, func(e ast.Expr) bool { return g.variable(e) != nil })
	case *ast.ExprStmt:
		call, ok := s.X.(*ast.CallExpr)
		return ok && g.aborts(call)
	}
	return false
}

// describeSearch describes s for the hook u, which is before its loop.
func (g *gluer) describeSearch(u *unit, s *search) *probe.Search {
	region := *u.node.Region
	returns := slices.ContainsFunc(s.found, func(s ast.Stmt) bool { return g.jumps(s) })
	region.Then, region.Else = g.arm(s.loop, s.found, false), g.arm(s.loop, nil, returns)
	d := &probe.Search{Test: g.id(s.test.Pos(), 1), Match: s.match, Region: &region}
	d.Plain = all(s.found, func(statement ast.Stmt) bool { return g.onlyReports(s, statement) })
	if !g.calls(s.test, token.NoPos) && !hasLogic(s.test) {
		g.standIns = map[*types.Var]*probe.Node{}
		for i, e := range []ast.Expr{s.loop.Key, s.loop.Value} {
			g.standIns[g.variable(e)] = &probe.Node{Op: probe.OpResult, ID: u.node.ID, N: 1 + i}
		}
		d.Unrun, g.standIns = g.expr(u, s.test), nil
	}
	return d
}

func hasLogic(e ast.Expr) (found bool) {
	ast.Inspect(e, func(n ast.Node) bool {
		b, ok := n.(*ast.BinaryExpr)
		found = found || ok && (b.Op == token.LAND || b.Op == token.LOR)
		return !found
	})
	return found
}

// onlyReports reports whether a statement does no more than hand on the element
// that was found, and constants that are the opposite if none was.
func (g *gluer) onlyReports(s *search, statement ast.Stmt) bool {
	var values, otherwise []ast.Expr
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		values = statement.Rhs
		for _, e := range statement.Lhs {
			initial, ok := g.initialValue(g.variable(e), s.loop)
			if otherwise = append(otherwise, initial); !ok || statement.Tok != token.ASSIGN {
				return false
			}
		}
	case *ast.ReturnStmt:
		next, _ := g.following(s.loop)
		if len(next) == 0 || !g.leaves(next[0]) {
			return false
		}
		values, otherwise = statement.Results, next[0].(*ast.ReturnStmt).Results
	}
	if len(values) == 0 || len(values) != len(otherwise) || g.calls(statement, token.NoPos) {
		return false
	}
	for i, e := range values {
		value, other := g.info.Types[e].Value, g.info.Types[otherwise[i]].Value
		if basicInfo(g.info.TypeOf(e))&types.IsBoolean == 0 {
			continue
		}
		if otherwise[i] == nil {
			other = constant.MakeBool(false)
		}
		if value == nil || other == nil || constant.BoolVal(value) == constant.BoolVal(other) {
			return false
		}
	}
	return true
}

// initialValue returns what a variable holds before a loop, which is nil for its
// zero value. It must be declared beside the loop and assigned only within it.
func (g *gluer) initialValue(v *types.Var, loop ast.Stmt) (initial ast.Expr, ok bool) {
	name := g.definitions[v]
	changesElsewhere := func(use *ast.Ident) bool {
		unary, _ := g.parentOf(use).(*ast.UnaryExpr)
		return !within(use.Pos(), loop) && (g.assigns(g.parentOf(use), use) || unary != nil && unary.Op == token.AND)
	}
	if name == nil || slices.ContainsFunc(g.uses[v], changesElsewhere) {
		return nil, false
	}
	switch declaration := g.parents[name].(type) {
	case *ast.AssignStmt:
		if len(declaration.Lhs) == len(declaration.Rhs) && g.parents[declaration] == g.parents[loop] {
			return declaration.Rhs[slices.Index(declaration.Lhs, ast.Expr(name))], true
		}
	case *ast.ValueSpec:
		if block := g.parents[g.parents[g.parents[declaration]]]; block == g.parents[loop] && len(declaration.Values) == 0 {
			return nil, true
		}
	}
	return nil, false
}
