package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// fresh reports whether e refers to memory that the running call has made
// itself. Filling such memory is no change to the system; publishing it is,
// and that is a write to somewhere else.
func (f *file) fresh(e ast.Expr, depth int) bool {
	if depth > 6 {
		return false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.UnaryExpr:
		v := f.variable(e.X)
		_, literal := ast.Unparen(e.X).(*ast.CompositeLit)
		return e.Op == token.AND && (literal || v != nil && !f.shared(v, e))
	case *ast.SliceExpr:
		return f.fresh(e.X, depth)
	case *ast.CallExpr:
		return f.freshResult(e, depth+1)
	case *ast.Ident:
		if v := f.variable(e); v != nil {
			return !isGlobal(v) && !f.shared(v, e) && f.freshVariable(v, depth+1)
		}
		return f.info.Types[e].IsNil()
	}
	return false
}

func (f *file) freshResult(call *ast.CallExpr, depth int) bool {
	switch c := f.callee(call); {
	case c.conversion:
		return basicInfo(f.info.TypeOf(call.Args[0])) != 0 || f.fresh(call.Args[0], depth)
	case c.builtin == "append":
		return f.fresh(call.Args[0], depth)
	case c.builtin != "":
		return true
	case c.owner == probe.Library:
		if name := c.fn.Name(); name == "Clone" || name == "Collect" || name == "Sorted" {
			return c.fn.Signature().Recv() == nil
		}
		return c.fn.Signature().Recv() == nil && packagePath(c.fn) != "slices" && !f.mayReturnOperand(call, depth)
	case c.fn != nil:
		return f.returnsFresh(c.fn, depth)
	}
	return false
}

// mayReturnOperand reports whether a call's result may be, or be cut from,
// shared memory that it was given, as that of bytes.TrimSpace is.
func (f *file) mayReturnOperand(call *ast.CallExpr, depth int) bool {
	result := f.info.TypeOf(call)
	if tuple, ok := result.(*types.Tuple); ok && tuple.Len() > 0 {
		result = tuple.At(0).Type()
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		return basicInfo(result) == 0 && types.Identical(f.info.TypeOf(arg), result) && !f.fresh(arg, depth)
	})
}

// returnsFresh looks at the first result of a function of the module.
func (f *file) returnsFresh(fn *types.Func, depth int) bool {
	d := f.declarations[qualified(fn)]
	if d.decl == nil {
		return false
	}
	fresh := true
	inspectBody(d.decl.Body, func(n ast.Node) bool {
		if ret, ok := n.(*ast.ReturnStmt); ok {
			fresh = fresh && len(ret.Results) > 0 && d.file.fresh(ret.Results[0], depth)
		}
		return fresh
	})
	return fresh
}

// freshVariable reports whether all that is ever assigned to v is fresh.
func (f *file) freshVariable(v *types.Var, depth int) bool {
	if known, ok := f.freshness[v]; ok {
		return known
	}
	declaration := f.definitions[v]
	if declaration == nil || v.Kind() != types.LocalVar && v.Kind() != types.ResultVar {
		return false
	}
	f.freshness[v] = true // x = append(x, …) keeps it so
	for _, id := range append([]*ast.Ident{declaration}, f.uses[v]...) {
		var left []ast.Node
		var right []ast.Expr
		switch parent := f.parents[id].(type) {
		case *ast.AssignStmt:
			for _, e := range parent.Lhs {
				left = append(left, e)
			}
			right = parent.Rhs
		case *ast.ValueSpec:
			for _, name := range parent.Names {
				left = append(left, name)
			}
			right = parent.Values
		case *ast.RangeStmt:
			f.freshness[v] = f.freshness[v] && parent.X == id
		}
		for i, n := range left {
			if n == id && len(right) > 0 && (i >= len(right) || !f.fresh(right[i], depth)) {
				f.freshness[v] = false
			}
		}
	}
	return f.freshness[v]
}
