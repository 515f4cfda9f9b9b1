package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// A condition in glue is a check if its other side can only fail. Any other
// condition decides between stretches of code, one of which the run never
// shows. This file says what those stretches may do.

// aborts reports whether a call fails the test at once.
func (f *file) aborts(call *ast.CallExpr) bool {
	c := f.callee(call)
	if c.fn == nil {
		return c.builtin == "panic"
	}
	name, pkg := c.fn.Name(), packagePath(c.fn)
	starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case c.class == probe.Assertion: // testify's Error asks for one
		return starts("Fail") || starts("Fatal") || starts("Error") && !strings.Contains(pkg, "testify")
	case pkg == "log":
		return starts("Fatal") || starts("Panic")
	}
	return pkg == "os" && name == "Exit"
}

// failure returns Fails or Aborts if the statements cannot end otherwise.
func (g *gluer) failure(statements []ast.Stmt) probe.Side {
	for _, s := range statements {
		switch s := s.(type) {
		case *ast.ExprStmt:
			if call, ok := s.X.(*ast.CallExpr); ok && g.aborts(call) {
				return probe.Aborts
			}
		case *ast.ReturnStmt:
			if g.returnsError(s) {
				return probe.Fails
			}
		}
		if g.jumps(s) {
			break
		}
	}
	return 0
}

// jumps reports whether control may leave n other than by its end or by failing.
func (g *gluer) jumps(n ast.Node) bool {
	found := false
	inspectBody(n, func(inner ast.Node) bool {
		switch s := inner.(type) {
		case *ast.ReturnStmt:
			found = found || !g.returnsError(s)
		case *ast.BranchStmt:
			found = found || s.Label != nil || !g.staysWithin(s, n)
		}
		return !found
	})
	return found
}

func (g *gluer) staysWithin(s *ast.BranchStmt, n ast.Node) bool {
	for inner := ast.Node(s); inner != n; {
		switch inner = g.parents[inner]; inner.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return true
		case *ast.SwitchStmt, *ast.TypeSwitchStmt:
			if s.Tok != token.CONTINUE {
				return true
			}
		}
	}
	return false
}

func (g *gluer) returnsError(s *ast.ReturnStmt) bool {
	if !g.fallible {
		return false
	}
	if len(s.Results) > 0 {
		return g.isFailure(s.Results[len(s.Results)-1], 0)
	}
	// A bare return gives the named error, which the statement before may have made.
	name, list := g.errorName, statementsOf(g.parents[s])
	if len(list) == 1 {
		return g.isNotNilIn(g.parents[s], name)
	}
	if i := slices.Index(list, ast.Stmt(s)); i > 0 {
		assign, ok := list[i-1].(*ast.AssignStmt)
		return ok && len(assign.Lhs) == 1 && types.ExprString(assign.Lhs[0]) == name && g.isFailure(assign.Rhs[0], 0)
	}
	return false
}

// isFailure reports whether e is an error that cannot be nil.
func (f *file) isFailure(e ast.Expr, depth int) bool {
	if t := f.info.TypeOf(e); !types.IsInterface(t) {
		return !f.info.Types[e].IsNil() && !is[*types.Tuple](t)
	}
	if v := f.variable(e); v != nil && isGlobal(v) && strings.HasPrefix(strings.ToLower(v.Name()), "err") && len(v.Name()) > 3 {
		return true
	}
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		return f.makesError(call, depth)
	}
	return f.isPath(e) && f.isNotNilIn(f.parents[f.parents[e]], types.ExprString(e))
}

// isNotNilIn reports whether a block runs only if the subject is not nil.
func (f *file) isNotNilIn(block ast.Node, subject string) bool {
	if s, ok := f.parents[block].(*ast.IfStmt); ok {
		return f.implies(s.Cond, s.Body == block, subject)
	}
	if clause, ok := block.(*ast.CaseClause); ok && len(clause.List) == 1 {
		return f.implies(clause.List[0], true, subject)
	}
	return false
}

// implies reports whether cond having the outcome means that subject is not nil.
func (f *file) implies(cond ast.Expr, outcome bool, subject string) bool {
	b, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	switch {
	case !ok:
		return false
	case b.Op == token.LAND && outcome, b.Op == token.LOR && !outcome:
		return f.implies(b.X, outcome, subject) || f.implies(b.Y, outcome, subject)
	}
	return (b.Op == token.NEQ) == outcome && (b.Op == token.NEQ || b.Op == token.EQL) && f.info.Types[b.Y].IsNil() && types.ExprString(b.X) == subject
}

func (f *file) makesError(call *ast.CallExpr, depth int) bool {
	c := f.callee(call)
	if c.fn == nil {
		return false
	}
	if c.owner != probe.Glue {
		name := c.fn.Name()
		return c.owner == probe.Library && (name == "New" || name == "Errorf" || strings.HasPrefix(name, "Wrap") && f.isFailureArgument(call))
	}
	helper := f.declarations[qualified(c.fn)]
	if helper.decl == nil || depth > 2 {
		return false
	}
	always := true
	inspectBody(helper.decl.Body, func(n ast.Node) bool {
		if ret, ok := n.(*ast.ReturnStmt); ok {
			always = always && len(ret.Results) == 1 && helper.file.isFailure(ret.Results[0], depth+1)
		}
		return always
	})
	return always
}

func (f *file) isFailureArgument(call *ast.CallExpr) bool {
	s, ok := f.parents[f.parents[f.parents[call]]].(*ast.IfStmt)
	return ok && len(call.Args) > 0 && f.implies(s.Cond, true, types.ExprString(call.Args[0]))
}

// side sums up statements that may run.
func (g *gluer) side(statements ...ast.Stmt) probe.Side {
	var side probe.Side
	nodes := make([]ast.Node, len(statements))
	for i, s := range statements {
		nodes[i] = s
		inspectBody(s, func(n ast.Node) bool {
			if ret, ok := n.(*ast.ReturnStmt); ok {
				if !g.returnsError(ret) {
					side |= probe.Returns
				}
				if g.fallible && (len(ret.Results) == 0 || !g.info.Types[ret.Results[len(ret.Results)-1]].IsNil()) {
					side |= probe.MayFail
				}
			}
			return true
		})
	}
	if g.closure(g.summaryOf(nil, nodes...)).acts {
		side |= probe.MayAct
	}
	return side
}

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

// following returns the statements after s: those next to it, and all up to
// the end of the function.
func (g *gluer) following(s ast.Node) (next, all []ast.Stmt) {
	adjacent := true
	for ; s != g.function; s = g.parents[s] {
		list := statementsOf(g.parents[s])
		if i := slices.IndexFunc(list, func(other ast.Stmt) bool { return other == s }); i >= 0 {
			all = append(all, list[i+1:]...)
		}
		if isLoop(g.parents[s]) {
			adjacent = false
		}
		if adjacent {
			next = all
		}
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

// extent returns the statements whose running depends on a decision in s.
func (g *gluer) extent(s ast.Stmt) []ast.Stmt {
	if !g.jumps(s) {
		return []ast.Stmt{s}
	}
	for n := g.parents[s]; n != g.function; n = g.parents[n] {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
			s = n.(ast.Stmt)
		}
	}
	if g.side(s)&probe.Returns == 0 {
		return []ast.Stmt{s}
	}
	_, rest := g.following(s)
	return append([]ast.Stmt{s}, rest...)
}

// arm sums up one side of a decision in s. If another side jumps away, this
// one goes on with whatever follows.
func (g *gluer) arm(s ast.Stmt, statements []ast.Stmt, othersJump bool) probe.Side {
	if failure := g.failure(statements); failure != 0 {
		return failure | g.side(statements...)
	}
	if next, _ := g.following(s); len(statements) > 0 && len(next) > 0 && g.setsReturnedError(statements[len(statements)-1], next[0]) {
		return probe.Fails | probe.MayFail | g.side(statements...)
	}
	if !othersJump || len(statements) > 0 && g.leaves(statements[len(statements)-1]) {
		return g.side(statements...)
	}
	next, rest := g.following(s)
	side := g.side(slices.Concat(statements, rest)...)
	if extent := g.extent(s); extent[0] != s {
		side |= g.side(extent...)
	}
	return side | g.failure(slices.Concat(statements, next))
}

// setsReturnedError recognises "err = failure" that is followed by "return err".
func (g *gluer) setsReturnedError(s, next ast.Stmt) bool {
	assign, assigns := s.(*ast.AssignStmt)
	ret, returns := next.(*ast.ReturnStmt)
	return g.fallible && assigns && returns && len(assign.Lhs) == 1 && len(ret.Results) > 0 && g.variable(assign.Lhs[0]) != nil &&
		g.variable(assign.Lhs[0]) == g.variable(ret.Results[len(ret.Results)-1]) && g.isFailure(assign.Rhs[0], 0)
}

func (g *gluer) leaves(s ast.Stmt) bool {
	_, returns := s.(*ast.ReturnStmt)
	return returns
}

// region describes the decision in s, for a hook at the given position.
func (g *gluer) region(u *unit, s ast.Stmt, at token.Pos) *probe.Region {
	extent := g.extent(s)
	nodes := make([]ast.Node, len(extent))
	for i, s := range extent {
		nodes[i] = s
	}
	r := &probe.Region{From: g.id(extent[0].Pos(), 0), To: g.id(extent[len(extent)-1].End(), 0)}
	r.Shape, r.Inputs = g.shape(u, at, nodes...)
	r.Writes = sortedKeys(g.closure(g.summaryOf(span{extent[0].Pos(), extent[len(extent)-1].End()}, nodes...)).writes)
	return r
}

type span struct{ from, to token.Pos }

func (s span) Pos() token.Pos { return s.from }
func (s span) End() token.Pos { return s.to }
