package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// A block's footprint is the shared memory that it reads and writes, by field,
// variable or type of container. Two steps are independent if neither writes
// what the other touches. A keyed access also tells the probe, as it runs, which
// object or map entry it was.

type mode int

const (
	read mode = iota
	write
	add   // counts up or down, which commutes with itself
	tally // is add on a variable of the whole process, which is no scenario's state
	keyedRead
	keyedWrite
	modes
)

// Places outside memory.
const (
	filePlace = "file"
	sqlPlace  = "sql"
)

func (p *producer) target() *block {
	if p.first != nil {
		return p.first
	}
	return p.block
}

func (p *producer) note(place string, m mode) {
	b := p.target()
	if b.places[m] == nil {
		b.places[m] = map[string]bool{}
	}
	b.places[m][place] = true
	if m != read && m != keyedRead {
		p.written[place] = true
	}
}

// noteKeyed records an access and wraps the operand that says which instance
// it is to. Places that nothing writes are left without the wrapper.
func (p *producer) noteKeyed(place string, m mode, operand ast.Expr, wrapper string) {
	keyed := keyedWrite
	if m == read {
		keyed = keyedRead
	}
	p.note(place, keyed)
	wrap := func(at token.Pos, text string) {
		p.insertLater(at, func() string {
			if p.written[place] {
				return text
			}
			return ""
		})
	}
	wrap(operand.Pos(), probeName+"."+wrapper)
	p.read(operand)
	wrap(operand.End(), fmt.Sprintf(", %q, %s)", place, truth(m != read)))
}

func (p *producer) simple(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		m := write
		if (s.Tok == token.ADD_ASSIGN || s.Tok == token.SUB_ASSIGN) && basicInfo(p.info.TypeOf(s.Lhs[0]))&types.IsInteger != 0 {
			m = add
		}
		for _, e := range s.Lhs {
			p.access(e, m)
		}
		for i, e := range s.Rhs {
			p.handOver(e, p.info.TypeOf(s.Lhs[i]))
		}
	case *ast.ReturnStmt:
		for i, e := range s.Results {
			p.handOver(e, p.resultType(i))
		}
	case *ast.IncDecStmt:
		p.access(s.X, add)
	case *ast.SendStmt:
		p.channel(s.Chan)
		p.read(s.Value)
	default:
		p.operands(s)
	}
}

// handOver reads a value that goes where the given type is wanted. What goes
// into an empty interface is likely to be read as a whole, by reflection.
func (p *producer) handOver(e ast.Expr, to types.Type) {
	if is[*types.Interface](to) && to.Underlying().(*types.Interface).Empty() && !p.pkg.Loose {
		p.deep(p.info.TypeOf(e), read, map[types.Type]bool{})
	}
	p.read(e)
}

func (p *producer) resultType(i int) types.Type {
	var t types.Type
	switch fn := p.function.(type) {
	case *ast.FuncDecl:
		t = p.info.TypeOf(fn.Name)
	case *ast.FuncLit:
		t = p.info.TypeOf(fn)
	}
	if sig, ok := t.(*types.Signature); ok && i < sig.Results().Len() {
		return sig.Results().At(i).Type()
	}
	return nil
}

// operands reads each expression directly below n.
func (p *producer) operands(n ast.Node) {
	ast.Inspect(n, func(child ast.Node) bool {
		if e, ok := child.(ast.Expr); ok && child != n {
			p.read(e)
			return false
		}
		return true
	})
}

func (p *producer) channel(e ast.Expr) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); !p.fresh(e, 0) && (!ok || p.callee(call).class != probe.Pure) {
		p.note("channel", write)
	}
	p.read(e)
}

func (p *producer) rangeOver(s *ast.RangeStmt) {
	if s.Tok == token.ASSIGN {
		p.access(s.Key, write)
		p.access(s.Value, write)
	}
	if is[*types.Chan](p.info.TypeOf(s.X)) {
		p.channel(s.X)
		return
	}
	if t := p.info.TypeOf(s.X); t != nil && is[*types.Array](pointee(t)) && s.Value == nil {
		p.statement = nil // Go skips such an operand unless it has a call, and a wrapper is one
	}
	p.elements(s.X, read)
	p.read(s.X)
}

// elements records an access to all that a map or slice holds.
func (p *producer) elements(e ast.Expr, m mode) {
	t := p.info.TypeOf(e)
	if !is[*types.Map](t) && !is[*types.Slice](t) || p.fresh(e, 0) {
		return
	}
	p.note(elementPlace(t), m)
	if s, ok := t.Underlying().(*types.Slice); ok {
		p.fields(s.Elem(), m)
	}
}

// fields records an access to a struct as a whole.
func (p *producer) fields(t types.Type, m mode) {
	if s, ok := t.Underlying().(*types.Struct); ok && p.declaredHere(t) {
		for field := range s.Fields() {
			p.note(fieldPlace(t, field), m)
			p.fields(field.Type(), m)
		}
	}
}

func (p *producer) declaredHere(t types.Type) bool {
	obj := named(t)
	return obj == nil || p.packages[packagePath(obj)]
}

// deep records an access to all that can be reached from a value, as by
// reflection.
func (p *producer) deep(t types.Type, m mode, seen map[types.Type]bool) {
	if t == nil || seen[t] || len(seen) > 200 {
		return
	}
	seen[t] = true
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		p.fields(u.Elem(), m)
		p.deep(u.Elem(), m, seen)
	case *types.Slice:
		p.note(elementPlace(t), m)
		p.fields(u.Elem(), m)
		p.deep(u.Elem(), m, seen)
	case *types.Map:
		p.note(elementPlace(t), m)
		p.deep(u.Elem(), m, seen)
	case *types.Tuple:
		for v := range u.Variables() {
			p.deep(v.Type(), m, seen)
		}
	case *types.Struct:
		for i := 0; i < u.NumFields() && p.declaredHere(t); i++ {
			p.deep(u.Field(i).Type(), m, seen)
		}
	}
}

func (p *producer) read(e ast.Expr) { p.access(e, read) }

func (p *producer) access(e ast.Expr, m mode) {
	if e == nil {
		return
	}
	if p.pkg.Loose {
		p.productionLiterals(e)
		return
	}
	if tv := p.info.Types[e]; tv.Value != nil || tv.IsType() {
		return
	}
	if t := p.info.TypeOf(e); p.storage(e, m) && t != nil {
		p.fields(t, m)
	}
}

// storage records an access to the memory that e names, without the fields
// within it. It reports whether that memory may outlast the call.
func (p *producer) storage(e ast.Expr, m mode) bool {
	if v := p.variable(e); v != nil {
		shared := p.shared(v, e)
		if m == add && isGlobal(v) {
			m = tally
		}
		if shared {
			p.note(p.variablePlace(v), m)
		}
		return shared
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return p.storage(e.X, m)
	case *ast.SelectorExpr:
		return p.selector(e, m)
	case *ast.IndexExpr:
		return p.element(e, m)
	case *ast.StarExpr:
		p.read(e.X)
		if t := p.info.TypeOf(e); !is[*types.Struct](t) && !p.fresh(e.X, 0) {
			p.note("*"+typeText(t), m)
		}
		return !p.fresh(e.X, 0)
	case *ast.UnaryExpr:
		p.unary(e)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			p.logic(e, p.read)
		} else {
			p.operands(e)
		}
	case *ast.CallExpr:
		p.call(e)
	case *ast.CompositeLit:
		p.literal(e)
	case *ast.FuncLit:
		p.productionBody(e, e.Body)
	default:
		p.operands(e)
	}
	return false
}

// shared reports whether a variable lasts longer than a call: it is global, or
// a function that is kept has captured it.
func (f *file) shared(v *types.Var, use ast.Node) bool {
	if isGlobal(v) {
		return f.packages[packagePath(v)]
	}
	for fn := f.enclosingFunction(use); fn != nil && !within(v.Pos(), fn); fn = f.enclosingFunction(fn) {
		if lit, ok := fn.(*ast.FuncLit); ok && f.outlives(lit) {
			return true
		}
	}
	return false
}

func (p *producer) unary(e *ast.UnaryExpr) {
	switch e.Op {
	case token.ARROW:
		p.channel(e.X)
	case token.AND:
		// What is done through the pointer to a struct shows in its fields.
		if t := p.info.TypeOf(e.X); is[*types.Struct](t) && p.declaredHere(t) {
			p.storage(e.X, read)
		} else {
			p.storage(e.X, write)
			p.notePointer(e.X)
		}
	default:
		p.read(e.X)
	}
}

// notePointer records that any pointer of its type may now lead to e.
func (p *producer) notePointer(e ast.Expr) {
	place := ""
	switch x := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		place = elementPlace(p.info.TypeOf(x.X))
	case *ast.SelectorExpr:
		if sel := p.info.Selections[x]; sel != nil {
			for _, h := range hops(sel) {
				place = fieldPlace(h.owner, h.field)
			}
		}
	}
	if v := p.variable(e); v != nil && p.shared(v, e) {
		place = p.variablePlace(v)
	}
	if pointer := "*" + typeText(p.info.TypeOf(e)); place != "" {
		p.targets[pointer], p.written[place] = append(p.targets[pointer], place), true
	}
}

func (p *producer) literal(e *ast.CompositeLit) {
	t := pointee(p.info.TypeOf(e))
	p.target().creates[baseName(t)] = true
	for i, element := range e.Elts {
		var to types.Type
		pair, keyed := element.(*ast.KeyValueExpr)
		switch u := t.Underlying().(type) {
		case *types.Struct:
			if to = u.Field(min(i, u.NumFields()-1)).Type(); keyed {
				to = p.info.TypeOf(pair.Key)
			}
		case interface{ Elem() types.Type }:
			if to = u.Elem(); keyed {
				p.read(pair.Key)
			}
		}
		if keyed {
			element = pair.Value
		}
		p.handOver(element, to)
	}
}

func (p *producer) selector(e *ast.SelectorExpr, m mode) bool {
	sel := p.info.Selections[e]
	if sel == nil || sel.Kind() == types.MethodExpr {
		return false
	}
	way := hops(sel)
	if sel.Kind() == types.MethodVal {
		for _, h := range way {
			p.note(fieldPlace(h.owner, h.field), m)
		}
		// A method with a value receiver copies it.
		if t := p.info.TypeOf(e.X); !is[*types.Pointer](sel.Obj().(*types.Func).Signature().Recv().Type()) && is[*types.Pointer](t) {
			p.fields(pointee(t), read)
		}
		if is[*types.Pointer](sel.Obj().(*types.Func).Signature().Recv().Type()) || m != read {
			p.storage(e.X, m)
		} else {
			p.read(e.X)
		}
		return false
	}
	if len(way) == 0 {
		p.read(e.X)
		return false
	}
	shared := false
	switch first := way[0]; {
	case !first.indirect && !sel.Indirect():
		shared = p.storage(e.X, m)
	case !first.indirect:
		p.storage(e.X, read)
		shared = true
	case len(way) == 1 && p.fresh(e.X, 0):
		p.read(e.X)
	case len(way) == 1 && m != add && p.steady(e.X):
		p.noteKeyed(fieldPlace(first.owner, first.field), m, e.X, "Object(")
		return true
	default:
		p.read(e.X)
		shared = true
	}
	for i := 0; shared && i < len(way); i++ {
		if i == len(way)-1 || !way[i+1].indirect {
			p.note(fieldPlace(way[i].owner, way[i].field), m)
		} else {
			p.note(fieldPlace(way[i].owner, way[i].field), read)
		}
	}
	return shared
}

func (p *producer) element(e *ast.IndexExpr, m mode) bool {
	t := p.info.TypeOf(e.X)
	switch u := t.Underlying().(type) {
	case *types.Signature:
	case *types.Array:
		defer p.read(e.Index)
		return p.storage(e.X, m)
	case *types.Map:
		p.read(e.X)
		wrapper := map[types.BasicInfo]string{types.IsString: "TextKey", types.IsInteger: "NumberKey"}[basicInfo(u.Key())&(types.IsString|types.IsInteger)]
		switch {
		case p.fresh(e.X, 0):
		case wrapper != "" && p.steadyMap(e.X) && p.steady(e.Index) && types.Identical(p.info.TypeOf(e.Index), u.Key()):
			p.noteKeyed(elementPlace(t), m, e.Index, wrapper+"("+types.ExprString(e.X)+", ")
			return false
		default:
			p.note(elementPlace(t), m)
		}
		p.read(e.Index)
	default:
		p.operands(e)
		if basicInfo(t)&types.IsString == 0 && !p.fresh(e.X, 0) {
			p.note(elementPlace(t), m)
			return true
		}
	}
	return false
}
