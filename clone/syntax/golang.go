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

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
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
	top, _ := inspector.New([]*ast.File{root}).Root().FirstChild()
	for child := range top.Children() {
		if child.ParentEdgeKind() == edge.File_Decls {
			tree.add(child, 0, 1)
		}
	}
	f.Nodes[0].Next = len(f.Nodes)
	if tree.tooDeep {
		return errTooDeep
	}
	return nil
}

var goKinds = map[token.Token]Kind{
	token.IDENT: Identifier, token.STRING: String, token.CHAR: Character, token.COMMENT: Comment, token.ILLEGAL: Raw,
	token.INT: Number, token.FLOAT: Number, token.IMAG: Number,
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
		t := Token{Kind: goKinds[tok], Start: file.Offset(pos)}
		if tok.IsKeyword() {
			t.Kind = Keyword
		} else if tok.IsOperator() {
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

func (t *goTree) add(c inspector.Cursor, parent, depth int) {
	if depth > MaxDepth {
		t.tooDeep = true
		return
	}
	node, field := c.Node(), goFields[c.ParentEdgeKind()]
	typ := reflect.TypeOf(node).Elem().Name()
	n := t.open(typ, field, goRole(node, typ, field), node.Pos(), node.End(), parent)
	if call, ok := node.(*ast.CallExpr); ok {
		function := c.ChildAt(edge.CallExpr_Fun, -1)
		t.add(function, n, depth+1)
		list := t.open("Arguments", "arguments", Arguments, call.Lparen, call.Rparen+1, n)
		for argument, ok := function.NextSibling(); ok; argument, ok = argument.NextSibling() {
			t.add(argument, list, depth+2)
		}
		t.Nodes[list].Next = len(t.Nodes)
	} else {
		t.addChildren(c, n, depth)
	}
	t.Nodes[n].Next = len(t.Nodes)
}

func (t *goTree) addChildren(c inspector.Cursor, n, depth int) {
	for child := range c.Children() {
		if kind := child.ParentEdgeKind(); kind == edge.FuncDecl_Type || kind == edge.FuncLit_Type {
			t.addChildren(child, n, depth) // the FuncType itself would overlap the receiver and the name
		} else if child.Node().Pos() < child.Node().End() {
			t.add(child, n, depth+1)
		}
	}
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

// goFields name a child as tree-sitter's grammars would. The braces of a switch are its "cases".
var goFields = map[edge.Kind]string{
	edge.FuncDecl_Recv: "receiver", edge.FuncDecl_Name: "name", edge.FuncDecl_Body: "body", edge.FuncLit_Body: "body",
	edge.FuncType_TypeParams: "type_parameters", edge.FuncType_Params: "parameters", edge.FuncType_Results: "type",
	edge.Field_Names: "name", edge.Field_Type: "type",
	edge.TypeSpec_Name: "name", edge.TypeSpec_Type: "type",
	edge.ValueSpec_Names: "name", edge.ValueSpec_Type: "type", edge.ValueSpec_Values: "value",

	edge.CallExpr_Fun: "function",
	edge.BinaryExpr_X: "left", edge.BinaryExpr_Y: "right",
	edge.KeyValueExpr_Key: "key", edge.KeyValueExpr_Value: "value",
	edge.SelectorExpr_X: "object", edge.SelectorExpr_Sel: "field",
	edge.CompositeLit_Type: "type", edge.TypeAssertExpr_Type: "type",

	edge.AssignStmt_Lhs: "left", edge.AssignStmt_Rhs: "right",
	edge.IfStmt_Init: "init", edge.IfStmt_Cond: "condition",
	edge.IfStmt_Body: "consequence", edge.IfStmt_Else: "alternative",
	edge.ForStmt_Init: "init", edge.ForStmt_Cond: "condition", edge.ForStmt_Post: "update", edge.ForStmt_Body: "body",
	edge.RangeStmt_Key: "left", edge.RangeStmt_Value: "left", edge.RangeStmt_X: "right", edge.RangeStmt_Body: "body",
	edge.SwitchStmt_Init: "init", edge.SwitchStmt_Tag: "condition", edge.SwitchStmt_Body: "cases",
	edge.TypeSwitchStmt_Init: "init", edge.TypeSwitchStmt_Assign: "condition", edge.TypeSwitchStmt_Body: "cases",
	edge.SelectStmt_Body: "cases", edge.CaseClause_List: "value", edge.CommClause_Comm: "value",
	edge.LabeledStmt_Label: "label", edge.BranchStmt_Label: "label",
}
