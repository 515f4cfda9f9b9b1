package instrument

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// outlives reports whether a function value may be kept and called by code
// other than the function that mentions it.
func (f *file) outlives(e ast.Expr) bool {
	switch parent := f.parents[e].(type) {
	case *ast.ParenExpr:
		return f.outlives(parent)
	case *ast.CallExpr:
		if parent.Fun == e {
			_, started := f.parents[parent].(*ast.GoStmt)
			return started
		}
		return f.keptBy(parent, e)
	case *ast.AssignStmt:
		for i, rhs := range parent.Rhs {
			if rhs == e && len(parent.Lhs) == len(parent.Rhs) {
				return !f.onlyCalled(f.variable(parent.Lhs[i]))
			}
		}
	case *ast.KeyValueExpr:
		return f.keptIn(parent, e)
	case *ast.CompositeLit:
		return f.keptIn(e, e)
	case *ast.ReturnStmt:
		return !f.looksLikeStep(e) || !f.returnedToRunner(parent)
	case *ast.BinaryExpr:
		return false
	}
	return true
}

func (f *file) keptBy(call *ast.CallExpr, arg ast.Expr) bool {
	switch c := f.callee(call); {
	case c.conversion:
		return f.outlives(call)
	case c.registers():
		return false
	case c.owner == probe.Glue && c.fn.Pkg() == f.pkg.Types && f.fset.File(c.fn.Pos()) == f.fset.File(call.Pos()):
		for i, a := range call.Args {
			if params := c.fn.Signature().Params(); a == arg && i < params.Len() {
				return !f.onlyCalled(params.At(i))
			}
		}
	}
	return true
}

// keptIn is outlives for an element of a literal. A table of steps and godog's
// own settings keep a function only for the runner.
func (f *file) keptIn(element ast.Node, e ast.Expr) bool {
	lit, _ := f.parents[element].(*ast.CompositeLit)
	if lit == nil {
		return true
	}
	t := pointee(f.info.TypeOf(lit))
	if obj := named(t); obj != nil && f.owners[qualified(obj)] != probe.Glue && isGlobal(obj) {
		return packagePath(obj) != probe.GodogPath
	}
	if m, ok := t.Underlying().(*types.Map); ok && types.IsInterface(m.Elem()) {
		return false
	}
	return !f.looksLikeStep(e) || named(t) != nil
}

// looksLikeStep reports whether godog would take e as a step or a hook.
func (f *file) looksLikeStep(e ast.Expr) bool {
	sig, ok := f.info.TypeOf(e).Underlying().(*types.Signature)
	return ok && sig.Results().Len() > 0 && isError(sig.Results().At(sig.Results().Len()-1).Type()) ||
		ok && sig.Results().Len() == 0 && !strings.Contains(sig.String(), "net/http")
}

// returnedToRunner reports whether all that a function returns goes straight
// into a registration, as with a factory of steps.
func (f *file) returnedToRunner(ret *ast.ReturnStmt) bool {
	decl, ok := f.enclosingFunction(ret).(*ast.FuncDecl)
	if !ok || len(f.uses[f.info.Defs[decl.Name]]) == 0 {
		return false
	}
	for _, use := range f.uses[f.info.Defs[decl.Name]] {
		n := f.parents[use]
		if _, ok := n.(*ast.SelectorExpr); ok {
			n = f.parents[n]
		}
		if outer, ok := f.parents[n].(*ast.CallExpr); !ok || !f.callee(outer).registers() {
			return false
		}
	}
	return true
}

// onlyCalled reports whether a local variable is never handed on.
func (f *file) onlyCalled(v *types.Var) bool {
	if v == nil || isGlobal(v) {
		return false
	}
	for _, use := range f.uses[v] {
		switch parent := f.parents[use].(type) {
		case *ast.CallExpr:
			if _, started := f.parents[parent].(*ast.GoStmt); started || parent.Fun != use && !f.callee(parent).registers() {
				return false
			}
			if lit, ok := f.enclosingFunction(use).(*ast.FuncLit); ok && !within(v.Pos(), lit) && !f.isBoundTo(lit, v) && f.keptDirectly(lit) {
				return false
			}
		case *ast.BinaryExpr:
		case *ast.AssignStmt:
			if use.Pos() > parent.TokPos {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// keptDirectly is outlives without following variables, which could go round in circles.
func (f *file) keptDirectly(lit *ast.FuncLit) bool {
	call, ok := f.parents[lit].(*ast.CallExpr)
	if !ok {
		_, assigned := f.parents[lit].(*ast.AssignStmt)
		return !assigned
	}
	return call.Fun != lit && !f.callee(call).registers()
}

func (f *file) isBoundTo(lit *ast.FuncLit, v *types.Var) bool {
	assign, ok := f.parents[lit].(*ast.AssignStmt)
	return ok && len(assign.Lhs) == 1 && f.variable(assign.Lhs[0]) == v
}
