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

// glueWriter rewrites one glue function so that the probe can follow its values.
// Each statement, call and condition becomes a unit: a hook before it hands the
// probe a description and the addresses of its variables, and one after it
// hands over its results.
type glueWriter struct {
	*file
	function ast.Node
	fallible bool
	// errorName is that of its last result.
	errorName string
	// receivers spells those whose methods it has registered as steps.
	receivers map[string]bool
}

// unit is a hook being put together.
type unit struct {
	node *probe.Node
	vars []string
	// last is the child that closes last, and early one that opens along with this.
	last, early *unit
}

// unsupported is the reason why a function is left as it is.
type unsupported string

func (u *unit) arguments() string {
	if u.last != nil {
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
	u.last, child.node.Readies = child, u.node.ID
}

// local describes a variable of the function, whose address the hook gets.
func (u *unit) local(name, place string) *probe.Node {
	i := slices.Index(u.vars, "&"+name)
	if i < 0 {
		i, u.vars = len(u.vars), append(u.vars, "&"+name)
	}
	return &probe.Node{Op: probe.OpVar, Owner: probe.Local, N: i, Place: place}
}

func (u *unit) result(i int) *probe.Node { return &probe.Node{Op: probe.OpResult, ID: u.node.ID, N: i} }

// id numbers a unit by its position. Up to four units may share one.
func (f *file) id(at token.Pos, which int) int { return 4*f.offset(at) + which }

func (g *glueWriter) unit(op probe.Op, at token.Pos, which int) *unit {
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
			n := f.entryNode(function)
			n.Pkg = fmt.Sprintf("glue %s (%s:%d)", reason, f.Name, at.Line)
			f.insert(body.Lbrace+1, fmt.Sprintf("defer %s.Begin(%s).End();", probeName, quote(n)))
			f.glueLiterals(body)
		default:
			panic(reason)
		}
	}()
	switch {
	case f.pkg.Loose:
		panic(unsupported("has types that bddup cannot read"))
	case f.sizedByProduction(body):
		panic(unsupported("has an array whose length production decides"))
	}
	g := &glueWriter{file: f, function: function, receivers: map[string]bool{}}
	u := g.entry(receiver, typ, body)
	begin := probeName + ".Begin(" + u.arguments() + ")"
	f.insert(body.Lbrace+1, frameName+" := "+begin+"; defer "+frameName+".End();")
	g.list(body.List)
}

func (f *file) entryNode(function ast.Node) *probe.Node {
	n := &probe.Node{Op: probe.OpEnter, Name: "func", Callback: f.callbacks[f.key(function)]}
	if decl, ok := function.(*ast.FuncDecl); ok {
		n.Name = decl.Name.Name
	}
	if f.isContained(function) {
		n.Contained = f.key(function)
	}
	return n
}

func (g *glueWriter) entry(receiver *ast.FieldList, typ *ast.FuncType, body *ast.BlockStmt) *unit {
	u := &unit{node: g.entryNode(g.function)}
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
	sig := g.signatureOf(g.function)
	if n.Variadic = sig.Variadic(); receiver != nil {
		n.Callee = blank()
	}
	if results := sig.Results(); results.Len() > 0 {
		n.Type, n.Fallible = typeText(results.At(0).Type()), isError(results.At(results.Len()-1).Type())
		if results.At(0).Name() != "" {
			n.Targets, g.errorName = variables(typ.Results), results.At(results.Len()-1).Name()
		}
	}
	g.fallible, n.Region = n.Fallible, &probe.Region{}
	if g.fallible && containsOwn(body, g.returnsError) { // a check that fails decides about all the rest
		n.Region = g.describeRegion(u, body.Lbrace+1, body)
		n.Region.From, n.Region.To = g.id(body.Pos(), 0), g.id(body.End(), 0)
		n.Region.Returns, n.Region.Open = true, true
	}
	for _, name := range g.typeParameters(body.Lbrace + 1) {
		u.vars, n.N = append(u.vars, "(*"+name+")(nil)"), n.N+1
	}
	return u
}

// typeParameters names those of the declaration that the function is, or is in.
func (g *glueWriter) typeParameters(at token.Pos) (names []string) {
	n := g.function
	for g.enclosingFunction(n) != nil {
		n = g.enclosingFunction(n)
	}
	decl, ok := n.(*ast.FuncDecl)
	if !ok {
		return nil
	}
	sig := g.signatureOf(decl)
	for _, list := range []*types.TypeParamList{sig.RecvTypeParams(), sig.TypeParams()} {
		for p := range list.TypeParams() {
			if p.Obj().Name() == "_" {
				continue
			}
			if !g.visible(p.Obj(), at) || !g.visible(types.Universe.Lookup("nil"), at) {
				panic(unsupported("hides a type parameter"))
			}
			names = append(names, p.Obj().Name())
		}
	}
	return names
}

// blank is nil, a missing operand, or a target that keeps nothing.
func blank() *probe.Node { return &probe.Node{Op: probe.OpConst, Name: "nil"} }

func (g *glueWriter) target(u *unit, e ast.Expr) *probe.Node {
	if id, ok := ast.Unparen(e).(*ast.Ident); e == nil || ok && id.Name == "_" {
		return blank()
	}
	return g.expr(u, e)
}

func (g *glueWriter) list(statements []ast.Stmt) {
	for _, s := range statements {
		g.statement(s, s.Pos())
	}
}

// before puts a unit's hook in front of a statement.
func (g *glueWriter) before(u *unit, at token.Pos) {
	g.insertLater(at, func() string { return u.open() + "; " })
}

func (g *glueWriter) after(s ast.Node, declared ...string) {
	g.insert(s.End(), "; "+frameName+".Close("+strings.Join(declared, ", ")+")")
}

// statement rewrites s. Its hook goes at the given position, which is before its label.
func (g *glueWriter) statement(s ast.Stmt, at token.Pos) {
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
		if s.Tok == token.FALLTHROUGH || s.Tok == token.GOTO { // a position would no longer say what has run
			panic(unsupported("uses " + s.Tok.String()))
		}
	case *ast.SendStmt, *ast.SelectStmt:
		panic(unsupported("uses channels"))
	}
}

func (g *glueWriter) expressionStatement(s *ast.ExprStmt, at token.Pos) {
	call, ok := ast.Unparen(s.X).(*ast.CallExpr)
	if !ok {
		panic(unsupported("uses channels"))
	}
	switch c := g.callee(call); {
	case c.registers() && !slices.ContainsFunc(call.Args, g.needsHook), c.builtin == "panic": // nothing may follow it
		g.glueLiterals(call)
	case c.builtin != "":
		g.assignment(s, at, nil, token.ASSIGN, []ast.Expr{call})
	default:
		u := g.unit(probe.OpCall, call.Lparen, 0)
		g.before(u, at)
		g.describeCall(u, u.node, call)
		g.after(s)
	}
}

// needsHook reports whether what is registered has a call in it, or is the first method
// that the function registers of its receiver.
func (g *glueWriter) needsHook(e ast.Expr) bool {
	method, ok := e.(*ast.SelectorExpr)
	if !ok || g.info.Selections[method] == nil || g.receivers[types.ExprString(method.X)] {
		return containsOwn(e, func(call *ast.CallExpr) bool { return g.callee(call).owner != "" })
	}
	g.receivers[types.ExprString(method.X)] = true
	return true
}

func (g *glueWriter) assignment(s ast.Node, at token.Pos, left []ast.Expr, tok token.Token, right []ast.Expr) {
	u := g.unit(probe.OpAssign, s.Pos(), 1)
	g.before(u, at)
	var declared []string
	for _, e := range left {
		if id, ok := e.(*ast.Ident); ok && id.Name != "_" && g.info.Defs[id] != nil {
			fresh := &probe.Node{Op: probe.OpVar, Name: ":=", N: len(declared), Place: g.variablePlace(g.variable(id))}
			u.node.Targets, declared = append(u.node.Targets, fresh), append(declared, "&"+id.Name)
		} else {
			u.node.Targets = append(u.node.Targets, g.target(u, e))
		}
	}
	u.node.Args = g.values(u, right, len(left))
	if tok != token.ASSIGN && tok != token.DEFINE {
		t := g.info.TypeOf(left[0])
		op, operand := tok.String()[:1], &probe.Node{Op: probe.OpConst, Name: "1", Kind: kindOf(t), Type: typePath(t)}
		if len(right) > 0 {
			op, operand = strings.TrimSuffix(tok.String(), "="), u.node.Args[0]
		}
		u.node.Args = []*probe.Node{operator(op, t, u.node.Targets[0], operand)}
	}
	g.after(s, declared...)
}

// declaration rewrites var declarations, one statement for each in a group.
func (g *glueWriter) declaration(s *ast.DeclStmt, at token.Pos) {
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

func (g *glueWriter) later(keyword string, s ast.Stmt, at token.Pos, call *ast.CallExpr) {
	switch c := g.callee(call); {
	case c.builtin != "":
		panic(unsupported("puts off a call of " + c.builtin))
	case c.owner == probe.Production && g.declarations[qualified(c.fn)].recovers():
		panic(unsupported("recovers from panics"))
	}
	u := g.unit(probe.OpLater, s.Pos(), 1)
	g.before(u, at)
	u.node.Name, u.node.Callee = keyword, &probe.Node{Op: probe.OpCall}
	g.describeCall(u, u.node.Callee, call)
	g.after(s)
}

func (d declaration) recovers() bool {
	return containsOwn(d.decl, func(id *ast.Ident) bool { return id.Name == "recover" })
}
