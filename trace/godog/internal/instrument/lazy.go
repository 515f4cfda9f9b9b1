package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// asksWhetherSet reports whether a condition compares with nil a variable or field
// of glue's that only ever gets nil or a newly made object, as lazy set-up does. It
// then tells which steps have run, and nothing of what production answered.
func (f *file) asksWhetherSet(cond ast.Expr) bool {
	b, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || b.Op != token.EQL && b.Op != token.NEQ || !f.info.Types[b.Y].IsNil() {
		return false
	}
	var id *ast.Ident
	switch x := ast.Unparen(b.X).(type) {
	case *ast.Ident:
		id = x
	case *ast.SelectorExpr:
		id = x.Sel
	}
	v, _ := f.info.Uses[id].(*types.Var)
	if v == nil || v.Exported() || v.Embedded() || v.Origin() != v || !is[*types.Pointer](v.Type()) ||
		!v.IsField() && v.Kind() != types.PackageVar && v.Kind() != types.LocalVar {
		return false
	}
	return !slices.ContainsFunc(f.files, func(other *file) bool { return other.pkg == f.pkg && other.mayStoreResultIn(v) })
}

// mayStoreResultIn reports whether the file may give v anything but nil or a new object.
func (f *file) mayStoreResultIn(v *types.Var) (may bool) {
	for n := range ast.Preorder(f.Syntax) {
		switch n := n.(type) {
		case *ast.CompositeLit:
			if s, ok := pointee(f.info.TypeOf(n)).Underlying().(*types.Struct); ok && len(n.Elts) > 0 {
				_, keyed := n.Elts[0].(*ast.KeyValueExpr)
				may = may || !keyed && slices.Contains(slices.Collect(s.Fields()), v)
			}
		case *ast.Ident:
			may = may || f.info.ObjectOf(n) == v && (!f.Glue || f.mayStoreAt(n))
		}
	}
	return may
}

func (f *file) mayStoreAt(id *ast.Ident) bool {
	var use ast.Expr = id
	for {
		if s, ok := f.parents[use].(*ast.SelectorExpr); ok && s.Sel == use {
			use = s
		} else if p, ok := f.parents[use].(*ast.ParenExpr); ok {
			use = p
		} else {
			break
		}
	}
	unsafeValue := func(i, targets int, values []ast.Expr) bool {
		return i >= 0 && len(values) > 0 && (len(values) != targets || !f.info.Types[values[i]].IsNil() && !f.neverNil(values[i], 0))
	}
	switch parent := f.parents[use].(type) {
	case *ast.AssignStmt:
		return unsafeValue(slices.Index(parent.Lhs, use), len(parent.Lhs), parent.Rhs)
	case *ast.ValueSpec:
		return unsafeValue(slices.Index(parent.Names, id), len(parent.Names), parent.Values)
	case *ast.KeyValueExpr:
		return parent.Key == use && unsafeValue(0, 1, []ast.Expr{parent.Value})
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.RangeStmt:
		return parent.X != use
	}
	return false
}

// neverNil reports whether e takes an address, or calls a function of the module that always returns one.
func (f *file) neverNil(e ast.Expr, depth int) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.AND
	case *ast.Ident:
		return f.definedOnceAs(e, depth)
	case *ast.CallExpr:
		c := f.callee(e)
		if c.fn == nil || depth > 4 {
			return c.builtin == "new"
		}
		d := f.declarations[qualified(c.fn)]
		always := d.decl != nil
		if always {
			inspectBody(d.decl.Body, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.DeferStmt: // it may recover, and return nil
					always = false
				case *ast.ReturnStmt:
					always = always && len(n.Results) == 1 && d.file.neverNil(n.Results[0], depth+1)
				}
				return always
			})
		}
		return always
	}
	return false
}

// definedOnceAs reports whether a local variable starts as a new object, and is from then on only selected from or returned.
func (f *file) definedOnceAs(id *ast.Ident, depth int) bool {
	v := f.info.Uses[id]
	definition, ok := f.parents[f.definitions[v]].(*ast.AssignStmt)
	return ok && depth <= 4 && len(definition.Lhs) == 1 && f.neverNil(definition.Rhs[0], depth+1) && !slices.ContainsFunc(f.uses[v], func(use *ast.Ident) bool {
		switch f.parents[use].(type) {
		case *ast.SelectorExpr, *ast.ReturnStmt, *ast.CallExpr:
			return false
		}
		return true
	})
}
