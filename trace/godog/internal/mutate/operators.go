package mutate

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/bddup/bddup/trace/runner"
)

// maxElements keeps tables of data from swelling the build.
const maxElements = 200

// visit adds the mutants of a node, and reports whether its parts may have any.
func (f *file) visit(n ast.Node, stack []ast.Node) bool {
	switch n := n.(type) {
	case *ast.GenDecl:
		return n.Tok == token.VAR
	case *ast.ArrayType, *ast.FuncType, *ast.StructType, *ast.InterfaceType:
		return false
	case ast.Stmt:
		if !f.isSpared(n) {
			f.statement(n, stack[len(stack)-1])
		}
	case ast.Expr:
		if f.isIndexKey(n, stack) {
			return false
		}
		if !f.isSpared(n) {
			f.expression(n, stack)
		}
		literal, _ := n.(*ast.CompositeLit)
		return f.pkg.Info.Types[n].Value == nil && !f.isOffLimits(n) && (literal == nil || len(literal.Elts) <= maxElements)
	}
	return true
}

// isIndexKey reports whether an expression is a key that must stay constant.
func (f *file) isIndexKey(e ast.Expr, stack []ast.Node) bool {
	pair, ok := stack[len(stack)-1].(*ast.KeyValueExpr)
	if !ok || pair.Key != e {
		return false
	}
	t := f.pkg.Info.TypeOf(stack[len(stack)-2].(ast.Expr))
	if t == nil {
		return true
	}
	_, isMap := t.Underlying().(*types.Map)
	return !isMap
}

// isOffLimits reports whether an expression is a call that no mutant may touch.
// Those of locks only race or hang, and the others could harm the machine.
func (f *file) isOffLimits(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return false
	}
	fn, ok := typeutil.Callee(f.pkg.Info, call).(*types.Func)
	if !ok || fn.Pkg() == nil {
		return false
	}
	if fn.Pkg().Path() == "sync" {
		return slices.Contains([]string{"Lock", "Unlock", "RLock", "RUnlock", "Add", "Done", "Wait"}, fn.Name())
	}
	return fn.Signature().Recv() == nil && fn.Name() != "Exit" &&
		slices.Contains([]string{"os", "os/exec", "net", "syscall", "golang.org/x/sys/unix"}, fn.Pkg().Path())
}

func (f *file) statement(s ast.Stmt, parent ast.Node) {
	droppable, exits := false, false
	switch s := s.(type) {
	case *ast.IncDecStmt:
		droppable = true
	case *ast.AssignStmt:
		droppable = s.Tok != token.DEFINE
	case *ast.ExprStmt:
		// A function may need its panic to end on.
		call, ok := ast.Unparen(s.X).(*ast.CallExpr)
		droppable = ok && !f.isOffLimits(call) && typeutil.Callee(f.pkg.Info, call) != types.Universe.Lookup("panic")
		exits = ok && f.isExit(call)
	}
	switch parent := parent.(type) {
	case *ast.BlockStmt, *ast.CaseClause:
	case *ast.CommClause:
		droppable = droppable && parent.Comm != s
	default:
		return
	}
	if droppable {
		f.wrap(s, fmt.Sprintf("if !%s.On(%s) { ", toggleName, f.mutant(s, runner.Statement, "")), " }")
	}
	if exits {
		f.wrap(s, toggleName+".Exit(); ", "")
	}
}

var exitFunctions = []string{
	"os.Exit", "log.Fatal", "log.Fatalf", "log.Fatalln",
	"(*log.Logger).Fatal", "(*log.Logger).Fatalf", "(*log.Logger).Fatalln",
}

func (f *file) isExit(call *ast.CallExpr) bool {
	fn, ok := typeutil.Callee(f.pkg.Info, call).(*types.Func)
	return ok && slices.Contains(exitFunctions, fn.FullName())
}

func (f *file) expression(e ast.Expr, stack []ast.Node) {
	value, known := f.pkg.Info.Types[e]
	if !known || !value.IsValue() {
		return
	}
	t := types.Default(value.Type)
	result := f.resultType(e, stack)
	binary, _ := e.(*ast.BinaryExpr)
	switch {
	case result != nil && types.Identical(result, types.Universe.Lookup("error").Type()):
		f.failure(e, value)
		if value.Value != nil {
			f.constant(e, t, value.Value)
		}
	case value.Value != nil:
		f.constant(e, t, value.Value)
	case types.Identical(t, types.Typ[types.Bool]):
		if result != nil || isCondition(e, stack) {
			f.condition(e)
		}
		if binary != nil {
			f.boundary(binary)
		}
	default:
		if result != nil {
			f.shift(e, t, runner.Result, 1)
		}
		if binary != nil && is(t, types.IsInteger|types.IsFloat) {
			f.arithmetic(binary, t, result != nil)
		}
	}
}

func is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// resultType returns the declared type of the result that an expression is, or nil.
func (f *file) resultType(e ast.Expr, stack []ast.Node) types.Type {
	ret, ok := stack[len(stack)-1].(*ast.ReturnStmt)
	if !ok {
		return nil
	}
	for _, n := range slices.Backward(stack) {
		var t types.Type
		switch n := n.(type) {
		case *ast.FuncLit:
			t = f.pkg.Info.TypeOf(n)
		case *ast.FuncDecl:
			t = f.pkg.Info.TypeOf(n.Name)
		default:
			continue
		}
		if signature, ok := t.(*types.Signature); ok && signature.Results().Len() == len(ret.Results) {
			return signature.Results().At(slices.Index(ret.Results, e)).Type()
		}
		break
	}
	return nil
}

// isCondition reports whether a boolean is a comparison, or decides something.
// One that && or || joins is left to its parts.
func isCondition(e ast.Expr, stack []ast.Node) bool {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return false
	case *ast.BinaryExpr:
		return e.Op != token.LAND && e.Op != token.LOR
	}
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.ParenExpr:
			continue
		case *ast.IfStmt, *ast.ForStmt, *ast.CaseClause:
			return true
		case *ast.BinaryExpr:
			return parent.Op == token.LAND || parent.Op == token.LOR
		}
		break
	}
	return false
}

// condition makes a boolean always true, and always false.
func (f *file) condition(e ast.Expr) {
	f.wrap(e, "((", fmt.Sprintf(") || %s.On(%s))", toggleName, f.mutant(e, runner.Condition, "true")))
	f.wrap(e, "((", fmt.Sprintf(") && !%s.On(%s))", toggleName, f.mutant(e, runner.Condition, "false")))
}

func (f *file) withOperator(e *ast.BinaryExpr, op token.Token) string {
	return f.between(e.Pos(), e.OpPos) + op.String() + f.between(e.OpPos+token.Pos(len(e.Op.String())), e.End())
}

var otherBoundary = map[token.Token]token.Token{token.LSS: token.LEQ, token.LEQ: token.LSS, token.GTR: token.GEQ, token.GEQ: token.GTR}

// boundary turns < into <=, and so on.
func (f *file) boundary(e *ast.BinaryExpr) {
	other, ordered := otherBoundary[e.Op]
	t := f.pkg.Info.TypeOf(e.X)
	if !ordered || t == nil {
		return
	}
	var wide string
	switch {
	case is(t, types.IsUnsigned):
		wide = "Uint"
	case is(t, types.IsInteger):
		wide = "Int"
	case t.Underlying() == types.Typ[types.Float32]:
		wide = "Float32"
	case is(t, types.IsFloat):
		wide = "Float64"
	case is(t, types.IsString):
		wide = "String"
	default:
		return
	}
	// An untyped shift, as in 1<<n < x, would take the wider type and overflow later.
	for n := range ast.Preorder(e) {
		if shift, ok := n.(*ast.BinaryExpr); ok && shift.Op == token.SHL && f.pkg.Info.Types[shift].Value == nil && f.pkg.Info.Types[shift.X].Value != nil {
			return
		}
	}
	mutant := f.mutant(e, runner.Boundary, f.withOperator(e, other))
	f.wrap(e, fmt.Sprintf("%[1]s.Compare%[2]s(%[3]s, %[4]q, %[1]s.%[2]s(", toggleName, wide, mutant, e.Op), "))")
	at := f.offset(e.OpPos)
	f.edits = append(f.edits, edit{at, at + len(e.Op.String()), 0, fmt.Sprintf("), %s.%s(", toggleName, wide)})
}

func (f *file) constant(e ast.Expr, t types.Type, value constant.Value) {
	if types.Identical(t, types.Typ[types.Bool]) {
		mutant := f.mutant(e, runner.Constant, fmt.Sprint(!constant.BoolVal(value)))
		f.wrap(e, "((", fmt.Sprintf(") != %s.On(%s))", toggleName, mutant))
		return
	}
	if f.shift(e, t, runner.Constant, 1); !is(t, types.IsString) {
		f.shift(e, t, runner.Constant, -1)
	}
}

// shift adds to a number, or lengthens a string.
func (f *file) shift(e ast.Expr, t types.Type, kind runner.MutantKind, by int) {
	switch name := f.typeName(t, e.Pos()); {
	case name == "":
	case is(t, types.IsString):
		f.wrap(e, "((", fmt.Sprintf(") + %s(%s.Tail(%s)))", name, toggleName, f.mutant(e, kind, f.text(e)+` + "~"`)))
	case is(t, types.IsInteger|types.IsFloat):
		after := fmt.Sprintf("%s %s 1", f.text(e), map[int]string{1: "+", -1: "-"}[by])
		// Subtracting zero keeps the sign of -0.0, which adding it would not.
		f.wrap(e, "((", fmt.Sprintf(") - %s(%s.Pick(%s, %d, 0)))", name, toggleName, f.mutant(e, kind, after), -by))
	}
}

// arithmetic swaps + and -, and puts any other operation out by one.
func (f *file) arithmetic(e *ast.BinaryExpr, t types.Type, shifted bool) {
	other, additive := map[token.Token]token.Token{token.ADD: token.SUB, token.SUB: token.ADD}[e.Op]
	if name := f.typeName(t, e.Pos()); additive && name != "" {
		mutant := f.mutant(e, runner.Arithmetic, f.withOperator(e, other))
		f.wrap(e.Y, "((", fmt.Sprintf(") * %s(%s.Pick(%s, -1, 1)))", name, toggleName, mutant))
	} else if !shifted {
		f.shift(e, t, runner.Arithmetic, 1)
	}
}

// failure swaps an error result and nil.
func (f *file) failure(e ast.Expr, value types.TypeAndValue) {
	if value.IsNil() {
		call := fmt.Sprintf("%s.Fail(%s)", toggleName, f.mutant(e, runner.Result, `errors.New("mutant")`))
		f.edits = append(f.edits, edit{f.offset(e.Pos()), f.offset(e.End()), 0, call})
		return
	}
	f.wrap(e, fmt.Sprintf("%s.Swallow(%s, ", toggleName, f.mutant(e, runner.Result, "nil")), ")")
}
