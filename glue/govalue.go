package glue

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"

	"golang.org/x/tools/go/types/typeutil"
)

// A goValue is an expression with what the type checker knows of it.
type goValue struct {
	expr ast.Expr
	info *types.Info
}

func (v goValue) with(e ast.Expr) goValue { return goValue{e, v.info} }

// assign notes that a variable gets a value, which is nil if it is not known.
func (m *goModule) assign(info *types.Info, target, value ast.Expr) {
	name, ok := target.(*ast.Ident)
	if !ok || info.ObjectOf(name) == nil {
		return
	}
	at := info.ObjectOf(name).Pos()
	if _, again := m.values[at]; again || value == nil {
		m.values[at] = nil
	} else {
		m.values[at] = &goValue{value, info}
	}
}

// declare notes a file's functions, and the variables that have only one value.
func (m *goModule) declare(f goFile) {
	assign := func(target, value ast.Expr) { m.assign(f.pkg.TypesInfo, target, value) }
	for n := range ast.Preorder(f.syntax) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			m.functions[n.Name.Pos()] = n
		case *ast.Field: // a parameter has its caller's value first
			for _, name := range n.Names {
				assign(name, nil)
			}
		case *ast.RangeStmt:
			assign(n.Key, nil)
			assign(n.Value, nil)
		case *ast.IncDecStmt:
			assign(n.X, nil)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				assign(n.X, nil)
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				if len(n.Values) == len(n.Names) {
					assign(name, n.Values[i])
				}
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				if len(n.Lhs) == len(n.Rhs) && (n.Tok == token.DEFINE || n.Tok == token.ASSIGN) {
					assign(target, n.Rhs[i])
				} else {
					assign(target, nil)
				}
			}
		}
	}
}

// maxDepth ends the search through variables that are defined by each other.
const maxDepth = 32

// object returns what a name, a selector or an instance of a generic function refers to.
func (v goValue) object() types.Object {
	switch e := ast.Unparen(v.expr).(type) {
	case *ast.Ident:
		return v.info.Uses[e]
	case *ast.SelectorExpr:
		return v.info.Uses[e.Sel]
	case *ast.IndexExpr:
		if fn, ok := v.with(e.X).object().(*types.Func); ok {
			return fn
		}
	}
	return nil
}

// resolve follows variables to their only value.
func (m *goModule) resolve(v goValue) goValue {
	for range maxDepth {
		variable, ok := v.object().(*types.Var)
		if !ok || m.values[variable.Pos()] == nil {
			break
		}
		v = *m.values[variable.Pos()]
	}
	return v.with(ast.Unparen(v.expr))
}

// evaluate returns the value of a pattern or of a part of one, or nil if only a run can tell.
func (m *goModule) evaluate(v goValue, depth int) any {
	v = m.resolve(v)
	if value := v.info.Types[v.expr].Value; value != nil && (value.Kind() == constant.String || value.Kind() == constant.Int) {
		return constant.Val(value)
	}
	if depth > maxDepth {
		return nil
	}
	switch e := v.expr.(type) {
	case *ast.BinaryExpr:
		left, known := m.evaluate(v.with(e.X), depth+1).(string)
		if right, ok := m.evaluate(v.with(e.Y), depth+1).(string); ok && known && e.Op == token.ADD {
			return left + right
		}
	case *ast.CallExpr:
		return m.evaluateCall(v, e, depth+1)
	}
	return nil
}

func (m *goModule) evaluateCall(v goValue, call *ast.CallExpr, depth int) any {
	var args []any
	for _, arg := range call.Args {
		value := m.evaluate(v.with(arg), depth)
		if args = append(args, value); value == nil {
			return nil
		}
	}
	if len(args) == 0 {
		return nil
	}
	first, ok := args[0].(string)
	if !ok {
		return nil
	}
	if v.info.Types[call.Fun].IsType() {
		return first
	}
	if fn, ok := typeutil.Callee(v.info, call).(*types.Func); ok {
		switch fn.FullName() {
		case "regexp.MustCompile":
			return first
		case "regexp.QuoteMeta":
			return regexp.QuoteMeta(first)
		case "fmt.Sprintf":
			return fmt.Sprintf(first, args[1:]...)
		}
	}
	return nil
}
