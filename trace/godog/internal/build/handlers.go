package build

import (
	"go/ast"
	"go/types"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// markHandlers finds the glue that imports no godog and has no telling name: a
// file most of whose exported functions are steps or hooks, and which drives
// code elsewhere. A team may also register a production function as a step, so
// one such function does not decide it.
func markHandlers(packages []*instrument.Package) {
	handlers, own := map[string]bool{}, map[string]bool{}
	for _, pkg := range packages {
		own[pkg.Path] = true
		for _, f := range pkg.Files {
			if f.Glue {
				findHandlers(pkg.Info, f.Syntax, handlers)
			}
		}
	}
	for _, pkg := range packages {
		for _, f := range pkg.Files {
			lead := 0
			for _, decl := range f.Syntax.Decls {
				if decl, ok := decl.(*ast.FuncDecl); ok {
					if fn, ok := pkg.Info.Defs[decl.Name].(*types.Func); ok && handlers[fn.FullName()] {
						lead += 2 // glue has constructors and helpers too
					} else if decl.Name.IsExported() {
						lead--
					}
				}
			}
			f.Glue = f.Glue || lead > 0 && callsOut(pkg, f, own)
		}
	}
}

// findHandlers adds the full names of the functions that a file hands to godog.
func findHandlers(info *types.Info, syntax *ast.File, handlers map[string]bool) {
	for n := range ast.Preorder(syntax) {
		if call, ok := n.(*ast.CallExpr); ok && packageOf(namedFunc(info, call.Fun)) == godogPath {
			for _, arg := range call.Args {
				if fn := namedFunc(info, arg); fn != nil {
					handlers[fn.Origin().FullName()] = true
				}
			}
		}
	}
}

func packageOf(fn *types.Func) string {
	if fn == nil || fn.Pkg() == nil {
		return ""
	}
	return fn.Pkg().Path()
}

func namedFunc(info *types.Info, e ast.Expr) *types.Func {
	name, _ := ast.Unparen(e).(*ast.Ident)
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	fn, _ := info.Uses[name].(*types.Func)
	return fn
}

// callsOut reports whether a file calls an exported function of the user's other files.
func callsOut(pkg *instrument.Package, f *instrument.File, own map[string]bool) bool {
	for n := range ast.Preorder(f.Syntax) {
		if call, ok := n.(*ast.CallExpr); ok {
			if fn := namedFunc(pkg.Info, call.Fun); own[packageOf(fn)] && fn.Exported() && !declares(pkg, f, fn) {
				return true
			}
		}
	}
	return false
}

func declares(pkg *instrument.Package, f *instrument.File, obj types.Object) bool {
	return obj != nil && obj.Pkg() == pkg.Types && f.Syntax.FileStart <= obj.Pos() && obj.Pos() < f.Syntax.FileEnd
}
