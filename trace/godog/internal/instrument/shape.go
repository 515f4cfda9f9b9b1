package instrument

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// shape digests code without its names or the wording of its failures, and
// lists the variables and fields that it reads from outside.
func (g *gluer) shape(u *unit, at token.Pos, nodes ...ast.Node) (string, []*probe.Node) {
	var b strings.Builder
	var inputs []*probe.Node
	scope := span{nodes[0].Pos(), nodes[len(nodes)-1].End()}
	locals, holes := map[*types.Var]int{}, map[string]int{}
	visit := func(n ast.Node) bool {
		if block, ok := n.(*ast.BlockStmt); ok && g.enclosingFunction(block) == g.function && g.failure(block.List) != 0 {
			fmt.Fprint(&b, "fail", g.failure(block.List), ";")
			return false
		}
		e, _ := n.(ast.Expr)
		switch root := g.rootOf(e); {
		case n == nil:
			b.WriteString(")")
			return false
		case e != nil && g.info.Types[e].Value != nil:
			b.WriteString(g.info.Types[e].Value.ExactString() + ";")
			return false
		case root != nil && (isGlobal(root) || !within(root.Pos(), scope)):
			text := types.ExprString(e)
			if g.isAssigned(e) || !g.visible(root, at) {
				b.WriteString(text[strings.LastIndex(text, ".")+1:] + ";")
				return false
			}
			if _, ok := holes[text]; !ok {
				holes[text], inputs = len(inputs), append(inputs, g.expr(u, e))
			}
			fmt.Fprintf(&b, "#%d;", holes[text])
			return false
		}
		switch n := n.(type) {
		case *ast.ReturnStmt:
			if g.enclosingFunction(n) == g.function && g.returnsError(n) {
				b.WriteString("fail;")
				return false
			}
		case *ast.CommentGroup:
			return false
		case *ast.Ident:
			if v := g.variable(n); v == nil {
				b.WriteString(n.Name)
			} else if _, ok := locals[v]; ok {
				fmt.Fprintf(&b, "$%d", locals[v])
			} else {
				locals[v] = len(locals)
			}
		case *ast.BinaryExpr:
			b.WriteString(n.Op.String())
		case *ast.UnaryExpr:
			b.WriteString(n.Op.String())
		case *ast.AssignStmt:
			b.WriteString(n.Tok.String())
		case *ast.IncDecStmt:
			b.WriteString(n.Tok.String())
		case *ast.BranchStmt:
			b.WriteString(n.Tok.String())
		case *ast.SliceExpr:
			fmt.Fprint(&b, n.Low == nil, n.High == nil)
		}
		fmt.Fprintf(&b, "%T(", n)
		return true
	}
	for _, n := range nodes {
		ast.Inspect(n, visit)
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(b.String())))[:16], inputs
}

// rootOf returns the variable at the start of a chain of fields.
func (f *file) rootOf(e ast.Expr) *types.Var {
	if e == nil || !f.isPath(e) {
		return nil
	}
	for f.variable(e) == nil {
		e = ast.Unparen(e).(*ast.SelectorExpr).X
	}
	return f.variable(e)
}

// visible reports whether a hook at the given position can name v.
func (f *file) visible(v *types.Var, at token.Pos) bool {
	scope := f.pkg.Types.Scope().Innermost(at)
	if scope == nil {
		return false
	}
	_, obj := scope.LookupParent(v.Name(), at)
	return obj == v
}
