package clone

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bddup/bddup/clone/syntax"
)

type variant string

const (
	basic    variant = "basic"    // a line for each statement
	flexible variant = "flexible" // a line for each part of a statement
	full     variant = "full"     // normalised, and compared in several ways
)

// class is what normalisation may do with a token.
type class uint8

const (
	plain class = iota // a keyword or an operator that stays
	name               // an identifier or a primitive type
	literal
	punctuation // says nothing without its neighbours
	arithmetic  // joins operands into one
	modifier
	ignored // a comment, or what Go's layout calls for
	lineEnd // the printer's own
)

// item is a token, by the hash of its text.
type item struct {
	hash  uint32
	class class
	// builtIn marks the names and literals of the language, which any two fragments may share.
	builtIn bool
	// variable marks the names that a copy changes most freely. See markVariables.
	variable bool
	member   bool // of another object, so not the function itself even if it has its name
	message  bool // a string of several words
	// incidental marks what says nothing of a fragment's job: a package before a class, and a one-statement catch.
	incidental bool
}

func itemOf(text string, c class) item {
	h := uint64(0xcbf29ce484222325)
	for i := range len(text) {
		// A raw string is the same whatever the file's line ends.
		if text[i] != '\r' {
			h = (h ^ uint64(text[i])) * 0x100000001b3
		}
	}
	return item{hash: uint32(mix(h, 0)), class: c}
}

func mix(h uint64, next uint32) uint64 {
	h = (h + uint64(next) + 1) * 0x9e3779b97f4a7c15
	return h ^ h>>32
}

var (
	openRound, closeRound   = itemOf("(", punctuation), itemOf(")", punctuation)
	openSquare, closeSquare = itemOf("[", punctuation), itemOf("]", punctuation)
	openBrace, closeBrace   = itemOf("{", punctuation), itemOf("}", punctuation)
	semicolon, comma        = itemOf(";", punctuation), itemOf(",", punctuation)
	whileWord, forWord      = itemOf("while", plain), itemOf("for", plain)
	this                    = itemOf("this", name)
)

func classOf(kind syntax.Kind, text string) class {
	switch kind {
	case syntax.Identifier:
		if text == "true" || text == "false" || text == "nil" {
			return literal
		}
		return name
	case syntax.Comment:
		return ignored
	case syntax.Number, syntax.String, syntax.Character, syntax.Raw:
		return literal
	}
	switch text {
	case "(", ")", "[", "]", "{", "}", ";", ",", ".", "->", "@", ":":
		return punctuation
	case "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>":
		return arithmetic
	case "public", "protected", "private", "internal", "static", "final", "override", "virtual", "inline", "func":
		return modifier
	}
	return plain
}

// A printer lays out the fragments of one file, with no regard to how they were laid out.
type printer struct {
	*syntax.File
	path    string
	variant variant
	tokens  []item
	out     []item
	scratch
}

func newPrinter(path string, f *syntax.File, v variant) *printer {
	p := &printer{File: f, path: path, variant: v, tokens: make([]item, len(f.Tokens))}
	for t, token := range f.Tokens {
		text := f.TokenText(t)
		p.tokens[t] = itemOf(text, classOf(token.Kind, text))
		p.tokens[t].message = token.Kind == syntax.String && strings.Contains(text, " ")
		if token.Kind == syntax.Identifier {
			predeclared := f.Language == syntax.Go && types.Universe.Lookup(text) != nil
			p.tokens[t].builtIn = predeclared || text == "_" || text == "Override"
		}
	}
	if f.Language == syntax.Go {
		p.ignoreGoLayout()
	}
	// Primitive types, true, null and this are keywords that stand for names and literals.
	for n := range f.Nodes {
		node := &f.Nodes[n]
		if node.EndToken != node.FirstToken+1 || f.Tokens[node.FirstToken].Kind != syntax.Keyword {
			continue
		}
		switch node.Role {
		case syntax.Type, syntax.Expression:
			p.tokens[node.FirstToken].class, p.tokens[node.FirstToken].builtIn = name, true
		case syntax.Literal:
			p.tokens[node.FirstToken].class, p.tokens[node.FirstToken].builtIn = literal, true
		}
	}
	p.markVariables()
	p.markIncidental()
	return p
}

var qualifiedClass = regexp.MustCompile(`^(javax?|org|com)(\.[a-z]\w*)+\.[A-Z]\w*$`)

func (p *printer) markIncidental() {
	for n, node := range p.Nodes {
		handler := node.Role == syntax.Block && p.Nodes[node.Parent].Type == "catch_clause" && len(p.Statements(n)) == 1
		dotted := node.Type == "scoped_type_identifier" || node.Type == "field_access"
		if qualified := dotted && qualifiedClass.MatchString(p.Text(n)); !handler && !qualified {
			continue
		}
		for t := node.FirstToken; t < node.EndToken-1; t++ {
			p.tokens[t].incidental = p.tokens[t].isOperand() || p.tokens[t].class == arithmetic
		}
	}
}

// markVariables marks primitive types, and each name that is no member, is not called, and is in lower
// case or one letter. That takes no declaration, which may lie outside a fragment.
func (p *printer) markVariables() {
	for t, it := range p.tokens {
		if it.class != name {
			continue
		}
		member := t > 1 && (p.tokens[t-1] == dot || p.tokens[t-1] == arrow && p.Language != syntax.Java) &&
			p.tokens[t-2].hash != this.hash
		called := t+1 < len(p.tokens) && p.tokens[t+1] == openRound
		first, size := utf8.DecodeRuneInString(p.TokenText(t))
		p.tokens[t].member = member
		p.tokens[t].variable = !member && !called && (!unicode.IsUpper(first) || size == len(p.TokenText(t)))
	}
}

// ignoreGoLayout drops semicolons and final commas, which come and go with line breaks.
func (p *printer) ignoreGoLayout() {
	var next item
	for t, it := range slices.Backward(p.tokens) {
		if it == semicolon || it == comma && (next == closeRound || next == closeBrace || next == closeSquare) {
			p.tokens[t].class = ignored
		} else if it.class != ignored {
			next = it
		}
	}
}

// statements gives the size of a fragment that is squeezed into fewer lines than it deserves.
// A block counts too, for its closing brace.
func (p *printer) statements(first, last int) (count int) {
	for d := first; d < p.Nodes[last].Next; d++ {
		if p.Nodes[d].Role == syntax.Block || p.ownsLine(d) {
			count++
		}
	}
	return count
}

// ownsLine is true of statements, but for those in the header of another, and for else-if.
func (p *printer) ownsLine(n int) bool {
	node := &p.Nodes[n]
	switch {
	case node.Role == syntax.Function || node.Role == syntax.Case:
		return true
	case !node.Role.IsStatement():
		return false
	case node.Role == syntax.Block:
		return p.isBare(n)
	case node.Role == syntax.If && (node.Field == "alternative" || p.Nodes[node.Parent].Type == "else_clause"):
		return false
	}
	return node.Field != "init" && node.Field != "update" && node.Field != "condition"
}

// isBare is true of a block that only groups statements.
func (p *printer) isBare(n int) bool {
	parent := p.Nodes[p.Nodes[n].Parent].Role
	return parent == syntax.Block || parent == syntax.Case
}

// print returns the lines of a fragment, each with its lineEnd. They last until the next call.
func (p *printer) print(first, last int) []item {
	p.out = p.out[:0]
	if first == last && p.Nodes[first].Role == syntax.Block {
		p.block(first)
	} else {
		for n := first; n <= last; n = p.Nodes[n].Next {
			p.node(n)
		}
	}
	p.endLine()
	return p.out
}

func (p *printer) atLineStart() bool { return len(p.out) > 0 && p.out[len(p.out)-1].class == lineEnd }

func (p *printer) endLine() {
	if len(p.out) > 0 && !p.atLineStart() {
		p.out = append(p.out, item{class: lineEnd})
	}
}

func (p *printer) node(n int) {
	node := &p.Nodes[n]
	own := p.ownsLine(n) || p.variant == flexible && p.isPart(n)
	if own {
		p.endLine()
	}
	switch {
	case p.variant == full && (node.Type == "modifiers" || node.Type == "attribute_list"):
	case p.variant == full && node.Role == syntax.Block && own:
		p.inside(n)
	case node.Role == syntax.Block:
		p.block(n)
	case p.variant == full && node.Role == syntax.For:
		p.forAsWhile(n)
	default:
		p.between(n, node.FirstToken, node.EndToken)
	}
	if own {
		p.endLine()
	}
}

// isPart is true of what flexible printing sets apart, so that a small edit spoils less.
func (p *printer) isPart(n int) bool {
	node := &p.Nodes[n]
	if node.Parent < 0 {
		return false
	}
	switch node.Field {
	case "init", "condition", "update", "right", "value":
		return true
	}
	parent := p.Nodes[node.Parent].Role
	return parent == syntax.Arguments || parent == syntax.Parameters
}

// between prints the children of n and its own tokens, from one token up to another.
func (p *printer) between(n, from, to int) {
	controls := syntax.If <= p.Nodes[n].Role && p.Nodes[n].Role <= syntax.Do || p.Nodes[n].Type == "else_clause"
	for child := range p.Children(n) {
		p.copyTokens(from, p.Nodes[child].FirstToken)
		if p.variant == full && controls && p.ownsLine(child) {
			p.block(child) // braces around one statement are optional
		} else {
			p.node(child)
		}
		from = max(from, p.Nodes[child].EndToken)
	}
	p.copyTokens(from, to)
}

func (p *printer) copyTokens(from, to int) {
	for t := from; t < to; t++ {
		switch it := p.tokens[t]; {
		case it.class == ignored:
		case p.variant == full && (it == semicolon || it.class == modifier):
		case p.variant == flexible && it.class == punctuation && it != closeBrace && p.atLineStart():
			// A line of commas and brackets would match anywhere, so they stay with the part before.
			p.out = append(p.out[:len(p.out)-1], it, item{class: lineEnd})
		default:
			p.out = append(p.out, it)
		}
	}
}

func (p *printer) block(n int) {
	if p.variant != full || len(p.out) == 0 {
		p.out = append(p.out, openBrace)
	}
	p.inside(n)
	p.out = append(p.out, closeBrace)
}

// inside prints a statement without the braces, if it is a block.
func (p *printer) inside(n int) {
	p.endLine()
	if node := &p.Nodes[n]; node.Role == syntax.Block {
		p.between(n, node.FirstToken+1, node.EndToken-1)
	} else {
		p.node(n)
	}
	p.endLine()
}

// forAsWhile prints a loop as one would write it with a condition alone.
func (p *printer) forAsWhile(n int) {
	clauses := func(field string, print func(int)) {
		for child := range p.Children(n) {
			if p.Nodes[child].Field == field {
				print(child)
			}
		}
	}
	clauses("init", p.inside)
	if p.Language == syntax.Go {
		p.out = append(p.out, forWord)
		clauses("condition", p.node)
	} else {
		p.out = append(p.out, whileWord, openRound)
		clauses("condition", p.node)
		p.out = append(p.out, closeRound)
	}
	clauses("body", p.inside)
	clauses("update", p.inside)
	p.out = append(p.out, closeBrace)
}
