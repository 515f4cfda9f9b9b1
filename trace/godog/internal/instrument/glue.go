package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// gluer rewrites one glue function so that the probe can follow its values.
// Each statement, call and condition becomes a unit: a hook before it hands the
// probe a description and the addresses of its variables, and one after it
// hands over its results.
type gluer struct {
	*file
	function ast.Node
	fallible bool
	// errorName is that of its last result.
	errorName string
	// standIns replace variables that are not in scope at the hook being built.
	standIns map[*types.Var]*probe.Node
}

// unit is a hook being put together.
type unit struct {
	node *probe.Node
	vars []string
	// last is the child that closes last, and early one that opens along with this.
	last, early *unit
	// detached is set if the unit gets no hook itself.
	detached bool
}

// unsupported is the reason why a function is left as it is.
type unsupported string

func (u *unit) arguments() string {
	if u.last != nil && !u.detached {
		u.node.Waits = true
	}
	return strings.Join(append([]string{quote(u.node)}, u.vars...), ", ")
}

func (u *unit) open() string {
	text := frameName
	for ; u != nil; u = u.early {
		text += ".Open(" + u.arguments() + ")"
	}
	return text
}

func (u *unit) adopt(child *unit) {
	if u.last != nil {
		u.last.node.Readies = 0
	}
	if u.last = child; !u.detached {
		child.node.Readies = u.node.ID
	}
}

func (u *unit) address(name string) int {
	i := slices.Index(u.vars, "&"+name)
	if i < 0 {
		i, u.vars = len(u.vars), append(u.vars, "&"+name)
	}
	return i
}

// id numbers a unit by its position. Up to four units may share one.
func (f *file) id(at token.Pos, which int) int { return 4*f.offset(at) + which }

func (g *gluer) unit(op probe.Op, at token.Pos, which int) *unit {
	return &unit{node: &probe.Node{Op: op, ID: g.id(at, which)}}
}

func (f *file) glue() {
	for _, decl := range f.Syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if !untouchable(decl) {
				f.glueFunction(decl, decl.Recv, decl.Type, decl.Body)
			}
		case *ast.GenDecl:
			f.glueLiterals(decl)
		}
	}
}

func (f *file) glueLiterals(n ast.Node) {
	inspectBody(n, func(n ast.Node) bool {
		if lit, ok := n.(*ast.FuncLit); ok {
			f.glueFunction(lit, nil, lit.Type, lit.Body)
		}
		return true
	})
}

func (f *file) glueFunction(function ast.Node, receiver *ast.FieldList, typ *ast.FuncType, body *ast.BlockStmt) {
	before := len(f.edits)
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case unsupported:
			f.edits = f.edits[:before]
			at := f.fset.PositionFor(function.Pos(), false)
			why := fmt.Sprintf("glue %s (%s:%d)", reason, f.Name, at.Line)
			f.insert(body.Lbrace+1, fmt.Sprintf("defer %s.Unfollowed(%q, %s).End();", probeName, why, truth(f.usesTitle(body))))
			f.glueLiterals(body)
		default:
			panic(reason)
		}
	}()
	if f.pkg.Loose {
		panic(unsupported("has types that bddup cannot read"))
	}
	if hasGoto(body) {
		panic(unsupported("uses goto"))
	}
	g := &gluer{file: f, function: function}
	u := g.entry(receiver, typ)
	f.insert(body.Lbrace+1, fmt.Sprintf("%[1]s := %[2]s.Begin(%[3]s); defer %[1]s.End();", frameName, probeName, u.arguments()))
	g.list(body.List)
}

// usesTitle reports whether code does more with the scenario's name or file than log it.
func (f *file) usesTitle(code ast.Node) (found bool) {
	ast.Inspect(code, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			return f.pkg.Loose || f.callee(n).class != probe.Silent
		case *ast.SelectorExpr:
			if sel := f.info.Selections[n]; sel != nil && baseName(pointee(sel.Recv())) == "Pickle" {
				found = found || n.Sel.Name == "Name" || n.Sel.Name == "Uri"
			}
		}
		return !found
	})
	return found
}

func (g *gluer) entry(receiver *ast.FieldList, typ *ast.FuncType) *unit {
	u := &unit{node: &probe.Node{Op: probe.OpEnter, Name: "func"}}
	n := u.node
	variables := func(fields *ast.FieldList) []*probe.Node {
		var nodes []*probe.Node
		for i := 0; fields != nil && i < len(fields.List); i++ {
			if len(fields.List[i].Names) == 0 {
				nodes = append(nodes, blank())
			}
			for _, name := range fields.List[i].Names {
				nodes = append(nodes, g.target(u, name))
			}
		}
		return nodes
	}
	n.Args = append(variables(receiver), variables(typ.Params)...)
	var sig *types.Signature
	switch fn := g.function.(type) {
	case *ast.FuncDecl:
		n.Name, sig = fn.Name.Name, g.info.Defs[fn.Name].Type().(*types.Signature)
	case *ast.FuncLit:
		sig = g.info.TypeOf(fn).(*types.Signature)
		_, n.Async = g.parents[g.parents[fn]].(*ast.GoStmt)
	}
	if n.Variadic = sig.Variadic(); receiver != nil {
		n.Callee = blank()
	}
	if results := sig.Results(); results.Len() > 0 {
		n.Type, n.Fallible = typeText(results.At(0).Type()), isError(results.At(results.Len()-1).Type())
		if results.At(0).Name() != "" {
			n.Targets, g.errorName = variables(typ.Results), results.At(results.Len()-1).Name()
		}
	}
	g.fallible = n.Fallible
	return u
}

// blank is nil, a missing operand, or a target that keeps nothing.
func blank() *probe.Node { return &probe.Node{Op: probe.OpConst, Name: "nil"} }

func (g *gluer) target(u *unit, e ast.Expr) *probe.Node {
	if id, ok := ast.Unparen(e).(*ast.Ident); e == nil || ok && id.Name == "_" {
		return blank()
	}
	return g.expr(u, e)
}

func (g *gluer) list(statements []ast.Stmt) {
	for _, s := range statements {
		g.statement(s, s.Pos())
	}
}

// before puts a unit's hook in front of a statement.
func (g *gluer) before(u *unit, at token.Pos) {
	g.insertLater(at, func() string { return u.open() + "; " })
}

func (g *gluer) after(s ast.Node, declared ...string) {
	g.insert(s.End(), "; "+frameName+".Close("+strings.Join(declared, ", ")+")")
}

// statement rewrites s. Its hook goes at the given position, which is before its label.
func (g *gluer) statement(s ast.Stmt, at token.Pos) {
	switch s := s.(type) {
	case *ast.LabeledStmt:
		g.statement(s.Stmt, at)
	case *ast.BlockStmt:
		g.list(s.List)
	case *ast.ExprStmt:
		g.expressionStatement(s, at)
	case *ast.AssignStmt:
		g.assignment(s, at, s.Lhs, s.Tok, s.Rhs)
	case *ast.IncDecStmt:
		g.assignment(s, at, []ast.Expr{s.X}, s.Tok, nil)
	case *ast.DeclStmt:
		g.declaration(s, at)
	case *ast.ReturnStmt:
		u := g.unit(probe.OpReturn, s.Pos(), 1)
		g.before(u, at)
		u.node.Args = g.values(u, s.Results, 0)
	case *ast.GoStmt:
		g.later("go", s, at, s.Call)
	case *ast.DeferStmt:
		g.later("defer", s, at, s.Call)
	case *ast.IfStmt:
		g.ifStatement(s)
	case *ast.ForStmt:
		g.forStatement(s, at)
	case *ast.RangeStmt:
		g.rangeStatement(s, at)
	case *ast.SwitchStmt:
		g.switchStatement(s, at)
	case *ast.TypeSwitchStmt:
		g.typeSwitch(s, at)
	case *ast.BranchStmt:
		if s.Tok == token.FALLTHROUGH {
			panic(unsupported("uses fallthrough")) // a clause would no longer say which case held
		}
	case *ast.SendStmt, *ast.SelectStmt:
		panic(unsupported("uses channels"))
	}
}

func (g *gluer) expressionStatement(s *ast.ExprStmt, at token.Pos) {
	call, ok := ast.Unparen(s.X).(*ast.CallExpr)
	if !ok {
		panic(unsupported("uses channels"))
	}
	switch c := g.callee(call); {
	case c.registers(), g.isIdle(call):
		g.glueLiterals(call)
	case c.builtin == "panic": // nothing may follow it
		g.values(&unit{detached: true}, call.Args, 0)
	case c.builtin != "":
		g.assignment(s, at, nil, token.ASSIGN, []ast.Expr{call})
	default:
		u := g.unit(probe.OpCall, call.Lparen, 0)
		g.before(u, at)
		g.describeCall(u, u.node, call)
		g.after(s)
	}
}

// isIdle reports whether a call and its operands can matter to no scenario.
// Setting a logger's output can, since a step may read what it gets.
func (g *gluer) isIdle(call *ast.CallExpr) bool {
	c := g.callee(call)
	return c.class == probe.Silent && !strings.HasPrefix(c.fn.Name(), "Set") && !g.calls(call.Fun, token.NoPos) && !g.calls(call, call.Lparen+1)
}

func (g *gluer) assignment(s ast.Node, at token.Pos, left []ast.Expr, tok token.Token, right []ast.Expr) {
	u := g.unit(probe.OpAssign, s.Pos(), 1)
	g.before(u, at)
	var declared []string
	for _, e := range left {
		if id, ok := e.(*ast.Ident); ok && id.Name != "_" && g.info.Defs[id] != nil {
			place := g.variablePlace(g.variable(id))
			u.node.Targets = append(u.node.Targets, &probe.Node{Op: probe.OpVar, Name: ":=", N: len(declared), Place: place})
			declared = append(declared, "&"+id.Name)
		} else {
			u.node.Targets = append(u.node.Targets, g.target(u, e))
		}
	}
	u.node.Args = g.values(u, right, len(left))
	if tok != token.ASSIGN && tok != token.DEFINE {
		t := g.info.TypeOf(left[0])
		operand := &probe.Node{Op: probe.OpConst, Name: "1", Kind: kindOf(t), Type: typeText(t)}
		if len(right) > 0 {
			operand = u.node.Args[0]
		}
		op := strings.TrimSuffix(tok.String(), "=")
		if len(right) == 0 {
			op = op[:1]
		}
		u.node.Args = []*probe.Node{{Op: probe.OpOperator, Name: op, Kind: kindOf(t), Type: typeText(t), Args: []*probe.Node{u.node.Targets[0], operand}}}
	}
	g.after(s, declared...)
}

// declaration rewrites var declarations, one statement for each in a group.
func (g *gluer) declaration(s *ast.DeclStmt, at token.Pos) {
	decl := s.Decl.(*ast.GenDecl)
	if decl.Tok != token.VAR {
		return
	}
	if decl.Lparen.IsValid() {
		g.replace(decl.TokPos, decl.TokPos+token.Pos(len("var")), "")
		g.replace(decl.Lparen, decl.Lparen+1, "")
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		left := make([]ast.Expr, len(spec.Names))
		for i, name := range spec.Names {
			left[i] = name
		}
		if !decl.Lparen.IsValid() {
			g.assignment(s, at, left, token.DEFINE, spec.Values)
			return
		}
		g.assignment(spec, spec.Pos(), left, token.DEFINE, spec.Values)
		g.insert(spec.Pos(), "var ") // after the hook, which is at the same place
	}
	g.replace(decl.Rparen, decl.Rparen+1, "")
}

func (g *gluer) later(keyword string, s ast.Stmt, at token.Pos, call *ast.CallExpr) {
	if c := g.callee(call); c.builtin == "close" {
		panic(unsupported("uses channels"))
	} else if c.builtin != "" || g.isIdle(call) {
		g.glueLiterals(call)
		return
	}
	u := g.unit(probe.OpLater, s.Pos(), 1)
	g.before(u, at)
	u.node.Name, u.node.Callee = keyword, &probe.Node{Op: probe.OpCall}
	if keyword == "defer" {
		u.node.Type = g.recovery(call)
	}
	g.describeCall(u, u.node.Callee, call)
	g.after(s)
}
