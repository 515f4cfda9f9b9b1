package instrument

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// summary is what a stretch of glue may do, whichever way its branches go.
type summary struct {
	reads, writes map[string]bool
	// callees are keys of program.summaries.
	callees map[string]bool
	// acts is set if it may fail the test or do something to the system.
	acts bool
}

func newSummary() *summary {
	return &summary{reads: map[string]bool{}, writes: map[string]bool{}, callees: map[string]bool{}}
}

// summarise records a summary for each function of a glue file.
func (f *file) summarise() {
	if f.pkg.Loose {
		return
	}
	ast.Inspect(f.Syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Body != nil {
				f.summaries[qualified(f.info.Defs[n.Name])] = f.summaryOf(n, n.Body)
			}
		case *ast.AssignStmt:
			if lit, ok := n.Rhs[0].(*ast.FuncLit); ok && f.variable(n.Lhs[0]) != nil {
				f.summaries[f.variablePlace(f.variable(n.Lhs[0]))] = f.summaryOf(lit, lit.Body)
			}
		case *ast.ValueSpec:
			for i := 0; i < len(n.Names) && len(n.Values) == len(n.Names); i++ {
				if v := f.variable(n.Names[i]); v != nil && isGlobal(v) && f.isTable(n.Values[i]) {
					f.tables[qualified(v)] = true
				}
			}
		}
		return true
	})
}

// isTable reports whether e is built from constants alone.
func (f *file) isTable(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.KeyValueExpr:
		return f.isTable(e.Value)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			if !f.isTable(element) {
				return false
			}
		}
		return len(e.Elts) > 0
	case *ast.CallExpr:
		if c := f.callee(e); c.class == probe.Pure && packagePath(c.fn) != "os" && c.fn.Signature().Recv() == nil && len(e.Args) > 0 {
			for _, arg := range e.Args {
				if v := f.variable(arg); !f.isTable(arg) && (v == nil || f.packages[packagePath(v)]) {
					return false
				}
			}
			return true
		}
	}
	return f.info.Types[e].Value != nil
}

// summaryOf sums up nodes. Variables declared within scope are left out.
func (f *file) summaryOf(scope ast.Node, nodes ...ast.Node) *summary {
	s := newSummary()
	outside := func(v *types.Var) bool { return isGlobal(v) || scope == nil || !within(v.Pos(), scope) }
	for _, root := range nodes {
		ast.Inspect(root, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.AssignStmt:
				for _, e := range n.Lhs {
					f.noteWrite(s, e, outside)
				}
			case *ast.IncDecStmt:
				f.noteWrite(s, n.X, outside)
			case *ast.CallExpr:
				f.noteCall(s, n, outside)
			case *ast.SendStmt, *ast.GoStmt:
				s.acts = true
			case *ast.SelectorExpr:
				if sel := f.info.Selections[n]; sel != nil && !f.isAssigned(n) {
					for _, h := range hops(sel) {
						s.reads[fieldPlace(h.owner, h.field)] = true
					}
				}
			case *ast.Ident:
				if v := f.variable(n); v != nil && outside(v) && !f.isAssigned(n) {
					s.reads[f.variablePlace(v)] = true
				}
			}
			return true
		})
	}
	return s
}

// isAssigned reports whether e is only written where it stands.
func (f *file) isAssigned(e ast.Expr) bool {
	s, ok := f.parents[e].(*ast.AssignStmt)
	return ok && e.Pos() < s.TokPos && (s.Tok == token.ASSIGN || s.Tok == token.DEFINE)
}

// noteWrite records a write to e. A write to an element counts for the variable
// or field that holds the container.
func (f *file) noteWrite(s *summary, e ast.Expr, outside func(*types.Var) bool) {
	if v := f.variable(e); v != nil {
		if outside(v) {
			s.writes[f.variablePlace(v)] = true
		}
		if isGlobal(v) {
			f.written[f.variablePlace(v)] = true
		}
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		sel := f.info.Selections[e]
		if v := f.variable(e.X); sel == nil || v != nil && !outside(v) && !sel.Indirect() {
			return
		}
		if way := hops(sel); len(way) > 0 {
			h := way[len(way)-1]
			s.writes[fieldPlace(h.owner, h.field)] = true
			f.written[fieldPlace(h.owner, h.field)] = true
			if obj := named(h.owner); obj != nil && !f.packages[packagePath(obj)] {
				f.noteWrite(s, e.X, outside)
			}
		}
	case *ast.IndexExpr:
		f.noteWrite(s, e.X, outside)
	case *ast.SliceExpr:
		f.noteWrite(s, e.X, outside)
	case *ast.UnaryExpr:
		f.noteWrite(s, e.X, outside)
	case *ast.StarExpr:
		if st, ok := f.info.TypeOf(e).Underlying().(*types.Struct); ok {
			for field := range st.Fields() {
				s.writes[fieldPlace(f.info.TypeOf(e), field)] = true
			}
		} else {
			f.noteWrite(s, e.X, outside)
		}
	}
}

func (f *file) noteCall(s *summary, call *ast.CallExpr, outside func(*types.Var) bool) {
	c := f.callee(call)
	for _, arg := range call.Args {
		if address, ok := ast.Unparen(arg).(*ast.UnaryExpr); ok && address.Op == token.AND {
			f.noteWrite(s, address.X, outside)
		}
	}
	switch {
	case c.conversion:
	case c.builtin == "delete", c.builtin == "clear", c.builtin == "copy":
		f.noteWrite(s, call.Args[0], outside)
	case c.builtin != "":
		s.acts = s.acts || c.builtin == "panic"
	case c.owner == probe.Glue:
		s.callees[qualified(c.fn)] = true
	case c.class == probe.Mutating:
		if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && f.info.Selections[method] != nil {
			f.noteWrite(s, method.X, outside)
		} else if len(call.Args) > 0 && !isError(f.info.TypeOf(call.Args[0])) && c.fn.Name() != "Unmarshal" {
			f.noteWrite(s, call.Args[0], outside)
		}
	case c.class == probe.Pure, c.class == probe.Chance, c.class == probe.Silent && !f.aborts(call):
	case c.fn == nil && f.variable(call.Fun) != nil && !isGlobal(f.variable(call.Fun)) && f.variable(call.Fun).Kind() == types.LocalVar:
		s.callees[f.variablePlace(f.variable(call.Fun))] = true
	default:
		s.acts = true
	}
}

// closure extends s with all that its callees may do.
func (p *program) closure(s *summary) *summary {
	all := newSummary()
	for queue := []*summary{s}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		all.acts = all.acts || next.acts
		for place := range next.reads {
			all.reads[place] = true
		}
		for place := range next.writes {
			all.writes[place] = true
		}
		for key := range next.callees {
			switch callee := p.summaries[key]; {
			case callee == nil:
				all.acts = true
			case !all.callees[key]:
				all.callees[key], queue = true, append(queue, callee)
			}
		}
	}
	return all
}

// callbackPlaces finds the glue that production may call, and returns for each
// file the places that such glue writes and reads.
func (p *program) callbackPlaces() (spied, heard map[*file][]string) {
	spied, heard = map[*file][]string{}, map[*file][]string{}
	steps := map[string]bool{}
	callbacks := map[*file]*summary{}
	p.eachFile(func(f *file) {
		if f.Glue && !f.pkg.Loose {
			callbacks[f] = f.callbacks(steps)
		}
	})
	p.eachFile(func(f *file) {
		s := callbacks[f]
		if s == nil {
			return
		}
		for _, method := range f.mockMethods() {
			if !steps[method] {
				s.callees[method] = true
			}
		}
		s = p.closure(s)
		spied[f], heard[f] = sortedKeys(s.writes), sortedKeys(s.reads)
	})
	return spied, heard
}

// callbacks sums up the functions that the file hands on as values. It adds
// those that go to the runner to steps.
func (f *file) callbacks(steps map[string]bool) *summary {
	s := newSummary()
	ast.Inspect(f.Syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			if f.outlives(n) {
				key := f.position(n.Pos())
				f.summaries[key], s.callees[key] = f.summaryOf(n, n.Body), true
			}
		case *ast.Ident:
			fn, ok := f.info.Uses[n].(*types.Func)
			if !ok || f.owners[qualified(fn)] != probe.Glue {
				break
			}
			var use ast.Expr = n
			if sel, ok := f.parents[n].(*ast.SelectorExpr); ok {
				use = sel
			}
			if index, ok := f.parents[use].(*ast.IndexExpr); ok && index.X == use {
				use = index
			}
			if call, ok := f.parents[use].(*ast.CallExpr); f.outlives(use) {
				s.callees[qualified(fn)] = true
			} else if !ok || call.Fun != use {
				steps[qualified(fn)] = true
			}
		}
		return true
	})
	return s
}

// mockMethods lists the methods of glue types that the file may hand on behind
// an interface that is not glue's own.
func (f *file) mockMethods() []string {
	mocks, interfaces := map[*types.TypeName]bool{}, map[*types.Interface]bool{}
	var note func(t types.Type, depth int)
	note = func(t types.Type, depth int) {
		obj := named(pointee(t))
		if obj != nil && !types.IsInterface(obj.Type()) && f.owners[qualified(obj)] == probe.Glue {
			mocks[obj] = true
			return
		}
		switch u := pointee(t).Underlying().(type) {
		case *types.Interface:
			// An assertion that reports to a glue type is a check, not a callback.
			if u.NumMethods() > 0 && (obj == nil || f.owners[qualified(obj)] != probe.Glue && obj.Name() != "TestingT") {
				interfaces[u] = true
			}
		case *types.Slice:
			if depth < 3 {
				note(u.Elem(), depth+1)
			}
		case *types.Signature:
			for i := 0; i < u.Params().Len() && depth == 0; i++ {
				note(u.Params().At(i).Type(), depth+1)
			}
		case *types.Struct:
			for i := 0; i < u.NumFields() && depth == 0; i++ {
				note(u.Field(i).Type(), depth+1)
			}
		}
	}
	ast.Inspect(f.Syntax, func(n ast.Node) bool {
		if e, ok := n.(ast.Expr); ok && f.info.TypeOf(e) != nil {
			note(f.info.TypeOf(e), 0)
		}
		return true
	})
	var methods []string
	for obj := range mocks {
		t := obj.Type().(*types.Named)
		for i := range interfaces {
			// Whether a generic type implements it depends on the instance.
			if t.TypeParams().Len() == 0 && !types.Implements(types.NewPointer(t), i) {
				continue
			}
			for m := range t.Methods() {
				if required, _, _ := types.LookupFieldOrMethod(i, false, m.Pkg(), m.Name()); required != nil || m.Exported() && t.TypeParams().Len() == 0 {
					methods = append(methods, qualified(m))
				}
			}
		}
	}
	return methods
}
