package instrument

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// findCallbacks finds the glue that other code may call, and notes for each file
// the places that other code may write and read.
func (p *program) findCallbacks() {
	boxed, handedOn := map[string]bool{}, map[*file]*summary{}
	p.eachFile(func(f *file) {
		if f.Glue && !f.pkg.Loose {
			handedOn[f] = f.handedOn()
			f.noteBoxed(handedOn[f], boxed)
		}
	})
	p.eachFile(func(f *file) {
		s := handedOn[f]
		if s == nil {
			return
		}
		tests := newSummary() // which may look at what scenarios have left
		for _, decl := range f.Syntax.Decls {
			switch d, ok := decl.(*ast.FuncDecl); {
			case !ok:
			case d.Recv != nil && boxed[receiverName(f.info.Defs[d.Name].(*types.Func))]:
				s.callees[f.key(d)] = true
			case d.Name.Name == "main", d.Recv == nil && strings.HasPrefix(d.Name.Name, "Test"):
				tests.callees[f.key(d)] = true
			}
		}
		s = p.closure(s)
		maps.Copy(p.callbacks, s.callees)
		maps.Copy(s.reads, p.closure(tests).reads)
		f.noteAddresses(s)
		f.writtenOutside, f.readOutside = sortedKeys(s.writes), sortedKeys(s.reads)
	})
}

// handedOn sums up the functions that the file hands on as values.
func (f *file) handedOn() *summary {
	s := newSummary()
	for n := range ast.Preorder(f.Syntax) {
		switch n := n.(type) {
		case *ast.FuncLit:
			if f.isCallback(n) {
				s.callees[f.key(n)] = true
			}
		case *ast.Ident:
			if fn, use := f.functionUse(n); fn != nil && f.isCallback(use) {
				s.callees[qualified(fn)] = true
			}
		}
	}
	return s
}

// isCallback reports whether a function value may be called other than by glue, or by godog for a scenario.
func (f *file) isCallback(e ast.Expr) bool {
	if f.staysInGlue(e) {
		return false
	}
	switch use := f.parentOf(e).(type) {
	case *ast.AssignStmt:
		if i := slices.Index(use.Rhs, e); i >= 0 {
			return !f.onlyCalled(f.variable(use.Lhs[i]))
		}
	case *ast.CallExpr:
		if c, i := f.callee(use), slices.Index(use.Args, e); i >= 0 && f.declares(c) {
			params := c.fn.Signature().Params()
			return !f.onlyCalled(params.At(min(i, params.Len()-1)))
		}
	}
	return true
}

// declares reports whether the file has the body of a callee, and so all uses of its parameters.
func (f *file) declares(c callee) bool {
	return c.fn != nil && f.declarations[qualified(c.fn)].file == f
}

// onlyCalled reports whether a local variable is never handed on. If a callback calls it,
// that one's summary has all of glue's function values.
func (f *file) onlyCalled(v *types.Var) bool {
	isLocal := v != nil && !isGlobal(v) && v.Kind() != types.ResultVar
	return isLocal && all(f.uses[v], func(use *ast.Ident) bool { return f.staysInGlue(use) })
}

// staysInGlue reports whether a function value is only called, registered, compared or replaced where it stands.
func (f *file) staysInGlue(e ast.Expr) bool {
	_, compared := f.parentOf(e).(*ast.BinaryExpr)
	_, started := f.parents[f.parentOf(e)].(*ast.GoStmt)
	return compared || f.isAssigned(e) || f.isRegistered(e) || f.isCalled(e) && !started
}

// collected returns the field in which a type keeps a failed assertion, if its only method is
//
//	func (a *T) Errorf(format string, args ...any) { a.field = fmt.Errorf(…) }
func (p *program) collected(t types.Type) string {
	d := p.declarations[qualified(named(t))+".Errorf"]
	s, isStruct := t.Underlying().(*types.Struct)
	if d.decl == nil || !isStruct || s.NumFields() != 1 || types.Unalias(t).(*types.Named).NumMethods() != 1 {
		return ""
	}
	receiver, body := d.file.signatureOf(d.decl).Recv(), d.decl.Body.List
	if len(body) != 1 || !is[*types.Pointer](receiver.Type()) {
		return ""
	}
	field := s.Field(0).Name()
	assign, ok := body[0].(*ast.AssignStmt)
	if !ok || types.ExprString(assign.Lhs[0]) != receiver.Name()+"."+field || !d.file.isFailure(assign.Rhs[0], 0) {
		return ""
	}
	return field
}
