package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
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
	steps, names := map[string]bool{}, p.interfaceMethods()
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
		for _, method := range f.mockMethods(names) {
			s.callees[method] = s.callees[method] || !steps[method]
		}
		maps.DeleteFunc(s.callees, func(_ string, called bool) bool { return !called })
		s = p.closure(s)
		maps.Copy(p.callbacks, s.callees)
		f.noteAddresses(s)
		f.noteValues(s, f.Syntax)
		spied[f], heard[f] = sortedKeys(s.writes), sortedKeys(s.reads)
	})
	return spied, heard
}

// noteAddresses adds the places whose address the file may give to other code to those that s writes.
// That code can name no more of a struct of glue's than its exported fields.
func (f *file) noteAddresses(s *summary) {
	for n := range ast.Preorder(f.Syntax) {
		e, ok := n.(ast.Expr)
		if !ok || !f.isPath(e) || !f.lendsAddress(e) {
			continue
		}
		if t := f.info.TypeOf(e); is[*types.Struct](t) && (named(t) == nil || f.owners[qualified(named(t))] == probe.Glue) {
			continue
		}
		if v := f.variable(e); v != nil {
			s.writes[f.variablePlace(v)] = true
		} else if way := hops(f.info.Selections[ast.Unparen(e).(*ast.SelectorExpr)]); len(way) > 0 {
			s.writes[fieldPlace(way[len(way)-1].owner, way[len(way)-1].field)] = true
		}
	}
}

// noteValues adds glue's types to what s reads, if code has values of them that are no key of a context.
func (f *file) noteValues(s *summary, code ast.Node) {
	ast.Inspect(code, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		if !ok || !f.info.Types[e].IsValue() {
			return true
		}
		t := f.info.TypeOf(e)
		if named(t) == nil || f.owners[qualified(named(t))] != probe.Glue {
			return true
		}
		if f.isOnlyAKey(e) {
			return false
		}
		s.reads[probe.ValuesOf+typeText(t)] = true
		return true
	})
}

// isOnlyAKey reports whether a value is a context's key where it stands, or is being given a name.
func (f *file) isOnlyAKey(e ast.Expr) bool {
	switch use := f.parents[e].(type) {
	case *ast.ValueSpec:
		return use.Type == nil || types.Identical(f.info.TypeOf(use.Type), f.info.TypeOf(e))
	case *ast.CallExpr:
		rule := f.callee(use).rule
		return rule == probe.ReadsValue || rule == probe.SetsValue && len(use.Args) == 3 && use.Args[1] == e
	}
	return false
}

// lendsAddress reports whether the address of e is taken where it stands, for code that may keep it.
func (f *file) lendsAddress(e ast.Expr) bool {
	use := f.parentOf(e)
	switch use := use.(type) {
	case *ast.UnaryExpr:
		if use.Op != token.AND {
			return false
		}
	case *ast.SelectorExpr:
		if use.Sel == e || !f.takesAddress(use) {
			return false
		}
	case *ast.SliceExpr:
		return is[*types.Array](f.info.TypeOf(e))
	default:
		return false
	}
	call, ok := f.parentOf(use).(*ast.CallExpr)
	return !ok || !f.callee(call).rule.KeepsNothing()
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

// mockMethods lists the file's methods that have one of the names.
func (f *file) mockMethods(names map[string]bool) (methods []string) {
	for _, decl := range f.Syntax.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && decl.Recv != nil && names[decl.Name.Name] {
			receiver := f.info.Defs[decl.Name].(*types.Func).Signature().Recv().Type()
			if f.collected(named(pointee(receiver))) == "" {
				methods = append(methods, f.key(decl))
			}
		}
	}
	return methods
}
