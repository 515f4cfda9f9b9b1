package alias

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/glue"
)

var goName = regexp.MustCompile(`^[\pL\pN_.]+$`)

// isPlain reports whether writing a handler twice gives the same handler. A call that makes one may not.
func (w Writer) isPlain(d *glue.Definition) bool {
	return d.HandlerSpan == d.Handler.Decl || goName.MatchString(w.Index.Text(d.HandlerSpan))
}

func has(params []glue.Param, kind glue.Kind) bool {
	return slices.ContainsFunc(params, func(p glue.Param) bool { return p.Kind == kind })
}

// contextType returns the type of the context that a step's handlers take or give, if any does.
// It reports false if a new handler could not stand for them.
func contextType(uses []use) (typ string, ok bool) {
	for _, u := range uses {
		for i, p := range slices.Concat(u.Handler.Params, u.Handler.Results) {
			isResult := i >= len(u.Handler.Params)
			if len(p.Imports) > 0 || isResult && p.Kind != glue.Context && p.Kind != glue.Error {
				return "", false
			}
			if p.Kind == glue.Context {
				typ = cmp.Or(typ, p.Type)
			}
		}
	}
	return typ, true
}

func (w Writer) goStep(s step) []Edit {
	var before, body []string
	results, passOn := "error", ""
	if typ, ok := contextType(s.uses); !ok {
		return nil
	} else if typ != "" {
		results, passOn = "("+typ+", error)", "ctx, "
		s.params = slices.Concat([]glue.Param{{Name: "ctx", Type: typ}}, s.params)
	}
	for i, u := range s.uses {
		callee := w.Index.Text(u.HandlerSpan)
		if !w.isPlain(u.Definition) {
			return nil
		} else if !goName.MatchString(callee) {
			name := w.name(fmt.Sprint("part", i+1, "Of"))
			before, callee = append(before, name+" := "+callee), name
		}
		if has(u.Handler.Params, glue.Context) {
			u.args = slices.Concat([]string{"ctx"}, u.args)
		}
		call := callee + "(" + strings.Join(u.args, ", ") + ")"
		switch changes, fails := has(u.Handler.Results, glue.Context), has(u.Handler.Results, glue.Error); {
		case changes && fails:
			next := fmt.Sprint("ctx", i+1)
			body = append(body, next+", err := "+call, "if err != nil {", "\treturn "+next+", err", "}", "ctx = "+next)
		case changes:
			body = append(body, "ctx = "+call)
		case fails && i == len(s.uses)-1:
			body = append(body, "return "+passOn+call)
		case fails:
			body = append(body, "if err := "+call+"; err != nil {", "\treturn "+passOn+"err", "}")
		default:
			body = append(body, call)
		}
	}
	if s.noted != "" {
		before, body = []string{"var " + s.noted + " " + s.params[0].Type}, []string{s.noted + " = " + s.params[0].Name}
	}
	if !strings.HasPrefix(body[len(body)-1], "return ") {
		body = append(body, "return "+passOn+"nil")
	}
	register := w.Index.Text(s.like.Callee) + "(" + quote(glue.Go, s.pattern)
	lines := append(before, register+", func("+declare(glue.Go, s.params)+") "+results+" {")
	for _, line := range body {
		lines = append(lines, "\t"+line)
	}
	return w.after(s.beside, append(lines, "})")...)
}

func (w Writer) goHalves(patterns []string, d *glue.Definition) (edits []Edit) {
	const head = "package p; func _() "
	h, body := d.Handler, w.Index.Text(d.Handler.Body)
	file, err := parser.ParseFile(token.NewFileSet(), "", head+body, parser.SkipObjectResolution)
	handler := w.Index.Text(d.HandlerSpan)
	isLiteral := d.HandlerSpan == h.Decl
	if err != nil || !w.isPlain(d) || !isLiteral && (h.Name == "" || !strings.HasSuffix("."+handler, "."+h.Name)) ||
		len(h.Results) > 1 || len(h.Results) == 1 && (h.Results[0].Kind != glue.Error || h.Results[0].Name != "") {
		return nil
	}
	statements := file.Decls[0].(*ast.FuncDecl).Body.List
	cut := goCut(statements, append(slices.Clone(h.Params), h.Receiver))
	if cut == 0 {
		return nil
	}
	at := int(statements[cut-1].End()-file.FileStart) - len(head)
	closing := body[strings.LastIndexByte(body, '\n')+1:]
	if len(closing) == len(body) || strings.TrimSpace(closing) != "}" {
		closing = "}"
	}
	if len(h.Results) == 1 {
		closing = strings.TrimSuffix(closing, "}") + "\treturn nil\n" + closing
	}
	signature := string(w.Index.Source(h.Decl.File)[h.Decl.Start:h.Body.Start])
	for i, half := range []string{body[:at] + "\n" + closing, "{" + body[at:]} {
		function := signature + half
		if !isLiteral {
			name := w.name(fmt.Sprint(h.Name, "Half", i+1, "Of"))
			renamed := strings.Replace(signature, " "+h.Name+"(", " "+name+"(", 1)
			edits = append(edits, Edit{h.Decl.File, h.Decl.End, "\n\n" + renamed + half})
			function = strings.TrimSuffix(handler, h.Name) + name
		}
		edits = append(edits, w.after(d, w.Index.Text(d.Callee)+"("+quote(glue.Go, patterns[i])+", "+function+")")...)
	}
	return edits
}

// goCut returns the number of statements that can go in a step of their own, or 0.
// They must leave no local for the rest, and return only to fail.
func goCut(statements []ast.Stmt, params []glue.Param) int {
	locals := map[string]bool{}
	for cut := 1; cut < len(statements); cut++ {
		if !onlyFails(statements[cut-1], params) {
			return 0
		}
		if _, declares := statements[cut-1].(*ast.DeclStmt); declares {
			return 0
		}
		if assign, ok := statements[cut-1].(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
			for _, e := range assign.Lhs {
				locals[e.(*ast.Ident).Name] = true
			}
		}
		needsLocal, acts := false, false
		ast.Inspect(&ast.BlockStmt{List: statements[cut:]}, func(n ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok {
				needsLocal, acts = needsLocal || locals[id.Name], acts || id.Name != "nil"
			}
			return true
		})
		if acts && !needsLocal {
			return cut
		}
	}
	return 0
}

// onlyFails reports whether a statement changes no parameter, defers nothing, and returns nothing but errors.
func onlyFails(statement ast.Stmt, params []glue.Param) bool {
	ok := true
	isParam := func(e ast.Expr) bool {
		id, isName := e.(*ast.Ident)
		return isName && slices.ContainsFunc(params, func(p glue.Param) bool { return p.Name == id.Name })
	}
	ast.PreorderStack(statement, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt, *ast.LabeledStmt:
			ok = false
		case *ast.AssignStmt:
			ok = ok && !slices.ContainsFunc(n.Lhs, isParam)
		case *ast.IncDecStmt:
			ok = ok && !isParam(n.X)
		case *ast.UnaryExpr:
			ok = ok && (n.Op != token.AND || !isParam(n.X))
		case *ast.ReturnStmt:
			ok = ok && len(n.Results) == 1 && len(stack) >= 2 && isFailure(n.Results[0], stack[len(stack)-2])
		}
		return true
	})
	return ok
}

func isFailure(result ast.Expr, within ast.Node) bool {
	text := types.ExprString(result)
	branch, isIf := within.(*ast.IfStmt)
	return strings.HasPrefix(text, "fmt.Errorf(") || strings.HasPrefix(text, "errors.New(") ||
		isIf && branch.Else == nil && types.ExprString(branch.Cond) == text+" != nil"
}
