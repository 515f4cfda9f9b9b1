package instrument

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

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
	if c.fn != nil && c.fn.Name() == "As" && len(e.Args) == 1 && !p.isPassedOn(e.Args[0]) && p.change(e.Args[0]) {
		return
	}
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
		if pkg == "errors" && strings.HasPrefix(name, "As") { // it only reads the error
			changed = i == 1 && !p.passing(arg) && !p.isPassedOn(arg)
		}
		if changed && p.change(arg) {
			continue
		}
		if c.class != probe.Silent {
			p.deep(p.info.TypeOf(arg), read, map[types.Type]bool{})
		}
		p.read(arg)
	}
}

// change records that a callee writes through an argument, unless it is one that leads nowhere.
func (p *producer) change(arg ast.Expr) bool {
	address, isUnary := ast.Unparen(arg).(*ast.UnaryExpr)
	switch {
	case !isUnary:
		p.elements(arg, write)
		p.object(arg)
		p.storage(arg, write)
	case address.Op == token.AND:
		p.access(address.X, write)
	}
	return !isUnary || address.Op == token.AND
}

// isPassedOn reports whether e is the target of the As method that it is in. The
// write to that is charged to the code that began the search, which knows where it leads.
func (p *producer) isPassedOn(e ast.Expr) bool {
	method, ok := p.function.(*ast.FuncDecl)
	v := p.variable(e)
	return ok && method.Recv != nil && method.Name.Name == "As" && method.Type.Params.NumFields() == 1 && v != nil && within(v.Pos(), method.Type.Params)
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
