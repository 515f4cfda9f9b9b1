package instrument

import (
	"go/ast"
	"go/types"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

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
