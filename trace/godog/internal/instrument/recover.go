package instrument

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
)

// recovery returns a digest of a deferred function that recovers from panics, or "".
// Calls made under it are not the same test as calls that would fail the step.
func (f *file) recovery(call *ast.CallExpr) string {
	var body *ast.BlockStmt
	home := f
	if literal, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
		body = literal.Body
	} else if fn := f.callee(call).fn; fn != nil && f.declarations[qualified(fn)].decl != nil {
		d := f.declarations[qualified(fn)]
		home, body = d.file, d.decl.Body
	} else {
		return ""
	}
	for n := range ast.Preorder(body) {
		if inner, ok := n.(*ast.CallExpr); ok && home.callee(inner).builtin == "recover" {
			return fmt.Sprintf("%.12x", sha256.Sum256(home.Source[home.offset(body.Pos()):home.offset(body.End())]))
		}
	}
	return ""
}
