package corpus

import (
	"path/filepath"
	"strings"

	"github.com/bddup/bddup/clone/bench/mutate"
	"github.com/bddup/bddup/clone/syntax"
)

// host is a file of the subject that can be patched.
type host struct {
	name, source string
	// mark is the length of the byte order mark, which the file has and source has not.
	mark int
	// errors is the number of syntax errors, which an injection must not raise.
	errors int
	// places are the offsets in source at which a fragment may go.
	places []int
}

// newHost returns nil for a file that is not UTF-8 with LF or CRLF line ends, into which text cannot be spliced.
func newHost(name string, content []byte, f *syntax.File, g syntax.Granularity) *host {
	if strings.TrimPrefix(string(content), "\ufeff") != f.Source {
		return nil
	}
	h := &host{name: name, source: f.Source, mark: len(content) - len(f.Source), errors: len(f.Errors)}
	// Many tools do not read C's headers.
	if f.Language == syntax.C && filepath.Ext(name) != ".c" {
		return h
	}
	anchors := memberEnds
	if g != syntax.Functions {
		anchors = statementEnds
	}
	for n := 0; n < len(f.Nodes); n++ {
		node := f.Nodes[n]
		// What the preprocessor may leave out, a tool may skip with good reason.
		if node.Type == "ERROR" || strings.HasPrefix(node.Type, "preproc_") ||
			node.Role == syntax.Function && (node.Broken || g == syntax.Functions) {
			n = node.Next - 1
			continue
		}
		for _, t := range anchors(f, n) {
			if offset, ok := mutate.NextLine(f, t); ok {
				h.places = append(h.places, offset)
			}
		}
	}
	return h
}

// memberEnds lists the tokens, directly within node n, after which a function may be declared.
func memberEnds(f *syntax.File, n int) (tokens []int) {
	node := f.Nodes[n]
	if f.Language == syntax.Java || f.Language == syntax.CSharp {
		if node.Field != "body" || node.Type != "class_body" && node.Type != "declaration_list" {
			return nil
		}
		switch f.Nodes[node.Parent].Type {
		case "class_declaration", "struct_declaration", "record_declaration":
			tokens = append(tokens, node.FirstToken)
		default:
			return nil
		}
	} else if n != 0 {
		return nil
	}
	for child := range f.Children(n) {
		member := f.Nodes[child]
		if member.Broken || member.FirstToken == member.EndToken || strings.HasPrefix(member.Type, "preproc_") {
			continue
		}
		last := f.TokenText(member.EndToken - 1)
		switch {
		case f.Language == syntax.Go && f.TokenText(member.FirstToken) == "import":
			// Imports come first, so only the last may be followed.
			tokens = append(tokens[:0], member.EndToken-1)
		case f.Language == syntax.Go, last == ";", last == "}" && (f.Language != syntax.C || member.Role == syntax.Function):
			tokens = append(tokens, member.EndToken-1)
		}
	}
	return tokens
}

// statementEnds lists the tokens, directly within node n, after which a statement may stand and be reached.
func statementEnds(f *syntax.File, n int) (tokens []int) {
	node := f.Nodes[n]
	if node.Broken {
		return nil
	}
	if node.Role == syntax.Block && node.Type != "constructor_body" && f.Nodes[node.Parent].Role != syntax.Switch {
		tokens = append(tokens, node.FirstToken)
	}
	for _, statement := range f.Statements(n) {
		if s := f.Nodes[statement]; s.FirstToken < s.EndToken && !mutate.Jumps(f, statement) {
			tokens = append(tokens, s.EndToken-1)
		}
	}
	return tokens
}
