package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// parts gives what each field of godog's scenario and step tells about a scenario. Any
// other tells nothing that its steps' definitions and arguments do not.
var parts = map[string]probe.Part{
	"Pickle.Name": probe.Title, "Pickle.Uri": probe.Title, "Pickle.Language": probe.Wording, "Pickle.Tags": probe.Tags,
	"Pickle.Location": probe.Title, "PickleStep.Text": probe.Wording, "PickleStep.Type": probe.Wording,
	"Pickle_PickleStep.Text": probe.Wording,
}

const allParts = probe.Title | probe.Tags | probe.Wording

// noteReads has each block tell the probe which parts of the scenario it reads. That
// works also where the values are not followed. Only to log a part is not to read it.
func (f *file) noteReads() {
	read := map[token.Pos]probe.Part{}
	for n := range ast.Preorder(f.Syntax) {
		if part := f.partReadBy(n); part != 0 && !f.isLogged(n) {
			read[f.startOfBlock(n)] |= part
		}
	}
	delete(read, token.NoPos)
	for at, parts := range read {
		f.insert(at, fmt.Sprintf("%s.Reads(%d);", probeName, parts))
	}
}

func (f *file) partReadBy(n ast.Node) probe.Part {
	e, ok := n.(ast.Expr)
	if !ok {
		return 0
	}
	if sel, ok := e.(*ast.SelectorExpr); ok {
		if f.pkg.Loose && f.Glue {
			return parts["Pickle."+sel.Sel.Name] | parts["PickleStep."+sel.Sel.Name]
		}
		if part := parts[gherkinType(f.info.TypeOf(sel.X))+"."+strings.TrimPrefix(sel.Sel.Name, "Get")]; part != 0 {
			return part
		}
	}
	if name := gherkinType(f.info.TypeOf(e)); name != "" && f.info.Types[e].IsValue() && f.escapes(e) {
		return map[bool]probe.Part{true: allParts, false: probe.Wording}[name == "Pickle"]
	}
	return 0
}

// gherkinType returns the name of a type if that is godog's scenario or step, or a list of steps.
func gherkinType(t types.Type) string {
	if t == nil {
		return ""
	}
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	obj := named(pointee(t))
	isMessage := obj != nil && strings.HasPrefix(packagePath(obj), "github.com/cucumber/messages")
	if !isMessage || parts[obj.Name()+".Name"]|parts[obj.Name()+".Text"] == 0 {
		return ""
	}
	return obj.Name()
}

// escapes reports whether a scenario or step may reach code that has no hooks: it goes
// to a library, or into a place where it is no longer known by its type.
func (f *file) escapes(e ast.Expr) bool {
	switch parent := f.parentOf(e).(type) {
	case *ast.SelectorExpr:
		sel := f.info.Selections[parent]
		return sel != nil && sel.Kind() != types.FieldVal && !strings.HasPrefix(parent.Sel.Name, "Get")
	case *ast.BinaryExpr, *ast.RangeStmt, *ast.IndexExpr, *ast.StarExpr:
		return false
	case *ast.AssignStmt:
		for i, value := range parent.Rhs {
			if value == e && f.info.TypeOf(parent.Lhs[i]) != nil {
				return gherkinType(f.info.TypeOf(parent.Lhs[i])) == ""
			}
		}
		return false
	case *ast.CallExpr:
		return f.escapesBy(parent, e)
	}
	return true
}

func (f *file) escapesBy(call *ast.CallExpr, arg ast.Expr) bool {
	c := f.callee(call)
	if c.builtin != "" || c.owner != probe.Glue && c.owner != probe.Production {
		return c.builtin != "len"
	}
	i, params := slices.Index(call.Args, arg), c.fn.Signature().Params()
	return i < 0 || i >= params.Len() || gherkinType(params.At(i).Type()) == ""
}

// isLogged reports whether an expression is an operand of a call that only prints it.
func (f *file) isLogged(n ast.Node) bool {
	for {
		switch parent := f.parentOf(n).(type) {
		case *ast.BinaryExpr:
			if basicInfo(f.info.TypeOf(parent))&types.IsString == 0 {
				return false
			}
			n = parent
		case *ast.CallExpr:
			return !f.pkg.Loose && f.callee(parent).rule == probe.Logs
		default:
			return false
		}
	}
}

// startOfBlock returns where the innermost list of statements around n begins, if there is one.
func (f *file) startOfBlock(n ast.Node) token.Pos {
	for inner := n; inner != nil; inner = f.parents[inner] {
		switch outer := f.parents[inner].(type) {
		case *ast.BlockStmt:
			switch inner.(type) {
			case *ast.CaseClause, *ast.CommClause:
			default:
				return outer.Lbrace + 1
			}
		case *ast.CaseClause:
			if inner.Pos() > outer.Colon {
				return outer.Colon + 1
			}
		}
	}
	return token.NoPos
}
