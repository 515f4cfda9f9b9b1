package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// hoist turns "if init; cond" into "{ init; if cond }", so that init can have
// hooks around it. It returns the function that puts the keyword back.
func (g *glueWriter) hoist(s, init ast.Stmt, at token.Pos, keyword string) func(token.Pos) {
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

func (g *glueWriter) endHoist(s, init ast.Stmt) {
	if init != nil {
		g.insert(s.End(), "}")
	}
}

// condition wraps a condition of s, whose sides are sure to end as given. Each operand
// of && and || is a condition of its own.
func (g *glueWriter) condition(s ast.Stmt, e ast.Expr, then, otherwise probe.Failure) {
	if g.isConstant(e) {
		return
	}
	switch x := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT && isLogic(x.X) {
			g.condition(s, x.X, otherwise, then)
			return
		}
	case *ast.BinaryExpr:
		switch x.Op {
		case token.LOR:
			g.condition(s, x.X, then, both(then, otherwise))
		case token.LAND:
			g.condition(s, x.X, both(then, otherwise), otherwise)
		}
		if isLogic(x) {
			g.condition(s, x.Y, then, otherwise)
			return
		}
	}
	u := g.unit(probe.OpIf, e.Pos(), 1)
	g.boolean(u, e, func() { u.node.Args = []*probe.Node{g.expr(u, e)} })
	if loop, ok := s.(*ast.ForStmt); ok && loop.Cond == e {
		u.node.Steady = g.countsUp(loop) && u.node.Args[0].Op == probe.OpOperator && !g.jumps(loop.Body)
	}
	if u.node.Then, u.node.Else = then, otherwise; then+otherwise != 0 {
		return
	}
	decision, isIf := s.(*ast.IfStmt)
	u.node.Region = g.region(u, s, e.Pos(), isIf && decision.Cond == e)
	if isIf {
		if code, err := g.keptExitCode(decision); code != nil {
			u.node.Region.Exit, u.node.Region.Error = g.expr(u, code), g.expr(u, err)
		}
	}
}

func isLogic(e ast.Expr) bool {
	b, ok := ast.Unparen(e).(*ast.BinaryExpr)
	return ok && (b.Op == token.LAND || b.Op == token.LOR)
}

// boolean wraps a boolean expression, and leaves its type as it is.
func (g *glueWriter) boolean(u *unit, e ast.Expr, within func()) {
	before, after := "%s.Is(", ")"
	switch {
	case isPlainBool(g.info.TypeOf(e)):
	case g.isUntyped(e): // as is any comparison
		before, after = "(%s.Is(", ") == (0 == 0))"
	default:
		before = probeName + ".Named(%s, "
	}
	g.insertLater(e.Pos(), func() string { return " " + fmt.Sprintf(before, u.open()) })
	within()
	g.insert(e.End(), after)
}

// isUntyped reports whether a boolean expression takes its type from where it stands.
func (f *file) isUntyped(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.NOT && f.isUntyped(e.X)
	case *ast.BinaryExpr:
		return !isLogic(e) || f.isUntyped(e.X) && f.isUntyped(e.Y)
	case *ast.SelectorExpr:
		return f.isUntyped(e.Sel)
	case *ast.Ident:
		return basicInfo(f.info.ObjectOf(e).Type())&types.IsUntyped != 0
	}
	return false
}

func (g *glueWriter) ifStatement(s *ast.IfStmt) {
	g.hoist(s, s.Init, s.Pos(), "if")(s.Cond.Pos())
	var otherwise []ast.Stmt
	switch e := s.Else.(type) {
	case *ast.BlockStmt:
		otherwise = e.List
	case *ast.IfStmt:
		otherwise = []ast.Stmt{e}
	}
	g.condition(s, s.Cond, g.side(s, s.Body.List), g.side(s, otherwise))
	g.list(s.Body.List)
	if s.Else != nil {
		g.statement(s.Else, s.Else.Pos())
	}
	g.endHoist(s, s.Init)
}

// forStatement follows loops that count. The counter is known by its value.
func (g *glueWriter) forStatement(s *ast.ForStmt, at token.Pos) {
	// Each round has a copy of the counter, which would not keep the term of what it was assigned.
	assigned := g.summaryOf(s.Body, s.Body, cmp.Or[ast.Node](s.Cond, s.Body)).writes
	isCounter := func(e ast.Expr) bool {
		v := g.variable(e)
		isOwn := v != nil && within(v.Pos(), s)
		return isOwn && basicInfo(v.Type())&types.IsNumeric != 0 && !assigned[g.variablePlace(v)]
	}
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
		if !all(left, isCounter) || clause == s.Post && !all(right, g.isConstant) {
			panic(unsupported("has a loop that does not count"))
		}
		for _, e := range left {
			g.counters[g.variable(e)] = true
		}
		if clause == s.Init && !all(right, g.isConstant) {
			u := g.loop(s, at)
			u.node.Args = []*probe.Node{{Op: probe.OpBuiltin, Name: "from", Args: g.values(u, right, 0)}}
		}
	}
	if s.Cond != nil {
		g.condition(s, s.Cond, 0, 0)
	}
	g.list(s.Body.List)
}

// countsUp reports whether a loop adds one to its counter until that reaches a bound.
func (f *file) countsUp(s *ast.ForStmt) bool {
	cond, compares := s.Cond.(*ast.BinaryExpr)
	post, steps := s.Post.(*ast.IncDecStmt)
	return compares && steps && post.Tok == token.INC && (cond.Op == token.LSS || cond.Op == token.LEQ) &&
		f.variable(cond.X) == f.variable(post.X) && (f.isPath(cond.Y) || f.isConstant(cond.Y))
}

func (f *file) isConstant(e ast.Expr) bool {
	return f.info.Types[e].Value != nil && f.productionConstant(e) == ""
}

func (g *glueWriter) loop(s ast.Stmt, at token.Pos) *unit {
	u := g.unit(probe.OpRange, s.Pos(), 1)
	g.before(u, at)
	u.node.N, u.node.Region = u.node.ID, g.region(u, s, at, false)
	return u
}

func (g *glueWriter) rangeStatement(s *ast.RangeStmt, at token.Pos) {
	t := g.info.TypeOf(s.X)
	switch {
	case is[*types.Chan](t):
		panic(unsupported("uses channels"))
	case s.Tok == token.ASSIGN, isTypeParameter(t), is[*types.Pointer](t), is[*types.Signature](t):
		panic(unsupported("has a range loop that bddup cannot follow"))
	}
	u := g.loop(s, at)
	body := g.unit(probe.OpIterate, s.Body.Lbrace, 1)
	body.node.N, body.node.Kind, body.node.Steady = u.node.ID, kindOf(t), !g.jumps(s.Body)
	key, value := g.target(body, s.Key), g.target(body, s.Value)
	if body.node.Kind == reflect.Map && key.Op != probe.OpVar && value.Op == probe.OpVar {
		g.replace(s.Key.Pos(), s.Key.End(), probeName+"Key")
		key = body.local(probeName+"Key", "")
	}
	body.node.Args, body.node.Targets = []*probe.Node{u.result(0)}, []*probe.Node{key, value}
	u.node.Args = []*probe.Node{g.expr(u, s.X)}
	g.before(body, s.Body.Lbrace+1)
	g.list(s.Body.List)
}

// subject evaluates what a switch is about, before the switch.
func (g *glueWriter) subject(s, init ast.Stmt, at token.Pos, head ast.Node, e ast.Expr) *probe.Node {
	u := g.unit(probe.OpValue, s.Pos(), 2)
	keyword := g.hoist(s, init, at, "switch")
	if init != nil {
		at = head.Pos()
	}
	g.before(u, at)
	keyword(head.Pos())
	u.node.Args = []*probe.Node{g.expr(u, e)}
	return u.result(0)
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

// sides says how one clause of a switch is sure to end, and how all the given others are.
func (g *glueWriter) sides(s ast.Stmt, own *ast.CaseClause, others []*ast.CaseClause) (then, otherwise probe.Failure) {
	otherwise = probe.Aborts
	for _, c := range others {
		if c != own {
			otherwise = both(otherwise, g.side(s, c.Body))
		}
	}
	if len(others) == 1 && others[0] == own {
		otherwise = 0
	}
	return g.side(s, own.Body), otherwise
}

func (g *glueWriter) switchStatement(s *ast.SwitchStmt, at token.Pos) {
	clauses := clausesOf(s.Body)
	if s.Tag == nil {
		g.hoist(s, s.Init, at, "switch")(s.Body.Lbrace)
		for i, c := range clauses {
			isPast := func(o *ast.CaseClause) bool { return o.List != nil && slices.Index(clauses, o) <= i }
			others := slices.DeleteFunc(slices.Clone(clauses), isPast)
			for j, e := range c.List {
				then, otherwise := g.sides(s, c, others)
				if j < len(c.List)-1 {
					otherwise = both(then, otherwise)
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
		u := g.clause(s.Body, clauses, i, subject)
		u.node.Boxed = types.IsInterface(g.info.TypeOf(s.Tag))
		for _, other := range clauses {
			u.node.Type += fmt.Sprint(len(other.List), other == c)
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

func (g *glueWriter) hasUnits(e ast.Expr) bool {
	before := len(g.edits)
	g.expr(&unit{node: &probe.Node{}}, e)
	return len(g.edits) > before
}

func (g *glueWriter) clause(body *ast.BlockStmt, clauses []*ast.CaseClause, i int, subject *probe.Node) *unit {
	s := g.parents[body].(ast.Stmt)
	at := clauses[i].Colon + 1
	if !clauses[i].Colon.IsValid() {
		// It goes first, since the last clause may lack a line end.
		at = body.Lbrace + 1
		g.insert(at, "default: ")
	}
	u := g.unit(probe.OpCase, at, 2)
	g.before(u, at)
	u.node.N, u.node.Args = i, []*probe.Node{subject}
	if u.node.Then, u.node.Else = g.sides(s, clauses[i], clauses); u.node.Then+u.node.Else == 0 {
		u.node.Region = g.region(u, s, at, false)
	}
	return u
}

func (g *glueWriter) typeSwitch(s *ast.TypeSwitchStmt, at token.Pos) {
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
		u := g.clause(s.Body, clauses, i, subject)
		u.node.Name = "type"
		for _, other := range clauses {
			for _, e := range other.List {
				u.node.Type += fmt.Sprint(g.typeName(g.info.TypeOf(e)), other == c)
			}
		}
		if v, ok := g.info.Implicits[c].(*types.Var); ok {
			u.node.Targets = []*probe.Node{u.local(v.Name(), g.variablePlace(v))}
		}
		g.list(c.Body)
	}
	g.endHoist(s, s.Init)
}
