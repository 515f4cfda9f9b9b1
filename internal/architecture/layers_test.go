// Package architecture_test holds the packages to depending one way.
package architecture_test

import (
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

// A layer's packages may depend, directly or not, on each other and on the
// layers that it uses, which stand above it. "/..." takes in the folders below.
type layer struct{ name, uses, packages string }

var layers = []layer{
	{"base", "", `
		internal/atomicfile internal/buildtags internal/cache internal/charset internal/cloneset internal/config
		internal/detector internal/git internal/htmlpage internal/inert internal/input internal/jdk internal/jvmlex
		internal/lock internal/mutant internal/process internal/review internal/sandbox internal/scratch internal/sheet
		internal/term internal/tree`},

	// Scenarios. None of these layers uses one for code.
	{"model", "base", "gherkin trace trace/wire internal/steptext"},
	{"recording", "base model", "internal/doctor internal/record internal/seal internal/sources internal/stored"},
	{"runners", "base model recording", "trace/godog/... trace/jvm"},
	{"comparison", "base model", "pat"},
	{"reports", "base model comparison", "report"},
	{"gate", "base model recording comparison", "internal/baseline internal/history internal/prune"},
	{"experiments", "base model recording comparison", `
		inject/... internal/audit internal/experiment internal/glue internal/labels internal/plant internal/score internal/unfold`},

	// Code. The benchmark runs the detector as it does any other.
	{"syntax", "base", "internal/syntax/..."},
	{"clones", "base syntax", "clone"},
	{"equivalence", "base syntax", "internal/equiv/..."},
	{"benchmark", "base model comparison experiments syntax", "internal/bench/... internal/corpus internal/mutate internal/validate"},

	{"commands", "base model recording runners comparison reports gate experiments syntax clones equivalence benchmark", "internal/cli cmd/bddup"},
	{"tests", "base model recording comparison", "features trace/runnertest internal/architecture internal/browsertest internal/e2e/... internal/pattest internal/perf"},
}

// pure is all that pat may import: nothing that reads, writes or starts anything.
var pure = strings.Fields(`
	bytes cmp container/heap crypto/sha256 encoding/binary encoding/hex errors fmt hash hash/maphash index/suffixarray
	iter maps math math/bits regexp slices sort strconv strings sync sync/atomic time unicode unicode/utf8 ` +
	module + "gherkin " + module + "trace " + module + "internal/render/words")

// graph has the imports of each package, by its folder.
type graph map[string][]string

// readGraph takes the files of every platform and build tag, but not what tests import.
func readGraph(t *testing.T) graph {
	g, root := graph{}, os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(file string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case e.IsDir() && file != "." && (e.Name() == "testdata" || e.Name()[0] == '.' || file == "examples"):
			return fs.SkipDir
		case path.Ext(file) != ".go":
			return nil
		}
		dir := path.Dir(file)
		if g[dir] = slices.Clip(g[dir]); strings.HasSuffix(file, "_test.go") {
			return nil
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range syntax.Imports {
			g[dir] = append(g[dir], strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func matches(pattern, pkg string) bool {
	top, below := strings.CutSuffix(pattern, "/...")
	return pkg == top || below && strings.HasPrefix(pkg, top+"/")
}

func layerOf(pkg string) (layer, bool) {
	for _, l := range layers {
		if slices.ContainsFunc(strings.Fields(l.packages), func(pattern string) bool { return matches(pattern, pkg) }) {
			return l, true
		}
	}
	return layer{}, false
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
				if l, placed := layerOf(next); placed && l.name != own.name && !slices.Contains(strings.Fields(own.uses), l.name) {
					found = append(found, fmt.Sprintf("%s: %s must not use %s", chains[next], own.name, l.name))
				} else {
					queue = append(queue, next)
				}
			}
		}
	}
	for _, imported := range g["pat"] {
		if !slices.Contains(pure, imported) {
			found = append(found, "pat -> "+imported+": it is not known to be free of I/O")
		}
	}
	return found
}

func TestPackagesDependOneWay(t *testing.T) {
	g := readGraph(t)
	for _, violation := range g.violations() {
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
		for _, pattern := range strings.Fields(l.packages) {
			if !slices.ContainsFunc(slices.Collect(maps.Keys(g)), func(pkg string) bool { return matches(pattern, pkg) }) {
				t.Errorf("%s is in the table, and is no package", pattern)
			}
		}
	}
}

func TestAWrongImportIsFound(t *testing.T) {
	for want, g := range map[string]graph{
		"internal/new is in no layer":                          {"internal/new": nil},
		"gherkin -> pat: model must not use comparison":        {"gherkin": {module + "pat"}},
		"pat -> trace/jvm: comparison must not use runners":    {"pat": {module + "trace/jvm"}},
		"pat -> os: it is not known":                           {"pat": {"os"}},
		"report -> internal/inert -> clone: reports must not":  {"report": {module + "internal/inert"}, "internal/inert": {module + "clone"}},
		"internal/bench -> internal/cli: benchmark must not":   {"internal/bench": {module + "internal/cli"}},
		"internal/cli -> internal/e2e: commands must not use ": {"internal/cli": {module + "internal/e2e"}},
	} {
		if got := strings.Join(g.violations(), "\n"); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
