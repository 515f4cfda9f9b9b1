package unfold

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/pat"
)

func goFile(x *glue.Index, place pat.Place, steps []step) (file, error) {
	var b strings.Builder
	b.WriteString("func scenario(ctx context.Context) (err error) {\n")
	for _, s := range steps {
		code, err := goStep(x, s)
		if err != nil {
			return file{}, err
		}
		b.WriteString(code + "\n")
	}
	b.WriteString("return nil\n}\n")
	method, err := format.Source([]byte(b.String()))
	// The constraint keeps the file out of a build. The blank line keeps gofmt
	// from taking the heading for a doc comment, whose quotes it would rewrite.
	before := "//go:build ignore\n\npackage scenarios\n\n" + heading(place, steps) + "\n"
	return assemble(fmt.Sprintf("line%d.go", place.Line), before, string(method), ""), err
}

func goStep(x *glue.Index, s step) (string, error) {
	d := s.call.Definition
	if d == nil {
		args := []string{strconv.Quote(s.Text)}
		if s.attached() > 0 {
			args = append(args, goAttachment(s, glue.Param{}))
		}
		return "unresolved(" + strings.Join(args, ", ") + ")", nil
	}
	h, values := d.Handler, goArguments(s)
	if h.Body == (glue.Span{}) {
		return goCall(h, x.Text(d.HandlerSpan)+"("+strings.Join(values, ", ")+")"), nil
	}
	var b strings.Builder
	receiver, isMethod := strings.CutSuffix(x.Text(d.HandlerSpan), "."+h.Name)
	if isMethod && isNamed(h.Receiver) && receiver != h.Receiver.Name {
		fmt.Fprintf(&b, "%s := %s\n", h.Receiver.Name, receiver)
	}
	for i, p := range h.Params {
		switch {
		case !isNamed(p) || p.Name == values[i]:
		case p.Kind != glue.Value:
			fmt.Fprintf(&b, "%s := %s\n", p.Name, values[i])
		default:
			fmt.Fprintf(&b, "var %s %s = %s\n", p.Name, strings.Replace(p.Type, "...", "[]", 1), values[i])
		}
	}
	// The parser drops carriage returns from a raw string, and then misplaces its end.
	body := strings.ReplaceAll(x.Text(h.Body), "\r", "")
	flat, ok, err := flatten(h, body)
	if ok || err != nil {
		return "{\n" + b.String() + strings.TrimSpace(flat) + "\n}", err
	}
	var results []string
	for _, p := range h.Results {
		results = append(results, p.Name+" "+p.Type)
	}
	code := b.String() + strings.TrimSpace(body[1:len(body)-1])
	return goCall(h, "func() ("+strings.Join(results, ", ")+") {\n"+code+"\n}()"), nil
}

func isNamed(p glue.Param) bool { return p.Name != "" && p.Name != "_" }

// goCall does with a handler's results what godog does.
func goCall(h glue.Handler, call string) string {
	const check = "; err != nil {\nreturn err\n}"
	switch {
	case len(h.Results) == 0:
		return call
	case len(h.Results) == 2:
		return "if ctx, err = " + call + check
	case h.Results[0].Kind == glue.Context:
		return "ctx = " + call
	case h.Results[0].Kind == glue.Steps:
		return "if err = runSteps(" + call + ")" + check
	}
	return "if err = " + call + check
}

// flatten returns a body without its braces, if it means the same as a block of
// the scenario: nothing is deferred, and each early return is a failure.
func flatten(h glue.Handler, body string) (flat string, ok bool, err error) {
	if len(h.Results) > 1 || len(h.Results) == 1 && (h.Results[0].Kind != glue.Error || h.Results[0].Name != "") {
		return "", false, nil
	}
	const opening = "func() "
	fset := token.NewFileSet()
	expr, err := parser.ParseExprFrom(fset, "", opening+body, parser.SkipObjectResolution)
	if err != nil {
		return "", false, err
	}
	block := expr.(*ast.FuncLit).Body
	var last *ast.ReturnStmt
	if len(block.List) > 0 {
		last, _ = block.List[len(block.List)-1].(*ast.ReturnStmt)
	}
	ok = true
	ast.PreorderStack(block, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt, *ast.LabeledStmt: // a label may stand only once in a function
			ok = false
		case *ast.ReturnStmt:
			ok = ok && (n == last || fails(n, stack))
		case *ast.FuncLit:
			return false
		}
		return true
	})
	if !ok || last == nil {
		return body[1 : len(body)-1], ok, nil
	}
	at := func(p token.Pos) int { return fset.File(p).Offset(p) - len(opening) }
	before, statement, after := body[1:at(last.Pos())], "", body[at(last.End()):len(body)-1]
	if len(last.Results) > 0 && types.ExprString(last.Results[0]) != "nil" {
		// A return converts its value to error, which decides whether it is nil.
		statement = "if err := error(" + body[at(last.Results[0].Pos()):at(last.End())] + "); err != nil {\nreturn err\n}"
	}
	return before + statement + strings.TrimLeft(after, "; \t"), true, nil
}

// fails reports whether a return statement certainly gives an error.
func fails(r *ast.ReturnStmt, stack []ast.Node) bool {
	if len(r.Results) != 1 {
		return false
	}
	if call, ok := r.Results[0].(*ast.CallExpr); ok {
		return slices.Contains([]string{"fmt.Errorf", "errors.New"}, types.ExprString(call.Fun))
	}
	if len(stack) < 2 {
		return false
	}
	guard, ok := stack[len(stack)-2].(*ast.IfStmt)
	return ok && len(guard.Body.List) == 1 && guard.Body.List[0] == r &&
		types.ExprString(guard.Cond) == types.ExprString(r.Results[0])+" != nil"
}

// goArguments returns an expression for each parameter.
func goArguments(s step) (values []string) {
	args := s.call.Args
	for i, p := range s.call.Definition.Handler.Params {
		switch {
		case i == 0 && p.Kind == glue.Context:
			values = append(values, "ctx")
		case len(args) == 0:
			values = append(values, goAttachment(s, p))
		default:
			values, args = append(values, goLiteral(p.Type, args[0].Text)), args[1:]
		}
	}
	return values
}

func goLiteral(kind, text string) string {
	switch kind {
	case "string":
		return strconv.Quote(text)
	case "[]byte", "[]uint8":
		return "[]byte(" + strconv.Quote(text) + ")"
	case "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64":
		if n, ok := integer(text); ok {
			return n
		}
	case "float32", "float64":
		if f, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(f, 0) && !math.IsNaN(f) {
			return strconv.FormatFloat(f, 'g', -1, 64)
		}
	}
	return "convert(" + strconv.Quote(text) + ")"
}

func goAttachment(s step, p glue.Param) string {
	if doc := s.DocString; doc != nil {
		if p.Kind == glue.Value && p.Type != "" {
			return goLiteral(p.Type, doc.Content)
		}
		if doc.MediaType == "" {
			return fmt.Sprintf("&godog.DocString{Content: %q}", doc.Content)
		}
		return fmt.Sprintf("&godog.DocString{MediaType: %q, Content: %q}", doc.MediaType, doc.Content)
	}
	var b strings.Builder
	for _, row := range s.Table {
		var cells []string
		for _, cell := range row {
			cells = append(cells, fmt.Sprintf("{Value: %q}", cell))
		}
		fmt.Fprintf(&b, "{Cells: []*messages.PickleTableCell{%s}},\n", strings.Join(cells, ", "))
	}
	return "&godog.Table{Rows: []*messages.PickleTableRow{\n" + b.String() + "}}"
}
