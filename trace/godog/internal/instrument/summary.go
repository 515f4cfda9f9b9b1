package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// summary is what a stretch of glue may do, whichever way its branches go.
type summary struct {
	reads, writes map[string]bool
	// variables are those of glue that it names, and that are declared outside it.
	variables map[*types.Var]bool
	// callees are keys of program.summaries.
	callees map[string]bool
	// mutates is set if it may change memory through a reference, or hand one on.
	mutates bool
	// keepsReference is set if it may assign or return one, and skips if it may skip the scenario.
	keepsReference, skips bool
}

func newSummary() *summary {
	set := func() map[string]bool { return map[string]bool{} }
	return &summary{reads: set(), writes: set(), callees: set(), variables: map[*types.Var]bool{}}
}

// anyFunction is the key of the summary that calls each function that glue uses as a value.
const anyFunction = "any function"

// contextValues is the place of the values that glue puts into contexts.
const contextValues = "context values"

// anyMethod gives the key of the one that calls each of glue's methods with a name.
func anyMethod(name string) string { return "any method " + name }

func (p *program) addCallee(key, callee string) {
	if p.summaries[key] == nil {
		p.summaries[key] = newSummary()
	}
	p.summaries[key].callees[callee] = true
}

// key returns the key of a function's summary.
func (f *file) key(function ast.Node) string {
	if decl, ok := function.(*ast.FuncDecl); ok && f.info.Defs[decl.Name] != nil {
		return qualified(f.info.Defs[decl.Name])
	}
	return f.position(function.Pos())
}

// summarise records a summary for each function of a glue file.
func (f *file) summarise() {
	if f.pkg.Loose {
		return
	}
	for n := range ast.Preorder(f.Syntax) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Body != nil {
				f.summaries[f.key(n)] = f.summaryOf(n, n.Body)
				f.addCallee(anyMethod(n.Name.Name), f.key(n))
			}
		case *ast.FuncLit:
			if f.summaries[f.key(n)] = f.summaryOf(n, n.Body); !f.isRegistered(n) {
				f.addCallee(anyFunction, f.key(n))
			}
		case *ast.Ident:
			f.noteUse(n)
		case *ast.ValueSpec:
			for i := 0; i < len(n.Names) && len(n.Values) == len(n.Names); i++ {
				if v := f.variable(n.Names[i]); v != nil && isGlobal(v) && f.isTable(n.Values[i]) {
					f.tables[qualified(v)] = f.isFailure(n.Values[i], 0)
				}
			}
		}
	}
}

// functionUse returns the glue function that a name stands for, and the whole expression that names it.
func (f *file) functionUse(id *ast.Ident) (fn *types.Func, use ast.Expr) {
	fn, ok := f.info.Uses[id].(*types.Func)
	if !ok || f.owners[qualified(fn)] != probe.Glue {
		return nil, nil
	}
	use = id
	if sel, ok := f.parents[id].(*ast.SelectorExpr); ok {
		use = sel
	}
	switch index := f.parents[use].(type) {
	case *ast.IndexExpr:
		use = index
	case *ast.IndexListExpr:
		use = index
	}
	return fn, use
}

func (f *file) noteUse(id *ast.Ident) {
	if v, ok := f.info.Uses[id].(*types.Var); ok && isGlobal(v) {
		var use ast.Expr = id
		if sel, ok := f.parents[id].(*ast.SelectorExpr); ok && sel.Sel == id {
			use = sel
		}
		_, returned := f.parentOf(use).(*ast.ReturnStmt)
		f.skipsIndirectly = f.skipsIndirectly || f.isGodogVariable(use) && (!returned || f.isUnwrap(use))
		f.written[f.variablePlace(v)] = f.written[f.variablePlace(v)] || !f.onlyLooksAt(use)
	}
	if obj, ok := f.info.Uses[id].(*types.TypeName); ok && qualified(obj) == "testing.T" {
		if _, isPointer := f.parents[f.parents[id]].(*ast.StarExpr); !isPointer {
			f.glueTypes = append(f.glueTypes, obj.Type())
		}
	}
	fn, use := f.functionUse(id)
	if fn == nil || f.isRegistered(use) {
		return
	}
	if f.usedByGlue[qualified(fn)] = true; !f.isCalled(use) {
		f.addCallee(anyFunction, qualified(fn))
	}
}

func (f *file) isUnwrap(n ast.Node) bool {
	decl, ok := f.enclosingFunction(n).(*ast.FuncDecl)
	return ok && decl.Name.Name == "Unwrap"
}

func (f *file) isCalled(e ast.Expr) bool {
	call, ok := f.parentOf(e).(*ast.CallExpr)
	return ok && ast.Unparen(call.Fun) == e
}

// isRegistered reports whether a function value is for godog to call within a scenario, or is an initializer.
func (f *file) isRegistered(e ast.Expr) bool {
	if sig, ok := f.info.TypeOf(e).(*types.Signature); ok && sig.Params().Len() == 1 {
		obj := named(pointee(sig.Params().At(0).Type()))
		if obj != nil && probe.IsRegistry(packagePath(obj), obj.Name()) {
			return !f.isCalled(e)
		}
	}
	call, ok := f.parentOf(e).(*ast.CallExpr)
	return ok && !f.isCalled(e) && f.callee(call).registers() && f.callee(call).fn.Name() != "AfterSuite"
}

// summaryOf sums up nodes. Variables declared within scope are left out.
func (f *file) summaryOf(scope ast.Node, nodes ...ast.Node) *summary {
	s := newSummary()
	outside := func(v *types.Var) bool { return isGlobal(v) || !within(v.Pos(), scope) }
	for _, root := range nodes {
		ast.Inspect(root, func(n ast.Node) bool {
			for _, e := range f.writtenBy(n) {
				f.noteWrite(s, e, outside)
			}
			switch n := n.(type) {
			case *ast.AssignStmt:
				s.keepsReference = s.keepsReference || n.Tok != token.DEFINE && slices.ContainsFunc(n.Lhs, f.refers)
			case *ast.ReturnStmt:
				s.keepsReference = s.keepsReference || slices.ContainsFunc(n.Results, f.refers)
			case *ast.CallExpr:
				f.noteCall(s, n, outside)
			case *ast.FuncLit:
				return !f.isRegistered(n)
			case *ast.SendStmt:
				s.mutates = true
			case ast.Expr:
				f.noteRead(s, n, outside)
			}
			return true
		})
	}
	return s
}

func (f *file) refers(e ast.Expr) bool { return holdsReference(f.info.TypeOf(e)) }

// writtenBy returns what a node assigns, or takes the address of: whoever gets that may write there.
func (f *file) writtenBy(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.RangeStmt:
		if n.Tok == token.ASSIGN {
			return []ast.Expr{n.Key, n.Value}
		}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return []ast.Expr{n.X}
		}
	case *ast.SliceExpr:
		if is[*types.Array](f.info.TypeOf(n.X)) {
			return []ast.Expr{n.X}
		}
	}
	return nil
}

func (f *file) noteRead(s *summary, e ast.Expr, outside func(*types.Var) bool) {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		if sel := f.info.Selections[e]; sel != nil && !f.isAssigned(e) {
			for _, h := range hops(sel) {
				s.reads[fieldPlace(h.owner, h.field)] = true
			}
			if sel.Kind() != types.FieldVal && !hasPointerReceiver(sel.Obj()) {
				noteFields(s.reads, pointee(sel.Recv())) // the method gets a copy
			}
		}
	case *ast.StarExpr:
		if f.info.Types[e].IsValue() {
			noteFields(s.reads, f.info.TypeOf(e))
		}
	case *ast.Ident:
		if fn, use := f.functionUse(e); fn != nil && !f.isRegistered(use) {
			s.callees[qualified(fn)] = true
		}
		if v := f.variable(e); v != nil && outside(v) {
			if !f.isAssigned(e) {
				s.reads[f.variablePlace(v)] = true
			}
			s.skips = s.skips || f.isGodogVariable(e)
			s.variables[v] = !isGlobal(v) || f.owners[qualified(v)] == probe.Glue
		}
	}
}

func noteFields(places map[string]bool, t types.Type) {
	if st, ok := t.Underlying().(*types.Struct); ok {
		for field := range st.Fields() {
			places[fieldPlace(t, field)] = true
		}
	}
}

// isAssigned reports whether e is only written where it stands.
func (f *file) isAssigned(e ast.Expr) bool {
	s, ok := f.parents[e].(*ast.AssignStmt)
	return ok && e.Pos() < s.TokPos && (s.Tok == token.ASSIGN || s.Tok == token.DEFINE)
}

// noteWrite records a write to e. A write to an element counts for the variable
// or field that holds the container too.
func (f *file) noteWrite(s *summary, e ast.Expr, outside func(*types.Var) bool) {
	if v := f.variable(e); v != nil {
		if outside(v) {
			s.writes[f.variablePlace(v)] = true
		}
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		sel := f.info.Selections[e]
		if sel == nil || sel.Kind() != types.FieldVal {
			return
		}
		if v := f.variable(e.X); v == nil || outside(v) || sel.Indirect() {
			way := hops(sel)
			h := way[len(way)-1]
			s.writes[fieldPlace(h.owner, h.field)] = true
		}
	case *ast.IndexExpr:
		s.mutates = true
		f.noteWrite(s, e.X, outside)
	case *ast.SliceExpr:
		f.noteWrite(s, e.X, outside)
	case *ast.StarExpr:
		s.mutates = true
		noteFields(s.writes, f.info.TypeOf(e))
	}
}

func (f *file) noteCall(s *summary, call *ast.CallExpr, outside func(*types.Var) bool) {
	c := f.callee(call)
	switch {
	case c.builtin == "delete", c.builtin == "clear", c.builtin == "copy":
		s.mutates = true
		f.noteWrite(s, call.Args[0], outside)
	case c.conversion, c.builtin != "", c.registers():
	case c.rule == probe.ReadsValue:
		s.reads[contextValues] = true
	case c.fn == nil:
		s.mutates, s.callees[anyFunction] = true, true
	case c.owner == probe.Dynamic:
		s.mutates, s.callees[anyMethod(c.fn.Name())] = true, true
	case c.owner != probe.Glue && (!c.rule.Computes() || f.reportsToGlue(call)):
		s.mutates = true
	}
	for i := 0; c.owner != probe.Glue && i < len(call.Args); i++ { // it may print all that they lead to
		f.eachReached(f.info.TypeOf(call.Args[i]), func(t types.Type) { noteFields(s.reads, t) })
	}
	s.skips = s.skips || c.rule == probe.SkipsTest
	method, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if !f.takesAddress(method) || c.rule.Computes() {
		return
	}
	// What a method of glue's does to the fields of a struct is in its own summary.
	if c.owner != probe.Glue || !is[*types.Struct](f.info.TypeOf(method.X)) {
		f.noteWrite(s, method.X, outside)
	}
}

// holdsReference reports whether a value of a type may lead to memory of glue's.
func holdsReference(t types.Type) bool {
	if t == nil || basicInfo(t) != 0 || isError(t) || typeText(t) == "context.Context" || typeText(t) == "time.Time" {
		return false
	}
	return !is[*types.Struct](t) && !is[*types.Tuple](t) || slices.ContainsFunc(partsOf(t), holdsReference)
}

// takesAddress reports whether a method gets the address of the operand that it is selected from.
func (f *file) takesAddress(method *ast.SelectorExpr) bool {
	sel := f.info.Selections[method]
	isMethod := sel != nil && sel.Kind() == types.MethodVal
	return isMethod && !is[*types.Pointer](sel.Recv()) && hasPointerReceiver(sel.Obj())
}

// closure extends s with all that its callees may do. Of its variables, it keeps only theirs.
func (p *program) closure(s *summary) *summary {
	all := newSummary()
	for queue := []*summary{s}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		all.mutates, all.skips = all.mutates || next.mutates, all.skips || next.skips
		all.keepsReference = all.keepsReference || next.keepsReference
		maps.Copy(all.writes, next.writes)
		maps.Copy(all.reads, next.reads)
		if next != s {
			maps.Copy(all.variables, next.variables)
		}
		for key := range next.callees {
			if callee := p.summaries[key]; !all.callees[key] && callee != nil {
				queue = append(queue, callee)
			}
			all.callees[key] = true
		}
	}
	return all
}
