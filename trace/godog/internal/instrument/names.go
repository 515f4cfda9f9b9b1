package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

var errorType = types.Universe.Lookup("error").Type()

func isError(t types.Type) bool { return t != nil && types.Identical(t, errorType) }

func isGlobal(obj types.Object) bool { return obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() }

// pointee returns what t points to, or t.
func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

func is[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(T)
	return ok
}

func basicInfo(t types.Type) types.BasicInfo {
	if t != nil {
		if b, ok := t.Underlying().(*types.Basic); ok {
			return b.Info()
		}
	}
	return 0
}

func isPlainBool(t types.Type) bool {
	return t == types.Typ[types.Bool] || t == types.Typ[types.UntypedBool]
}

// named returns the declaration of t, or nil.
func named(t types.Type) *types.TypeName {
	if n, ok := types.Unalias(t).(*types.Named); ok {
		return n.Obj()
	}
	return nil
}

func baseName(t types.Type) string {
	if obj := named(t); obj != nil {
		return obj.Name()
	}
	return ""
}

func receiverName(fn *types.Func) string {
	if recv := fn.Signature().Recv(); recv != nil {
		return baseName(pointee(recv.Type()))
	}
	return ""
}

func packagePath(obj types.Object) string {
	if obj.Pkg() == nil {
		return "errors" // the method of the built-in interface
	}
	return obj.Pkg().Path()
}

// qualified names a package-level object or a method. Packages are checked
// apart, so objects are compared by this name.
func qualified(obj types.Object) string {
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		return packagePath(obj) + "." + receiverName(fn) + "." + fn.Name()
	}
	return packagePath(obj) + "." + obj.Name()
}

// typeText spells a type as package reflect does.
func typeText(t types.Type) string {
	t = types.Unalias(types.Default(t))
	if b, ok := t.(*types.Basic); ok && b.Kind() != types.UnsafePointer {
		return types.Typ[b.Kind()].Name()
	}
	return strings.ReplaceAll(types.TypeString(t, (*types.Package).Name), "[]byte", "[]uint8")
}

// fieldPlace names a field as the probe does. Two packages may share a name,
// which only makes their fields look related.
func fieldPlace(owner types.Type, field *types.Var) string {
	return baseName(owner) + "." + field.Name()
}

func elementPlace(container types.Type) string {
	if s, ok := container.Underlying().(*types.Slice); ok {
		return "[]" + typeText(s.Elem())
	}
	return typeText(container.Underlying())
}

func (f *file) variablePlace(v *types.Var) string {
	if isGlobal(v) {
		return v.Pkg().Name() + "." + v.Name()
	}
	return fmt.Sprintf("%s@%s:%d", v.Name(), path.Base(f.Name), f.offset(v.Pos()))
}

// variable returns the variable that e names, with or without a package.
func (f *file) variable(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := f.info.ObjectOf(e).(*types.Var); ok && !v.IsField() && e.Name != "_" {
			return v
		}
	case *ast.SelectorExpr:
		if f.info.Selections[e] == nil {
			return f.variable(e.Sel)
		}
	}
	return nil
}

// hop is one field on the way of a selector, embedded ones included.
type hop struct {
	owner    types.Type
	field    *types.Var
	index    int
	indirect bool
}

func hops(sel *types.Selection) []hop {
	var way []hop
	indices, t := sel.Index(), sel.Recv()
	if sel.Kind() != types.FieldVal {
		indices = indices[:len(indices)-1]
	}
	for _, i := range indices {
		s, ok := pointee(t).Underlying().(*types.Struct)
		if !ok {
			break
		}
		way = append(way, hop{pointee(t), s.Field(i), i, is[*types.Pointer](t)})
		t = s.Field(i).Type()
	}
	return way
}

// callee is what a call expression reaches.
type callee struct {
	fn      *types.Func
	builtin string
	owner   probe.Owner
	class   probe.Class
	// conversion marks T(x), which is no call.
	conversion bool
}

func (f *file) callee(call *ast.CallExpr) callee {
	if f.info.Types[call.Fun].IsType() {
		return callee{conversion: true}
	}
	switch obj := typeutil.Callee(f.info, call).(type) {
	case *types.Builtin:
		return callee{builtin: obj.Name()}
	case *types.Func:
		c := callee{fn: obj.Origin(), owner: f.owners[qualified(obj)]}
		if !f.packages[packagePath(obj)] {
			c.owner, c.class = probe.Library, probe.Classify(packagePath(obj), receiverName(obj), obj.Name())
		}
		if recv := obj.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) || c.owner == "" {
			c.owner = probe.Dynamic
		}
		return c
	}
	return callee{owner: probe.Dynamic}
}

// registers reports whether a call hands steps or hooks to godog.
func (c callee) registers() bool {
	return c.fn != nil && strings.HasSuffix(packagePath(c.fn), "/godog") &&
		(strings.HasSuffix(receiverName(c.fn), "Context") || receiverName(c.fn) == "Suite")
}

// calls reports whether evaluating n makes a real call or a receive that
// starts at or after the given position.
func (f *file) calls(n ast.Node, after token.Pos) bool {
	found := false
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			found = found || n.Lparen >= after && f.callee(n).owner != ""
		case *ast.UnaryExpr:
			found = found || n.Op == token.ARROW && n.Pos() >= after
		case *ast.FuncLit, *ast.BlockStmt:
			return false
		}
		return !found
	})
	return found
}

// outlives reports whether a function value may be kept and called by code
// other than the function that mentions it.
func (f *file) outlives(e ast.Expr) bool {
	switch parent := f.parents[e].(type) {
	case *ast.ParenExpr:
		return f.outlives(parent)
	case *ast.CallExpr:
		if parent.Fun == e {
			_, started := f.parents[parent].(*ast.GoStmt)
			return started && f.Glue
		}
		return f.keptBy(parent, e)
	case *ast.AssignStmt:
		for i, rhs := range parent.Rhs {
			if rhs == e && len(parent.Lhs) == len(parent.Rhs) {
				return !f.onlyCalled(f.variable(parent.Lhs[i]))
			}
		}
	case *ast.KeyValueExpr:
		return f.keptIn(parent, e)
	case *ast.CompositeLit:
		return f.keptIn(e, e)
	case *ast.ReturnStmt:
		return !f.Glue || !f.looksLikeStep(e) || !f.returnedToRunner(parent)
	case *ast.BinaryExpr:
		return false
	}
	return true
}

func (f *file) keptBy(call *ast.CallExpr, arg ast.Expr) bool {
	switch c := f.callee(call); {
	case c.conversion:
		return f.outlives(call)
	case c.registers():
		return false
	case c.owner == probe.Library:
		return c.class > probe.Assertion || c.class == probe.Unknown || strings.HasPrefix(c.fn.Name(), "Handle") ||
			strings.Contains(packagePath(c.fn), ".") && c.class != probe.Assertion
	case c.fn != nil && c.fn.Pkg() == f.pkg.Types && f.fset.File(c.fn.Pos()) == f.fset.File(call.Pos()):
		for i, a := range call.Args {
			if params := c.fn.Signature().Params(); a == arg && i < params.Len() {
				return !f.onlyCalled(params.At(i))
			}
		}
	}
	return true
}

// keptIn is outlives for an element of a literal. A table of steps and godog's
// own settings keep a function only for the runner.
func (f *file) keptIn(element ast.Node, e ast.Expr) bool {
	lit, _ := f.parents[element].(*ast.CompositeLit)
	if lit == nil || !f.Glue {
		return true
	}
	t := pointee(f.info.TypeOf(lit))
	if obj := named(t); obj != nil && f.owners[qualified(obj)] != probe.Glue && isGlobal(obj) {
		return !strings.HasSuffix(packagePath(obj), "/godog")
	}
	if m, ok := t.Underlying().(*types.Map); ok && types.IsInterface(m.Elem()) {
		return false
	}
	return !f.looksLikeStep(e) || named(t) != nil
}

// looksLikeStep reports whether godog would take e as a step or a hook.
func (f *file) looksLikeStep(e ast.Expr) bool {
	sig, ok := f.info.TypeOf(e).Underlying().(*types.Signature)
	return ok && sig.Results().Len() > 0 && isError(sig.Results().At(sig.Results().Len()-1).Type()) ||
		ok && sig.Results().Len() == 0 && !strings.Contains(sig.String(), "net/http")
}

// returnedToRunner reports whether all that a function returns goes straight
// into a registration, as with a factory of steps.
func (f *file) returnedToRunner(ret *ast.ReturnStmt) bool {
	decl, ok := f.enclosingFunction(ret).(*ast.FuncDecl)
	if !ok || len(f.uses[f.info.Defs[decl.Name]]) == 0 {
		return false
	}
	for _, use := range f.uses[f.info.Defs[decl.Name]] {
		n := f.parents[use]
		if _, ok := n.(*ast.SelectorExpr); ok {
			n = f.parents[n]
		}
		if outer, ok := f.parents[n].(*ast.CallExpr); !ok || !f.callee(outer).registers() {
			return false
		}
	}
	return true
}

// onlyCalled reports whether a local variable is never handed on.
func (f *file) onlyCalled(v *types.Var) bool {
	if v == nil || isGlobal(v) {
		return false
	}
	for _, use := range f.uses[v] {
		switch parent := f.parents[use].(type) {
		case *ast.CallExpr:
			if parent.Fun != use && !f.callee(parent).registers() {
				return false
			}
			if lit, ok := f.enclosingFunction(use).(*ast.FuncLit); ok && !within(v.Pos(), lit) && !f.isBoundTo(lit, v) && f.keptDirectly(lit) {
				return false
			}
		case *ast.BinaryExpr:
		case *ast.AssignStmt:
			if use.Pos() > parent.TokPos {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// keptDirectly is outlives without following variables, which could go round in circles.
func (f *file) keptDirectly(lit *ast.FuncLit) bool {
	call, ok := f.parents[lit].(*ast.CallExpr)
	if !ok {
		_, assigned := f.parents[lit].(*ast.AssignStmt)
		return !assigned
	}
	return call.Fun != lit && !f.callee(call).registers()
}

func (f *file) isBoundTo(lit *ast.FuncLit, v *types.Var) bool {
	assign, ok := f.parents[lit].(*ast.AssignStmt)
	return ok && len(assign.Lhs) == 1 && f.variable(assign.Lhs[0]) == v
}

func within(p token.Pos, n ast.Node) bool { return n.Pos() <= p && p < n.End() }

// enclosingFunction returns the innermost function declaration or literal around n.
func (f *file) enclosingFunction(n ast.Node) ast.Node {
	for n = f.parents[n]; n != nil; n = f.parents[n] {
		switch n.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return n
		}
	}
	return nil
}

// inspectBody is ast.Inspect that stays out of nested functions.
func inspectBody(n ast.Node, visit func(ast.Node) bool) {
	ast.Inspect(n, func(n ast.Node) bool {
		_, nested := n.(*ast.FuncLit)
		return n != nil && visit(n) && !nested
	})
}

func hasGoto(body *ast.BlockStmt) bool {
	found := false
	inspectBody(body, func(n ast.Node) bool {
		b, ok := n.(*ast.BranchStmt)
		found = found || ok && b.Tok == token.GOTO
		return !found
	})
	return found
}

// untouchable reports whether a function's directives forbid it to call a probe.
func untouchable(decl *ast.FuncDecl) bool {
	if decl.Doc != nil {
		for _, c := range decl.Doc.List {
			for _, directive := range []string{"//go:nosplit", "//go:norace", "//go:uintptr", "//go:systemstack", "//go:nowritebarrier"} {
				if strings.HasPrefix(c.Text, directive) {
					return true
				}
			}
		}
	}
	return decl.Body == nil || decl.Name.Name == "_"
}
