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
// their methods, by an interface or by reflection.
func (f *file) noteBoxed(boxed map[string]bool) {
	for n := range ast.Preorder(f.Syntax) {
		if e, ok := n.(ast.Expr); ok && f.info.Types[e].IsValue() && f.mayBeBoxed(e) {
			f.eachReached(f.info.TypeOf(e), map[types.Type]bool{}, false, func(t types.Type) {
				boxed[qualified(named(t))] = true
			})
		}
	}
}

// mayBeBoxed reports whether a value may become an interface where it stands.
func (f *file) mayBeBoxed(e ast.Expr) bool {
	switch use := f.parents[e].(type) {
	case *ast.CallExpr:
		return use.Fun != e && f.takesInterface(use)
	case *ast.AssignStmt:
		return e.Pos() > use.TokPos &&
			slices.ContainsFunc(use.Lhs, func(left ast.Expr) bool { return is[*types.Interface](f.info.TypeOf(left)) })
	case *ast.ValueSpec:
		return use.Type != nil && is[*types.Interface](f.info.TypeOf(use.Type))
	case *ast.ReturnStmt:
		return hasInterface(f.signatureOf(f.enclosingFunction(use)).Results())
	case *ast.CompositeLit, *ast.KeyValueExpr, *ast.SendStmt:
		return true
	}
	return false
}

func (f *file) takesInterface(call *ast.CallExpr) bool {
	c := f.callee(call)
	switch {
	case c.conversion:
		return is[*types.Interface](f.info.TypeOf(call))
	case c.registers(), c.rule.Computes(), c.rule == probe.SetsValue:
		return false
	case c.owner != probe.Glue:
		return true
	}
	sig, ok := f.info.TypeOf(call.Fun).Underlying().(*types.Signature)
	return !ok || sig.Variadic() || hasInterface(sig.Params()) || c.fn.Signature().TypeParams() != nil
}

// hasInterface leaves out errors and contexts, whose methods are known by name.
func hasInterface(list *types.Tuple) bool {
	for v := range list.Variables() {
		if is[*types.Interface](v.Type()) && !isError(v.Type()) && typeText(v.Type()) != "context.Context" {
			return true
		}
	}
	return false
}

func (f *file) signatureOf(function ast.Node) *types.Signature {
	if decl, ok := function.(*ast.FuncDecl); ok {
		return f.info.Defs[decl.Name].Type().(*types.Signature)
	}
	return f.info.TypeOf(function.(ast.Expr)).(*types.Signature)
}

// eachReached visits glue's named types that a value of type t leads to, if wanted through private fields too.
func (f *file) eachReached(t types.Type, seen map[types.Type]bool, private bool, visit func(types.Type)) {
	if t == nil || seen[t] || named(t) != nil && f.owners[qualified(named(t))] != probe.Glue && isGlobal(named(t)) {
		return
	}
	if seen[t] = true; named(t) != nil {
		visit(t)
	}
	switch t := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		f.eachReached(t.Elem(), seen, private, visit)
	case *types.Struct:
		for field := range t.Fields() {
			if private || field.Exported() || field.Embedded() {
				f.eachReached(field.Type(), seen, private, visit)
			}
		}
	}
}

// noteAddresses adds the places whose address the file may give to other code to those that s writes.
// That code can name no more of a struct of glue's than its exported fields.
func (f *file) noteAddresses(s *summary) {
	for n := range ast.Preorder(f.Syntax) {
		e, ok := n.(ast.Expr)
		if !ok || !f.isPath(e) || !f.lendsAddress(e) {
			continue
		}
		if t := f.info.TypeOf(e); is[*types.Struct](t) && (named(t) == nil || f.owners[qualified(named(t))] == probe.Glue) {
			continue
		}
		if v := f.variable(e); v != nil {
			s.writes[f.variablePlace(v)] = true
		} else if way := hops(f.info.Selections[ast.Unparen(e).(*ast.SelectorExpr)]); len(way) > 0 {
			s.writes[fieldPlace(way[len(way)-1].owner, way[len(way)-1].field)] = true
		}
	}
}

// noteValues adds glue's types to what s reads, if code has values of them that are no key of a context.
func (f *file) noteValues(s *summary, code ast.Node) {
	ast.Inspect(code, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		if !ok || !f.info.Types[e].IsValue() {
			return true
		}
		t := f.info.TypeOf(e)
		if named(t) == nil || f.owners[qualified(named(t))] != probe.Glue {
			return true
		}
		if f.isOnlyAKey(e) {
			return false
		}
		s.reads[probe.ValuesOf+typeText(t)] = true
		return true
	})
}

// isOnlyAKey reports whether a value is a context's key where it stands, or is being given a name.
func (f *file) isOnlyAKey(e ast.Expr) bool {
	switch use := f.parents[e].(type) {
	case *ast.ValueSpec:
		return use.Type == nil || types.Identical(f.info.TypeOf(use.Type), f.info.TypeOf(e))
	case *ast.CallExpr:
		rule := f.callee(use).rule
		return rule == probe.ReadsValue || rule == probe.SetsValue && len(use.Args) == 3 && use.Args[1] == e
	}
	return false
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
	default:
		return false
	}
	call, ok := f.parentOf(use).(*ast.CallExpr)
	return !ok || !f.callee(call).rule.KeepsNothing()
}
