package instrument

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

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
	wrap(operand.End(), fmt.Sprintf(", %q, %s)", place, map[bool]string{false: "0 != 0", true: "0 == 0"}[m != read]))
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
		}
	default:
		p.read(e.X)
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
		case wrapper != "" && p.isPath(e.X) && p.steady(e.Index) && types.Identical(p.info.TypeOf(e.Index), u.Key()):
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

// isPath reports whether e is a variable or a chain of fields, which can be
// evaluated twice.
func (f *file) isPath(e ast.Expr) bool {
	if f.variable(e) != nil {
		return true
	}
	s, ok := ast.Unparen(e).(*ast.SelectorExpr)
	return ok && f.info.Selections[s] != nil && f.info.Selections[s].Kind() == types.FieldVal && f.isPath(s.X)
}

// steady reports whether e may be evaluated earlier than Go would. Go reads
// operands after the calls beside them, and a wrapper is a call.
func (p *producer) steady(e ast.Expr) bool {
	if b, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && (b.Op == token.SHL || b.Op == token.SHR) {
		return false
	}
	if p.info.Types[e].Value != nil || p.statement != nil && !p.calls(p.statement, e.End()) {
		return true
	}
	v := p.variable(e)
	if v == nil || isGlobal(v) {
		return false
	}
	for _, use := range p.uses[v] {
		switch parent := p.parents[use].(type) {
		case *ast.UnaryExpr:
			if parent.Op == token.AND {
				return false
			}
		case *ast.SelectorExpr:
			if !is[*types.Pointer](v.Type()) {
				return false // a method may take its address
			}
		case *ast.AssignStmt, *ast.IncDecStmt, *ast.RangeStmt:
			if fn := p.enclosingFunction(use); !within(v.Pos(), fn) && p.assigns(parent, use) {
				return false
			}
		}
	}
	return true
}

func (f *file) assigns(s ast.Node, id *ast.Ident) bool {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return id.Pos() < s.TokPos
	case *ast.RangeStmt:
		return id.Pos() < s.TokPos
	}
	_, counts := s.(*ast.IncDecStmt)
	return counts
}

func (p *producer) call(e *ast.CallExpr) {
	c := p.callee(e)
	switch {
	case c.builtin != "":
		p.builtin(c.builtin, e)
		return
	case c.fn != nil && !p.packages[packagePath(c.fn)]:
		p.libraryCall(c, e)
		return
	case c.owner == probe.Dynamic && c.fn != nil && !p.methods[c.fn.Name()]:
		p.target().opaque = true // only a library can implement it
	case c.conversion:
		p.elements(e.Args[0], read)
	}
	p.read(e.Fun)
	for i, arg := range e.Args {
		to := p.info.TypeOf(e.Fun)
		if sig, ok := to.Underlying().(*types.Signature); ok && !c.conversion && sig.Params().Len() > 0 {
			last := sig.Params().Len() - 1
			if to = sig.Params().At(min(i, last)).Type(); sig.Variadic() && i >= last && is[*types.Slice](to) {
				to = to.Underlying().(*types.Slice).Elem()
			}
		}
		p.handOver(arg, to)
	}
}

func (p *producer) builtin(name string, e *ast.CallExpr) {
	if len(e.Args) == 0 {
		return
	}
	switch first := e.Args[0]; name {
	case "delete":
		if len(e.Args) == 2 {
			p.element(&ast.IndexExpr{X: first, Index: e.Args[1]}, write)
			return
		}
	case "clear", "copy":
		p.elements(first, write)
		p.elements(e.Args[len(e.Args)-1], read)
	case "close":
		p.channel(first)
		return
	case "len":
		if is[*types.Map](p.info.TypeOf(first)) {
			p.elements(first, read)
		}
	case "append":
		if _, cut := ast.Unparen(first).(*ast.SliceExpr); cut {
			p.elements(first, write)
		}
		for _, arg := range e.Args {
			p.elements(arg, read)
		}
	}
	for _, arg := range e.Args {
		p.read(arg)
	}
}

func (p *producer) libraryCall(c callee, e *ast.CallExpr) {
	name, pkg := c.fn.Name(), packagePath(c.fn)
	method, _ := ast.Unparen(e.Fun).(*ast.SelectorExpr)
	isMethod := method != nil && p.info.Selections[method] != nil
	receiver := read
	switch c.class {
	case probe.Pure, probe.Silent, probe.Chance, probe.Assertion:
	case probe.Mutating:
		if isMethod && !p.passing(method.X) {
			receiver = write
			_, unused := p.parents[e].(*ast.ExprStmt)
			if v := p.variable(method.X); name == "Add" && pkg == "sync/atomic" && (unused || v != nil && isGlobal(v)) {
				receiver = add // a tally, or a source of ids that are unique in the process
			}
			p.object(method.X)
		}
	case probe.ReadsFile:
		p.note(filePlace, read)
	case probe.WritesFile:
		if !isMethod || !p.passing(method.X) {
			p.note(filePlace, write)
		}
	case probe.Database:
		p.note(sqlPlace, p.sqlMode(name, e))
	default:
		harmless := name == "ServeHTTP" || pkg == "time" || pkg == "flag" || name == "Exit"
		p.target().opaque = p.target().opaque || !harmless
	}
	if isMethod {
		p.selector(method, receiver)
	}
	for i, arg := range e.Args {
		changed := c.class == probe.Mutating && !p.passing(arg) &&
			(!isMethod && i == 0 && !strings.Contains(name, "Unmarshal") && !strings.Contains(name, "scan") ||
				is[*types.Pointer](p.info.TypeOf(arg)) && (strings.Contains(name, "Unmarshal") || name == "Decode" || name == "Scan"))
		if _, address := ast.Unparen(arg).(*ast.UnaryExpr); changed && !address {
			p.elements(arg, write)
			p.object(arg)
			p.storage(arg, write)
			continue
		}
		if address, ok := ast.Unparen(arg).(*ast.UnaryExpr); ok && changed && address.Op == token.AND {
			p.access(address.X, write)
			continue
		}
		if c.class != probe.Silent {
			p.deep(p.info.TypeOf(arg), read, map[types.Type]bool{})
		}
		p.read(arg)
	}
}

// object records a change to what a parameter or local variable refers to.
func (p *producer) object(e ast.Expr) {
	if t := p.info.TypeOf(e); is[*types.Pointer](t) || types.IsInterface(t) {
		p.note("object "+typeText(t), write)
		p.fields(pointee(t), write)
	}
}

// passing reports whether e is an object that lasts for one call or request only.
func (p *producer) passing(e ast.Expr) bool {
	if v := p.variable(e); v != nil && isGlobal(v) && packagePath(v) == "os" || p.fresh(e, 0) {
		return true
	}
	t := typeText(p.info.TypeOf(e))
	for _, brief := range []string{"http.ResponseWriter", "http.Header", "http.Request", "url.Values", "io.ReadCloser", "gin.Context", "echo.Context", "sql.Row"} {
		if strings.Contains(t, brief) {
			return true
		}
	}
	v := p.variable(e)
	return v != nil && !p.shared(v, e) && (t == "io.Writer" || t == "io.Reader")
}

func (p *producer) sqlMode(name string, e *ast.CallExpr) mode {
	for _, arg := range e.Args {
		if v := p.info.Types[arg].Value; v != nil && v.Kind() == constant.String {
			if strings.HasPrefix(name, "Query") && probe.IsQuery(constant.StringVal(v)) {
				return read
			}
			break
		}
	}
	return write
}
