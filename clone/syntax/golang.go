package syntax

import (
	"cmp"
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

	file := Node{Type: "File", End: len(f.Source), EndToken: len(f.Tokens), Parent: -1, Broken: len(f.Errors) > 0}
	f.Nodes = append(make([]Node, 0, len(f.Tokens)), file)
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
	typ := reflect.TypeOf(node).Elem().Name()
	n := t.open(typ, field, goRole(node, typ, field), node.Pos(), node.End(), parent)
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
			t.add(child, n, goChild{child}.fieldIn(node), depth+1)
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

// goRoles go by the names of go/ast's types.
var goRoles = map[string]Role{
	"FuncDecl": Function, "FuncLit": Lambda, "BlockStmt": Block, "DeclStmt": Declaration, "IfStmt": If,
	"ForStmt": For, "RangeStmt": ForEach, "SwitchStmt": Switch, "TypeSwitchStmt": Switch, "SelectStmt": Switch,
	"CaseClause": Case, "CommClause": Case, "CallExpr": Call, "Ident": Name, "BasicLit": Literal,
	"ArrayType": Type, "MapType": Type, "ChanType": Type, "FuncType": Type, "StructType": Type, "InterfaceType": Type,
}

func goRole(node ast.Node, typ, field string) Role {
	function, _ := node.(*ast.FuncDecl)
	assignment, _ := node.(*ast.AssignStmt)
	switch {
	case function != nil && function.Body == nil, field == "cases":
		return Other
	case assignment != nil && assignment.Tok == token.DEFINE:
		return Declaration
	case field == "parameters":
		return Parameters
	case goRoles[typ] != Other:
		return goRoles[typ]
	}
	switch node.(type) {
	case ast.Stmt:
		return Statement
	case ast.Expr:
		return Expression
	}
	return Other
}

type goChild struct{ ast.Node }

func (c goChild) is(n ast.Node, field string) string {
	if n == c.Node {
		return field
	}
	return ""
}

func (c goChild) before(pos token.Pos, first, second string) string {
	if c.Pos() < pos {
		return first
	}
	return second
}

// fieldIn names a child as tree-sitter's grammars would. The braces of a switch are its "cases".
func (c goChild) fieldIn(parent ast.Node) string {
	switch p := parent.(type) {
	case ast.Stmt:
		return c.fieldInStatement(p)
	case *ast.FuncType:
		return c.is(p.TypeParams, "type_parameters") + c.is(p.Params, "parameters") + c.is(p.Results, "type")
	case *ast.BinaryExpr:
		return c.before(p.OpPos, "left", "right")
	case *ast.KeyValueExpr:
		return c.before(p.Colon, "key", "value")
	case *ast.SelectorExpr:
		return c.is(p.X, "object") + c.is(p.Sel, "field")
	case *ast.CompositeLit:
		return c.is(p.Type, "type")
	case *ast.TypeAssertExpr:
		return c.is(p.Type, "type")
	case *ast.TypeSpec:
		return c.is(p.Name, "name") + c.is(p.Type, "type")
	case *ast.Field:
		return c.is(p.Type, "type") + c.before(p.Type.Pos(), "name", "")
	case *ast.ValueSpec:
		return cmp.Or(c.is(p.Type, "type"), c.before(p.Names[len(p.Names)-1].End(), "name", "value"))
	}
	return ""
}

func (c goChild) fieldInStatement(parent ast.Stmt) string {
	is := c.is
	switch p := parent.(type) {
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
		return c.before(p.Colon, "value", "")
	case *ast.CommClause:
		return c.before(p.Colon, "value", "")
	case *ast.AssignStmt:
		return c.before(p.TokPos, "left", "right")
	case *ast.LabeledStmt:
		return is(p.Label, "label")
	case *ast.BranchStmt:
		return "label"
	}
	return ""
}
