package instrument

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// isTable reports whether e is built from constants alone.
func (f *file) isTable(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.KeyValueExpr:
		return f.isTable(e.Value)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			if !f.isTable(element) {
				return false
			}
		}
		return len(e.Elts) > 0
	case *ast.CallExpr:
		if c := f.callee(e); c.class == probe.Pure && packagePath(c.fn) != "os" && c.fn.Signature().Recv() == nil && len(e.Args) > 0 {
			for _, arg := range e.Args {
				if v := f.variable(arg); !f.isTable(arg) && (v == nil || f.packages[packagePath(v)]) {
					return false
				}
			}
			return true
		}
	}
	return f.info.Types[e].Value != nil || f.isSentinel(e)
}

// isSentinel reports whether e names one of production's errors.
func (f *file) isSentinel(e ast.Expr) bool {
	v := f.variable(e)
	return v != nil && isGlobal(v) && isError(v.Type()) && f.owners[qualified(v)] == probe.Production
}

// sentinels returns the statements that tell the probe of the errors in the
// file's tables, so that it knows them there as it does by their names.
func (f *file) sentinels() string {
	var b strings.Builder
	for _, decl := range f.Syntax.Decls {
		if _, isFunction := decl.(*ast.FuncDecl); isFunction || !f.Glue || f.pkg.Loose {
			continue
		}
		inspectBody(decl, func(n ast.Node) bool {
			e, ok := n.(ast.Expr)
			if !ok || !f.isSentinel(e) {
				return true
			}
			if v := f.variable(e); !f.written[f.variablePlace(v)] && !f.someLoose {
				fmt.Fprintf(&b, "; %s.Sentinel(%q, &%s)", probeName, qualified(v), types.ExprString(e))
			}
			return false
		})
	}
	return b.String()
}
