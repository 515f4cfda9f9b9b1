package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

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
	if p.statement == nil {
		return false
	}
	return p.info.Types[e].Value != nil || !p.calls(p.statement, e.End()) || p.beyondCalls(p.variable(e))
}

// steadyMap is steady for a map that a wrapper names a second time. It may be
// a field, as long as no call can change whether the way to it is nil.
func (p *producer) steadyMap(e ast.Expr) bool {
	if !p.isPath(e) {
		return false
	}
	for p.variable(e) == nil {
		s := ast.Unparen(e).(*ast.SelectorExpr)
		way := hops(p.info.Selections[s])
		if slices.ContainsFunc(way[1:], func(h hop) bool { return h.indirect }) {
			return p.steady(e)
		}
		if e = s.X; way[0].indirect {
			return p.steady(e)
		}
	}
	return true
}

// beyondCalls reports whether v is a variable that no call can change.
func (p *producer) beyondCalls(v *types.Var) bool {
	if v == nil || isGlobal(v) {
		return false
	}
	for _, use := range p.uses[v] {
		switch parent := p.parentOf(use).(type) {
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
