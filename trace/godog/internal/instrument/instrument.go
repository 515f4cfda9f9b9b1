// Package instrument splices probes into Go source. It only inserts text within
// lines, so positions in compiler errors and stack traces stay right, and it
// leaves the order in which a program evaluates things as it was.
//
// It knows nothing of the toolchain: it takes type-checked packages and
// returns new file contents.
package instrument

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/token"
	"go/types"
	"go/version"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/probe"
)

// ProbePath is the import path at which the overlay puts package probe.
const ProbePath = "bddupprobe"

// probeName is its name in rewritten files, and frameName that of a glue function's frame.
const (
	probeName = "_bddup"
	frameName = "_bddupF"
)

// Package is a package of the traced module.
type Package struct {
	Path, Name string
	// GoVersion is the module's language version, such as "go1.14".
	GoVersion string
	Files     []*File
	Types     *types.Package
	Info      *types.Info
	// Loose means that Info has gaps, as it does with cgo. Such a package gets
	// only the probes that need no types.
	Loose bool
}

// File is a source file and what it is to the suite.
type File struct {
	// Path is absolute, and Name is how traces refer to the file.
	Path, Name string
	Source     []byte
	Syntax     *ast.File
	Glue       bool
	// API says that calls of its exported functions are recorded.
	API bool
	// Outline is set by Rewrite.
	Outline trace.Outline

	// blind is set once even loose probes have failed.
	blind bool
}

// program is what is known across packages.
type program struct {
	fset  *token.FileSet
	files []*file
	// current is the file being worked on.
	current *file
	// someLoose means that written has gaps.
	someLoose bool
	// skipsIndirectly is set if an error of any kind may be one that makes godog skip the scenario.
	skipsIndirectly bool
	// owners has each package-level name and method of the module.
	owners   map[string]probe.Owner
	packages map[string]bool
	// written has the variables of packages that glue assigns.
	written   map[string]bool
	summaries map[string]*summary
	// glueTypes are those that glue declares, and testing.T if it makes one.
	glueTypes []types.Type
	// usedByGlue has the functions that glue does more with than register them, and
	// callbacks those that other code may call.
	usedByGlue, callbacks map[string]bool
	// tables has glue's variables that start from constants, and says which are errors.
	tables       map[string]bool
	constants    map[string][]definition
	declarations map[string]declaration
	outliners    map[*Package]*Outliner
	// plainFunctions has the variables that start as a function without state.
	plainFunctions map[string]bool
}

type declaration struct {
	file *file
	decl *ast.FuncDecl
}

// file is a File being rewritten.
type file struct {
	*program
	*File
	pkg     *Package
	info    *types.Info
	parents map[ast.Node]ast.Node
	uses    map[types.Object][]*ast.Ident
	// counters are the variables that a for statement counts.
	counters map[*types.Var]bool
	// These are the places of glue's that other code may write, and read.
	writtenOutside, readOutside []string

	edits []edit
	slots int
}

// edit replaces a range, mostly empty, with text that is known only later.
type edit struct {
	from, to token.Pos
	text     func() string
}

// Rewrite returns the new content of each file, by path. If it cannot cope with
// a file, it sets Loose on that file's package; if that is not enough, the file
// gets no probes.
func Rewrite(fset *token.FileSet, packages []*Package) map[string][]byte {
	for {
		p := newProgram(fset, packages)
		if out := p.rewrite(); out != nil {
			return out
		}
		// What the package gave to the others is suspect too, so all start again.
		if pkg := p.current.pkg; pkg.Loose {
			p.current.blind = true
		} else {
			pkg.Loose = true
		}
	}
}

func newProgram(fset *token.FileSet, packages []*Package) *program {
	p := &program{
		fset: fset, owners: map[string]probe.Owner{}, packages: map[string]bool{}, usedByGlue: map[string]bool{},
		written: map[string]bool{}, summaries: map[string]*summary{}, tables: map[string]bool{},
		declarations: map[string]declaration{}, constants: map[string][]definition{}, callbacks: map[string]bool{},
		outliners: map[*Package]*Outliner{}, plainFunctions: map[string]bool{},
	}
	for _, pkg := range packages {
		p.packages[pkg.Path] = true
		p.someLoose = p.someLoose || pkg.Loose
		for _, f := range pkg.Files {
			p.files = append(p.files, &file{program: p, File: f, pkg: pkg, info: pkg.Info})
		}
	}
	return p
}

// rewrite returns nil if it meets a fault, which is in the current file.
func (p *program) rewrite() (out map[string][]byte) {
	defer func() {
		if recover() != nil {
			out = nil
		}
	}()
	p.eachFile((*file).index)
	p.eachFile((*file).notePlainFunctions)
	p.eachFile((*file).outline)
	p.eachFile(func(f *file) {
		if f.Glue {
			f.summarise()
		} else {
			f.production()
		}
	})
	p.findCallbacks()
	out = map[string][]byte{}
	for _, f := range p.files {
		if f.blind {
			out[f.Path] = Blind(p.fset, f.Syntax, f.Source, f.Name)
		}
	}
	p.eachFile(func(f *file) {
		if f.noteReads(); f.Glue {
			f.glue()
		}
		out[f.Path] = f.render()
	})
	for _, f := range p.files {
		f.sealOutline(out[f.Path])
	}
	return out
}

func (p *program) eachFile(visit func(*file)) {
	for _, p.current = range p.files {
		if !p.current.blind {
			visit(p.current)
		}
	}
}

// index records the file's declarations, and the parent of each node.
func (f *file) index() {
	f.parents, f.uses = map[ast.Node]ast.Node{}, map[types.Object][]*ast.Ident{}
	f.counters = map[*types.Var]bool{}
	owner := probe.Production
	if f.Glue {
		owner = probe.Glue
	}
	ast.PreorderStack(f.Syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			f.parents[n] = stack[len(stack)-1]
		}
		if decl, ok := n.(*ast.GenDecl); ok && decl.Tok == token.CONST && f.Glue {
			f.indexConstants(decl)
		}
		id, ok := n.(*ast.Ident)
		if !ok {
			return true
		}
		if obj := f.info.Uses[id]; obj != nil {
			f.uses[obj] = append(f.uses[obj], id)
		}
		switch obj := f.info.Defs[id].(type) {
		case *types.Func:
			if decl, ok := f.parents[n].(*ast.FuncDecl); ok && decl.Body != nil {
				f.owners[qualified(obj)] = owner
				f.declarations[qualified(obj)] = declaration{f, decl}
			}
		case *types.Var, *types.TypeName, *types.Const:
			if _, isType := obj.(*types.TypeName); isType && f.Glue {
				f.glueTypes = append(f.glueTypes, obj.Type())
			}
			if isGlobal(obj) {
				f.owners[qualified(obj)] = owner
			}
		}
		return true
	})
}

func (f *file) insert(at token.Pos, text string) { f.replace(at, at, text) }

func (f *file) replace(from, to token.Pos, text string) {
	f.edits = append(f.edits, edit{from, to, func() string { return text }})
}

func (f *file) insertLater(at token.Pos, text func() string) {
	f.edits = append(f.edits, edit{at, at, text})
}

func (f *file) offset(p token.Pos) int { return f.fset.File(p).Offset(p) }

func (f *file) position(p token.Pos) string {
	at := f.fset.PositionFor(p, false)
	return fmt.Sprintf("%s:%d:%d", f.Name, at.Line, at.Column)
}

func (f *file) slotArray() string { return fmt.Sprintf("_bddup%x", sha256.Sum256([]byte(f.Name)))[:18] }

// slot returns the address of a new probe's state.
func (f *file) slot() string {
	f.slots++
	return fmt.Sprintf("&%s[%d]", f.slotArray(), f.slots-1)
}

// quote renders a description as a Go string of JSON.
func quote(description any) string {
	content, err := json.Marshal(description)
	if err != nil {
		panic(err) // descriptions are plain data
	}
	return strconv.Quote(string(content))
}

func (f *file) render() []byte {
	f.insert(f.Syntax.Name.End(), fmt.Sprintf("; import %s %q", probeName, ProbePath))
	header := f.allowGenerics()
	slices.SortStableFunc(f.edits, func(a, b edit) int { return int(a.from - b.from) })
	var b strings.Builder
	b.WriteString(header)
	done := 0
	if strings.HasPrefix(string(f.Source), "\uFEFF") {
		done = len("\uFEFF")
	}
	for _, e := range f.edits {
		if from := f.offset(e.from); from > done {
			b.Write(f.Source[done:from])
		}
		b.WriteString(e.text())
		done = max(done, f.offset(e.to))
	}
	b.Write(f.Source[done:])
	fmt.Fprintf(&b, "\nvar %s [%d]%s.Slot\n", f.slotArray(), f.slots, probeName)
	fmt.Fprintf(&b, "func init() { %s }\n", strings.Join(f.declarationsToProbe(), "; "))
	return []byte(b.String())
}

// declarationsToProbe returns the calls that tell the probe what the file declares and exposes.
func (f *file) declarationsToProbe() []string {
	own := []string{f.pkg.Path, f.pkg.Name}
	if !f.Glue {
		return []string{probeCall("Own", own...)}
	}
	calls := []string{probeCall("WrittenOutside", f.writtenOutside...), probeCall("ReadOutside", f.readOutside...)}
	for n := range ast.Preorder(f.Syntax) {
		switch n := n.(type) {
		case *ast.TypeSpec:
			own = append(own, n.Name.Name)
			if t := f.info.TypeOf(n.Name); !f.pkg.Loose && named(t) != nil && f.collected(t) != "" {
				calls = append(calls, probeCall("Collector", qualified(named(t)), f.collected(t)))
			}
		case *ast.FuncDecl:
			if fn, ok := f.info.Defs[n.Name].(*types.Func); ok && n.Recv != nil {
				own = append(own, receiverName(fn)+"."+fn.Name())
			}
		case *ast.ImportSpec:
			if n.Path.Value == `"net/http"` && n.Name == nil {
				calls = append(calls, probeName+".DefaultClient(&http.DefaultClient, &http.DefaultTransport)")
			}
		}
	}
	return append(calls, probeCall("Own", own...))
}

func probeCall(name string, words ...string) string {
	quoted := make([]string, len(words))
	for i, w := range words {
		quoted[i] = strconv.Quote(w)
	}
	return probeName + "." + name + "(" + strings.Join(quoted, ", ") + ")"
}

// allowGenerics raises an old file's language version to Go 1.21, which the
// probes need and which changes the meaning of no program. It returns the text
// that must precede the file.
func (f *file) allowGenerics() string {
	const needed = "go1.21"
	if version.Compare(cmp.Or(f.Syntax.GoVersion, f.pkg.GoVersion), needed) >= 0 {
		return ""
	}
	var expr constraint.Expr = &constraint.TagExpr{Tag: needed}
	for _, group := range f.Syntax.Comments {
		for _, c := range group.List {
			old, err := constraint.Parse(c.Text)
			if err != nil || c.Pos() > f.Syntax.Package {
				continue
			}
			if expr = (&constraint.AndExpr{X: old, Y: expr}); constraint.IsGoBuild(c.Text) {
				f.replace(c.Pos(), c.End(), "//go:build "+expr.String())
				return ""
			}
		}
	}
	return "//go:build " + expr.String() + "\n\n//line " + f.Path + ":1:1\n"
}

// Blind returns a file that announces to the probe that it has no probes. It is
// for files that the expected build leaves out, in case the real one does not.
func Blind(fset *token.FileSet, syntax *ast.File, source []byte, name string) []byte {
	at := fset.File(syntax.Pos()).Offset(syntax.Name.End())
	return fmt.Appendf(nil, "%s; import %s %q%s\nfunc init() { %s.Blind(%q) }\n",
		source[:at], probeName, ProbePath, source[at:], probeName, name)
}

func sortedKeys(set map[string]bool) []string { return slices.Sorted(maps.Keys(set)) }
