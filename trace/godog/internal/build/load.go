package build

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/gcexportdata"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Name, Dir, Export, ForTest string
	GoFiles, CgoFiles, IgnoredGoFiles      []string
	Imports, Deps, EmbedFiles              []string
	ImportMap                              map[string]string
	Module                                 *module
	Error                                  *struct{ Err string }
}

type module struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
	Replace                       *module
}

// path is the import path without the suffix of a test variant.
func (p *listed) path() string {
	path, _, _ := strings.Cut(p.ImportPath, " [")
	return path
}

func (p *listed) isTestMain() bool {
	return p.Name == "main" && strings.HasSuffix(p.ImportPath, ".test")
}

// own reports whether the package is the user's: in a main module, or in a
// folder that one has put in place of a dependency.
func (p *listed) own() bool {
	return p.Module != nil && !p.isTestMain() && !strings.HasPrefix(p.Module.Path, "github.com/cucumber/") &&
		(p.Module.Main || p.Module.Replace != nil && p.Module.Replace.Version == "")
}

// project is the user's code as the go command sees it.
type project struct {
	// all has the packages of the main modules, and needed those that the
	// suites are built from, with their export data.
	all, needed []*listed
	// suites are the folders, below the project's, whose tests run godog.
	suites []string
	// roots are the folders of the user's modules, and of those of their packages
	// that lie where no pattern finds them, such as in vendor.
	roots []string
	godog *listed
}

const listFields = "-json=ImportPath,Name,Dir,ForTest,Imports,Module,Error"

func loadProject(ctx context.Context, t *toolchain, r Request) (*project, error) {
	modules, err := list[module](ctx, t, slices.Concat([]string{"-m", "-json"}, r.Flags)...)
	if err != nil {
		return nil, err
	}
	p := &project{}
	patterns := slices.Concat([]string{"-e", "-test", listFields + ",Deps"}, r.Flags)
	for _, m := range modules {
		p.roots, patterns = append(p.roots, m.Dir), append(patterns, packagesIn(m.Dir)...)
	}
	if p.all, err = list[listed](ctx, t, patterns...); err != nil {
		return nil, err
	}
	tests, programs := p.findSuites(r.Root)
	if len(tests) == 0 {
		return p, nil
	}
	if err := p.need(ctx, t, slices.Concat([]string{"-test"}, r.Flags, tests)); err != nil {
		return nil, err
	}
	// A suite that starts programs may build the module's own, with the overlay.
	startsPrograms := slices.ContainsFunc(p.needed, func(pkg *listed) bool {
		return pkg.own() && slices.Contains(pkg.Imports, "os/exec")
	})
	if len(programs) > 0 && (startsPrograms || r.Programs) {
		err = p.need(ctx, t, slices.Concat(r.Flags, programs))
	}
	return p, err
}

// findSuites notes the suites below root. It returns the packages that run godog, and the other programs.
func (p *project) findSuites(root string) (tests, programs []string) {
	for _, pkg := range p.all {
		switch runsGodog := slices.Contains(pkg.Deps, godogPath); {
		case pkg.isTestMain() && runsGodog:
			path := strings.TrimSuffix(pkg.ImportPath, ".test")
			if tests = append(tests, path); tree.Within(pkg.Dir, root) {
				p.suites = append(p.suites, pkg.Dir)
			}
		case pkg.Name == "main" && !pkg.isTestMain() && pkg.ForTest == "" && runsGodog:
			tests = append(tests, pkg.ImportPath)
		case pkg.Name == "main" && !pkg.isTestMain() && pkg.ForTest == "":
			programs = append(programs, pkg.ImportPath)
		}
	}
	return tests, programs
}

// packagesIn returns the patterns for all packages of a module. The go command matches
// nothing below a folder such as _x or testdata, even if the pattern starts there.
func packagesIn(dir string) []string {
	if !isSkipped(dir) {
		return []string{filepath.Join(dir, "...")}
	}
	patterns := []string{dir}
	entries, _ := os.ReadDir(dir) // the go command will report it
	for _, e := range entries {
		sub := filepath.Join(dir, e.Name())
		if e.IsDir() && !isSkipped(e.Name()) && !tree.HasAny(sub, "go.mod") {
			patterns = append(patterns, filepath.Join(sub, "..."))
		}
	}
	return patterns
}

func (p *project) need(ctx context.Context, t *toolchain, args []string) error {
	fields := listFields + ",Export,GoFiles,CgoFiles,IgnoredGoFiles,EmbedFiles,ImportMap"
	packages, err := list[listed](ctx, t, append([]string{"-e", "-export", "-deps", fields}, args...)...)
	for _, pkg := range packages {
		if pkg.ImportPath == godogPath {
			p.godog = pkg
		}
		if pkg.own() && !pkg.Module.Main && pkg.Module.Dir != "" && !slices.Contains(p.roots, pkg.Module.Dir) {
			p.roots = append(p.roots, pkg.Module.Dir)
		}
		holdsIt := func(root string) bool { return reaches(root, pkg.Dir) }
		if pkg.own() && pkg.Dir != "" && !slices.ContainsFunc(p.roots, holdsIt) {
			p.roots = append(p.roots, pkg.Dir)
		}
	}
	p.needed = append(p.needed, packages...)
	return err
}

// check parses and type-checks the user's packages. One that does not compile
// is left out, so that the compiler reports it at the user's own columns.
func (p *project) check(fset *token.FileSet, root string) ([]*instrument.Package, map[string][]byte, error) {
	exports := map[string]string{}
	fullest := map[string]*listed{}
	for _, pkg := range p.needed {
		exports[pkg.ImportPath] = pkg.Export
		other := fullest[pkg.path()]
		if pkg.own() && pkg.Export != "" && (other == nil || len(pkg.GoFiles) > len(other.GoFiles)) {
			fullest[pkg.path()] = pkg
		}
	}
	var chosen []*listed
	for _, pkg := range p.needed {
		if fullest[pkg.path()] == pkg {
			chosen = append(chosen, pkg)
		}
	}
	packages := make([]*instrument.Package, len(chosen))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, pkg := range chosen {
		group.Go(func() (err error) {
			packages[i], err = typeCheck(fset, root, pkg, exports)
			return err
		})
	}
	err := group.Wait()
	unprobed := map[string][]byte{}
	for _, pkg := range chosen {
		for _, name := range pkg.IgnoredGoFiles {
			if f, err := parseFile(fset, root, filepath.Join(pkg.Dir, name)); err == nil && !isTestFile(name) {
				unprobed[f.Path] = instrument.Blind(fset, f.Syntax, f.Source, f.Name)
			}
		}
	}
	return packages, unprobed, err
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

func typeCheck(fset *token.FileSet, root string, pkg *listed, exports map[string]string) (*instrument.Package, error) {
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
		f, err := parseFile(fset, root, filepath.Join(pkg.Dir, name))
		if err != nil {
			return nil, err
		}
		p.Files, syntax = append(p.Files, f), append(syntax, f.Syntax)
	}
	config := types.Config{
		Importer:    &importer{fset, pkg.ImportMap, exports, map[string]*types.Package{}},
		FakeImportC: true,
		Error:       func(error) { p.Loose = true },
	}
	p.Types, _ = config.Check(p.Path, fset, syntax, p.Info) // Error has seen to it
	return p, nil
}

// importer reads the export data that the user's compiler wrote.
type importer struct {
	fset     *token.FileSet
	rename   map[string]string
	exports  map[string]string
	packages map[string]*types.Package
}

func (i *importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := i.packages[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	f, err := os.Open(i.exports[cmp.Or(i.rename[path], path)])
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()    // it was only read
	r, err := gcexportdata.NewReader(f) //nolint:staticcheck // up to Go 1.27, export data comes in an archive
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(r, i.fset, i.packages, path)
}
