package glue

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
)

func goFacts(d *Definition, files map[string]*goSource) (facts Facts) {
	f := files[d.File]
	nodes := f.around(d.HandlerSpan)
	for _, n := range nodes[:len(nodes)-1] {
		if _, body := function(n); body != nil {
			facts.Group = fmt.Sprint(f.span(n))
		}
	}
	handler := nodes[len(nodes)-1]
	facts.Handler = f.pkg() + " " + f.spell(handler, nil, "")
	if _, body := function(handler); body != nil {
		facts.Handler = fmt.Sprint(d.HandlerSpan)
	}
	home := files[d.Handler.Decl.File]
	if home == nil {
		return facts
	}
	nodes = home.around(d.Handler.Decl)
	fn := nodes[len(nodes)-1]
	signature, body := function(fn)
	receiver := ""
	if d.Handler.Receiver.Type != "" {
		selector, ok := handler.(*ast.SelectorExpr)
		if !ok { // a variable holds the method, and hides its receiver
			return facts
		}
		receiver = f.spell(selector.X, nil, "")
	}
	if body == nil {
		return facts
	}
	if spelt := home.spell(body, fn, receiver); !idleGo.MatchString(spelt) {
		facts.Body = fmt.Sprint(home.pkg(), home.types(signature.Params), home.types(signature.Results), spelt)
	}
	if callee := forwardedTo(signature, body); callee != nil {
		facts.Forwards = home.pkg() + " " + home.spell(callee, fn, receiver)
	}
	return facts
}

// idleGo matches the spelling of a body that does nothing, or is pending.
var idleGo = regexp.MustCompile(`^\{ (return (\$\d+ , )?(nil |\S+ \. ErrPending |\$\d+ )?)?\} $`)

// types spells the type of each parameter or result.
func (f *goSource) types(fields *ast.FieldList) (types []string) {
	for i := 0; fields != nil && i < len(fields.List); i++ {
		field := fields.List[i]
		types = append(types, slices.Repeat([]string{f.spell(field.Type, nil, "")}, max(1, len(field.Names)))...)
	}
	return types
}

// forwardedTo returns the function that a body calls with the parameters in their order, if it does no more.
func forwardedTo(signature *ast.FuncType, body *ast.BlockStmt) ast.Expr {
	if len(body.List) != 1 {
		return nil
	}
	var call *ast.CallExpr
	switch statement := body.List[0].(type) {
	case *ast.ExprStmt:
		call, _ = statement.X.(*ast.CallExpr)
	case *ast.ReturnStmt:
		if len(statement.Results) == 1 {
			call, _ = statement.Results[0].(*ast.CallExpr)
		}
	}
	passes := func(arg ast.Expr, param *ast.Ident) bool {
		name, ok := arg.(*ast.Ident)
		return ok && param != nil && name.Name == param.Name
	}
	if call == nil || !slices.EqualFunc(call.Args, fieldNames(signature.Params), passes) {
		return nil
	}
	return call.Fun
}

// fieldNames has nil for a parameter or result without a name.
func fieldNames(fields *ast.FieldList) (names []*ast.Ident) {
	for i := 0; fields != nil && i < len(fields.List); i++ {
		if names = append(names, fields.List[i].Names...); len(fields.List[i].Names) == 0 {
			names = append(names, nil)
		}
	}
	return names
}

// spell returns the tokens of a node. The parameters and locals of fn, if it is set, are numbered,
// and its receiver is spelt as given.
func (f *goSource) spell(node, fn ast.Node, receiver string) string {
	names := f.rename(node, fn, receiver)
	text, start := []byte(f.source(node)), f.span(node).Start
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	s.Init(file, text, nil, 0)
	var words []string
	for at, kind, literal := s.Scan(); kind != token.EOF; at, kind, literal = s.Scan() {
		// Layout decides whether a separator stands before a closing bracket.
		closes := kind == token.RBRACE || kind == token.RPAREN
		if n := len(words) - 1; closes && (words[n] == "; " || words[n] == ", ") {
			words = words[:n]
		}
		switch name, renamed := names[start+file.Offset(at)]; {
		case renamed && kind == token.IDENT:
			words = append(words, name)
		case kind.IsLiteral():
			words = append(words, literal+" ")
		default:
			words = append(words, kind.String()+" ")
		}
	}
	return strings.TrimSuffix(strings.Join(words, ""), "; ")
}

// rename returns, by their offsets, the spellings of the names that do not stand for themselves.
func (f *goSource) rename(node, fn ast.Node, receiver string) map[int]string {
	names, locals := map[int]string{}, map[token.Pos]string{}
	if signature, _ := function(fn); signature != nil {
		for i, name := range slices.Concat(fieldNames(signature.Params), fieldNames(signature.Results)) {
			if name != nil {
				locals[name.Pos()] = fmt.Sprintf("$%d ", i)
			}
		}
	}
	if decl, ok := fn.(*ast.FuncDecl); ok && decl.Recv != nil && len(decl.Recv.List[0].Names) == 1 {
		locals[decl.Recv.List[0].Names[0].Pos()] = receiver
	}
	count := 0
	ast.PreorderStack(node, nil, func(n ast.Node, stack []ast.Node) bool {
		name, ok := n.(*ast.Ident)
		if !ok || isFieldName(name, stack) {
			return true
		}
		declared := f.declaration(name)
		if fn != nil && fn.Pos() <= declared && declared < fn.End() && locals[declared] == "" {
			count++
			locals[declared] = fmt.Sprintf("#%d ", count)
		}
		if names[f.span(n).Start] = locals[declared]; locals[declared] == "" {
			names[f.span(n).Start] = f.outer(name, declared) + " "
		}
		return true
	})
	return names
}

// isFieldName reports whether a name selects, declares or sets a field, whatever variable is named alike.
func isFieldName(name *ast.Ident, stack []ast.Node) bool {
	if len(stack) == 0 {
		return false
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.SelectorExpr:
		return parent.Sel == name
	case *ast.KeyValueExpr:
		_, isMap := stack[len(stack)-2].(*ast.CompositeLit).Type.(*ast.MapType)
		return parent.Key == name && !isMap
	case *ast.Field:
		_, isFunction := stack[max(len(stack)-3, 0)].(*ast.FuncType)
		return slices.Contains(parent.Names, name) && !isFunction
	}
	return false
}

// declaration returns where a function declares a name, if one does.
func (f *goSource) declaration(name *ast.Ident) token.Pos {
	if name.Obj == nil || f.syntax.Scope.Lookup(name.Name) == name.Obj {
		return token.NoPos
	}
	return name.Obj.Pos()
}

// outer spells a name from outside a handler. An import goes by its path. A variable of an enclosing
// function goes by its place, unless it points to a named type: functions hand a scenario's state on that way.
func (f *goSource) outer(name *ast.Ident, declared token.Pos) string {
	if declared.IsValid() {
		if target := pointee(name); target != nil {
			return name.Name + "*" + f.source(target)
		}
		return fmt.Sprintf("%s@%d", name.Name, declared)
	}
	for _, spec := range f.syntax.Imports {
		imported, _ := stringLiteral(spec.Path)
		if spec.Name != nil && spec.Name.Name == name.Name || spec.Name == nil && path.Base(imported) == name.Name {
			return spec.Path.Value
		}
	}
	return name.Name
}

// pointee returns the type that a variable is declared to point to, as in "s *T" and "s := &T{}", or nil.
func pointee(name *ast.Ident) ast.Expr {
	switch decl := name.Obj.Decl.(type) {
	case *ast.Field:
		if pointer, ok := decl.Type.(*ast.StarExpr); ok {
			return pointer.X
		}
	case *ast.AssignStmt:
		if address, ok := decl.Rhs[0].(*ast.UnaryExpr); ok && len(decl.Lhs) == 1 && address.Op == token.AND {
			if literal, ok := address.X.(*ast.CompositeLit); ok {
				return literal.Type
			}
		}
	}
	return nil
}
