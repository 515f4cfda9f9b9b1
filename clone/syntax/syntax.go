// Package syntax reads C, C#, Go and Java into one plain form: tokens, a tree
// in pre-order, and the functions and blocks that parsed.
//
// It runs no preprocessor and resolves no names. Go is read by go/parser; the
// others by tree-sitter, which needs cgo.
package syntax

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/input"
)

// The limits on one file.
const (
	MaxBytes = 4 << 20
	MaxDepth = 5000 // of the tree, in which each operand of a chain counts
)

// ErrNoCgo is the cause of Parse's error for C, C# and Java in a build without cgo.
var ErrNoCgo = errors.New("this bddup was built without cgo; build it with CGO_ENABLED=1 and a C compiler")

var (
	errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxBytes>>20)
	errTooDeep  = fmt.Errorf("nested more than %d levels deep", MaxDepth)
)

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	Operator   Kind = iota // punctuation too
	Identifier             // in Go also int, nil, true and the like
	Keyword                // also primitive types, true, false, null and #if
	Number
	String // whole, with its quotes and interpolations
	Character
	Comment
	Raw // text that the grammar leaves uncut, such as a macro's body
)

// Token is a run of bytes, Source[Start:End]. Go's implied semicolons are no tokens.
type Token struct {
	Kind       Kind
	Start, End int
	Line       int // of Start, from 1
}

// Role is what a node does, whatever the language.
type Role uint8

// The roles. Those from Block to Switch are statements.
const (
	Other       Role = iota
	Function         // a function, method, constructor or accessor that has a body
	Lambda           // a function literal
	Block            // statements in braces
	Statement        // any that has no role of its own
	Declaration      // of local variables; in Go also :=
	If
	For     // with a condition or three clauses; in Go any but a range
	ForEach // in Go, a range
	While
	Do
	Switch // in Java also as an expression
	Case   // a label of a switch, with its statements
	Parameters
	Arguments // of a call, with the brackets
	Call
	Expression // any that has no role of its own
	Name
	Literal
	Type // in Go and C#, a type that is only a name is a Name, or an Expression if qualified
)

// IsStatement reports whether nodes of the role are statements.
func (r Role) IsStatement() bool { return Block <= r && r <= Switch }

// Node is a named node of the grammar. Keywords, punctuation and comments are only tokens.
type Node struct {
	// Type is the grammar's: "if_statement", or for Go the name in go/ast, "IfStmt".
	Type string
	// Field is what the node is to its parent, or empty. All languages have body, condition,
	// consequence, alternative, init, update, name, parameters, arguments, type, left and right.
	Field      string
	Role       Role
	Broken     bool // it is or holds a syntax error
	Start, End int  // bytes
	// The node's tokens are Tokens[FirstToken:EndToken].
	FirstToken, EndToken int
	Parent               int // -1 for the root
	Next                 int // the first node after its descendants
}

// Span is a place in the source, in bytes.
type Span struct{ Start, End, Line int }

// File is a parsed source file.
type File struct {
	Language Language
	Source   string
	Tokens   []Token
	Nodes    []Node // in pre-order; the root is first
	Errors   []Span // in order; empty if all of the file parsed

	lineStarts []int
}

// Parse reads source, which is UTF-8. A syntax error is no error here: see File.Errors.
// It is safe for concurrent use.
func Parse(language Language, source string) (*File, error) {
	if len(source) > MaxBytes {
		return nil, errTooLarge
	}
	if !slices.Contains(Languages(), language) {
		return nil, fmt.Errorf("unknown language %q", language)
	}
	f, err := parseWhole(language, source)
	if err != nil {
		return nil, err
	}
	if len(f.Errors) > 0 {
		f = f.recovered()
	}
	start := 0
	for line := range strings.SplitSeq(source, "\n") {
		f.lineStarts, start = append(f.lineStarts, start), start+len(line)+1
	}
	line := 0
	for i := range f.Tokens {
		for line < len(f.lineStarts) && f.lineStarts[line] <= f.Tokens[i].Start {
			line++
		}
		f.Tokens[i].Line = line
	}
	for i := range f.Errors {
		f.Errors[i].Line = f.Line(f.Errors[i].Start)
	}
	return f, nil
}

// parseWhole leaves the lines unnumbered.
func parseWhole(language Language, source string) (*File, error) {
	f := &File{Language: language, Source: source}
	parse := f.parseWithTreeSitter
	if language == Go {
		parse = f.parseGo
	}
	if err := parse(); err != nil {
		return nil, err
	}
	if language == C {
		f.acceptMacros()
	}
	for n := len(f.Nodes) - 1; n > 0; n-- {
		if f.Nodes[n].Broken {
			f.Nodes[f.Nodes[n].Parent].Broken = true
		}
	}
	return f, nil
}

// Read returns a file's text as UTF-8, with each lone carriage return as a line feed.
// Its errors name the file.
func Read(path string) (string, error) {
	content, err := input.Read(path, MaxBytes)
	if err != nil {
		return "", err
	}
	return Decode(path, content)
}

// Decode is Read for a file whose content is at hand.
func Decode(path string, content []byte) (string, error) {
	// Old code has comments in all kinds of encodings, and they are no reason to leave it out.
	text := strings.TrimSuffix(charset.Text(content), "\x1a")
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", fmt.Errorf(
			"%s:%d: a NUL byte: the file is binary, or UTF-16 without a byte order mark; save it as UTF-8",
			path, strings.Count(text[:at], "\n")+1)
	}
	if strings.Count(text, "\r") != strings.Count(text, "\r\n") {
		text = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	}
	return text, nil
}

// Line returns the line of a byte offset, from 1.
func (f *File) Line(offset int) int {
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return line
}

// Text returns the source of node n.
func (f *File) Text(n int) string { return f.Source[f.Nodes[n].Start:f.Nodes[n].End] }

// TokenText returns the source of token t.
func (f *File) TokenText(t int) string { return f.Source[f.Tokens[t].Start:f.Tokens[t].End] }

// Children yields the children of node n, in order.
func (f *File) Children(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for child := n + 1; child < f.Nodes[n].Next && yield(child); {
			child = f.Nodes[child].Next
		}
	}
}

// Child returns the first child of node n in the given field, or -1.
func (f *File) Child(n int, field string) int {
	for child := range f.Children(n) {
		if f.Nodes[child].Field == field {
			return child
		}
	}
	return -1
}
