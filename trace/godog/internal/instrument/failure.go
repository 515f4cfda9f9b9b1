package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// A condition in glue is a check if its other side can only fail. This file says when that is sure.

// aborts reports whether a call fails the test at once.
func (f *file) aborts(call *ast.CallExpr) bool {
	c := f.callee(call)
	method, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if c.rule == probe.FailsTest && f.info.Selections[method] != nil {
		return f.isTest(method.X)
	}
	return c.builtin == "panic" || c.rule == probe.FailsTest && !f.reportsToGlue(call)
}

// isTest reports whether a failure that is reported to e cannot go unseen, as it can if glue makes such a value.
func (f *file) isTest(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok && f.callee(call).rule == probe.GivesTest {
		return typeText(f.info.TypeOf(call.Args[0])) == "context.Context"
	}
	t := f.info.TypeOf(e)
	fits := func(own types.Type) bool { return types.AssignableTo(types.NewPointer(own), t) }
	return slices.Contains(testTypes, typeText(t)) && !slices.ContainsFunc(f.glueTypes, fits)
}

// testTypes are those of the handles that go test and godog give out.
var testTypes = []string{"*testing.T", "testing.TB", "godog.TestingT"}

// reportsToGlue reports whether a function of testify's is given a handle that may be glue's own.
func (f *file) reportsToGlue(call *ast.CallExpr) bool {
	fn := f.callee(call).fn
	params := fn.Signature().Params()
	return params.Len() > 0 && baseName(params.At(0).Type()) == "TestingT" && !f.isTest(call.Args[0])
}

// failure returns how statements are sure to end, if they are sure to fail.
func (g *glueWriter) failure(statements []ast.Stmt) probe.Failure {
	for i, s := range statements {
		switch s := s.(type) {
		case *ast.ExprStmt:
			if call, ok := s.X.(*ast.CallExpr); ok && g.aborts(call) {
				return probe.Aborts
			}
		case *ast.ReturnStmt:
			if g.returnsError(s) || i > 0 && g.setsReturnedError(statements[i-1], s) {
				return probe.Fails
			}
		}
		if g.jumps(s) || g.closure(g.summaryOf(s, s)).skips {
			break
		}
	}
	return 0
}

// side returns how a side of the decision in s is sure to end, with what follows s.
func (g *glueWriter) side(s ast.Stmt, statements []ast.Stmt) probe.Failure {
	next, _ := g.following(s)
	if failure := g.failure(statements); failure != 0 || len(next) == 0 {
		return failure
	}
	return g.failure(slices.Concat(statements, next))
}

// both is the failure of two sides, either of which may run.
func both(a, b probe.Failure) probe.Failure { return min(a, b) }

// jumps reports whether control may leave n other than by its end or by failing.
func (g *glueWriter) jumps(n ast.Node) bool {
	return containsOwn(n, g.maySucceed) ||
		containsOwn(n, func(s *ast.BranchStmt) bool { return s.Label != nil || !g.staysWithin(s, n) })
}

func (g *glueWriter) maySucceed(s *ast.ReturnStmt) bool { return !g.returnsError(s) }

func (g *glueWriter) staysWithin(s *ast.BranchStmt, n ast.Node) bool {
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

func (g *glueWriter) returnsError(s *ast.ReturnStmt) bool {
	switch {
	case !g.fallible:
		return false
	case len(s.Results) > 0:
		return g.isFailure(s.Results[len(s.Results)-1], 0)
	}
	// A bare return gives the named error, which the statement before may have made.
	list := statementsOf(g.parents[s])
	if i := slices.Index(list, ast.Stmt(s)); i > 0 {
		return g.setsReturnedError(list[i-1], s)
	}
	return !g.skipsIndirectly && g.isNotNilAt(s, g.errorName)
}

// setsReturnedError recognises "err = failure" that is followed by "return err".
func (g *glueWriter) setsReturnedError(s ast.Stmt, ret *ast.ReturnStmt) bool {
	assign, ok := s.(*ast.AssignStmt)
	name := g.errorName
	if len(ret.Results) > 0 {
		name = types.ExprString(ret.Results[len(ret.Results)-1])
	}
	return ok && g.fallible && assign.Tok == token.ASSIGN && len(assign.Lhs) == 1 && g.variable(assign.Lhs[0]) != nil &&
		types.ExprString(assign.Lhs[0]) == name && g.isFailure(assign.Rhs[0], 0)
}

// isFailure reports whether e is an error that cannot be nil, and cannot ask godog to skip the scenario.
func (f *file) isFailure(e ast.Expr, depth int) bool {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); f.skipsIndirectly {
		return ok && f.callee(call).rule == probe.MakesError &&
			all(call.Args, func(arg ast.Expr) bool { return is[*types.Basic](f.info.TypeOf(arg)) })
	}
	if t := f.info.TypeOf(e); !types.IsInterface(t) {
		return !f.info.Types[e].IsNil() && !is[*types.Tuple](t) && types.AssignableTo(t, errorType)
	}
	if v := f.variable(e); v != nil && f.isTableVariable(v) {
		return f.tables[qualified(v)]
	}
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		return f.makesError(call, depth)
	}
	s, _ := f.parents[e].(ast.Stmt)
	return f.isPath(e) && s != nil && f.isNotNilAt(s, types.ExprString(e))
}

// isNotNilAt reports whether a statement runs only if the subject is not nil.
func (f *file) isNotNilAt(s ast.Stmt, subject string) bool {
	block := f.parents[s]
	for _, earlier := range statementsOf(block) {
		if earlier == s {
			break
		}
		if call, ok := earlier.(*ast.ExprStmt); !ok || containsNode(call, f.mayCallGlue) { // it may clear the error
			return false
		}
	}
	if decision, ok := f.parents[block].(*ast.IfStmt); ok {
		holds := decision.Body == block
		return f.implies(decision.Cond, holds, subject) || holds && f.didNotRun(decision, subject)
	}
	if clause, ok := block.(*ast.CaseClause); ok && len(clause.List) == 1 {
		head, ok := f.parents[f.parents[clause]].(*ast.SwitchStmt)
		return ok && head.Tag == nil && f.implies(clause.List[0], true, subject)
	}
	return false
}

func (f *file) mayCallGlue(call *ast.CallExpr) bool {
	c := f.callee(call)
	return c.owner == probe.Glue || c.owner == probe.Dynamic && c.fn == nil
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
	return (b.Op == token.NEQ) == outcome && (b.Op == token.NEQ || b.Op == token.EQL) && f.info.Types[b.Y].IsNil() &&
		types.ExprString(b.X) == subject
}

func (f *file) makesError(call *ast.CallExpr, depth int) bool {
	c := f.callee(call)
	if c.owner != probe.Glue {
		return c.rule == probe.MakesError
	}
	helper, results := f.declarations[qualified(c.fn)], c.fn.Signature().Results()
	if helper.decl == nil || depth > 2 || results.Len() != 1 || results.At(0).Name() != "" {
		return false
	}
	maySucceed := func(ret *ast.ReturnStmt) bool { return !helper.file.isFailure(ret.Results[0], depth+1) }
	return !containsOwn(helper.decl.Body, maySucceed)
}

// isGodogVariable reports whether e is one such as ErrSkip or ErrPending.
func (f *file) isGodogVariable(e ast.Expr) bool {
	v := f.variable(e)
	return v != nil && isError(v.Type()) && packagePath(v) == probe.GodogPath
}
