package glue

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/gherkin"
)

var godogPhases = map[string]gherkin.Phase{
	"Step": gherkin.Unknown, "Given": gherkin.Given, "When": gherkin.When, "Then": gherkin.Then,
}

// registers reports whether a method is godog's, or that of an interface which stands for it.
func registers(fn *types.Func) bool {
	signature := fn.Signature()
	if _, ok := godogPhases[fn.Name()]; !ok || signature.Recv() == nil || signature.Params().Len() != 2 {
		return false
	}
	if types.IsInterface(signature.Recv().Type()) {
		return types.IsInterface(signature.Params().At(0).Type()) && types.IsInterface(signature.Params().At(1).Type())
	}
	return strings.HasSuffix(fn.Pkg().Path(), "/godog")
}

func (m *goModule) findRegistrations(f goFile) {
	ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		if !ok || len(call.Args) != 2 {
			return true
		}
		v := goValue{call.Fun, f.pkg.TypesInfo}
		fn, ok := m.resolve(v).object().(*types.Func)
		if !ok || !registers(fn) {
			return true
		}
		d := &Definition{
			Language: Go, File: m.span(call).File, Line: m.fset.PositionFor(call.Pos(), false).Line,
			Keyword: fn.Name(), Phase: godogPhases[fn.Name()], Scope: m.span(stack[1]),
			Registration: m.span(call), Callee: m.span(call.Fun),
			PatternSpan: m.span(call.Args[0]), HandlerSpan: m.span(call.Args[1]),
		}
		if statement, ok := stack[len(stack)-1].(*ast.ExprStmt); ok {
			d.Statement = m.span(statement)
		}
		if d.Pattern, ok = m.evaluate(v.with(call.Args[0]), 0).(string); !ok {
			m.warnf("%s: a step definition is left out, because its pattern is known only at run time", d.Where())
			return true
		}
		var err error
		if d.matcher, err = regexp.Compile(d.Pattern); err != nil {
			m.warnf("%s: a step definition is left out: %v", d.Where(), err)
			return true
		}
		for group := range d.matcher.NumSubexp() {
			d.slots = append(d.slots, slot{group: group + 1})
		}
		if d.Handler, ok = m.handler(f, m.resolve(v.with(call.Args[1]))); !ok {
			m.warnf("%s: a step definition is left out, because its handler is known only at run time", d.Where())
			return true
		}
		m.Definitions = append(m.Definitions, d)
		return true
	})
}

func (m *goModule) handler(f goFile, v goValue) (h Handler, ok bool) {
	t := v.info.TypeOf(v.expr)
	if t == nil {
		return h, false
	}
	signature, ok := t.Underlying().(*types.Signature)
	if !ok {
		return h, false
	}
	for p := range signature.Params().Variables() {
		h.Params = append(h.Params, f.param(p))
	}
	for p := range signature.Results().Variables() {
		h.Results = append(h.Results, f.param(p))
	}
	if literal, ok := v.expr.(*ast.FuncLit); ok {
		h.Decl, h.Body = m.span(literal), m.span(literal.Body)
	} else if fn, ok := v.object().(*types.Func); ok {
		h.Name = fn.Name()
		if receiver := fn.Signature().Recv(); receiver != nil {
			h.Receiver = f.param(receiver)
		}
		if decl := m.functions[fn.Pos()]; decl != nil && decl.Body != nil {
			h.Decl, h.Body = m.span(decl), m.span(decl.Body)
		}
	}
	return h, true
}

func (f goFile) param(v *types.Var) Param {
	p := Param{Name: v.Name()}
	p.Type = types.TypeString(v.Type(), func(pkg *types.Package) string {
		if pkg.Path() == f.pkg.PkgPath {
			return ""
		}
		for _, spec := range f.syntax.Imports {
			switch path, _ := strconv.Unquote(spec.Path.Value); {
			case path != pkg.Path():
			case spec.Name == nil:
				return pkg.Name()
			case spec.Name.Name != "_":
				return strings.TrimPrefix(spec.Name.Name, ".")
			}
		}
		if !slices.Contains(p.Imports, pkg.Path()) {
			p.Imports = append(p.Imports, pkg.Path())
		}
		return pkg.Name()
	})
	t := types.Unalias(v.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	switch name := types.TypeString(t, nil); {
	case name == "error":
		p.Kind = Error
	case name == "context.Context":
		p.Kind = Context
	case strings.HasSuffix(name, "/godog.Steps"):
		p.Kind = Steps
	case strings.HasSuffix(name, "PickleTable") || strings.HasSuffix(name, "/gherkin.DataTable"):
		p.Kind = Table
	case strings.HasSuffix(name, "PickleDocString") || strings.HasSuffix(name, "/gherkin.DocString"):
		p.Kind = DocString
	}
	return p
}
