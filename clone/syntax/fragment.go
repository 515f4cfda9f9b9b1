package syntax

import (
	"fmt"
	"strings"
)

// Granularity is the unit of code that is compared.
type Granularity string

// The granularities.
const (
	Functions Granularity = "function" // with their headers; function literals too
	Blocks    Granularity = "block"    // from brace to brace; bodies of functions too
	Sequences Granularity = "sequence" // statements that follow each other
)

// GranularityNamed checks a granularity that a user typed.
func GranularityNamed(name string) (Granularity, error) {
	if g := Granularity(name); g == Functions || g == Blocks || g == Sequences {
		return g, nil
	}
	return "", fmt.Errorf("unknown granularity %q; use function, block or sequence", name)
}

// Fragment is a function, a block or a sequence without a syntax error.
type Fragment struct {
	Node, Last         int // the same, but in a sequence
	Start, End         int // bytes
	StartLine, EndLine int
	Name               string // of the nearest declared function that is or holds it
}

// Fragments lists the fragments that parsed, outer before inner, and counts the rest.
// Errors may hide a function from the parser, so the count is a lower bound.
// For Sequences it lists the functions that hold them.
func (f *File) Fragments(g Granularity) (good []Fragment, broken int) {
	brokenUntil := 0
	for n := range f.Nodes {
		node := &f.Nodes[n]
		wanted := node.Role == Function || node.Role == Lambda
		if g == Blocks {
			wanted = node.Role == Block
		}
		switch {
		case wanted && node.Broken:
			broken++
			brokenUntil = max(brokenUntil, node.End)
		case wanted:
			good = append(good, f.Stretch(n, n))
		case node.Type == "ERROR" && node.Broken && node.Start >= brokenUntil && strings.Contains(f.Text(n), "{"):
			broken++
			brokenUntil = node.End
		}
	}
	return good, broken
}

// Statements returns the statements that stand directly in node n, if it is a block or a case:
// the places where one statement may follow another.
func (f *File) Statements(n int) (list []int) {
	node := f.Nodes[n]
	if node.Role != Block && node.Role != Case || node.Type == "switch_rule" {
		return nil
	}
	for child := range f.Children(n) {
		if c := f.Nodes[child]; c.Role.IsStatement() && c.Field != "value" {
			list = append(list, child)
		}
	}
	return list
}

// Stretch is the fragment from node first to node last, which is the same or a later sibling.
func (f *File) Stretch(first, last int) Fragment {
	start, end := f.Nodes[first].Start, f.Nodes[last].End
	return Fragment{first, last, start, end, f.Line(start), f.Line(end - 1), f.nameAround(first)}
}

func (f *File) nameAround(n int) string {
	for ; n >= 0; n = f.Nodes[n].Parent {
		if name := f.NameOf(n); name >= 0 {
			return f.Text(name)
		}
	}
	return ""
}

// NameOf returns the node that names the function n, or -1 if n is no Function or has no name.
func (f *File) NameOf(n int) int {
	if f.Nodes[n].Role != Function {
		return -1
	}
	if f.Language != C {
		return f.Child(n, "name")
	}
	if declarator := f.Child(n, "declarator"); declarator >= 0 {
		for d := declarator; d < f.Nodes[declarator].Next; d++ {
			// A macro before the name may have been taken for it; the name is the word before the parameters.
			next := f.Nodes[d].EndToken
			lastWord := next == len(f.Tokens) || f.Tokens[next].Kind == Operator || f.Tokens[next].Kind == Comment
			if f.Nodes[d].Type == "identifier" && lastWord {
				return d
			}
		}
	}
	return -1
}
