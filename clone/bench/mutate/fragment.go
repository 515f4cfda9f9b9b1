package mutate

import (
	"errors"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/syntax"
)

// Fragment is a function or a block that parses on its own.
type Fragment struct {
	granularity syntax.Granularity
	// file holds the text between before and after, which make a whole source file of it.
	file          *syntax.File
	before, after string
	root          int
}

var errNoFragment = errors.New("not one whole function or block")

// Parse reads one function or block, whose lines end in line feeds.
func Parse(language syntax.Language, g syntax.Granularity, text string) (*Fragment, error) {
	f := &Fragment{granularity: g, after: "\n"}
	header := "void host_() {\n"
	switch language {
	case syntax.Go:
		f.before, header = "package host_\n", "func host_() {\n"
	case syntax.Java, syntax.CSharp:
		f.before, f.after = "class Host_ {\n", "\n}\n"
	}
	role := syntax.Function
	if g == syntax.Blocks {
		f.before, f.after, role = f.before+header, "\n}"+f.after, syntax.Block
	}
	var err error
	if f.file, err = syntax.Parse(language, f.before+text+f.after); err != nil {
		return nil, err
	}
	end := len(f.before) + len(text)
	start := end - len(strings.TrimLeft(text, " \t"))
	f.root = slices.IndexFunc(f.file.Nodes, func(n syntax.Node) bool {
		return n.Role == role && n.Start == start && n.End == end
	})
	if f.root < 0 || len(f.file.Errors) > 0 {
		return nil, errNoFragment
	}
	return f, nil
}

// Text is the fragment's source, with no line end after its last line.
func (f *Fragment) Text() string {
	return f.file.Source[len(f.before) : len(f.file.Source)-len(f.after)]
}

// Size counts lines, and tokens other than comments.
func (f *Fragment) Size() (lines, tokens int) { return Size(f.file, f.root) }

// Size counts the lines of node n, and its tokens other than comments.
func Size(f *syntax.File, n int) (lines, tokens int) {
	for _, t := range tokensIn(f, n) {
		if t.Kind != syntax.Comment {
			tokens++
		}
	}
	return f.Line(f.Nodes[n].End-1) - f.Line(f.Nodes[n].Start) + 1, tokens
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
