package instrument

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// Outliner parts the files of one package into functions, and the rest. The rest is all that can change
// what a run does without its entering an edited function: types, constants, variables, method sets,
// imports and directives.
type Outliner struct {
	fset *token.FileSet
	pkg  *Package
	// members counts the fields and methods of each name.
	members map[string]int
}

// NewOutliner returns one for a package.
func NewOutliner(fset *token.FileSet, pkg *Package) *Outliner {
	o := &Outliner{fset, pkg, map[string]int{}}
	for _, obj := range pkg.Info.Defs {
		if obj != nil && obj.Parent() == nil {
			o.members[obj.Name()]++
		}
	}
	return o
}

// Outline calls visit for each function and closure, which has to make it note the body's id. It is also called
// for each declaration of variables, with no block.
func (o *Outliner) Outline(f *File, visit func(*trace.Body, ast.Node, *ast.BlockStmt)) trace.Outline {
	outline, rest := trace.Outline{Glue: f.Glue}, directives(f)
	for _, decl := range f.Syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if untouchable(decl) {
				rest = append(rest, o.tokens(f, decl.Pos(), decl.End()))
				continue
			}
			if !o.isOnlyCalled(decl) {
				rest = append(rest, o.tokens(f, decl.Pos(), decl.Body.Lbrace))
			}
			name := decl.Name.Name
			if decl.Recv != nil && len(decl.Recv.List) > 0 {
				name = types.ExprString(decl.Recv.List[0].Type) + "." + name
			}
			outline.Bodies = append(outline.Bodies, o.bodies(f, name, decl, decl.Body, visit)...)
		case *ast.GenDecl:
			rest = append(rest, o.declared(f, decl)...)
			if decl.Tok == token.VAR && len(decl.Specs) > 0 {
				name := decl.Specs[0].(*ast.ValueSpec).Names[0].Name
				outline.Bodies = append(outline.Bodies, o.bodies(f, name, decl, nil, visit)...)
			}
		}
	}
	if o.pkg.Loose { // a comment may hold C
		rest = append(rest, string(f.Source))
	}
	if len(rest) > 0 {
		outline.Rest = digest(o.pkg.Path, rest)
	}
	return outline
}

func digest(parts ...any) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// bodies returns that of a declaration, and those of its closures. A closure may outlive
// the call that made it, so it has an id of its own, and the digest of the whole.
func (o *Outliner) bodies(
	f *File, name string, decl ast.Decl, block *ast.BlockStmt, visit func(*trace.Body, ast.Node, *ast.BlockStmt),
) (bodies []trace.Body) {
	from, to := o.fset.PositionFor(decl.Pos(), false), o.fset.PositionFor(decl.End(), false)
	sum := digest(fmt.Sprint(o.pkg.Path, f.API, from.Column), f.Source[from.Offset:to.Offset])
	add := func(function ast.Node, block *ast.BlockStmt) {
		id := crc32.ChecksumIEEE(fmt.Append(nil, f.Name, " ", name, " ", len(bodies))) % probe.Functions
		body := trace.Body{ID: int(id), From: from.Line, To: to.Line, Digest: sum}
		visit(&body, function, block)
		bodies = append(bodies, body)
	}
	add(decl, block)
	for n := range ast.Preorder(decl) {
		if closure, ok := n.(*ast.FuncLit); ok {
			add(closure, closure.Body)
		}
	}
	return bodies
}

// isOnlyCalled reports whether adding a function changes nothing for the code that does not name it.
// A method may satisfy an interface or hide another, and a function may hide a builtin.
func (o *Outliner) isOnlyCalled(decl *ast.FuncDecl) bool {
	name := decl.Name.Name
	if decl.Recv != nil {
		return !decl.Name.IsExported() && o.members[name] == 1
	}
	return name != "init" && types.Universe.Lookup(name) == nil
}

// inertImports have names that no two of them share, and godog links them anyway.
var inertImports = strings.Fields(`bufio bytes cmp context encoding/json errors fmt io maps math os path path/filepath
	reflect regexp slices sort strconv strings sync sync/atomic time unicode unicode/utf8`)

func (o *Outliner) declared(f *File, decl *ast.GenDecl) (parts []string) {
	if decl.Tok != token.IMPORT {
		return []string{o.tokens(f, decl.Pos(), decl.End())}
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ImportSpec)
		if spec.Name != nil || !slices.Contains(inertImports, strings.Trim(spec.Path.Value, `"`)) {
			parts = append(parts, o.tokens(f, spec.Pos(), spec.End()))
		}
	}
	return parts
}

// tokens returns some source without its comments and layout.
func (o *Outliner) tokens(f *File, from, to token.Pos) string {
	file := o.fset.File(from)
	source := f.Source[file.Offset(from):file.Offset(to)]
	var s scanner.Scanner
	var text []byte
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		text = strconv.AppendQuote(strconv.AppendInt(text, int64(kind), 10), literal)
	}
	return string(text)
}

var directive = regexp.MustCompile(`^//(go:| ?\+build |line )`)

// directives returns each with the name of the declaration that follows, to which it may apply.
func directives(f *File) (found []string) {
	for _, group := range f.Syntax.Comments {
		for _, c := range group.List {
			if directive.MatchString(c.Text) {
				below := min(len(f.Source), int(group.End()-f.Syntax.FileStart)+1)
				next, _, _ := bytes.Cut(f.Source[below:], []byte("\n"))
				found = append(found, c.Text, string(next))
			}
		}
	}
	return found
}

// outline has each function note that it runs.
func (f *file) outline() {
	if f.outliners[f.pkg] == nil {
		f.outliners[f.pkg] = NewOutliner(f.fset, f.pkg)
	}
	f.Outline = f.outliners[f.pkg].Outline(f.File, func(body *trace.Body, function ast.Node, block *ast.BlockStmt) {
		ran := fmt.Sprintf("%s.Ran(%d);", probeName, body.ID)
		if f.noteShared(body, function, block); block != nil {
			f.insert(block.Lbrace+1, ran)
		} else if body.Builds {
			f.insert(function.End(), "; func init() { "+ran+" }")
		}
	})
}

// sealOutline makes any edit of glue count for all scenarios. Its probes rest on an analysis of the whole
// program, so the digest is of the file with them. The same goes for a file that has none.
func (f *file) sealOutline(rewritten []byte) {
	if f.Glue || f.blind {
		f.Outline.Rest = digest(strings.ReplaceAll(string(rewritten), f.Path, f.Name))
	}
}
