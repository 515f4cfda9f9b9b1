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
	steps, boxed, names := map[string]bool{}, map[string]bool{}, p.interfaceMethods()
	handedOn := map[*file]*summary{}
	p.eachFile(func(f *file) {
		if f.Glue && !f.pkg.Loose {
			handedOn[f] = f.handedOn(steps)
			f.noteBoxed(boxed)
		}
	})
	p.eachFile(func(f *file) {
		s := handedOn[f]
		if s == nil {
			return
		}
		for _, method := range f.mockMethods(names, steps, boxed) {
			s.callees[method] = true
		}
		s = p.closure(s)
		maps.Copy(p.callbacks, s.callees)
		f.noteAddresses(s)
		f.noteValues(s, f.Syntax)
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
		if obj != nil && packagePath(obj) == probe.GodogPath && slices.Contains(probe.Registries, obj.Name()) {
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

// interfaceMethods returns the names of the methods that code other than glue's may ask a value for.
func (p *program) interfaceMethods() map[string]bool {
	names, seen := map[string]bool{"Error": true, "Unwrap": true, "Is": true, "As": true}, map[*types.Package]bool{}
	add := func(t types.Type) {
		if t != nil && is[*types.Interface](t) {
			for m := range t.Underlying().(*types.Interface).Methods() {
				names[m.Name()] = true
			}
		}
	}
	var visit func(*types.Package)
	visit = func(pkg *types.Package) {
		for _, imported := range pkg.Imports() {
			if !seen[imported] {
				seen[imported] = true
				for _, name := range imported.Scope().Names() {
					if obj := imported.Scope().Lookup(name); obj.Exported() && p.owners[qualified(obj)] != probe.Glue {
						add(obj.Type())
					}
				}
				visit(imported)
			}
		}
	}
	p.eachFile(func(f *file) {
		visit(f.pkg.Types)
		for n := range ast.Preorder(f.Syntax) {
			if literal, ok := n.(*ast.InterfaceType); ok && !f.Glue {
				add(f.info.TypeOf(literal))
			}
		}
	})
	return names
}

// mockMethods lists the file's methods that other code may call: the exported ones of boxed
// types, and those that have one of the names and are no steps.
func (f *file) mockMethods(names, steps, boxed map[string]bool) (methods []string) {
	for _, decl := range f.Syntax.Decls {
		decl, ok := decl.(*ast.FuncDecl)
		if !ok || decl.Recv == nil || decl.Name.Name == "_" {
			continue
		}
		receiver := named(pointee(f.signatureOf(decl).Recv().Type()))
		isBoxed := boxed[qualified(receiver)]
		called := isBoxed && decl.Name.IsExported() || names[decl.Name.Name] && (isBoxed || !steps[f.key(decl)])
		if called && f.collected(receiver) == "" {
			methods = append(methods, f.key(decl))
		}
	}
	return methods
}
