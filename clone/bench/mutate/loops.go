package mutate

import (
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
)

// replaceLoop turns a for into a while, or a while into a for. In Go, a while is a for that has
// only a condition. A loop whose meaning might change is left alone.
func (e *editor) replaceLoop() []edit {
	var edits []edit
	for _, list := range e.sequences() {
		for _, n := range list {
			role := e.Nodes[n].Role
			if role != syntax.For && role != syntax.While || e.hasDirective(n) {
				continue
			}
			l := e.readLoop(n)
			var replacement edit
			switch {
			case l.body < 0:
			case role == syntax.For && (e.Language != syntax.Go || len(l.inits)+len(l.updates) > 0):
				replacement = e.toWhile(l)
			case l.condition >= 0:
				replacement = e.toFor(l)
			}
			if replacement != nil {
				edits = append(edits, replacement)
			}
		}
	}
	return e.mix(edits)
}

type loop struct {
	node, condition, body int
	inits, updates        []int
	// continues are those of this loop, not of one within it.
	continues []int
	// indent is that of the loop, and inner that of its statements.
	indent, inner string
}

func (e *editor) readLoop(n int) loop {
	l := loop{node: n, condition: condition(e.File, n), body: e.Child(n, "body"), indent: Indent(e.Source, e.Nodes[n].Start)}
	l.inner = l.indent + e.indentUnit()
	for child := range e.Children(n) {
		switch e.Nodes[child].Field {
		case "init":
			l.inits = append(l.inits, child)
		case "update":
			l.updates = append(l.updates, child)
		}
	}
	if l.body < 0 {
		return l
	}
	if list := e.Statements(l.body); len(list) > 0 && startsLine(e.File, list[0]) {
		l.inner = Indent(e.Source, e.Nodes[list[0]].Start)
	}
	for d := l.body; d < e.Nodes[l.body].Next; d++ {
		switch role := e.Nodes[d].Role; {
		case role == syntax.For || role == syntax.ForEach || role == syntax.While || role == syntax.Do:
			d = e.Nodes[d].Next - 1
		case role == syntax.Statement && firstToken(e.File, d) == "continue" && e.Nodes[d].Next == d+1:
			l.continues = append(l.continues, d)
		}
	}
	return l
}

// asStatements writes clauses of a for as statements, each followed by after.
func (e *editor) asStatements(clauses []int, after string) string {
	var text strings.Builder
	for _, n := range clauses {
		text.WriteString(strings.TrimSuffix(e.Text(n), ";") + e.semicolon() + after)
	}
	return text.String()
}

func (e *editor) toWhile(l loop) edit {
	if share(declared(e.File, l.body), names(e.File, l.updates...)) || e.leavesThroughCleanup(l) || e.capturesCounter(l) {
		return nil
	}
	node, body := e.Nodes[l.node], e.Nodes[l.body]
	test := "true"
	switch {
	case l.condition >= 0:
		test = e.Text(l.condition)
	case e.Language == syntax.C:
		test = "1"
	}
	header := "while (" + test + ")"
	if e.Language == syntax.Go {
		header = strings.TrimSuffix("for "+test, " true")
	}

	// The update has to run before each continue too.
	var inner edit
	for _, n := range l.continues {
		switch {
		case len(l.updates) == 0:
		case slices.Contains(e.Statements(e.Nodes[n].Parent), n):
			inner = append(inner, insert(e.Nodes[n].Start, e.asStatements(l.updates, "\n"+Indent(e.Source, e.Nodes[n].Start)))...)
		default:
			inner = append(inner, e.replace(n, "{ "+e.asStatements(l.updates, " ")+e.Text(n)+" }"))
		}
	}
	update := ""
	if len(l.updates) > 0 && e.reachesEnd(l.body) {
		update = "\n" + l.inner + strings.TrimRight(e.asStatements(l.updates, "\n"+l.inner), " \t\n")
	}
	text := inner.apply(e.Text(l.body), body.Start)
	if body.Role == syntax.Block {
		text = e.Source[e.Tokens[body.FirstToken-1].End:body.Start] + strings.TrimRight(text[:len(text)-1], " \t\n")
	} else {
		text = " {\n" + l.inner + text
	}
	text = e.asStatements(l.inits, "\n"+l.indent) + header + text + update + "\n" + l.indent + "}"

	// A counter that the for declared must not meet another use of its name.
	for _, name := range declared(e.File, l.inits...) {
		count := func(n int) int {
			return len(slices.DeleteFunc(names(e.File, n), func(other string) bool { return other != name }))
		}
		if count(e.root) > count(l.node) {
			return e.inBraces(l, text)
		}
	}
	if e.Language == syntax.C && e.Nodes[node.Parent].Role == syntax.Case && len(declared(e.File, l.inits...)) > 0 {
		return e.inBraces(l, text)
	}
	return edit{e.replace(l.node, text)}
}

func (e *editor) inBraces(l loop, text string) edit {
	// Indenting would change a string that spans lines.
	spansLines := func(t syntax.Token) bool { return t.Kind == syntax.String && e.Line(t.End) > t.Line }
	if !slices.ContainsFunc(tokensIn(e.File, l.node), spansLines) {
		text = e.indentUnit() + strings.ReplaceAll(text, "\n", "\n"+e.indentUnit())
	}
	return edit{e.replace(l.node, "{\n"+l.indent+text+"\n"+l.indent+"}")}
}

// reachesEnd reports whether control may run off the end of statement n. Java refuses a
// statement that is never reached.
func (e *editor) reachesEnd(n int) bool {
	switch e.Nodes[n].Role {
	case syntax.Block:
		list := e.Statements(n)
		return len(list) == 0 || e.reachesEnd(list[len(list)-1])
	case syntax.If:
		then, otherwise := e.Child(n, "consequence"), e.Child(n, "alternative")
		return then < 0 || otherwise < 0 || e.reachesEnd(then) || e.reachesEnd(otherwise)
	}
	return !Jumps(e.File, n)
}

// leavesThroughCleanup reports whether a round may end with a finally or the like, which would
// come after the update instead of before it.
func (e *editor) leavesThroughCleanup(l loop) bool {
	if slices.ContainsFunc(e.Statements(l.body), func(n int) bool {
		return e.isDeclaration(n) && strings.HasPrefix(strings.TrimPrefix(e.Text(n), "await "), "using ")
	}) {
		return true
	}
	for _, n := range l.continues {
		for ; n != l.node; n = e.Nodes[n].Parent {
			if is(e.File, n, "try_statement", "try_with_resources_statement", "using_statement",
				"lock_statement", "synchronized_statement") {
				return true
			}
		}
	}
	return false
}

// capturesCounter reports whether it may matter that each round of a Go loop has a counter of its own.
func (e *editor) capturesCounter(l loop) bool {
	return e.Language == syntax.Go && slices.ContainsFunc(declared(e.File, l.inits...), func(name string) bool {
		return holds(e.File, l.body, syntax.Lambda) || strings.Contains(e.Text(l.body), "&"+name)
	})
}

func (e *editor) toFor(l loop) edit {
	node, body, test := e.Nodes[l.node], e.Nodes[l.body], e.Text(l.condition)
	var replacement edit
	update := ""
	// A last statement that steps the condition becomes the update, unless a continue skips it.
	if list := e.Statements(l.body); len(list) > 1 && len(l.continues) == 0 {
		last := list[len(list)-1]
		used := names(e.File, last)
		stepsCondition := share(used, names(e.File, l.condition)) && !share(used, declared(e.File, l.body))
		if isAction(e.File, last) && oneLine(e.File, last) && stepsCondition {
			update = " " + strings.TrimSuffix(e.Text(last), ";")
			from := e.Nodes[last].Start
			if before := e.Nodes[last].FirstToken - 1; e.Tokens[before].Kind != syntax.Comment {
				from = e.Tokens[before].End
			}
			replacement = edit{{from, e.Nodes[last].End, ""}}
		}
	}
	header := "for (; " + test + ";" + update + ")"
	if e.Language == syntax.Go {
		header = "for ; " + test + ";" + update
		if update == "" {
			header = "for"
			guard := "if !(" + test + ") {\n" + l.inner + e.indentUnit() + "break\n" + l.inner + "}"
			replacement = insert(body.Start+1, "\n"+l.inner+guard+e.breakAfter(body))
		}
	}
	end := body.FirstToken - 1
	for e.Tokens[end].Kind == syntax.Comment {
		end--
	}
	return append(replacement, splice{node.Start, e.Tokens[end].End, header})
}

// breakAfter is the line break that a block's first statement needs, if it shares the brace's line.
func (e *editor) breakAfter(block syntax.Node) string {
	if _, alone := NextLine(e.File, block.FirstToken); alone {
		return ""
	}
	return "\n"
}
