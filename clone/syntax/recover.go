package syntax

import (
	"slices"
	"strings"
)

// acceptMacros accepts the stray words in a C declaration, as in
// "API int f(int a UNUSED)", which are macros that the grammar cannot know.
func (f *File) acceptMacros() {
	accepted := map[Span]bool{}
	isNoWord := func(t Token) bool { return t.Kind != Identifier && t.Kind != Keyword }
	for n := 1; n < len(f.Nodes) && len(f.Errors) > 0; n++ {
		node := &f.Nodes[n]
		if node.Role == Block {
			n = node.Next - 1
		} else if node.Type == "ERROR" && f.isDeclarator(node.Parent) && node.EndToken > node.FirstToken &&
			!slices.ContainsFunc(f.Tokens[node.FirstToken:node.EndToken], isNoWord) {
			node.Broken, accepted[Span{Start: node.Start, End: node.End}] = false, true
		}
	}
	f.Errors = slices.DeleteFunc(f.Errors, func(s Span) bool { return accepted[s] })
}

func (f *File) isDeclarator(n int) bool {
	node := &f.Nodes[n]
	return node.Role == Function || node.Role == Parameters ||
		strings.HasSuffix(node.Type, "declaration") || strings.HasSuffix(node.Type, "declarator")
}

// recovered parses each top-level declaration of C or Go by itself, since one
// error can take all that follows with it. It returns f unless that saves a function.
func (f *File) recovered() *File {
	if f.Language != C && f.Language != Go {
		return f
	}
	cuts := f.declarationStarts()
	if len(cuts) == 1 {
		return f
	}
	root := Node{Type: f.Nodes[0].Type, End: len(f.Source), Parent: -1, Broken: true}
	joined := &File{Language: f.Language, Source: f.Source, Nodes: []Node{root}}
	for i, end := range append(cuts[1:], len(f.Source)) {
		prefix := ""
		if f.Language == Go && i > 0 {
			prefix = "package p;"
		}
		piece, err := parseWhole(f.Language, prefix+f.Source[cuts[i]:end])
		if err != nil {
			return f
		}
		joined.adopt(piece, len(prefix), cuts[i])
	}
	joined.Nodes[0].Next, joined.Nodes[0].EndToken = len(joined.Nodes), len(joined.Tokens)
	if joined.goodFunctions() <= f.goodFunctions() {
		return f
	}
	if len(joined.Errors) == 0 {
		joined.Errors = f.Errors[:1]
	}
	return joined
}

// declarationStarts guesses from the layout: a declaration starts in the first column.
func (f *File) declarationStarts() []int {
	starts, previous := []int{0}, ""
	for t, token := range f.Tokens {
		if token.Kind == Comment {
			continue
		}
		text := f.TokenText(t)
		opens := f.Language == Go && text == "func" || f.Language == C && previous == "}" && token.Kind != Operator
		if opens && token.Start > 0 && f.Source[token.Start-1] == '\n' {
			starts = append(starts, token.Start)
		}
		previous = text
	}
	return starts
}

// adopt appends a piece, which but for its first skip bytes stands at offset.
func (f *File) adopt(piece *File, skip, offset int) {
	at := func(position int) int { return max(position-skip, 0) + offset }
	nodes, tokens := len(f.Nodes)-1, len(f.Tokens)
	for _, t := range piece.Tokens {
		if t.Start < skip {
			tokens--
		} else {
			f.Tokens = append(f.Tokens, Token{Kind: t.Kind, Start: at(t.Start), End: at(t.End)})
		}
	}
	for _, n := range piece.Nodes[1:] {
		n.Start, n.End, n.Next = at(n.Start), at(n.End), n.Next+nodes
		n.FirstToken, n.EndToken = n.FirstToken+tokens, n.EndToken+tokens
		if n.Parent > 0 {
			n.Parent += nodes
		}
		f.Nodes = append(f.Nodes, n)
	}
	for _, e := range piece.Errors {
		f.Errors = append(f.Errors, Span{Start: at(e.Start), End: at(e.End)})
	}
}

func (f *File) goodFunctions() (count int) {
	for _, n := range f.Nodes {
		if n.Role == Function && !n.Broken {
			count++
		}
	}
	return count
}
