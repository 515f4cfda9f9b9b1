package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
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
			f.insert(body.Lbrace+1, fmt.Sprintf("defer %s.Unfollowed(%q).End();", probeName, fmt.Sprintf("glue %s (%s:%d)", reason, f.Name, at.Line)))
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
			n.Targets = variables(typ.Results)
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
	case c.registers(), c.class == probe.Silent && !g.callsWithin(call):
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

func (g *gluer) callsWithin(call *ast.CallExpr) bool {
	return g.calls(call.Fun, token.NoPos) || g.calls(call, call.Lparen+1)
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
	} else if c.builtin != "" || c.class == probe.Silent && !g.callsWithin(call) {
		g.glueLiterals(call)
		return
	}
	u := g.unit(probe.OpLater, s.Pos(), 1)
	g.before(u, at)
	u.node.Name, u.node.Callee = keyword, &probe.Node{Op: probe.OpCall}
	g.describeCall(u, u.node.Callee, call)
	g.after(s)
}

// hoist turns "if init; cond" into "{ init; if cond }", so that init can have
// hooks around it. It returns the function that puts the keyword back.
func (g *gluer) hoist(s, init ast.Stmt, at token.Pos, keyword string) func(token.Pos) {
	if init == nil {
		return func(token.Pos) {}
	}
	if at != s.Pos() {
		panic(unsupported("has a labelled switch with an init statement"))
	}
	g.replace(s.Pos(), s.Pos()+token.Pos(len(keyword)), "{")
	g.statement(init, init.Pos())
	return func(p token.Pos) { g.insert(p, keyword+" ") }
}

func (g *gluer) endHoist(s, init ast.Stmt) {
	if init != nil {
		g.insert(s.End(), "}")
	}
}

// condition wraps the condition of s.
func (g *gluer) condition(s ast.Stmt, e ast.Expr, then, otherwise probe.Side) {
	if g.info.Types[e].Value != nil {
		return
	}
	u := g.unit(probe.OpIf, e.Pos(), 1)
	g.boolean(u, e, func() { u.node.Args = []*probe.Node{g.expr(u, e)} })
	r := g.region(u, s, e.Pos())
	if isLoop(g.extent(s)[0]) { // which side comes first may be down to chance
		either := (then | otherwise) & (probe.MayFail | probe.MayAct)
		then, otherwise = then|either, otherwise|either
	}
	r.Then, r.Else, u.node.Region = then, otherwise, r
	if b, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && (b.Op == token.EQL || b.Op == token.NEQ) {
		r.OnError = isError(g.info.TypeOf(b.X)) && g.info.Types[b.Y].IsNil()
	}
}

func (g *gluer) boolean(u *unit, e ast.Expr, within func()) {
	if !isPlainBool(g.info.TypeOf(e)) {
		panic(unsupported("has a condition of a named type"))
	}
	g.insertLater(e.Pos(), func() string { return u.open() + ".Is(" })
	within()
	g.insert(e.End(), ")")
}

func (g *gluer) ifStatement(s *ast.IfStmt) {
	g.hoist(s, s.Init, s.Pos(), "if")(s.Cond.Pos())
	var otherwise []ast.Stmt
	switch e := s.Else.(type) {
	case *ast.BlockStmt:
		otherwise = e.List
	case *ast.IfStmt:
		otherwise = []ast.Stmt{e}
	}
	g.condition(s, s.Cond, g.arm(s, s.Body.List, s.Else != nil && g.jumps(s.Else)), g.arm(s, otherwise, g.jumps(s.Body)))
	g.list(s.Body.List)
	if s.Else != nil {
		g.statement(s.Else, s.Else.Pos())
	}
	g.endHoist(s, s.Init)
}

// forStatement follows loops that count. The counter is known by its value.
func (g *gluer) forStatement(s *ast.ForStmt, at token.Pos) {
	for _, clause := range []ast.Stmt{s.Init, s.Post} {
		var left, right []ast.Expr
		switch clause := clause.(type) {
		case nil:
		case *ast.IncDecStmt:
			left = []ast.Expr{clause.X}
		case *ast.AssignStmt:
			left, right = clause.Lhs, clause.Rhs
		default:
			panic(unsupported("has a loop that does not count"))
		}
		if slices.ContainsFunc(left, func(e ast.Expr) bool { return g.variable(e) == nil || basicInfo(g.info.TypeOf(e))&types.IsNumeric == 0 }) ||
			clause != nil && clause == s.Post && g.calls(clause, token.NoPos) {
			panic(unsupported("has a loop that does not count"))
		}
		if clause == s.Init && slices.ContainsFunc(right, func(e ast.Expr) bool { return g.info.Types[e].Value == nil }) {
			u := g.loop(s, at)
			u.node.Args = []*probe.Node{{Op: probe.OpBuiltin, Name: "from", Args: g.values(u, right, 0)}}
		}
	}
	if s.Cond != nil {
		g.condition(s, s.Cond, g.side(g.extent(s)...), g.side(g.extent(s)...))
	}
	g.list(s.Body.List)
}

func (g *gluer) loop(s ast.Stmt, at token.Pos) *unit {
	u := g.unit(probe.OpRange, s.Pos(), 1)
	g.before(u, at)
	u.node.N, u.node.Region = u.node.ID, g.region(u, s, at)
	u.node.Region.Then = g.side(g.extent(s)...)
	return u
}

func (g *gluer) rangeStatement(s *ast.RangeStmt, at token.Pos) {
	t := g.info.TypeOf(s.X)
	call, _ := ast.Unparen(s.X).(*ast.CallExpr)
	switch {
	case is[*types.Chan](t):
		panic(unsupported("uses channels"))
	case s.Tok == token.ASSIGN, is[*types.Pointer](t), is[*types.Signature](t) && (call == nil || g.callee(call).class != probe.Pure):
		panic(unsupported("has a range loop that bddup cannot follow"))
	}
	u := g.loop(s, at)
	body := g.unit(probe.OpIterate, s.Body.Lbrace, 1)
	body.node.N, body.node.Kind = u.node.ID, kindOf(t)
	body.node.Args = []*probe.Node{{Op: probe.OpResult, ID: u.node.ID}}
	body.node.Targets = []*probe.Node{g.target(body, s.Key), g.target(body, s.Value)}
	if body.node.Kind == reflect.Map && body.node.Targets[0].Op != probe.OpVar && body.node.Targets[1].Op == probe.OpVar {
		g.replace(s.Key.Pos(), s.Key.End(), probeName+"Key")
		body.node.Targets[0] = &probe.Node{Op: probe.OpVar, Owner: probe.Local, N: body.address(probeName + "Key")}
	}
	u.node.Args = []*probe.Node{g.expr(u, s.X)}
	g.before(body, s.Body.Lbrace+1)
	g.list(s.Body.List)
}

// subject evaluates what a switch is about, before the switch.
func (g *gluer) subject(s, init ast.Stmt, at token.Pos, head ast.Node, e ast.Expr) *probe.Node {
	u := g.unit(probe.OpValue, s.Pos(), 2)
	keyword := g.hoist(s, init, at, "switch")
	if init != nil {
		at = head.Pos()
	}
	g.before(u, at)
	keyword(head.Pos())
	u.node.Name, u.node.Args = "subject", []*probe.Node{g.expr(u, e)}
	return &probe.Node{Op: probe.OpResult, ID: u.node.ID}
}

// clausesOf returns the clauses of a switch, with the default that it implies.
func clausesOf(body *ast.BlockStmt) []*ast.CaseClause {
	var clauses []*ast.CaseClause
	for _, s := range body.List {
		clauses = append(clauses, s.(*ast.CaseClause))
	}
	if !slices.ContainsFunc(clauses, func(c *ast.CaseClause) bool { return c.List == nil }) {
		clauses = append(clauses, &ast.CaseClause{})
	}
	return clauses
}

// sides sums up one clause of a switch, and the given others taken together.
func (g *gluer) sides(s ast.Stmt, own *ast.CaseClause, others []*ast.CaseClause) (then, otherwise probe.Side) {
	always := probe.Fails | probe.Aborts
	for _, c := range others {
		if c != own {
			side := g.arm(s, c.Body, g.jumps(s))
			otherwise, always = otherwise|side, always&side
		}
	}
	if len(others) == 1 && others[0] == own {
		always = 0
	}
	return g.arm(s, own.Body, g.jumps(s)), otherwise&^(probe.Fails|probe.Aborts) | always
}

func (g *gluer) switchStatement(s *ast.SwitchStmt, at token.Pos) {
	clauses := clausesOf(s.Body)
	if s.Tag == nil {
		g.hoist(s, s.Init, at, "switch")(s.Body.Lbrace)
		for i, c := range clauses {
			others := slices.DeleteFunc(slices.Clone(clauses), func(o *ast.CaseClause) bool { return o.List != nil && slices.Index(clauses, o) <= i })
			for j, e := range c.List {
				then, otherwise := g.sides(s, c, others)
				if j < len(c.List)-1 {
					otherwise = otherwise&^(probe.Fails|probe.Aborts) | then&^(probe.Fails|probe.Aborts)
				}
				g.condition(s, e, then, otherwise)
			}
			g.list(c.Body)
		}
		g.endHoist(s, s.Init)
		return
	}
	subject := g.subject(s, s.Init, at, s.Tag, s.Tag)
	for i, c := range clauses {
		u := g.clause(s, s.Body, clauses, i, subject)
		for _, other := range clauses {
			for _, e := range other.List {
				if g.hasUnits(e) {
					panic(unsupported("has a call in a case"))
				}
				if u.node.Args = append(u.node.Args, g.expr(u, e)); other == c {
					u.node.Targets = append(u.node.Targets, u.node.Args[len(u.node.Args)-1])
				}
			}
		}
		g.list(c.Body)
	}
	g.endHoist(s, s.Init)
}

func (g *gluer) hasUnits(e ast.Expr) bool {
	before := len(g.edits)
	g.expr(&unit{detached: true}, e)
	return len(g.edits) > before
}

func (g *gluer) clause(s ast.Stmt, body *ast.BlockStmt, clauses []*ast.CaseClause, i int, subject *probe.Node) *unit {
	at := clauses[i].Colon + 1
	if !clauses[i].Colon.IsValid() {
		// It goes first, since the last clause may lack a line end.
		at = body.Lbrace + 1
		g.insert(at, "default: ")
	}
	u := g.unit(probe.OpCase, at, 2)
	g.before(u, at)
	u.node.N, u.node.Args, u.node.Region = i, []*probe.Node{subject}, g.region(u, s, at)
	u.node.Region.Then, u.node.Region.Else = g.sides(s, clauses[i], clauses)
	return u
}

func (g *gluer) typeSwitch(s *ast.TypeSwitchStmt, at token.Pos) {
	var assertion ast.Expr
	switch a := s.Assign.(type) {
	case *ast.AssignStmt:
		assertion = a.Rhs[0]
	case *ast.ExprStmt:
		assertion = a.X
	}
	subject := g.subject(s, s.Init, at, s.Assign, ast.Unparen(assertion).(*ast.TypeAssertExpr).X)
	clauses := clausesOf(s.Body)
	for i, c := range clauses {
		u := g.clause(s, s.Body, clauses, i, subject)
		u.node.Name = "type"
		for _, other := range clauses {
			for _, e := range other.List {
				u.node.Type += fmt.Sprint(typeText(g.info.TypeOf(e)), other == c)
			}
		}
		if v, ok := g.info.Implicits[c].(*types.Var); ok {
			u.node.Targets = []*probe.Node{{Op: probe.OpVar, Owner: probe.Local, N: u.address(v.Name()), Place: g.variablePlace(v)}}
		}
		g.list(c.Body)
	}
	g.endHoist(s, s.Init)
}
