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
			s.writes["*"+typeText(f.info.TypeOf(e))] = true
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
