package mutate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
)

// The operators of type 3.

func (e *editor) argumentLists() []int {
	return e.find(func(n int) bool { return e.Nodes[n].Role == syntax.Arguments && !isNameof(e.File, n) })
}

func (e *editor) insertWithinLine() []edit {
	var arguments, parameters, operands []edit
	for _, list := range e.argumentLists() {
		value := e.pick("0", "1", cmp.Or(e.variable(e.Nodes[list].Start), "0"), cmp.Or(e.variable(e.Nodes[list].End), "1"))
		items := slices.Collect(e.Children(list))
		switch at := e.random.IntN(len(items) + 1); {
		case len(items) == 0:
			arguments = append(arguments, insert(e.Nodes[list].Start+1, value))
		case at == len(items):
			arguments = append(arguments, insert(e.Nodes[items[at-1]].End, ", "+value))
		default:
			arguments = append(arguments, insert(e.Nodes[items[at]].Start, value+", "))
		}
	}
	if list := e.Child(e.signature(), "parameters"); list >= 0 {
		_, used := e.identifiers()
		name := e.freshName("flags", used)
		parameter := "int " + name
		if e.Language == syntax.Go {
			parameter = name + " int"
		}
		if e.Text(list) == "()" || e.Text(list) == "(void)" {
			parameters = append(parameters, edit{e.replace(list, "("+parameter+")")})
		}
		for item := range e.Children(list) {
			// A name alone is void, or a parameter in the old style of C.
			if tokenCount(e.File, item) > 1 && firstToken(e.File, item) != "this" {
				parameters = append(parameters, insert(e.Nodes[item].Start, parameter+", "))
			}
		}
	}
	numbers := e.numbers()
	for _, n := range e.reads {
		if numbers[e.Text(n)] {
			operands = append(operands, insert(e.Nodes[n].End, e.pick(" + 1", " - 1", " * 2", " / 2")))
		}
	}
	for _, n := range e.find(func(n int) bool { return e.Nodes[n].Role == syntax.If }) {
		if c := condition(e.File, n); c >= 0 {
			operands = append(operands, insert(e.Nodes[c].End, e.pick(" && ", " || ")+e.drawCondition(e.Nodes[c].End)))
		}
	}
	return e.mix(arguments, parameters, operands)
}

// signature is the node that has the function's parameters, which in C is a declarator.
func (e *editor) signature() int {
	n := e.root
	for e.Child(n, "parameters") < 0 && e.Child(n, "declarator") >= 0 {
		n = e.Child(n, "declarator")
	}
	return n
}

var comparisons = strings.Fields("== != < > <= >=")

func (e *editor) deleteWithinLine() []edit {
	var items, operands []edit
	// remove deletes node n, and with it the sign or comma that lies between from and to.
	remove := func(edits []edit, n, from, to int) []edit {
		if tokenCount(e.File, n) > smallTokens || e.Line(from) != e.Line(to) {
			return edits
		}
		return append(edits, edit{{from, to, ""}})
	}
	lists := e.argumentLists()
	if list := e.Child(e.signature(), "parameters"); list >= 0 && e.Text(list) != "(void)" {
		lists = append(lists, list)
	}
	for _, list := range lists {
		children := slices.Collect(e.Children(list))
		for i, n := range children {
			from, to := e.Nodes[n].Start, e.Nodes[n].End
			if i > 0 {
				from = e.Nodes[children[i-1]].End
			} else if len(children) > 1 {
				to = e.Nodes[children[1]].Start
			}
			items = remove(items, n, from, to)
		}
	}
	for _, n := range e.find(func(n int) bool { return isBinary(e.File, n) }) {
		left, right := e.Child(n, "left"), e.Child(n, "right")
		// Half a comparison is no longer a condition.
		if left < 0 || right < 0 || slices.Contains(comparisons, e.TokenText(e.Nodes[left].EndToken)) {
			continue
		}
		operands = remove(operands, left, e.Nodes[left].Start, e.Nodes[right].Start)
		operands = remove(operands, right, e.Nodes[left].End, e.Nodes[right].End)
	}
	return e.mix(items, operands)
}

// sequences are the fragment's runs of statements, one for each block or case.
func (e *editor) sequences() (all [][]int) {
	for n := e.root; n < e.Nodes[e.root].Next; n++ {
		if list := e.Statements(n); len(list) > 0 {
			all = append(all, list)
		}
	}
	return all
}

func (e *editor) insertLine() []edit {
	var edits []edit
	for _, list := range e.sequences() {
		for i, n := range list {
			node := e.Nodes[n]
			if !startsLine(e.File, n) {
				continue
			}
			indent := Indent(e.Source, node.Start)
			if i == 0 {
				edits = append(edits, insert(lineStart(e.Source, node.Start), indent+e.drawAction(node.Start)+"\n"))
			}
			if next, ok := NextLine(e.File, node.EndToken-1); ok && next < e.Nodes[e.root].End && !Jumps(e.File, n) {
				edits = append(edits, insert(next, indent+e.drawAction(next)+"\n"))
			}
		}
	}
	return e.mix(edits)
}

// isLine reports whether statement n holds no other, and has up to three lines to itself.
func (e *editor) isLine(n int) bool {
	node := e.Nodes[n]
	next, ends := NextLine(e.File, node.EndToken-1)
	lines, _ := Size(e.File, n, n)
	return ends && next < e.Nodes[e.root].End && lines <= 3 && startsLine(e.File, n) && !e.hasDirective(n) &&
		(node.Role == syntax.Statement || node.Role == syntax.Declaration) && !e.isLabelled(n) && !holds(e.File, n, syntax.Block)
}

func (e *editor) isLabelled(n int) bool { return is(e.File, n, "labeled_statement", "LabeledStmt") }

func (e *editor) hasDirective(n int) bool {
	return slices.ContainsFunc(tokensIn(e.File, n), func(t syntax.Token) bool { return e.directive[t.Line] })
}

// deleteLine prefers calls and assignments, which the rest of the code can do without.
func (e *editor) deleteLine() []edit {
	var actions, others []edit
	for _, list := range e.sequences() {
		for _, n := range list {
			// In C, a case must be followed by a statement.
			if !e.isLine(n) || len(list) == 1 && e.Nodes[e.Nodes[n].Parent].Role == syntax.Case {
				continue
			}
			next, _ := NextLine(e.File, e.Nodes[n].EndToken-1)
			deletion := edit{{lineStart(e.Source, e.Nodes[n].Start), next, ""}}
			if isAction(e.File, n) && len(list) > 1 {
				actions = append(actions, deletion)
			} else {
				others = append(others, deletion)
			}
		}
	}
	return append(e.mix(actions), e.mix(others)...)
}

func (e *editor) modifyLine() []edit {
	var replaced, guarded, others []edit
	for _, list := range e.sequences() {
		for _, n := range list {
			if !e.isLine(n) {
				continue
			}
			at := e.Nodes[n].Start
			replacement := edit{e.replace(n, e.drawAction(at))}
			if !isAction(e.File, n) {
				others = append(others, replacement)
				continue
			}
			guard := "if (" + e.drawCondition(at) + ") " + e.Text(n)
			if e.Language == syntax.Go {
				guard = "if " + e.drawCondition(at) + " { " + e.Text(n) + " }"
			}
			replaced, guarded = append(replaced, replacement), append(guarded, edit{e.replace(n, guard)})
		}
	}
	return append(e.mix(replaced, guarded), e.mix(others)...)
}
