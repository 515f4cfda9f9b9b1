package glue

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/bddup/bddup/internal/sys/buildtags"
	"github.com/bddup/bddup/internal/sys/tree"
)

// loadGo indexes the modules of the given files, which import godog.
func (x *Index) loadGo(ctx context.Context, dir string, files, command []string) error {
	modules := map[string][]string{}
	var roots []string
	for _, name := range files {
		path := filepath.Join(dir, name)
		root := filepath.Dir(path)
		for root != dir && !tree.HasAny(root, "go.mod") {
			root = filepath.Dir(root)
		}
		if modules[root] == nil {
			roots = append(roots, root)
		}
		modules[root] = append(modules[root], path)
	}
	for _, root := range roots {
		m := &goModule{Index: x, dir: dir, fset: token.NewFileSet()}
		loaded, err := packages.Load(&packages.Config{
			Context: ctx, Dir: root, Tests: true, BuildFlags: flagsFor(modules[root], command), Fset: m.fset,
			Mode: packages.LoadSyntax,
		}, "./...")
		if err != nil && len(roots) > 1 && ctx.Err() == nil {
			x.warnf("the module in %s is left out: %v", root, err)
			continue
		}
		if err != nil {
			return fmt.Errorf("cannot load the Go packages in %s: %w", root, err)
		}
		if err := m.read(loaded, modules[root]); err != nil {
			return err
		}
	}
	return nil
}

var buildFlag = regexp.MustCompile(`(?:^|[\s=])--?(tags|mod|modfile)(?:=|\s+)("[^"]*"|'[^']*'|[^\s"']+)`)

// buildFlags finds the flags that decide which files are compiled. It looks
// inside words too, for "sh -c" and "GOFLAGS=".
func buildFlags(command []string) (flags []string) {
	for i, word := range command {
		if word == "-args" {
			break
		}
		name, value, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
		if strings.HasPrefix(word, "-") && slices.Contains([]string{"tags", "mod", "modfile"}, name) {
			if !joined && i+1 < len(command) {
				value = command[i+1]
			}
			flags = append(flags, "-"+name+"="+value)
			continue
		}
		for _, m := range buildFlag.FindAllStringSubmatch(word, -1) {
			flags = append(flags, "-"+m[1]+"="+strings.Trim(m[2], `"'`))
		}
	}
	return flags
}

// A goFile is a file with the package that it was checked in.
type goFile struct {
	syntax *ast.File
	pkg    *packages.Package
}

// A goModule is one module while it is indexed. Its maps go by the position of
// a name's declaration, which a package shares with its variant for tests.
type goModule struct {
	*Index
	dir       string
	fset      *token.FileSet
	functions map[token.Pos]*ast.FuncDecl
	// values has nil for a variable that is not assigned exactly once.
	values map[token.Pos]*goValue
}

func (m *goModule) read(loaded []*packages.Package, wanted []string) error {
	m.functions, m.values = map[token.Pos]*ast.FuncDecl{}, map[token.Pos]*goValue{}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(a.ID, b.ID) })
	var files []goFile
	seen := map[string]bool{}
	for _, pkg := range loaded {
		for _, syntax := range pkg.Syntax {
			path := m.fset.File(syntax.FileStart).Name()
			name := m.span(syntax).File
			if seen[path] || !filepath.IsLocal(name) || filepath.Ext(name) != ".go" {
				continue
			}
			if seen[path] = true; slices.Contains(wanted, path) && len(pkg.Errors) > 0 {
				return fmt.Errorf("the glue does not compile: %w; "+
					"mend it, or give the test command with its build tags after --", pkg.Errors[0])
			}
			source, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			m.declare(goFile{syntax, pkg})
			if m.sources[name] == nil { // a workspace shows a module more than once
				m.sources[name], files = source, append(files, goFile{syntax, pkg})
			}
		}
	}
	for _, f := range files {
		m.findRegistrations(f)
	}
	return nil
}

func (m *goModule) span(n ast.Node) Span {
	file := m.fset.File(n.Pos())
	return Span{tree.Relative(m.dir, file.Name()), file.Offset(n.Pos()), file.Offset(n.End())}
}

// BuildFlags returns the flags with which the go command compiles the glue of the project in dir.
func (x *Index) BuildFlags(dir string, command []string) []string {
	var paths []string
	for _, d := range x.Definitions {
		if path := filepath.Join(dir, d.File); len(paths) == 0 || paths[len(paths)-1] != path {
			paths = append(paths, path)
		}
	}
	return flagsFor(paths, command)
}

// flagsFor adds the tags that hide the files, unless the user has chosen tags.
func flagsFor(paths, command []string) []string {
	flags := buildFlags(command)
	if tags := buildtags.Needed(paths); len(tags) > 0 && !strings.Contains(os.Getenv("GOFLAGS"), "-tags=") {
		// Of two -tags, the later counts.
		return append([]string{"-tags=" + strings.Join(tags, ",")}, flags...)
	}
	return flags
}
