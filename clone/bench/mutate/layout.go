package mutate

import (
	"strings"

	"github.com/bddup/bddup/clone/syntax"
)

// The operators of type 1.

// gap is the white space, perhaps none, between a token and the next.
type gap struct {
	start, end  int
	text        string
	left, right string
	// breaks is the number of line feeds.
	breaks int
}

func (e *editor) gaps() (gaps []gap) {
	for t := e.Nodes[e.root].FirstToken; t+1 < e.Nodes[e.root].EndToken; t++ {
		a, b := e.Tokens[t], e.Tokens[t+1]
		text := e.Source[a.End:b.Start]
		if !e.directive[a.Line] && !e.directive[b.Line] && strings.TrimSpace(text) == "" {
			gaps = append(gaps, gap{a.End, b.Start, text, e.TokenText(t), e.TokenText(t + 1), strings.Count(text, "\n")})
		}
	}
	return gaps
}

func (g gap) afterLineComment() bool { return strings.HasPrefix(g.left, "//") }

// natural reports whether people put space, a comment or a line break at this place in a line.
func (g gap) natural() bool { return g.breaks == 0 && (g.text != "" || g.left == "(" || g.left == ",") }

func (e *editor) addSpace() []edit {
	var within, indents []edit
	for _, g := range e.gaps() {
		space := insert(g.end, e.pick(" ", " ", "  ", "    ", "\t"))
		if g.breaks > 0 {
			indents = append(indents, space)
		} else if g.natural() || strings.Contains("()[];,", g.right) {
			within = append(within, space)
		}
	}
	return e.mix(within, indents)
}

func (e *editor) removeSpace() []edit {
	var within, indents []edit
	for _, g := range e.gaps() {
		switch indent := len(g.text) - strings.LastIndexByte(g.text, '\n') - 1; {
		case indent == 0:
		case g.breaks > 0:
			indents = append(indents, edit{{g.end - 1 - e.random.IntN(indent), g.end, ""}})
		case !fuse(g.left[len(g.left)-1], g.right[0]):
			within = append(within, edit{{g.start, g.end, ""}})
		case indent > 1:
			within = append(within, edit{{g.start + 1, g.end, ""}})
		}
	}
	return e.mix(within, indents)
}

// fuse reports whether two characters might become one token. Asking the parser is not enough:
// its lexer is guided by the grammar, and cuts where a compiler would not.
func fuse(a, b byte) bool {
	const brackets, signs = "()[]{},;", "+-*/%&|^~!<>=?:"
	has := func(set string, c byte) bool { return strings.IndexByte(set, c) >= 0 }
	return !has(brackets, a) && !has(brackets, b) && has(signs, a) == has(signs, b)
}

func (e *editor) remark() string {
	return e.pick("check this again", "same as above", "may be empty", "keep in step with the caller", "the usual case",
		"TODO: simplify", "order matters here", "changed for the new format", "not reached on error", "see the manual")
}

func (e *editor) blockComment() []edit {
	var added, changed []edit
	for _, g := range e.gaps() {
		if g.natural() && !strings.HasSuffix(g.left+g.text, "/") {
			added = append(added, insert(g.end, "/* "+e.remark()+" */ "))
		}
	}
	for _, t := range e.tokensOf(syntax.Comment) {
		if strings.HasPrefix(e.TokenText(t), "/*") {
			changed = append(changed, edit{e.replaceToken(t, "/* "+e.remark()+" */")}, e.removeComment(t))
		}
	}
	return e.mix(added, changed)
}

func (e *editor) lineComment() []edit {
	var added, changed []edit
	for _, g := range e.gaps() {
		if g.breaks > 0 && !g.afterLineComment() {
			added = append(added, insert(g.start, " // "+e.remark()))
		}
	}
	for _, t := range e.tokensOf(syntax.Comment) {
		if strings.HasPrefix(e.TokenText(t), "//") {
			changed = append(changed, edit{e.replaceToken(t, "// "+e.remark())}, e.removeComment(t))
		}
	}
	return e.mix(added, changed)
}

func (e *editor) removeComment(t int) edit {
	before, comment, after := e.Tokens[t-1], e.Tokens[t], e.Tokens[t+1]
	if after.Line > e.Line(comment.End) {
		return edit{{before.End, comment.End, ""}}
	}
	return edit{e.replaceToken(t, " ")}
}

func (e *editor) addBreak() []edit {
	var splits, blanks []edit
	for _, g := range e.gaps() {
		if g.breaks > 0 {
			blanks = append(blanks, insert(g.start+strings.IndexByte(g.text, '\n'), "\n"))
		} else if g.natural() {
			indent := Indent(e.Source, g.start)
			if g.right != "{" {
				indent += e.indentUnit()
			}
			splits = append(splits, edit{{g.start, g.end, "\n" + indent}})
		}
	}
	// Most line breaks that people add split a line.
	return e.mix(splits[:len(splits)/2], splits[len(splits)/2:], blanks)
}

func (e *editor) removeBreak() []edit {
	var joins, blanks []edit
	for _, g := range e.gaps() {
		if first := strings.IndexByte(g.text, '\n'); g.breaks > 1 {
			second := first + 1 + strings.IndexByte(g.text[first+1:], '\n')
			blanks = append(blanks, edit{{g.start + first, g.start + second, ""}})
		} else if g.breaks == 1 && !g.afterLineComment() {
			joins = append(joins, edit{{g.start, g.end, " "}})
		}
	}
	return e.mix(joins, blanks)
}

// indentUnit guesses one level of the fragment's indentation.
func (e *editor) indentUnit() string {
	outer := Indent(e.Source, e.Nodes[e.root].Start)
	for _, t := range tokensIn(e.File, e.root) {
		if unit, ok := strings.CutPrefix(Indent(e.Source, t.Start), outer); ok && unit != "" && len(unit) <= 4 {
			return unit
		}
	}
	return "    "
}
