// Package architecture_test holds the packages to depending one way.
package architecture_test

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/bddup/bddup/"

// A layer is some folders with all below them; the longest folder that holds a package
// decides. Its packages may depend, directly or not, on each other and on the layers that it
// uses, which stand above it, and on all that those may use.
type layer struct{ name, uses, folders string }

var layers = []layer{
	{"base", "", "internal/sys internal/render internal/config"},
	{"model", "base", "gherkin trace/."},
	{"wire", "model", "trace/wire"},
	{"interface", "wire", "trace/runner"},
	{"runners", "interface", "trace"}, // any other folder there
	{"recording", "interface", "trace/record trace/seal trace/store"},
	{"comparison", "model", "pat"},
	{"glue", "model", "glue"},
	{"pipeline", "recording comparison glue", "check"},
	{"reports", "comparison", "report"},
	{"experiments", "recording comparison glue", "inject"},
	{"clones", "experiments", "clone"},
	{"server", "pipeline reports", "internal/lsp"},
	{"commands", "runners server clones", "internal/cli cmd packaging"},
	{"tests", "recording comparison", "features trace/runnertest internal"},
}

// pure is all that pat may import: nothing that reads, writes or starts anything.
var pure = strings.Fields(`
	bytes cmp container/heap crypto/sha256 encoding/binary encoding/hex errors fmt hash hash/maphash index/suffixarray
	iter maps math math/bits regexp runtime slices sort strconv strings sync sync/atomic time unicode unicode/utf8 ` +
	module + "gherkin " + module + "trace " + module + "pat/rank " + module + "internal/render/words")

// graph has the imports of each package, by its folder.
type graph map[string][]string

// eachFile visits the Go files of every platform and build tag, but no tests.
func eachFile(t *testing.T, visit func(file string, source []byte)) {
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(file string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case e.IsDir() && file != "." && (e.Name() == "testdata" || e.Name()[0] == '.' || file == "examples"):
			return fs.SkipDir
		case path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(root, file)
		visit(file, source)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func readGraph(t *testing.T) graph {
	g := graph{}
	eachFile(t, func(file string, source []byte) {
		syntax, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		imports := g[path.Dir(file)]
		for _, spec := range syntax.Imports {
			imports = append(imports, strings.Trim(spec.Path.Value, `"`))
		}
		g[path.Dir(file)] = imports
	})
	return g
}

// layerOf places a package. A folder that ends in "/." holds only its own.
func layerOf(pkg string) (layer, bool) {
	for folder := pkg + "/."; folder != "."; folder = path.Dir(folder) {
		for _, l := range layers {
			if slices.Contains(strings.Fields(l.folders), folder) {
				return l, true
			}
		}
	}
	return layer{}, false
}

func (l layer) mayUse(other layer) bool {
	return l.name == other.name || slices.ContainsFunc(layers, func(used layer) bool {
		return slices.Contains(strings.Fields(l.uses), used.name) && used.mayUse(other)
	})
}

// violations gives, for each package, the shortest chain of imports into each package that it must not reach.
func (g graph) violations() (found []string) {
	for _, pkg := range slices.Sorted(maps.Keys(g)) {
		own, placed := layerOf(pkg)
		if !placed {
			found = append(found, pkg+" is in no layer; add it to the table")
			continue
		}
		chains := map[string]string{pkg: pkg}
		for queue := []string{pkg}; len(queue) > 0; queue = queue[1:] {
			for _, imported := range g[queue[0]] {
				next, ours := strings.CutPrefix(imported, module)
				if !ours || chains[next] != "" {
					continue
				}
				chains[next] = chains[queue[0]] + " -> " + next
				if l, placed := layerOf(next); placed && !own.mayUse(l) {
					found = append(found, fmt.Sprintf("%s: %s must not use %s", chains[next], own.name, l.name))
				} else {
					queue = append(queue, next)
				}
			}
		}
	}
	for _, imported := range slices.Concat(g["pat"], g["pat/rank"]) {
		if !slices.Contains(pure, imported) {
			found = append(found, "pat -> "+imported+": it is not known to be free of I/O")
		}
	}
	return found
}

func TestPackagesDependOneWay(t *testing.T) {
	for _, violation := range readGraph(t).violations() {
		t.Error(violation)
	}
	var above []string
	for _, l := range layers {
		for _, used := range strings.Fields(l.uses) {
			if !slices.Contains(above, used) {
				t.Errorf("%s uses %s, which does not stand above it", l.name, used)
			}
		}
		above = append(above, l.name)
	}
}

func TestInternalIsASmallPart(t *testing.T) {
	internal, all := 0, 0
	eachFile(t, func(file string, source []byte) {
		lines := bytes.Count(source, []byte("\n"))
		if all += lines; strings.HasPrefix(file, "internal/") {
			internal += lines
		}
	})
	if 100*internal > 15*all {
		t.Errorf("internal/ has %d of %d source lines, over 15%%; move what is not plumbing to its subject",
			internal, all)
	}
}

func TestAWrongImportIsFound(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"new", "os", "new is in no layer"},
		{"pat", "os", "pat -> os: it is not known"},
		{"gherkin", module + "pat", "gherkin -> pat: model must not use comparison"},
		{"trace", module + "trace/wire", "model must not use wire"},
		{"trace/ruby/probe", module + "trace/record", "runners must not use recording"},
		{"trace/jvm", module + "check/doctor", "runners must not use pipeline"},
		{"check/new", module + "trace/ruby", "pipeline must not use runners"},
		{"inject", module + "clone/syntax", "experiments must not use clones"},
		{"internal/cli", module + "internal/e2e", "commands must not use tests"},
		{"report", module + "internal/render/new", "report -> internal/render/new -> clone: reports must not"},
	} {
		g := graph{c.from: {c.to}, "internal/render/new": {module + "clone"}}
		if got := strings.Join(g.violations(), "\n"); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
