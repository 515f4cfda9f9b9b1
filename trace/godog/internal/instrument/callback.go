package instrument

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// callbackPlaces finds the glue that other code may call, and returns for each
// file the places that such glue writes and reads.
func (p *program) callbackPlaces() (spied, heard map[*file][]string) {
	spied, heard, p.callbacks = map[*file][]string{}, map[*file][]string{}, map[string]bool{}
	steps := map[string]bool{}
	handedOn := map[*file]*summary{}
	p.eachFile(func(f *file) {
		if f.Glue && !f.pkg.Loose {
			handedOn[f] = f.handedOn(steps)
		}
	})
	p.eachFile(func(f *file) {
		s := handedOn[f]
		if s == nil {
			return
		}
		for _, method := range f.mockMethods() {
			s.callees[method] = s.callees[method] || !steps[method]
		}
		maps.DeleteFunc(s.callees, func(_ string, called bool) bool { return !called })
		s = p.closure(s)
		maps.Copy(p.callbacks, s.callees)
		spied[f], heard[f] = sortedKeys(s.writes), sortedKeys(s.reads)
	})
	return spied, heard
}

// handedOn sums up the functions that the file hands on as values. It adds
// those that go to the runner to steps.
func (f *file) handedOn(steps map[string]bool) *summary {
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
			} else if fn != nil && !f.isCalled(use) {
				steps[qualified(fn)] = true
			}
		}
	}
	return s
}

// isCallback reports whether other code than godog may call a function value. None calls an initializer.
func (f *file) isCallback(e ast.Expr) bool {
	if sig, ok := f.info.TypeOf(e).(*types.Signature); ok && sig.Params().Len() == 1 {
		obj := named(pointee(sig.Params().At(0).Type()))
		if obj != nil && packagePath(obj) == godogPath && slices.Contains(registries, obj.Name()) {
			return false
		}
	}
	return f.outlives(e)
}

// collected returns the field in which a type keeps a failed assertion, if its only method is
//
//	func (a *T) Errorf(format string, args ...any) { a.field = fmt.Errorf(…) }
func (p *program) collected(obj *types.TypeName) string {
	d := p.declarations[qualified(obj)+".Errorf"]
	t, isNamed := obj.Type().(*types.Named)
	if d.decl == nil || !isNamed || t.NumMethods() != 1 || len(d.decl.Body.List) != 1 || len(d.decl.Recv.List[0].Names) != 1 {
		return ""
	}
	s, isStruct := t.Underlying().(*types.Struct)
	assign, assigns := d.decl.Body.List[0].(*ast.AssignStmt)
	if !isStruct || s.NumFields() != 1 || !assigns || !is[*types.Pointer](t.Method(0).Signature().Recv().Type()) {
		return ""
	}
	field := s.Field(0).Name()
	if types.ExprString(assign.Lhs[0]) != d.decl.Recv.List[0].Names[0].Name+"."+field || !d.file.isFailure(assign.Rhs[0], 0) {
		return ""
	}
	return field
}

// collectors returns the statements that tell the probe of the file's types that have such a field.
func (f *file) collectors() string {
	var b strings.Builder
	for n := range ast.Preorder(f.Syntax) {
		if spec, ok := n.(*ast.TypeSpec); ok && f.Glue && !f.pkg.Loose {
			if obj, ok := f.info.Defs[spec.Name].(*types.TypeName); ok && f.collected(obj) != "" {
				fmt.Fprintf(&b, "; %s.Collector(%q, %q)", probeName, qualified(obj), f.collected(obj))
			}
		}
	}
	return b.String()
}

// mockMethods lists the methods of glue types that the file may hand on behind
// an interface that is not glue's own.
func (f *file) mockMethods() []string {
	mocks, interfaces := map[*types.TypeName]bool{}, map[*types.Interface]bool{}
	var note func(t types.Type, depth int)
	note = func(t types.Type, depth int) {
		obj := named(pointee(t))
		if obj != nil && !types.IsInterface(obj.Type()) && f.owners[qualified(obj)] == probe.Glue {
			mocks[obj] = f.collected(obj) == ""
			return
		}
		switch u := pointee(t).Underlying().(type) {
		case *types.Interface:
			if u.NumMethods() > 0 && (obj == nil || f.owners[qualified(obj)] != probe.Glue) {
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
	for obj, isMock := range mocks {
		if !isMock {
			continue
		}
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
