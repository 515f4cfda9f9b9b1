package instrument

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// isTable reports whether e is built from glue's constants alone.
func (f *file) isTable(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.KeyValueExpr:
		return f.productionConstant(e.Key) == "" && f.isTable(e.Value)
	case *ast.CompositeLit:
		return len(e.Elts) > 0 && all(e.Elts, f.isTable) || types.Identical(f.info.TypeOf(e).Underlying(), emptyStruct)
	case *ast.CallExpr:
		c := f.callee(e)
		computes := c.rule == probe.Pure || c.rule == probe.Partial || c.rule == probe.MakesError
		if computes && c.fn.Signature().Recv() == nil {
			return all(e.Args, f.isTable)
		}
	}
	return f.isConstant(e)
}

var emptyStruct = types.NewStruct(nil, nil)

// onlyLooksAt reports whether the use of a variable, or of a part of it, leaves it and all that it refers to as it is.
func (f *file) onlyLooksAt(use ast.Expr) bool {
	if slices.Contains(f.writtenBy(f.parents[use]), use) {
		return false
	}
	switch parent := f.parents[use].(type) {
	case *ast.ParenExpr:
		return f.onlyLooksAt(parent)
	case *ast.IndexExpr:
		return parent.X != use || f.onlyLooksAt(parent)
	case *ast.SelectorExpr:
		if method, ok := f.info.Uses[parent.Sel].(*types.Func); ok {
			return f.calleeOf(method).rule.Computes() || !f.refers(use) && !f.takesAddress(parent)
		}
		return f.onlyLooksAt(parent)
	case *ast.RangeStmt:
		return parent.Value == nil || !f.refers(parent.Value)
	case *ast.CallExpr:
		return f.callee(parent).builtin == "len" || f.callee(parent).rule.Computes() || !f.refers(use)
	}
	return !f.refers(use)
}

// sizedByProduction reports whether a constant of production's gives the length of an array in some code.
func (f *file) sizedByProduction(code ast.Node) bool {
	isLength := func(array *ast.ArrayType) bool { return f.productionConstant(array.Len) != "" }
	isIndex := func(pair *ast.KeyValueExpr) bool {
		return f.productionConstant(pair.Key) != "" && !is[*types.Map](f.info.TypeOf(f.parents[pair].(ast.Expr)))
	}
	return containsNode(code, isLength) || containsNode(code, isIndex)
}

// isTableVariable reports whether v is a variable of glue's that starts as a table and is never assigned.
func (f *file) isTableVariable(v *types.Var) bool {
	_, isTable := f.tables[qualified(v)]
	return isGlobal(v) && isTable && !f.written[f.variablePlace(v)] && !f.someLoose
}

// productionConstant names a constant expression whose value production decides, or is empty.
func (f *file) productionConstant(e ast.Expr) string {
	value := f.info.Types[e].Value
	if value == nil || !f.usesProduction(e, 0) {
		return ""
	}
	if id := nameIn(e); id != nil && f.owners[qualified(f.info.ObjectOf(id))] == probe.Production {
		return qualified(f.info.ObjectOf(id))
	}
	words := []string{f.pkg.Path, types.ExprString(e), value.ExactString()}
	for n := range ast.Preorder(e) {
		id, _ := n.(*ast.Ident)
		if c, ok := f.info.Uses[id].(*types.Const); ok && c.Pkg() != nil && !isGlobal(c) {
			words = append(words, f.position(c.Pos())) // another function may have one of this name
		}
	}
	return strings.Join(words, " ")
}

func (f *file) usesProduction(e ast.Expr, depth int) bool {
	isDerived := func(d definition) bool { return depth > 8 || d.file.usesProduction(d.value, depth+1) }
	return containsNode(e, func(id *ast.Ident) bool {
		switch obj := f.info.Uses[id].(type) {
		case *types.Const, *types.Var:
			isProduction := isGlobal(obj) && f.owners[qualified(obj)] == probe.Production
			return isProduction || slices.ContainsFunc(f.constants[qualified(obj)], isDerived)
		}
		return false
	})
}

// definition is the expression that gives one of glue's constants its value.
type definition struct {
	file  *file
	value ast.Expr
}

func (f *file) indexConstants(decl *ast.GenDecl) {
	var values []ast.Expr
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		if len(spec.Values) > 0 {
			values = spec.Values // a later line without any repeats them
		}
		for i, name := range spec.Names {
			if obj := f.info.Defs[name]; obj != nil && i < len(values) {
				f.constants[qualified(obj)] = append(f.constants[qualified(obj)], definition{f, values[i]})
			}
		}
	}
}

// nameIn returns the name that e is, with or without a package, or nil.
func nameIn(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	}
	return nil
}
