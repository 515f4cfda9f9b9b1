package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// productionWriter rewrites production code.
type productionWriter struct {
	*file
	// incidental is set in code whose branches the order of a map decides. If that is a loop's body, search is the loop.
	incidental bool
	search     *ast.RangeStmt
}

const enterPublic = "if !%s.Prepaid() { if %[1]sG := %[1]s.Enter(%s, %s); %[1]sG != nil { defer %[1]s.Leave(%[1]sG) } };"

func (f *file) production() {
	for _, decl := range f.Syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if untouchable(decl) {
				continue
			}
			if decl.Name.IsExported() && f.API {
				f.insert(decl.Body.Lbrace+1, fmt.Sprintf(enterPublic, probeName, f.slot(), quote(f.signature(decl))))
			}
			productionWriter{file: f}.body(decl.Body)
		case *ast.GenDecl:
			if decl.Tok == token.VAR {
				productionWriter{file: f}.read(decl)
			}
		}
	}
}

type signature struct {
	Type      string `json:"type"`
	Name      string `json:"name"`
	Params    string `json:"params,omitempty"`
	Results   string `json:"results,omitempty"`
	Overrides string `json:"overrides,omitempty"`
}

func (f *file) signature(decl *ast.FuncDecl) signature {
	s := signature{Type: f.pkg.Path, Name: decl.Name.Name}
	fn, ok := f.info.Defs[decl.Name].(*types.Func)
	if !ok {
		return s
	}
	sig := fn.Signature()
	s.Params, s.Results = f.typeList(decl.Type.Params), f.typeList(decl.Type.Results)
	if sig.Recv() != nil {
		s.Type += "." + receiverName(fn)
		if root := overridden(fn); root != fn {
			s.Overrides = packagePath(root) + "." + receiverName(root)
		}
	}
	return s
}

func (f *file) typeList(fields *ast.FieldList) string {
	var names []string
	for i := 0; fields != nil && i < len(fields.List); i++ {
		expr, dots := fields.List[i].Type, ""
		if variadic, ok := expr.(*ast.Ellipsis); ok {
			expr, dots = variadic.Elt, "..."
		}
		name := types.ExprString(expr)
		if t := f.info.TypeOf(expr); t != nil && !strings.Contains(t.String(), "invalid type") {
			name = t.String()
		}
		for range max(1, len(fields.List[i].Names)) {
			names = append(names, dots+name)
		}
	}
	return strings.Join(names, ", ")
}

// overridden returns the method that fn stands for: the one that it hides in
// an embedded field, or the one that that hides in turn.
func overridden(fn *types.Func) *types.Func {
	seen := map[*types.Func]bool{}
	for !seen[fn] {
		seen[fn] = true
		s, ok := pointee(fn.Signature().Recv().Type()).Underlying().(*types.Struct)
		depth := 0
		hidden := fn
		for i := 0; ok && i < s.NumFields(); i++ {
			if !s.Field(i).Embedded() {
				continue
			}
			obj, way, _ := types.LookupFieldOrMethod(s.Field(i).Type(), true, fn.Pkg(), fn.Name())
			m, ok := obj.(*types.Func)
			if ok && types.Identical(m.Type(), fn.Type()) && (depth == 0 || len(way) < depth) {
				hidden, depth = m.Origin(), len(way)
			}
		}
		fn = hidden
	}
	return fn
}

// probe returns the arguments of the probe for the branch at a position.
func (p productionWriter) probe(at token.Pos, suffix string) string {
	return p.slot() + ", " + quote(struct {
		At         string `json:"at"`
		Incidental bool   `json:"incidental,omitempty"`
	}{p.position(at) + suffix, p.incidental})
}

func (p productionWriter) start(at token.Pos) { p.startWith(at, "", "") }

func (p productionWriter) startWith(at token.Pos, before, after string) {
	p.insert(at, before+probeName+".Hit("+p.probe(at, "")+");"+after)
}

func (p productionWriter) list(statements []ast.Stmt) {
	for i, s := range statements {
		if !p.visit(s) {
			continue
		}
		// A probe after the last real statement would keep it from ending the function.
		if next := slices.IndexFunc(statements[i+1:], isNotEmpty); next >= 0 {
			p.start(statements[i+1+next].Pos())
		}
	}
}

func isNotEmpty(s ast.Stmt) bool {
	_, empty := s.(*ast.EmptyStmt)
	return !empty
}

func (p productionWriter) body(b *ast.BlockStmt) {
	if p.search != nil && len(b.List) > 0 && p.leaves(b.List[len(b.List)-1], p.search) {
		p.incidental = false // a search finds what is there in any order
	}
	p.start(b.Lbrace + 1)
	p.list(b.List)
}

// loop rewrites the body of a range statement, which is entered whatever the order.
func (p productionWriter) loop(s *ast.RangeStmt) {
	p.start(s.Body.Lbrace + 1)
	if !p.incidental && p.dependsOnMapOrder(s) {
		p.incidental, p.search = true, s
	}
	p.list(s.Body.List)
}

func (p productionWriter) literal(f *ast.FuncLit) {
	p.start(f.Body.Lbrace + 1)
	p.incidental = p.incidental || p.sortsFromMap(f)
	p.list(f.Body.List)
}

// visit rewrites a statement, and reports whether it branches.
func (p productionWriter) visit(s ast.Stmt) bool {
	switch s := s.(type) {
	case nil:
	case *ast.LabeledStmt:
		return p.visit(s.Stmt)
	case *ast.BlockStmt:
		p.list(s.List)
		return true
	case *ast.IfStmt:
		p.ifStatement(s)
		return true
	case *ast.ForStmt:
		p.visit(s.Init)
		p.read(s.Cond)
		p.visit(s.Post)
		p.body(s.Body)
		return true
	case *ast.RangeStmt:
		p.read(s.X)
		p.loop(s)
		return true
	case *ast.SwitchStmt:
		p.visit(s.Init)
		p.read(s.Tag)
		p.clauses(s.Body, s.Tag == nil)
		return true
	case *ast.TypeSwitchStmt:
		p.visit(s.Init)
		p.visit(s.Assign)
		p.clauses(s.Body, false)
		return true
	case *ast.SelectStmt:
		p.clauses(s.Body, false)
		return true
	default:
		p.read(s)
	}
	return false
}

func (p productionWriter) ifStatement(s *ast.IfStmt) {
	p.visit(s.Init)
	p.condition(s.Cond)
	p.body(s.Body)
	switch other := s.Else.(type) {
	case nil:
		p.startWith(s.Body.End(), " else {", "}")
	case *ast.BlockStmt:
		p.body(other)
	case *ast.IfStmt:
		p.startWith(other.Pos(), "{", "")
		p.ifStatement(other)
		p.insert(other.End(), "}")
	}
}

func (p productionWriter) clauses(body *ast.BlockStmt, conditions bool) {
	for _, clause := range body.List {
		switch c := clause.(type) {
		case *ast.CaseClause:
			for _, e := range c.List {
				if conditions {
					p.condition(e)
				} else {
					p.read(e)
				}
			}
			p.start(c.Colon + 1)
			p.list(c.Body)
		case *ast.CommClause:
			p.visit(c.Comm)
			p.start(c.Colon + 1)
			p.list(c.Body)
		}
	}
}

var orderings = map[token.Token]string{token.LSS: "Less", token.GTR: "More", token.LEQ: "AtMost", token.GEQ: "AtLeast"}

// condition rewrites the condition of an if or a case. Its comparisons of
// numbers report when they are on their boundary.
func (p productionWriter) condition(e ast.Expr) {
	switch x := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			p.condition(x.X)
			return
		}
	case *ast.BinaryExpr:
		switch {
		case p.info.Types[x].Value != nil:
		case isLogic(x):
			p.logic(x, p.condition)
			return
		case orderings[x.Op] != "" && p.comparesNumbers(x):
			p.insert(x.Pos(), fmt.Sprintf(" %s.%s(%s, ", probeName, orderings[x.Op], p.probe(x.OpPos, "=")))
			p.read(x.X)
			p.replace(x.OpPos, x.OpPos+token.Pos(len(x.Op.String())), ",")
			p.read(x.Y)
			p.insert(x.End(), ")")
			return
		}
	}
	p.read(e)
}

func (p productionWriter) comparesNumbers(e *ast.BinaryExpr) bool {
	shifts := containsNode(e, func(b *ast.BinaryExpr) bool { // 1<<n takes its type from the other operand
		return (b.Op == token.SHL || b.Op == token.SHR) && p.info.Types[b].Value == nil
	})
	x, y := p.info.TypeOf(e.X), p.info.TypeOf(e.Y)
	areNumbers := basicInfo(x)&(types.IsInteger|types.IsFloat) != 0 && types.Identical(x, y)
	return !p.pkg.Loose && !shifts && isPlainBool(p.info.TypeOf(e)) && areNumbers
}

// logic gives the right operand of && or || a probe, since no block shows
// whether it ran.
func (p productionWriter) logic(e *ast.BinaryExpr, visit func(ast.Expr)) {
	visit(e.X)
	if !p.pkg.Loose && isPlainBool(p.info.TypeOf(e)) && p.info.Types[e].Value == nil {
		p.insert(e.Y.Pos(), probeName+".Arm("+p.probe(e.Y.Pos(), "")+") && ")
	}
	visit(e.Y)
}

// read rewrites the function literals, && and || within a simple statement or an expression.
func (p productionWriter) read(n ast.Node) {
	if n == nil {
		return
	}
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			p.literal(n)
			return false
		case *ast.BinaryExpr:
			if isLogic(n) {
				p.logic(n, func(e ast.Expr) { p.read(e) })
				return false
			}
		}
		return true
	})
}
