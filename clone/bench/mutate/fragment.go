package mutate

import (
	"errors"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
)

// Fragment is a function, a block or a sequence of statements that parses on its own.
type Fragment struct {
	granularity syntax.Granularity
	// file holds the text between before and after, which make a whole source file of it.
	file          *syntax.File
	before, after string
	// root is the function or block, or a block around the sequence. first and last are the text's own nodes.
	root, first, last int
}

var errNoFragment = errors.New("not one whole fragment")

// Parse reads one fragment, whose lines end in line feeds.
func Parse(language syntax.Language, g syntax.Granularity, text string) (*Fragment, error) {
	f := &Fragment{granularity: g, after: "\n"}
	header := "void host_() {\n"
	switch language {
	case syntax.Go:
		f.before, header = "package host_\n", "func host_() {\n"
	case syntax.Java, syntax.CSharp:
		f.before, f.after = "class Host_ {\n", "\n}\n"
	}
	if g != syntax.Functions {
		f.before, f.after = f.before+header, "\n}"+f.after
	}
	var err error
	if f.file, err = syntax.Parse(language, f.before+text+f.after); err != nil {
		return nil, err
	}
	end := len(f.before) + len(text)
	start := end - len(strings.TrimLeft(text, " \t"))
	if len(f.file.Errors) > 0 || !f.locate(start, end) {
		return nil, errNoFragment
	}
	return f, nil
}

// locate finds the nodes that fill the bytes from start to end.
func (f *Fragment) locate(start, end int) bool {
	nodes, role := f.file.Nodes, syntax.Block
	if f.granularity == syntax.Functions {
		role = syntax.Function
	}
	f.root = slices.IndexFunc(nodes, func(n syntax.Node) bool {
		return n.Role == role && (n.Start == start || f.granularity == syntax.Sequences)
	})
	if f.root < 0 {
		return false
	}
	f.first, f.last = f.root, f.root
	if list := f.file.Statements(f.root); f.granularity == syntax.Sequences && len(list) > 0 {
		f.first, f.last = list[0], list[len(list)-1]
	}
	return nodes[f.first].Start == start && nodes[f.last].End == end
}

// Text is the fragment's source, with no line end after its last line.
func (f *Fragment) Text() string {
	return f.file.Source[len(f.before) : len(f.file.Source)-len(f.after)]
}

// Size counts lines, and tokens other than comments.
func (f *Fragment) Size() (lines, tokens int) { return Size(f.file, f.first, f.last) }

// Size counts the lines from node first to node last, and the tokens other than comments.
func Size(f *syntax.File, first, last int) (lines, tokens int) {
	for _, t := range f.Tokens[f.Nodes[first].FirstToken:f.Nodes[last].EndToken] {
		if t.Kind != syntax.Comment {
			tokens++
		}
	}
	return f.Line(f.Nodes[last].End-1) - f.Line(f.Nodes[first].Start) + 1, tokens
}

// distance is how deeply two fragments differ.
type distance int

const (
	identical distance = iota
	inLayout           // the same tokens and tree
	inWords            // other identifiers or literals, in the same tree
	inShape            // other tokens, even with identifiers and literals disregarded
	// misread is the same tokens in another tree, as after a line break that ends a Go statement.
	misread
)

func (f *Fragment) distance(g *Fragment) distance {
	fTexts, fShapes := f.tokens()
	gTexts, gShapes := g.tokens()
	sameNode := func(a, b syntax.Node) bool { return a.Role == b.Role && a.Next == b.Next }
	switch {
	case f.Text() == g.Text():
		return identical
	case !slices.Equal(fShapes, gShapes):
		return inShape
	case !slices.EqualFunc(f.file.Nodes, g.file.Nodes, sameNode):
		return misread
	case !slices.Equal(fTexts, gTexts):
		return inWords
	}
	return inLayout
}

func (f *Fragment) tokens() (texts, shapes []string) {
	for i, t := range f.file.Tokens {
		text := f.file.TokenText(i)
		shape := text
		switch t.Kind {
		case syntax.Comment:
			continue
		case syntax.Identifier, syntax.Number, syntax.String, syntax.Character:
			shape = ""
		case syntax.Keyword:
			if slices.Contains(wordLike, text) {
				shape = ""
			}
		}
		texts, shapes = append(texts, text), append(shapes, shape)
	}
	return texts, shapes
}

// wordLike are the keywords that are types or values, which a type 2 clone may change.
var wordLike = strings.Fields(`bool boolean byte char decimal double false float int long
	null NULL object sbyte short size_t string true uint ulong unsigned ushort var void`)
