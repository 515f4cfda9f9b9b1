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

// digester spells code without the names of its variables.
type digester struct {
	*glueWriter
	strings.Builder
	unit  *unit
	at    token.Pos
	scope span
	// abridged leaves out the blocks and errors by which it fails.
	abridged bool
	// captures makes each input a variable.
	captures bool
	locals   map[*types.Var]int
	holes    map[string]int
	inputs   []*probe.Node
	// hidden is set if it uses a variable that the hook cannot name.
	hidden bool
}

// shape digests code, and lists the variables and fields that it uses from outside.
// It reports whether there are others, which a hook at the given position cannot name.
func (g *glueWriter) shape(u *unit, at token.Pos, abridged bool, nodes ...ast.Node) (string, []*probe.Node, bool) {
	s := &digester{
		glueWriter: g, unit: u, at: at, scope: span{nodes[0].Pos(), nodes[len(nodes)-1].End()}, abridged: abridged,
		locals: map[*types.Var]int{}, holes: map[string]int{},
	}
	_, s.captures = nodes[0].(*ast.FuncLit)
	for _, n := range nodes {
		ast.Inspect(n, s.visit)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(s.String()))), s.inputs, s.hidden
}

func (s *digester) write(words ...any) { _, _ = fmt.Fprintln(s, words...) }

func (s *digester) visit(n ast.Node) bool {
	e, _ := n.(ast.Expr)
	switch root := s.rootOf(e); {
	case n == nil:
		s.write(")")
	case s.abridged && s.failureOf(n) != 0:
		s.write("fail", s.failureOf(n))
	case e != nil && s.info.Types[e].Value != nil:
		s.write(s.productionConstant(e), s.info.Types[e].Value.ExactString(), s.info.TypeOf(e))
	case e != nil && s.info.Types[e].IsType():
		s.write(s.typeName(s.info.TypeOf(e)), s.info.TypeOf(e))
	case root != nil && (isGlobal(root) || !within(root.Pos(), s.scope) || s.visible(root, s.at)):
		if s.captures && s.variable(e) == nil { // a closure follows the fields when it runs
			s.write(nameIn(e).Name)
			return true
		}
		s.input(e, root)
	default:
		s.write(fmt.Sprintf("%T(", n), s.detail(n))
		return true
	}
	return false
}

// failureOf returns how a block or a statement of the function is sure to fail.
func (s *digester) failureOf(n ast.Node) probe.Failure {
	switch n := n.(type) {
	case *ast.BlockStmt:
		if s.enclosingFunction(n) == s.function && s.parents[n] != s.function {
			return s.failure(statementsOf(n))
		}
	case *ast.ReturnStmt:
		if s.enclosingFunction(n) == s.function {
			return s.failure([]ast.Stmt{n})
		}
	}
	return 0
}

func (s *digester) input(e ast.Expr, root *types.Var) {
	if !isGlobal(root) && !s.visible(root, s.at) || isGlobal(root) && !s.reachable(e, root) {
		s.write(types.ExprString(e))
		s.hidden = true
		return
	}
	s.write("#", s.hole(e, root, false), s.typeName(s.info.TypeOf(e)), s.info.TypeOf(e))
	if _, isField := e.(*ast.SelectorExpr); isField && s.isAssigned(e) {
		s.write(nameIn(e).Name)
	}
	switch { // other code may get the memory, and not just its value
	case s.captures || isGlobal(root):
	case s.enclosingFunction(e) != s.function:
		s.hole(s.firstOf(e), root, true)
	case s.lendsAddress(e):
		s.hole(e, root, true)
	}
}

// hole returns the number of the input that is e, or its address.
func (s *digester) hole(e ast.Expr, root *types.Var, address bool) int {
	text := fmt.Sprint(root.Pos(), types.ExprString(e), address)
	if _, ok := s.holes[text]; !ok {
		input := s.expr(s.unit, e)
		if address {
			input = node(probe.OpAddr, input)
		}
		s.holes[text], s.inputs = len(s.inputs), append(s.inputs, input)
	}
	return s.holes[text]
}

// reachable reports whether the hook can name a package's variable as e does.
func (s *digester) reachable(e ast.Expr, v *types.Var) bool {
	if v.Pkg() == s.pkg.Types {
		return s.visible(v, s.at)
	}
	e = s.firstOf(e)
	first := nameIn(e)
	if sel, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		first = nameIn(sel.X)
	}
	return s.visible(s.info.Uses[first], s.at)
}

// detail is what a node says besides its kind and its children.
func (s *digester) detail(n ast.Node) any {
	switch n := n.(type) {
	case *ast.Ident:
		return s.name(n)
	case *ast.BasicLit:
		return n.Value
	case *ast.BinaryExpr:
		return n.Op
	case *ast.UnaryExpr:
		return n.Op
	case *ast.AssignStmt:
		return fmt.Sprint(n.Tok, len(n.Lhs))
	case *ast.IncDecStmt:
		return n.Tok
	case *ast.BranchStmt:
		return n.Tok
	case *ast.CallExpr:
		return n.Ellipsis.IsValid()
	case *ast.SliceExpr:
		return fmt.Sprint(n.Low == nil, n.High == nil)
	case *ast.ForStmt:
		return fmt.Sprint(n.Init == nil, n.Cond == nil)
	case *ast.CaseClause:
		return len(n.List)
	}
	return nil
}

func (s *digester) name(id *ast.Ident) any {
	if v := s.variable(id); v != nil {
		if _, ok := s.locals[v]; !ok {
			s.locals[v] = len(s.locals)
		}
		return s.locals[v]
	}
	if fn, ok := s.info.Uses[id].(*types.Func); ok {
		return qualified(fn)
	}
	return id.Name
}

// isPath reports whether e is a variable or a chain of fields, which can be evaluated twice.
func (f *file) isPath(e ast.Expr) bool {
	if f.variable(e) != nil {
		return true
	}
	s, ok := ast.Unparen(e).(*ast.SelectorExpr)
	return ok && f.info.Selections[s] != nil && f.info.Selections[s].Kind() == types.FieldVal && f.isPath(s.X)
}

// rootOf returns the variable at the start of a chain of fields.
func (f *file) rootOf(e ast.Expr) *types.Var {
	if e == nil || !f.isPath(e) {
		return nil
	}
	return f.variable(f.firstOf(e))
}

// firstOf returns the part of a path that names its variable.
func (f *file) firstOf(path ast.Expr) ast.Expr {
	for f.variable(path) == nil {
		path = ast.Unparen(path).(*ast.SelectorExpr).X
	}
	return path
}

// visible reports whether a hook at the given position can name an object.
func (f *file) visible(obj types.Object, at token.Pos) bool {
	scope := f.pkg.Types.Scope().Innermost(at)
	if scope == nil {
		return false
	}
	_, found := scope.LookupParent(obj.Name(), at)
	return found == obj
}
