package mutate

import (
	"go/doc"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bddup/bddup/clone/syntax"
)

// Jumps reports whether control never passes from statement n to the next.
func Jumps(f *syntax.File, n int) bool {
	switch firstToken(f, n) {
	case "return", "break", "continue", "goto":
		return true
	case "fallthrough", "panic":
		return f.Language == syntax.Go
	case "throw", "yield":
		return f.Language == syntax.Java || f.Language == syntax.CSharp && !strings.HasPrefix(f.Text(n), "yield return")
	}
	return false
}

// Indent returns the white space that opens the line of an offset.
func Indent(source string, offset int) string {
	line := source[lineStart(source, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func lineStart(source string, offset int) int {
	return strings.LastIndexByte(source[:offset], '\n') + 1
}

// NextLine returns where the line after token t starts, if only comments follow t on its line.
// On a last line that has no line feed, it returns the source's length.
func NextLine(f *syntax.File, t int) (offset int, ok bool) {
	for ; ; t++ {
		end := len(f.Source)
		if t+1 < len(f.Tokens) {
			end = f.Tokens[t+1].Start
		}
		gap := f.Source[f.Tokens[t].End:end]
		switch i := strings.IndexByte(gap, '\n'); {
		case i >= 0:
			return f.Tokens[t].End + i + 1, !strings.Contains(gap[:i], `\`)
		case t+1 == len(f.Tokens):
			return end, true
		case f.Tokens[t+1].Kind != syntax.Comment:
			return 0, false
		}
	}
}

func firstToken(f *syntax.File, n int) string {
	if node := f.Nodes[n]; node.FirstToken < node.EndToken {
		return f.TokenText(node.FirstToken)
	}
	return ""
}

func startsLine(f *syntax.File, n int) bool {
	start := f.Nodes[n].Start
	return lineStart(f.Source, start)+len(Indent(f.Source, start)) == start
}

func oneLine(f *syntax.File, n int) bool { return !strings.Contains(f.Text(n), "\n") }

func tokenCount(f *syntax.File, n int) int { return f.Nodes[n].EndToken - f.Nodes[n].FirstToken }

func tokensIn(f *syntax.File, n int) []syntax.Token {
	return f.Tokens[f.Nodes[n].FirstToken:f.Nodes[n].EndToken]
}

func is(f *syntax.File, n int, types ...string) bool {
	return n >= 0 && slices.Contains(types, f.Nodes[n].Type)
}

// holds reports whether n or a node within it has a role.
func holds(f *syntax.File, n int, role syntax.Role) bool {
	return slices.ContainsFunc(f.Nodes[n:f.Nodes[n].Next], func(node syntax.Node) bool { return node.Role == role })
}

// isAction reports whether n is a statement that only calls or assigns.
func isAction(f *syntax.File, n int) bool {
	return is(f, n, "expression_statement", "ExprStmt", "AssignStmt", "IncDecStmt") && tokenCount(f, n) > 1 &&
		f.Nodes[n].Role == syntax.Statement && !Jumps(f, n) && !holds(f, n, syntax.Block) && !holds(f, n, syntax.Switch)
}

func isBinary(f *syntax.File, n int) bool { return is(f, n, "binary_expression", "BinaryExpr") }

// isRenameable leaves out the identifiers that are keywords in all but grammar.
func isRenameable(language syntax.Language, name string) bool {
	if language == syntax.Go {
		return name != "_" && !doc.IsPredeclared(name)
	}
	return name != "_" && name != "var" && name != "nameof"
}

// isRead reports whether n is a variable whose value is used, where any expression may stand.
func isRead(f *syntax.File, n int) bool {
	node := f.Nodes[n]
	if !is(f, n, "identifier", "Ident") {
		return false
	}
	if first, _ := utf8.DecodeRuneInString(f.Text(n)); unicode.IsUpper(first) || !isRenameable(f.Language, f.Text(n)) {
		return false
	}
	switch parent := f.Nodes[node.Parent]; parent.Type {
	case "binary_expression", "BinaryExpr", "argument_list", "return_statement", "ReturnStmt":
		return true
	case "Arguments":
		callee := firstToken(f, parent.Parent)
		return n != node.Parent+1 || callee != "make" && callee != "new"
	case "argument":
		return parent.Start == node.Start && parent.End == node.End && !isNameof(f, parent.Parent)
	case "array_access", "subscript_expression", "IndexExpr", "assignment_expression", "init_declarator", "variable_declarator":
		return n != node.Parent+1
	case "AssignStmt":
		return node.Field == "right"
	}
	return false
}

// isNameof reports whether n is the argument list of C#'s nameof, which takes one name only.
func isNameof(f *syntax.File, n int) bool {
	return f.Language == syntax.CSharp && firstToken(f, f.Nodes[n].Parent) == "nameof"
}

// condition returns the test of a branch or loop without the statement's own brackets, or -1.
func condition(f *syntax.File, n int) int {
	c := f.Child(n, "condition")
	if f.Nodes[n].Role != syntax.For && f.Language != syntax.CSharp && is(f, c, "parenthesized_expression", "condition") {
		return c + 1
	}
	return c
}

// names lists the identifiers in the nodes, in order.
func names(f *syntax.File, nodes ...int) (found []string) {
	for _, n := range nodes {
		for t := f.Nodes[n].FirstToken; t < f.Nodes[n].EndToken; t++ {
			if f.Tokens[t].Kind == syntax.Identifier {
				found = append(found, f.TokenText(t))
			}
		}
	}
	return found
}

// declared lists the variables that are declared within the nodes.
func declared(f *syntax.File, nodes ...int) (found []string) {
	for _, n := range nodes {
		for d := n + 1; d < f.Nodes[n].Next; d++ {
			node := f.Nodes[d]
			parent := f.Nodes[node.Parent]
			if node.Role == syntax.Name && f.Text(d) != "_" && (node.Field == "declarator" ||
				parent.Type == "variable_declarator" && d == node.Parent+1 ||
				node.Field == "name" && is(f, node.Parent, "ValueSpec", "TypeSpec", "declaration_expression") ||
				node.Field == "left" && (parent.Role == syntax.Declaration || parent.Type == "RangeStmt")) {
				found = append(found, f.Text(d))
			}
		}
	}
	return found
}

func share(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}
