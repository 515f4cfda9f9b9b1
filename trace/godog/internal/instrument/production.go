package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// block is a run of production code with one probe, and what it touches.
type block struct {
	at string
	// function is set on the first block of a function, and lists all of them.
	function *[]*block
	places   [modes]map[string]bool
	// creates has the struct types of which it makes objects.
	creates map[string]bool
	opaque  bool
}

// producer rewrites one production function.
type producer struct {
	*file
	function ast.Node
	blocks   *[]*block
	block    *block
	// first collects all accesses of a function that jumps about with goto.
	first *block
	// statement is the innermost one around the expression at hand.
	statement ast.Node
}

func (f *file) production() {
	for _, decl := range f.Syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if untouchable(decl) {
				continue
			}
			if decl.Name.IsExported() && f.API {
				f.insert(decl.Body.Lbrace+1, fmt.Sprintf("defer %[1]s.Leave(%[1]s.Enter(%s, %s));", probeName, f.slot(), quote(f.signature(decl))))
			}
			f.productionBody(decl, decl.Body)
		case *ast.GenDecl:
			if decl.Tok == token.VAR {
				f.productionLiterals(decl)
			}
		}
	}
}

func (f *file) productionLiterals(n ast.Node) {
	inspectBody(n, func(n ast.Node) bool {
		if lit, ok := n.(*ast.FuncLit); ok {
			f.productionBody(lit, lit.Body)
		}
		return true
	})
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
			if m, ok := obj.(*types.Func); ok && types.Identical(m.Type(), fn.Type()) && (depth == 0 || len(way) < depth) {
				hidden, depth = m.Origin(), len(way)
			}
		}
		fn = hidden
	}
	return fn
}

func (f *file) productionBody(function ast.Node, body *ast.BlockStmt) {
	p := &producer{file: f, function: function, blocks: new([]*block)}
	p.start(body.Lbrace + 1)
	p.block.function, p.block.opaque = p.blocks, f.pkg.Loose
	if hasGoto(body) {
		p.first = p.block
	}
	p.list(body.List)
}

// newBlock starts a block and returns the arguments of its probe.
func (p *producer) newBlock(at token.Pos) func() string {
	b, slot := &block{at: p.position(at), creates: map[string]bool{}}, p.slot()
	p.block, *p.blocks = b, append(*p.blocks, b)
	return func() string { return slot + ", " + quote(p.describe(b)) }
}

func (p *producer) start(at token.Pos) { p.startWith(at, "", "") }

func (p *producer) startWith(at token.Pos, before, after string) {
	args := p.newBlock(at)
	p.insertLater(at, func() string { return before + probeName + ".Hit(" + args() + ");" + after })
}

func (p *producer) list(statements []ast.Stmt) {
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

func (p *producer) body(b *ast.BlockStmt) {
	p.start(b.Lbrace + 1)
	p.list(b.List)
}

// visit rewrites a statement, and reports whether it branches.
func (p *producer) visit(s ast.Stmt) bool {
	p.statement = s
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
		before := p.block
		p.visit(s.Init)
		p.statement = s.Cond
		p.read(s.Cond)
		p.block = before
		p.visit(s.Post)
		p.body(s.Body)
		return true
	case *ast.RangeStmt:
		p.statement = s.X
		p.rangeOver(s)
		p.body(s.Body)
		return true
	case *ast.SwitchStmt:
		p.visit(s.Init)
		p.statement = s.Tag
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
		p.simple(s)
	}
	return false
}

func (p *producer) ifStatement(s *ast.IfStmt) {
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

func (p *producer) clauses(body *ast.BlockStmt, conditions bool) {
	head := p.block
	for _, clause := range body.List {
		p.block = head
		switch c := clause.(type) {
		case *ast.CaseClause:
			for _, e := range c.List {
				if p.statement = e; conditions {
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
func (p *producer) condition(e ast.Expr) {
	p.statement = e
	switch x := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			p.condition(x.X)
			return
		}
	case *ast.BinaryExpr:
		switch {
		case p.info.Types[x].Value != nil:
		case x.Op == token.LAND || x.Op == token.LOR:
			p.logic(x, p.condition)
			return
		case orderings[x.Op] != "" && p.comparesNumbers(x):
			at := quote(blockDescription{At: p.position(x.OpPos) + "="})
			p.insert(x.Pos(), fmt.Sprintf("%s.%s(%s, %s, ", probeName, orderings[x.Op], p.slot(), at))
			p.read(x.X)
			p.replace(x.OpPos, x.OpPos+token.Pos(len(x.Op.String())), ",")
			p.read(x.Y)
			p.insert(x.End(), ")")
			return
		}
	}
	p.read(e)
}

func (p *producer) comparesNumbers(e *ast.BinaryExpr) bool {
	shifts := false // 1<<n takes its type from the other operand
	ast.Inspect(e, func(n ast.Node) bool {
		b, ok := n.(*ast.BinaryExpr)
		shifts = shifts || ok && (b.Op == token.SHL || b.Op == token.SHR) && p.info.Types[b].Value == nil
		return true
	})
	x, y := p.info.TypeOf(e.X), p.info.TypeOf(e.Y)
	return !p.pkg.Loose && !shifts && isPlainBool(p.info.TypeOf(e)) && basicInfo(x)&(types.IsInteger|types.IsFloat) != 0 && types.Identical(x, y)
}

// logic gives the right operand of && or || a probe, since no block shows
// whether it ran.
func (p *producer) logic(e *ast.BinaryExpr, visit func(ast.Expr)) {
	visit(e.X)
	before := p.block
	if !p.pkg.Loose && isPlainBool(p.info.TypeOf(e)) {
		args := p.newBlock(e.Y.Pos())
		p.insertLater(e.Y.Pos(), func() string { return probeName + ".Arm(" + args() + ") && " })
	}
	visit(e.Y)
	p.block = before
}

// blockDescription is the "block" of the event stream.
type blockDescription struct {
	At          string   `json:"at"`
	Reads       []string `json:"reads,omitempty"`
	Writes      []string `json:"writes,omitempty"`
	Adds        []string `json:"adds,omitempty"`
	KeyedReads  []string `json:"keyedReads,omitempty"`
	KeyedWrites []string `json:"keyedWrites,omitempty"`
	Tallies     []string `json:"tallies,omitempty"`
	Creates     []string `json:"creates,omitempty"`
	Opaque      bool     `json:"opaque,omitempty"`
	MayWrite    bool     `json:"mayWrite,omitempty"`
}

func (p *producer) describe(b *block) blockDescription {
	changing := func(m mode) []string {
		var places []string
		for _, place := range sortedKeys(b.places[m]) {
			if p.written[place] || place == filePlace || place == sqlPlace {
				places = append(places, place)
			}
			places = append(places, p.targets[place]...)
		}
		slices.Sort(places)
		return slices.Compact(places)
	}
	d := blockDescription{
		At: b.at, Reads: changing(read), Writes: changing(write), Adds: changing(add),
		KeyedReads: changing(keyedRead), KeyedWrites: changing(keyedWrite), Tallies: changing(tally),
		Creates: sortedKeys(b.creates), Opaque: b.opaque,
	}
	for i := 0; b.function != nil && i < len(*b.function); i++ {
		other := (*b.function)[i]
		d.MayWrite = d.MayWrite || other.opaque || len(other.places[write])+len(other.places[add])+len(other.places[keyedWrite]) > 0
	}
	return d
}
