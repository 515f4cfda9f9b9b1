// Package mutate splices all mutants of production code into one build, each
// behind a switch. With none switched on, the code does what it did. Lines stay
// where they were.
//
// It leaves alone glue, generated files, locking, the arguments of calls that
// reach files, programs and sockets, and values whose type it cannot name.
package mutate

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/instrument"
	"github.com/bddup/bddup/trace/runner"
)

// TogglePath is the import path at which the overlay puts package toggle, and
// toggleName its name in rewritten files.
const (
	TogglePath = "bdduptoggle"
	toggleName = "_bddupT"
)

// ToggleSource is the one file of package toggle.
//
//go:embed toggle/toggle.go
var ToggleSource []byte

// file is a file being rewritten.
type file struct {
	*instrument.File
	fset   *token.FileSet
	pkg    *instrument.Package
	spared []string
	edits  []edit
	count  int
}

// edit replaces a range, mostly empty. At one offset, edits that close come
// first, the innermost ahead, and then those that open, the outermost ahead.
type edit struct {
	from, to, rank int
	text           string
}

// Rewrite returns the new content and the outline of each file of production code, by
// path. A spared place is a file's last name, with or without ":LINE".
func Rewrite(fset *token.FileSet, packages []*instrument.Package, spared []string) (
	out map[string][]byte, outlines map[string]trace.Outline,
) {
	out, outlines = map[string][]byte{}, map[string]trace.Outline{}
	for _, pkg := range packages {
		outliner := instrument.NewOutliner(fset, pkg)
		for _, source := range pkg.Files {
			if source.Glue || ast.IsGenerated(source.Syntax) || slices.Contains(spared, filepath.Base(source.Path)) {
				continue
			}
			f := &file{File: source, fset: fset, pkg: pkg, spared: spared}
			outline := f.outline(outliner)
			if ast.PreorderStack(f.Syntax, nil, f.visit); len(f.edits) > 0 {
				out[f.Path], outlines[f.Path] = f.render(), outline
			}
		}
	}
	return out, outlines
}

func (f *file) offset(p token.Pos) int { return f.fset.File(p).Offset(p) }

func (f *file) between(from, to token.Pos) string {
	return string(f.Source[f.offset(from):f.offset(to)])
}

func (f *file) text(n ast.Node) string { return f.between(n.Pos(), n.End()) }

// isSpared reports whether a node starts or ends on a spared line.
func (f *file) isSpared(n ast.Node) bool {
	return len(f.spared) > 0 && slices.ContainsFunc([]token.Pos{n.Pos(), n.End()}, func(p token.Pos) bool {
		at := f.fset.Position(p) // as the compiler has it, after //line
		return slices.Contains(f.spared, filepath.Base(at.Filename)) || slices.Contains(f.spared, fmt.Sprintf("%s:%d", filepath.Base(at.Filename), at.Line))
	})
}

// mutant returns the name of a new mutant of a node, as a Go string.
func (f *file) mutant(n ast.Node, kind runner.MutantKind, after string) string {
	at := f.fset.PositionFor(n.Pos(), false)
	f.count++
	m := runner.Mutant{File: f.Name, Line: at.Line, Column: at.Column, Kind: kind, Before: brief(f.text(n)), After: brief(after)}
	return strconv.Quote(m.Name(f.count))
}

// brief puts code on one line, and cuts the middle from what is long.
func brief(code string) string {
	const half = 60
	lines := strings.Split(code, "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	runes := []rune(strings.Join(lines, " "))
	if len(runes) > 2*half+3 {
		return string(runes[:half]) + " … " + string(runes[len(runes)-half:])
	}
	return string(runes)
}

// wrap puts text around a node, within all that was put around it before.
func (f *file) wrap(n ast.Node, before, after string) {
	from, to, rank := f.offset(n.Pos()), f.offset(n.End()), len(f.edits)+1
	f.edits = append(f.edits, edit{from, from, rank, before}, edit{to, to, -rank, after})
}

func (f *file) render() []byte {
	at := f.offset(f.Syntax.Name.End())
	f.edits = append(f.edits, edit{at, at, 0, fmt.Sprintf("; import %s %q", toggleName, TogglePath)})
	slices.SortFunc(f.edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.rank-b.rank) })
	var b bytes.Buffer
	done := 0
	for _, e := range f.edits {
		b.Write(f.Source[done:e.from])
		b.WriteString(e.text)
		done = e.to
	}
	b.Write(f.Source[done:])
	return b.Bytes()
}

// typeName spells a type as the code at a position can, or returns "".
func (f *file) typeName(t types.Type, at token.Pos) string {
	scope := f.pkg.Types.Scope().Innermost(at)
	if scope == nil {
		return ""
	}
	var obj types.Object
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		obj = types.Universe.Lookup(t.Name())
	case *types.Named:
		if t.TypeArgs().Len() == 0 {
			obj = t.Obj()
		}
	}
	if obj == nil {
		return ""
	}
	if _, found := scope.LookupParent(obj.Name(), at); found == obj {
		return obj.Name()
	}
	for _, spec := range f.Syntax.Imports {
		if name := f.pkg.Info.PkgNameOf(spec); name != nil && name.Imported() == obj.Pkg() && obj.Exported() {
			if _, found := scope.LookupParent(name.Name(), at); found == name {
				return name.Name() + "." + obj.Name()
			}
		}
	}
	return ""
}
