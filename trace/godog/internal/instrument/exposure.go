package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// This file finds what of glue's other code can get at, besides the functions that glue hands on.

// noteBoxed adds glue's types of which the file puts values into interfaces. Other code can call
// their methods and, by reflection, get at all their fields.
func (f *file) noteBoxed(s *summary, boxed map[string]bool) {
	note := func(t types.Type) {
		if named(t) == nil || f.collected(t) == "" {
			boxed[baseName(t)] = true
			noteFields(s.writes, t)
		}
	}
	for n := range ast.Preorder(f.Syntax) {
		id, _ := n.(*ast.Ident)
		for argument := range f.info.Instances[id].TypeArgs.Types() { // generic code may box it
			f.eachReached(argument, note)
		}
		if e, ok := n.(ast.Expr); ok && f.info.Types[e].IsValue() && f.mayBeBoxed(e) {
			f.eachReached(f.info.TypeOf(e), note)
		}
	}
}

// mayBeBoxed reports whether e may become an interface where it stands, or go to other code.
func (f *file) mayBeBoxed(e ast.Expr) bool {
	var targets []types.Type
	switch use := f.parents[e].(type) {
	case *ast.CallExpr:
		c := f.callee(use)
		if !c.conversion && (c.owner != probe.Glue || c.fn.Signature().Variadic()) {
			return use.Fun != e && !c.registers() && c.builtin != "len"
		}
		if targets = []types.Type{f.info.TypeOf(use)}; !c.conversion {
			targets = partsOf(c.fn.Signature().Params())
		}
	case *ast.AssignStmt:
		for _, left := range use.Lhs {
			targets = append(targets, f.info.TypeOf(left))
		}
	case *ast.ValueSpec:
		targets = []types.Type{f.info.TypeOf(use.Names[0])}
	case *ast.ReturnStmt:
		targets = partsOf(f.signatureOf(f.enclosingFunction(use)))
	case *ast.CompositeLit:
		targets = partsOf(pointee(f.info.TypeOf(use)))
	case *ast.KeyValueExpr:
		targets = partsOf(pointee(f.info.TypeOf(f.parents[use].(ast.Expr))))
	case *ast.SendStmt:
		return true
	}
	value := f.info.TypeOf(e)
	return slices.ContainsFunc(targets, func(t types.Type) bool {
		return is[*types.Interface](t) && (is[*types.Tuple](value) || types.AssignableTo(value, t))
	})
}

// partsOf returns the types of what a value holds, points to or returns.
func partsOf(t types.Type) (parts []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Signature:
		return partsOf(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	}
	return parts
}

func (f *file) signatureOf(function ast.Node) *types.Signature {
	if decl, ok := function.(*ast.FuncDecl); ok {
		return f.info.Defs[decl.Name].Type().(*types.Signature)
	}
	return f.info.TypeOf(function.(ast.Expr)).(*types.Signature)
}

// eachReached visits the types that a value of type t leads to, except those that other code declares.
func (p *program) eachReached(t types.Type, visit func(types.Type)) {
	seen := map[types.Type]bool{nil: true}
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		if t = queue[0]; seen[t] || named(t) != nil && !p.isGlueType(t) {
			continue
		}
		seen[t], queue = true, append(queue, partsOf(t)...)
		visit(t)
		if declared, ok := types.Unalias(t).(*types.Named); ok {
			for method := range declared.Origin().Methods() {
				queue = append(queue, method.Type())
			}
		}
	}
}

// noteAddresses adds the places whose address the file may give to other code to those that s writes.
// That code can name no more of a struct of glue's than its exported fields, unless it is boxed.
func (f *file) noteAddresses(s *summary) {
	for n := range ast.Preorder(f.Syntax) {
		e, ok := n.(ast.Expr)
		if !ok || !f.isPath(e) || !f.lendsAddress(e) {
			continue
		}
		if t := f.info.TypeOf(e); is[*types.Struct](t) && (named(t) == nil || f.isGlueType(t)) {
			continue
		}
		if v := f.variable(e); v != nil {
			s.writes[f.variablePlace(v)] = true
		} else if way := hops(f.info.Selections[ast.Unparen(e).(*ast.SelectorExpr)]); len(way) > 0 {
			s.writes[fieldPlace(way[len(way)-1].owner, way[len(way)-1].field)] = true
		}
	}
}

// lendsAddress reports whether the address of e is taken where it stands, for code that may keep it.
func (f *file) lendsAddress(e ast.Expr) bool {
	use := f.parentOf(e)
	switch use := use.(type) {
	case *ast.UnaryExpr:
		if use.Op != token.AND {
			return false
		}
	case *ast.SelectorExpr:
		if use.Sel == e || !f.takesAddress(use) {
			return false
		}
	case *ast.SliceExpr:
		return is[*types.Array](f.info.TypeOf(e))
	case *ast.IndexExpr:
		return is[*types.Array](f.info.TypeOf(e)) && f.lendsAddress(use)
	default:
		return false
	}
	call, ok := f.parentOf(use).(*ast.CallExpr)
	return !ok || !f.callee(call).rule.KeepsNothing()
}
