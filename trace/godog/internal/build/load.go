package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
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
	// suites are built from. go list gives those for the arguments in listings.
	all, needed []*listed
	listings    [][]string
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
	args = append([]string{"-e", "-deps", fields}, args...)
	p.listings = append(p.listings, args)
	packages, err := list[listed](ctx, t, args...)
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

// compile has the compiler go through the needed packages, which gives each its export data or its error.
func (p *project) compile(ctx context.Context, t *toolchain) error {
	p.needed = nil
	for _, args := range p.listings {
		packages, err := list[listed](ctx, t, append([]string{"-export"}, args...)...)
		if err != nil {
			return err
		}
		p.needed = append(p.needed, packages...)
	}
	return nil
}
