package syntax

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"reflect"
	"slices"
	"sort"
	"strings"
)

func (f *File) parseGo() error {
	f.scanGo()
	files := token.NewFileSet()
	base := files.Base()
	root, err := parser.ParseFile(files, "", f.Source, parser.SkipObjectResolution|parser.AllErrors)
	var problems scanner.ErrorList
	if err != nil && !errors.As(err, &problems) {
		return err
	}
	for _, p := range problems {
		if strings.Contains(p.Msg, "exceeded max nesting depth") {
			return errTooDeep
		}
		f.Errors = append(f.Errors, Span{Start: p.Pos.Offset, End: p.Pos.Offset})
	}
	slices.SortFunc(f.Errors, func(a, b Span) int { return a.Start - b.Start })
	f.Errors = slices.Compact(f.Errors)

	f.Nodes = append(make([]Node, 0, len(f.Tokens)), Node{Type: "File", End: len(f.Source), EndToken: len(f.Tokens), Parent: -1, Broken: len(f.Errors) > 0})
	tree := goTree{File: f, base: base}
	for _, declaration := range root.Decls {
		tree.add(declaration, 0, "", 1)
	}
	f.Nodes[0].Next = len(f.Nodes)
	if tree.tooDeep {
		return errTooDeep
	}
	return nil
}

func (f *File) scanGo() {
	file := token.NewFileSet().AddFile("", -1, len(f.Source))
	var s scanner.Scanner
	s.Init(file, []byte(f.Source), nil, scanner.ScanComments)
	f.Tokens = make([]Token, 0, len(f.Source)/5)
	for {
		pos, tok, text := s.Scan()
		if tok == token.EOF {
			return
		}
		if tok == token.SEMICOLON && text != ";" {
			continue
		}
		t := Token{Start: file.Offset(pos)}
		switch {
		case tok == token.IDENT:
			t.Kind = Identifier
		case tok.IsKeyword():
			t.Kind = Keyword
		case tok == token.STRING:
			t.Kind = String
		case tok == token.CHAR:
			t.Kind = Character
		case tok.IsLiteral():
			t.Kind = Number
		case tok == token.COMMENT:
			t.Kind = Comment
		case tok == token.ILLEGAL:
			t.Kind = Raw
		default:
			text = tok.String()
		}
		// The scanner drops carriage returns from raw strings and comments.
		t.End = t.Start
		for i := 0; i < len(text) && t.End < len(f.Source); t.End++ {
			if f.Source[t.End] != '\r' || text[i] == '\r' {
				i++
			}
		}
		f.Tokens = append(f.Tokens, t)
	}
}

// goTree turns go/ast's nodes into ours.
type goTree struct {
	*File
	base    int
	tooDeep bool
}

func (t *goTree) add(node ast.Node, parent int, field string, depth int) {
	if depth > MaxDepth {
		t.tooDeep = true
		return
	}
	n := t.open(reflect.TypeOf(node).Elem().Name(), field, goRole(node, field), node.Pos(), node.End(), parent)
	switch node := node.(type) {
	case *ast.CallExpr:
		t.add(node.Fun, n, "function", depth+1)
		list := t.open("Arguments", "arguments", Arguments, node.Lparen, node.Rparen+1, n)
		for _, argument := range node.Args {
			t.add(argument, list, "", depth+2)
		}
		t.Nodes[list].Next = len(t.Nodes)
	case *ast.FuncDecl:
		// Its FuncType would overlap the receiver and the name.
		if node.Recv != nil {
			t.add(node.Recv, n, "receiver", depth+1)
		}
		t.add(node.Name, n, "name", depth+1)
		t.addChildren(node.Type, n, depth)
		if node.Body != nil {
			t.add(node.Body, n, "body", depth+1)
		}
	case *ast.FuncLit:
		t.addChildren(node.Type, n, depth)
		t.add(node.Body, n, "body", depth+1)
	default:
		t.addChildren(node, n, depth)
	}
	t.Nodes[n].Next = len(t.Nodes)
}

func (t *goTree) addChildren(node ast.Node, n, depth int) {
	ast.Inspect(node, func(child ast.Node) bool {
		if child != nil && child != node && child.Pos() < child.End() {
			t.add(child, n, goField(node, child), depth+1)
		}
		return child == node
	})
}

func (t *goTree) open(typ, field string, role Role, from, to token.Pos, parent int) int {
	start := min(max(int(from)-t.base, 0), len(t.Source))
	end := min(max(int(to)-t.base, start), len(t.Source))
	node := Node{Type: typ, Field: field, Role: role, Start: start, End: end, Parent: parent}
	node.FirstToken = sort.Search(len(t.Tokens), func(i int) bool { return t.Tokens[i].Start >= start })
	node.EndToken = sort.Search(len(t.Tokens), func(i int) bool { return t.Tokens[i].Start >= end })
	if node.EndToken > node.FirstToken {
		node.End = t.Tokens[node.EndToken-1].End
	}
	e := sort.Search(len(t.Errors), func(i int) bool { return t.Errors[i].Start >= start })
	node.Broken = e < len(t.Errors) && (t.Errors[e].Start <= end || start == end)
	if typ == "BadDecl" {
		node.Type = "ERROR"
	}
	t.Nodes = append(t.Nodes, node)
	return len(t.Nodes) - 1
}

func goRole(node ast.Node, field string) Role {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Body != nil {
			return Function
		}
	case *ast.FuncLit:
		return Lambda
	case *ast.BlockStmt:
		if field != "cases" {
			return Block
		}
	case *ast.DeclStmt:
		return Declaration
	case *ast.AssignStmt:
		if node.Tok == token.DEFINE {
			return Declaration
		}
		return Statement
	case *ast.IfStmt:
		return If
	case *ast.ForStmt:
		return For
	case *ast.RangeStmt:
		return ForEach
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return Switch
	case *ast.CaseClause, *ast.CommClause:
		return Case
	case *ast.FieldList:
		if field == "parameters" {
			return Parameters
		}
	case *ast.CallExpr:
		return Call
	case *ast.Ident:
		return Name
	case *ast.BasicLit:
		return Literal
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.StructType, *ast.InterfaceType:
		return Type
	case ast.Stmt:
		return Statement
	case ast.Expr:
		return Expression
	}
	return Other
}

// goField names a child as tree-sitter's grammars would. The braces of a switch are its "cases".
func goField(parent, child ast.Node) string {
	is := func(n ast.Node, field string) string {
		if n == child {
			return field
		}
		return ""
	}
	before := func(pos token.Pos, first, second string) string {
		if child.Pos() < pos {
			return first
		}
		return second
	}
	switch p := parent.(type) {
	case *ast.FuncType:
		return is(p.TypeParams, "type_parameters") + is(p.Params, "parameters") + is(p.Results, "type")
	case *ast.IfStmt:
		return is(p.Init, "init") + is(p.Cond, "condition") + is(p.Body, "consequence") + is(p.Else, "alternative")
	case *ast.ForStmt:
		return is(p.Init, "init") + is(p.Cond, "condition") + is(p.Post, "update") + is(p.Body, "body")
	case *ast.RangeStmt:
		return is(p.Key, "left") + is(p.Value, "left") + is(p.X, "right") + is(p.Body, "body")
	case *ast.SwitchStmt:
		return is(p.Init, "init") + is(p.Tag, "condition") + is(p.Body, "cases")
	case *ast.TypeSwitchStmt:
		return is(p.Init, "init") + is(p.Assign, "condition") + is(p.Body, "cases")
	case *ast.SelectStmt:
		return "cases"
	case *ast.CaseClause:
		return before(p.Colon, "value", "")
	case *ast.CommClause:
		return before(p.Colon, "value", "")
	case *ast.AssignStmt:
		return before(p.TokPos, "left", "right")
	case *ast.BinaryExpr:
		return before(p.OpPos, "left", "right")
	case *ast.KeyValueExpr:
		return before(p.Colon, "key", "value")
	case *ast.SelectorExpr:
		return is(p.X, "object") + is(p.Sel, "field")
	case *ast.CompositeLit:
		return is(p.Type, "type")
	case *ast.TypeAssertExpr:
		return is(p.Type, "type")
	case *ast.TypeSpec:
		return is(p.Name, "name") + is(p.Type, "type")
	case *ast.LabeledStmt:
		return is(p.Label, "label")
	case *ast.BranchStmt:
		return "label"
	case *ast.Field:
		return is(p.Type, "type") + before(p.Type.Pos(), "name", "")
	case *ast.ValueSpec:
		if p.Type == child {
			return "type"
		}
		return before(p.Names[len(p.Names)-1].End(), "name", "value")
	}
	return ""
}
