package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"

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
	t = types.Unalias(t)
	return t == types.Typ[types.Bool] || t == types.Typ[types.UntypedBool]
}

// isGlueType reports whether t is a named type that glue declares.
func (p *program) isGlueType(t types.Type) bool {
	obj := named(t)
	return obj != nil && obj.Pkg() != nil && (!isGlobal(obj) || p.owners[qualified(obj)] == probe.Glue)
}

func hasPointerReceiver(method types.Object) bool {
	return is[*types.Pointer](method.(*types.Func).Signature().Recv().Type())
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
func typeText(t types.Type) string { return spellType(t, (*types.Package).Name) }

// typePath spells a type as the probe does: with the paths of packages, since two may share a name.
func typePath(t types.Type) string { return spellType(t, (*types.Package).Path) }

func spellType(t types.Type, qualifier types.Qualifier) string {
	t = types.Unalias(types.Default(t))
	if b, ok := t.(*types.Basic); ok && b.Kind() != types.UnsafePointer {
		return types.Typ[b.Kind()].Name()
	}
	return aliases.ReplaceAllStringFunc(types.TypeString(t, qualifier), func(name string) string {
		return cmp.Or(aliasNames[name], name)
	})
}

const emptyName = "interface {}"

var (
	aliases    = regexp.MustCompile(`interface\{\}|[\w./-]+`)
	aliasNames = map[string]string{"byte": "uint8", "rune": "int32", "any": emptyName, "interface{}": emptyName}
)

// fieldPlace names a field as the probe does. Two packages may share a name,
// which only makes their fields look related.
func fieldPlace(owner types.Type, field *types.Var) string {
	return baseName(owner) + "." + field.Name()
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
	rule    probe.Rule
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
		return f.calleeOf(obj)
	}
	return callee{owner: probe.Dynamic}
}

func (f *file) calleeOf(fn *types.Func) callee {
	c := callee{fn: fn.Origin(), owner: f.owners[qualified(fn)]}
	if !f.packages[packagePath(fn)] {
		c.owner, c.rule = probe.Library, ruleOf(fn)
	}
	if c.registers() {
		c.rule = probe.Registers
	}
	if recv := fn.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) || c.owner == "" {
		c.owner = probe.Dynamic
	}
	return c
}

// registers reports whether a call hands steps or hooks to godog.
func (c callee) registers() bool {
	return c.fn != nil && probe.IsRegistry(packagePath(c.fn), receiverName(c.fn))
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}

// containsNode reports whether code has a wanted node of type T, also in nested functions.
func containsNode[T ast.Node](code ast.Node, wanted func(T) bool) bool {
	for n := range ast.Preorder(code) {
		if n, ok := n.(T); ok && wanted(n) {
			return true
		}
	}
	return false
}

// containsOwn is containsNode that stays out of nested functions.
func containsOwn[T ast.Node](code ast.Node, wanted func(T) bool) (found bool) {
	inspectBody(code, func(n ast.Node) bool {
		if n, ok := n.(T); ok && !found {
			found = wanted(n)
		}
		return !found
	})
	return found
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

var noProbeDirective = regexp.MustCompile(`^//go:(nosplit|norace|uintptr|systemstack|nowritebarrier)`)

// untouchable reports whether a function has no code, or a directive that forbids it to call a probe.
func untouchable(decl *ast.FuncDecl) bool {
	forbids := func(c *ast.Comment) bool { return noProbeDirective.MatchString(c.Text) }
	return decl.Body == nil || decl.Name.Name == "_" || decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, forbids)
}

// parentOf returns the node around n, parentheses aside.
func (f *file) parentOf(n ast.Node) ast.Node {
	for {
		n = f.parents[n]
		if _, ok := n.(*ast.ParenExpr); !ok {
			return n
		}
	}
}
