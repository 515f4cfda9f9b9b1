package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/gcexportdata"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// The user's packages are compiled with probes in any case, so their types come from their source, and only
// those of libraries from the compiler. That will not do for cgo, nor tell which package is to blame for an
// error. Then the compiler goes through all packages as they are.

// checked is the user's code with its types.
type checked struct {
	fset     *token.FileSet
	packages []*instrument.Package
}

// check parses and type-checks the user's packages. Libraries are compiled with the given overlay.
func (p *project) check(ctx context.Context, t *toolchain, r Request, overlay string) (*checked, error) {
	if exports, err := p.compileLibraries(ctx, t, append(slices.Clip(r.Flags), "-overlay="+overlay)); err == nil {
		c, err := newChecker(p, r.Root, exports).all()
		if err == nil && !slices.ContainsFunc(c.packages, func(pkg *instrument.Package) bool { return pkg.Loose }) {
			return c, nil
		}
	}
	if err := p.compile(ctx, t); err != nil {
		return nil, err
	}
	return p.checkCompiled(r.Root)
}

// compileLibraries returns the files with the types of the libraries that the user's packages import.
func (p *project) compileLibraries(ctx context.Context, t *toolchain, flags []string) (map[string]string, error) {
	var imported, libraries []string
	for _, pkg := range p.needed {
		if pkg.Error != nil || pkg.own() && len(pkg.CgoFiles) > 0 {
			return nil, errors.ErrUnsupported
		} else if pkg.own() {
			imported = append(imported, pkg.Imports...)
		}
	}
	for _, pkg := range p.needed {
		if !pkg.own() && slices.Contains(imported, pkg.ImportPath) {
			libraries = append(libraries, pkg.path())
		}
	}
	args := slices.Concat([]string{"-export", "-json=ImportPath,Export"}, flags, libraries)
	compiled, err := list[listed](ctx, t, args...)
	return exportsOf(compiled), err
}

// checkCompiled leaves out a package that does not compile, so that the compiler reports it at the user's own columns.
func (p *project) checkCompiled(root string) (*checked, error) {
	c := newChecker(p, root, exportsOf(p.needed))
	c.compiled = true
	return c.all()
}

func exportsOf(packages []*listed) map[string]string {
	exports := map[string]string{}
	for _, pkg := range packages {
		exports[pkg.ImportPath] = pkg.Export
	}
	return exports
}

// checker checks each of the user's packages once.
type checker struct {
	fset   *token.FileSet
	root   string
	needed []*listed
	// exports are the compiler's files by import path, and compiled is set if those have the user's packages too.
	exports  map[string]string
	compiled bool
	own      map[string]func() (*instrument.Package, error)
	// reading guards libraries, which are the packages that were read from exports.
	reading   sync.Mutex
	libraries map[string]*types.Package
}

func newChecker(p *project, root string, exports map[string]string) *checker {
	c := &checker{
		fset: token.NewFileSet(), root: root, needed: p.needed, exports: exports,
		own: map[string]func() (*instrument.Package, error){}, libraries: map[string]*types.Package{},
	}
	for _, pkg := range p.needed {
		if pkg.own() {
			c.own[pkg.ImportPath] = sync.OnceValues(func() (*instrument.Package, error) { return c.check(pkg) })
		}
	}
	return c
}

// chosen returns the variant of each package that has the most files.
func (c *checker) chosen() (chosen []*listed) {
	fullest := map[string]*listed{}
	for _, pkg := range c.needed {
		other := fullest[pkg.path()]
		if pkg.own() && (!c.compiled || pkg.Export != "") && (other == nil || len(pkg.GoFiles) > len(other.GoFiles)) {
			fullest[pkg.path()] = pkg
		}
	}
	return slices.DeleteFunc(slices.Clone(c.needed), func(pkg *listed) bool { return fullest[pkg.path()] != pkg })
}

func (c *checker) all() (*checked, error) {
	chosen := c.chosen()
	result := &checked{c.fset, make([]*instrument.Package, len(chosen))}
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0)) // some wait for their imports
	for i, pkg := range chosen {
		group.Go(func() (err error) {
			result.packages[i], err = c.own[pkg.ImportPath]()
			return err
		})
	}
	return result, group.Wait()
}

func (c *checker) check(pkg *listed) (*instrument.Package, error) {
	p := &instrument.Package{
		Path: pkg.path(), Name: pkg.Name, GoVersion: "go" + cmp.Or(pkg.Module.GoVersion, "1.16"),
		Loose: len(pkg.CgoFiles) > 0,
		Info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
			Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances: map[*ast.Ident]types.Instance{}, Implicits: map[ast.Node]types.Object{},
		},
	}
	var syntax []*ast.File
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
		f, err := parseFile(c.fset, c.root, filepath.Join(pkg.Dir, name))
		if err != nil {
			return nil, err
		}
		p.Files, syntax = append(p.Files, f), append(syntax, f.Syntax)
	}
	from := &importer{c, pkg.ImportMap, c.libraries}
	config := types.Config{Importer: from, FakeImportC: true, Error: func(error) { p.Loose = true }}
	if c.compiled { // the variants of a package share its path
		from.known = map[string]*types.Package{}
	} else { // the compiler has not yet refused what is too new for the module
		config.GoVersion = p.GoVersion
	}
	p.Types, _ = config.Check(p.Path, c.fset, syntax, p.Info) // Error has seen to it
	return p, nil
}

func parseFile(fset *token.FileSet, root, path string) (*instrument.File, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	syntax, err := parser.ParseFile(fset, path, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("%w; your Go is newer than the %s that built bddup: rebuild bddup with it",
			err, runtime.Version())
	}
	return &instrument.File{Path: path, Name: tree.Relative(root, path), Source: source, Syntax: syntax}, nil
}

// importer finds the imports of one package.
type importer struct {
	*checker
	rename map[string]string
	known  map[string]*types.Package
}

func (i *importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	listedAs := cmp.Or(i.rename[path], path)
	if check := i.own[listedAs]; check != nil && !i.compiled {
		pkg, err := check()
		if err != nil || pkg.Loose {
			return nil, cmp.Or(err, errors.New("it has errors"))
		}
		return pkg.Types, nil
	}
	i.reading.Lock()
	defer i.reading.Unlock()
	if pkg := i.known[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	f, err := os.Open(i.exports[listedAs])
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()    // it was only read
	r, err := gcexportdata.NewReader(f) //nolint:staticcheck // up to Go 1.27, export data comes in an archive
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(r, i.fset, i.known, path)
}

// unprobed returns the files that the expected build leaves out, each with a notice to the probe.
func (p *project) unprobed(root string) map[string][]byte {
	files, fset := map[string][]byte{}, token.NewFileSet()
	for _, pkg := range p.needed {
		for _, name := range pkg.IgnoredGoFiles {
			if !pkg.own() || isTestFile(name) {
				continue
			}
			if f, err := parseFile(fset, root, filepath.Join(pkg.Dir, name)); err == nil {
				files[f.Path] = instrument.Blind(fset, f.Syntax, f.Source, f.Name)
			}
		}
	}
	return files
}
