package build

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/buildtags"
	"github.com/bddup/bddup/internal/sys/tree"
)

const godogPath = "github.com/cucumber/godog"

// Module is a Go module with files that import godog.
type Module struct {
	// Dir is the module's root, or the searched folder if that lies within it.
	Dir string
	// Tags are the build tags that its suites need. Optional are those of
	// further suites, if some build without any.
	Tags, Optional []string
	// Overlooked is set if it lies in a folder that patterns leave out, such as _x or testdata.
	Overlooked bool
}

// isSkipped knows the folders that the go command does not read.
func isSkipped(folder string) bool {
	name := filepath.Base(folder)
	return isForeign(name) || name == "testdata" || name[0] == '_'
}

// isForeign knows the folders that hold no module of the user's. Those of a module cache have a version.
func isForeign(folder string) bool {
	name := filepath.Base(folder)
	return name == "vendor" || name == "node_modules" || name[0] == '.' || strings.Contains(name, "@v")
}

// reaches reports whether the go command gets from root to dir.
func reaches(root, dir string) bool {
	if !tree.Within(dir, root) {
		return false
	}
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || isSkipped(info.Name()) {
			return false
		}
	}
	return true
}

// Discover finds the modules at or below dir that use godog. The overlooked ones come last.
// It runs nothing.
func Discover(dir string) []Module {
	var modules []Module
	plain := map[string]bool{}
	for path := range tree.Files(dir, isForeign) {
		if !strings.HasSuffix(path, ".go") {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil || !bytes.Contains(source, []byte(godogPath)) {
			continue
		}
		syntax, _ := parser.ParseFile(token.NewFileSet(), path, source, parser.ImportsOnly)
		if syntax == nil || !imports(syntax, isGodog) {
			continue
		}
		tags, ok := buildtags.For(path, source)
		if !ok {
			continue
		}
		root := filepath.Dir(path)
		for root != dir && !tree.HasAny(root, "go.mod") {
			root = filepath.Dir(root)
		}
		if !reaches(root, filepath.Dir(path)) {
			continue
		}
		i := slices.IndexFunc(modules, func(m Module) bool { return m.Dir == root })
		if i < 0 {
			i, modules = len(modules), append(modules, Module{Dir: root, Overlooked: !reaches(dir, root)})
		}
		modules[i].Tags = slices.Compact(slices.Sorted(slices.Values(append(modules[i].Tags, tags...))))
		plain[root] = plain[root] || len(tags) == 0 && buildtags.IsSuite(path, source)
	}
	for i, m := range modules {
		if plain[m.Dir] {
			modules[i].Tags, modules[i].Optional = nil, m.Tags
		}
	}
	slices.SortFunc(modules, func(a, b Module) int {
		if a.Overlooked != b.Overlooked {
			return map[bool]int{true: 1, false: -1}[a.Overlooked]
		}
		return strings.Compare(a.Dir, b.Dir)
	})
	return modules
}

func isTestFile(path string) bool { return strings.HasSuffix(path, "_test.go") }

func isGodog(path string) bool {
	return path == godogPath || strings.HasPrefix(path, "github.com/cucumber/messages")
}

func imports(syntax *ast.File, match func(path string) bool) bool {
	return slices.ContainsFunc(syntax.Imports, func(spec *ast.ImportSpec) bool {
		return match(strings.Trim(spec.Path.Value, "\"`"))
	})
}
