package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// Go goes through a map in another order each time. A search through one, or the sorting of
// what it held, therefore takes other branches in each run, and says nothing of a scenario.

func (f *file) rangesOverMap(s *ast.RangeStmt) bool {
	t := f.info.TypeOf(s.X)
	if t == nil {
		return false
	}
	_, isMap := t.Underlying().(*types.Map)
	return isMap || f.calls(s.X, "maps", "")
}

// dependsOnMapOrder reports whether a loop over a map may end early, or tests what an earlier round has assigned.
func (f *file) dependsOnMapOrder(s *ast.RangeStmt) bool {
	return f.rangesOverMap(s) && (containsOwn(s.Body, func(n ast.Stmt) bool { return f.leaves(n, s) }) ||
		slices.ContainsFunc(f.assignedAcrossRounds(s), func(v types.Object) bool { return f.isTested(v, s.Body) }))
}

// leaves reports whether a statement ends a loop that it stands in.
func (f *file) leaves(n ast.Stmt, loop *ast.RangeStmt) bool {
	switch n := n.(type) {
	case *ast.ReturnStmt:
		return f.enclosingFunction(n) == f.enclosingFunction(loop)
	case *ast.BranchStmt:
		if n.Label == nil {
			return n.Tok == token.BREAK && f.brokenBy(n) == loop
		}
		label := f.info.Uses[n.Label]
		if own, ok := f.parents[loop].(*ast.LabeledStmt); ok && own.Label.Name == n.Label.Name {
			return n.Tok != token.CONTINUE
		}
		return label != nil && !within(label.Pos(), loop.Body)
	}
	return false
}

func (f *file) brokenBy(n ast.Node) ast.Node {
	for ; n != nil; n = f.parents[n] {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			return n
		}
	}
	return nil
}

// assignedAcrossRounds lists the variables from outside a loop that it assigns, in whole or in part.
func (f *file) assignedAcrossRounds(loop *ast.RangeStmt) (assigned []types.Object) {
	for n := range ast.Preorder(loop.Body) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		}
		for _, target := range targets {
			if v := f.assignedBy(target); v != nil && !within(v.Pos(), loop) {
				assigned = append(assigned, v)
			}
		}
	}
	return assigned
}

// assignedBy returns the variable or field that an assignment changes.
func (f *file) assignedBy(target ast.Expr) types.Object {
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident:
		return f.info.Uses[e]
	case *ast.SelectorExpr:
		return f.info.Uses[e.Sel]
	case *ast.IndexExpr:
		return f.assignedBy(e.X)
	case *ast.StarExpr:
		return f.assignedBy(e.X)
	}
	return nil
}

// isTested reports whether the head of an if, a switch or a case names a variable.
func (f *file) isTested(v types.Object, code ast.Node) bool {
	names := func(n ast.Node) bool {
		return n != nil && containsNode(n, func(id *ast.Ident) bool { return f.info.Uses[id] == v })
	}
	return containsNode(code, func(s ast.Stmt) bool {
		switch s := s.(type) {
		case *ast.IfStmt:
			return names(s.Init) || names(s.Cond)
		case *ast.SwitchStmt:
			return names(s.Init) || names(s.Tag)
		case *ast.CaseClause:
			return slices.ContainsFunc(s.List, func(e ast.Expr) bool { return names(e) })
		}
		return false
	})
}

// sortsFromMap reports whether a function literal orders items in a function that goes through a map.
func (f *file) sortsFromMap(less *ast.FuncLit) bool {
	call, ok := f.parents[less].(*ast.CallExpr)
	around := f.enclosingFunction(less)
	return ok && around != nil && (f.calls(call, "sort", "Slice") || f.calls(call, "slices", "Sort")) &&
		(containsNode(around, f.rangesOverMap) ||
			containsNode(around, func(c *ast.CallExpr) bool { return f.calls(c, "maps", "") }))
}

// calls reports whether an expression calls a function of a standard package whose name starts so.
func (f *file) calls(e ast.Expr, pkg, prefix string) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn := typeutil.StaticCallee(f.info, call)
	return fn != nil && packagePath(fn) == pkg && strings.HasPrefix(fn.Name(), prefix)
}
