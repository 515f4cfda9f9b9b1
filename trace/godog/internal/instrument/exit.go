package instrument

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// Glue keeps a command's exit code in one of two ways. Both fail just if the command did not run.

// didNotRun recognises this, in whose body err cannot be nil:
//
//	if err := cmd.Run(); cmd.ProcessState == nil {
func (f *file) didNotRun(s *ast.IfStmt, err string) bool {
	init, ok := s.Init.(*ast.AssignStmt)
	if !ok || len(init.Rhs) != 1 || types.ExprString(init.Lhs[len(init.Lhs)-1]) != err {
		return false
	}
	command := f.receiverOf(init.Rhs[0], probe.RunsCommand)
	return command != "" && types.ExprString(s.Cond) == command+".ProcessState == nil"
}

// receiverOf spells the operand of a call of a method with the given rule, or is empty.
func (f *file) receiverOf(e ast.Expr, rule probe.Rule) string {
	call, ok := e.(*ast.CallExpr)
	if !ok || f.callee(call).rule != rule {
		return ""
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !f.isPath(method.X) {
		return ""
	}
	return types.ExprString(method.X)
}

// keptExitCode returns code and err if s and the next statement are these:
//
//	if errors.As(err, &failed) { code = failed.ExitCode(); return nil }
//	return err
func (g *glueWriter) keptExitCode(s *ast.IfStmt) (code, err ast.Expr) {
	call, isCall := s.Cond.(*ast.CallExpr)
	next, _ := g.following(s)
	if !isCall || g.callee(call).rule != probe.ErrorsAs || s.Else != nil || len(s.Body.List) != 2 || len(next) == 0 {
		return nil, nil
	}
	assign, assigns := s.Body.List[0].(*ast.AssignStmt)
	if !assigns || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 || !g.isPath(assign.Lhs[0]) ||
		"&"+g.receiverOf(assign.Rhs[0], probe.ExitCode) != types.ExprString(call.Args[1]) {
		return nil, nil
	}
	v := g.variable(call.Args[0])
	if v == nil || !within(v.Pos(), g.function) || returned(s.Body.List[1]) != "nil" || returned(next[0]) != v.Name() {
		return nil, nil
	}
	return assign.Lhs[0], call.Args[0]
}

// returned spells the one result of a return statement, or is empty.
func returned(s ast.Stmt) string {
	if ret, ok := s.(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
		return types.ExprString(ret.Results[0])
	}
	return ""
}
