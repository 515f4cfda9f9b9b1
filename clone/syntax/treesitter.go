//go:build cgo

package syntax

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bddup/bddup/clone/syntax/sitter"
)

var grammars = map[Language]func() *grammar{
	C:      sync.OnceValue(func() *grammar { return newGrammar(sitter.CGrammar()) }),
	CSharp: sync.OnceValue(func() *grammar { return newGrammar(sitter.CSharpGrammar()) }),
	Java:   sync.OnceValue(func() *grammar { return newGrammar(sitter.JavaGrammar()) }),
}

type grammar struct {
	*sitter.Grammar
	symbols []symbol
}

// symbol is what we make of one of a grammar's types of node.
type symbol struct {
	name  string
	named bool
	role  Role
	kind  Kind // as a token
	whole bool // one token, whatever the grammar sees within
}

var errorSymbol = symbol{name: "ERROR", named: true, kind: Raw}

func newGrammar(g *sitter.Grammar) *grammar {
	symbols := make([]symbol, len(g.Symbols))
	for i, s := range g.Symbols {
		symbols[i] = symbol{name: s.Name, named: s.Named}
		if s.Named {
			symbols[i].role = roleOf(s.Name)
			symbols[i].kind, symbols[i].whole = kindOf(s.Name)
		}
	}
	return &grammar{g, symbols}
}

func kindOf(name string) (kind Kind, whole bool) {
	switch name {
	case "identifier", "type_identifier", "field_identifier", "statement_identifier",
		"implicit_parameter", "discard", "underscore_pattern":
		return Identifier, true
	case "comment", "line_comment", "block_comment":
		return Comment, true
	case "string_literal", "verbatim_string_literal", "raw_string_literal", "interpolated_string_expression",
		"system_lib_string":
		return String, true
	case "char_literal", "character_literal":
		return Character, true
	case "preproc_arg", "shebang_directive":
		return Raw, true
	}
	if name == "number_literal" || name == "real_literal" ||
		strings.HasSuffix(name, "integer_literal") || strings.HasSuffix(name, "floating_point_literal") {
		return Number, true
	}
	return Operator, false
}

// roleNames has the grammars' types of node whose names do not tell their role.
var roleNames = map[Role]string{
	Function: `function_definition method_declaration constructor_declaration compact_constructor_declaration
		destructor_declaration operator_declaration conversion_operator_declaration accessor_declaration
		local_function_statement`,
	Lambda:      "lambda_expression anonymous_method_expression",
	Block:       "block compound_statement constructor_body",
	Declaration: "declaration local_variable_declaration local_declaration_statement",
	If:          "if_statement",
	For:         "for_statement",
	ForEach:     "enhanced_for_statement foreach_statement",
	While:       "while_statement",
	Do:          "do_statement",
	Switch:      "switch_statement",
	Case:        "case_statement switch_block_statement_group switch_rule switch_section",
	Statement:   "explicit_constructor_invocation",
	Parameters:  "parameter_list formal_parameters inferred_parameters",
	Arguments:   "argument_list",
	Call:        "call_expression method_invocation invocation_expression",
	Expression:  "field_access array_access method_reference class_literal this concatenated_string",
	Literal:     "true false null null_literal boolean_literal",
	Type: `type_identifier scoped_type_identifier type_descriptor sized_type_specifier struct_specifier
		union_specifier enum_specifier`,
}

func roleOf(name string) Role {
	for role, names := range roleNames {
		if slices.Contains(strings.Fields(names), name) {
			return role
		}
	}
	switch kind, _ := kindOf(name); {
	case kind == Identifier:
		return Name
	case kind == Number || kind == String || kind == Character:
		return Literal
	case strings.HasSuffix(name, "_statement"):
		return Statement
	case strings.HasSuffix(name, "_expression"):
		return Expression
	case strings.HasSuffix(name, "_type"):
		return Type
	}
	return Other
}

func (f *File) parseWithTreeSitter() error {
	g := grammars[f.Language]()
	var err error
	if !g.Parse(withoutBareTables(f.Source), func(nodes []sitter.Node) { err = f.convert(g, nodes) }) {
		return fmt.Errorf("the parser gave up after %v", sitter.TimeLimit)
	}
	return err
}

func (f *File) convert(g *grammar, nodes []sitter.Node) error {
	f.Tokens = make([]Token, 0, len(nodes)*2/3)
	f.Nodes = make([]Node, 0, len(nodes)*2/3)
	type opened struct {
		node  int
		depth uint32
	}
	var open []opened
	closeTo := func(depth uint32) {
		for ; len(open) > 0 && open[len(open)-1].depth >= depth; open = open[:len(open)-1] {
			f.finish(open[len(open)-1].node)
		}
	}
	for i := 0; i < len(nodes); i++ {
		raw := nodes[i]
		if raw.Depth > MaxDepth {
			return errTooDeep
		}
		closeTo(raw.Depth)
		s := &errorSymbol
		if int(raw.Symbol) < len(g.symbols) {
			s = &g.symbols[raw.Symbol]
		}
		start, end := int(raw.Start), int(raw.End)
		if i == 0 || s.named && s.kind != Comment && !raw.Missing {
			node := Node{Type: s.name, Field: g.Fields[raw.Field], Role: s.role, Start: start, End: end, Parent: -1}
			if node.FirstToken = len(f.Tokens); len(open) > 0 {
				node.Parent = open[len(open)-1].node
			}
			open = append(open, opened{len(f.Nodes), raw.Depth})
			f.Nodes = append(f.Nodes, node)
		}
		faulty := s == &errorSymbol || raw.Missing
		for s.whole && i+1 < len(nodes) && nodes[i+1].Depth > raw.Depth {
			i++
			faulty = faulty || nodes[i].Missing || int(nodes[i].Symbol) >= len(g.symbols)
		}
		if faulty {
			f.Nodes[open[len(open)-1].node].Broken = true
			f.Errors = append(f.Errors, Span{Start: start, End: end})
		}
		if i+1 == len(nodes) || nodes[i+1].Depth <= raw.Depth {
			f.addToken(s.kind, start, end)
		}
	}
	closeTo(0)
	return nil
}

func (f *File) addToken(kind Kind, start, end int) {
	for start < end && f.Source[start] <= ' ' {
		start++
	}
	for start < end && f.Source[end-1] <= ' ' {
		end--
	}
	if start == end {
		return
	}
	if first := f.Source[start]; kind == Operator && (first == '#' || first == '_' || 'a' <= first|0x20 && first|0x20 <= 'z') {
		kind = Keyword
	}
	f.Tokens = append(f.Tokens, Token{Kind: kind, Start: start, End: end})
}

// finish completes a node once its descendants are known, and evens out the grammars.
func (f *File) finish(n int) {
	node := &f.Nodes[n]
	node.Next, node.EndToken = len(f.Nodes), len(f.Tokens)
	switch {
	case node.Role == Function && f.Child(n, "body") < 0:
		node.Role = Other
	case node.Field == "initializer" && f.Nodes[node.Parent].Role == For:
		node.Field = "init"
	case node.Field == "returns":
		node.Field = "type"
	case f.Language == Java && node.Type == "switch_expression":
		node.Role = Switch
	}
	if node.Role == Declaration && node.Parent == 0 {
		node.Role = Other
	}
}
