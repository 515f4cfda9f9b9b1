package instrument

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// A helper is self-contained if it makes texts and numbers from texts and numbers, and reaches nothing
// else: no variable that can change, no production code, and no library but to compute. Its name and its
// operands then say all about a call, so the probe need not follow the statements.

// isContained reports whether a function of glue's is such a helper.
func (f *file) isContained(function ast.Node) bool {
	decl, ok := function.(*ast.FuncDecl)
	if !ok || f.someLoose || decl.Recv != nil {
		return false
	}
	sig := f.signatureOf(decl)
	if !all(partsOf(sig.Params()), isScalar) || !all(partsOf(sig.Results()), isScalarOrList) {
		return false
	}
	return all(append(sortedKeys(f.closure(f.summaries[f.key(decl)]).callees), f.key(decl)), f.keepsToItself)
}

func isScalar(t types.Type) bool {
	return basicInfo(t)&(types.IsBoolean|types.IsNumeric|types.IsString) != 0
}

func isScalarOrList(t types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	return isScalar(t)
}

// keepsToItself reports whether a function's own code uses only its operands, what it makes, and other glue.
func (p *program) keepsToItself(key string) bool {
	d, declared := p.declarations[key]
	if !declared || !d.file.Glue || untouchable(d.decl) || d.decl.Recv != nil || d.decl.Type.TypeParams != nil {
		return false
	}
	return !containsNode(d.decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.GoStmt, *ast.DeferStmt, *ast.ChanType, *ast.SelectStmt:
			return true
		case *ast.Ident:
			return !d.file.isHarmless(n)
		}
		return false
	})
}

// isHarmless reports whether a name leads to no state, and to nothing that production decides.
func (f *file) isHarmless(id *ast.Ident) bool {
	switch obj := f.info.Uses[id].(type) {
	case *types.Builtin:
		return obj.Pkg() == nil && obj.Name() != "recover"
	case *types.Func:
		c := f.calleeOf(obj)
		return c.owner == probe.Glue || c.owner == probe.Library && c.rule.StaysWithin()
	case *types.Const:
		return !f.usesProduction(id, 0) && f.isPlain(obj.Type())
	case *types.TypeName:
		return !isGlobal(obj) || f.isPlain(obj.Type()) && f.owners[qualified(obj)] == ""
	case *types.Var:
		return !isGlobal(obj) || f.isTableVariable(obj) && f.isPlain(obj.Type())
	}
	return true
}

// isPlain reports whether no value of a type has a method of the project's, which a library might call.
func (p *program) isPlain(t types.Type) bool {
	if obj := named(t); obj != nil {
		return obj.Pkg() != nil && !p.packages[obj.Pkg().Path()] && !types.IsInterface(t)
	}
	return !types.IsInterface(t) && !is[*types.Signature](t) && !is[*types.Chan](t) &&
		!slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return !p.isPlain(part) })
}
