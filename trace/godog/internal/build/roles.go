package build

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// testWords are the folder names that teams give to test code.
var testWords = strings.Fields(`test tests testing testutil testutils testhelper testhelpers testsupport testkit testlib
	bdd e2e acceptance features steps stepdefs step_definitions stepdefinitions glue godog cucumber
	mock mocks fake fakes stub stubs fixture fixtures support`)

// assignRoles decides for each file whether it is glue, and whether its
// exported functions are the public API.
func assignRoles(packages []*instrument.Package, p *project, r Request) error {
	helpers := testPackages(packages, p)
	for _, pkg := range packages {
		for _, f := range pkg.Files {
			f.Glue = helpers[pkg.Path] || !isPlain(f)
		}
	}
	markHandlers(packages)
	for _, pkg := range packages {
		for spreadGlue(pkg) {
		}
	}
	used := map[string]bool{}
	for _, pkg := range packages {
		for _, f := range pkg.Files {
			api, glue := matchAny(r.API, pkg, f, used), matchAny(r.Glue, pkg, f, used)
			// A pattern for a package does not mean its tests or its steps.
			api = api && (isPlain(f) || namesFile(r.API, pkg, f))
			f.Glue = glue || f.Glue && !api
			f.API = !f.Glue && (api || len(r.API) == 0)
		}
	}
	for _, pattern := range slices.Concat(r.API, r.Glue) {
		if !used[pattern] && r.Strict {
			return fmt.Errorf("the pattern %q matches none of the packages that the suite is built from; "+
				"give an import path, a folder such as ./internal/... or a file such as steps/*.go", pattern)
		}
	}
	return nil
}

// testPackages finds the packages that are test code as a whole: those that
// look it, unless production code imports them.
func testPackages(packages []*instrument.Package, p *project) map[string]bool {
	test := map[string]bool{}
	for _, pkg := range slices.Concat(p.all, p.needed) {
		if pkg.own() && pkg.ForTest == "" {
			test[pkg.path()] = looksLikeTests(pkg)
		}
	}
	for changed := true; changed; {
		changed = false
		for _, pkg := range slices.Concat(p.all, p.needed) {
			if !pkg.own() || pkg.ForTest != "" || test[pkg.path()] || slices.Contains(pkg.Imports, godogPath) {
				continue
			}
			for _, imported := range pkg.Imports {
				changed = changed || test[imported]
				test[imported] = false
			}
		}
	}
	// If nothing else is left, the code that imports no godog is what is tested.
	isTested := func(pkg *instrument.Package) bool { return !test[pkg.Path] && slices.ContainsFunc(pkg.Files, isPlain) }
	if !slices.ContainsFunc(packages, isTested) {
		for _, pkg := range packages {
			if !slices.ContainsFunc(pkg.Files, func(f *instrument.File) bool {
				return !isTestFile(f.Path) && imports(f.Syntax, isGodog)
			}) {
				test[pkg.Path] = false
			}
		}
	}
	return test
}

func looksLikeTests(pkg *listed) bool {
	folders := strings.Split(strings.TrimPrefix(pkg.path(), pkg.Module.Path), "/")
	usesTesting := slices.Contains(pkg.Imports, "testing") && !slices.Contains(pkg.Imports, godogPath)
	return usesTesting && pkg.Name != "main" || slices.ContainsFunc(folders, func(word string) bool {
		return slices.Contains(testWords, word) || strings.HasSuffix(word, "steps") || strings.HasSuffix(word, "_test")
	})
}

// isPlain reports whether a file is no test and imports no godog.
func isPlain(f *instrument.File) bool { return !isTestFile(f.Path) && !imports(f.Syntax, isGodog) }

// spreadGlue marks the files that belong with a package's glue: those that use
// what it declares, and those that declare the receivers of its methods. It
// reports whether it found any.
func spreadGlue(pkg *instrument.Package) (changed bool) {
	home := func(obj types.Object) *instrument.File {
		for _, f := range pkg.Files {
			if declares(pkg, f, obj) {
				return f
			}
		}
		return nil
	}
	mark := func(f *instrument.File) {
		if f != nil && !f.Glue {
			f.Glue, changed = true, true
		}
	}
	for _, f := range pkg.Files {
		if isTestFile(f.Path) {
			continue
		}
		ast.Inspect(f.Syntax, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				if other := home(pkg.Info.Uses[n]); other != nil && other.Glue && pkg.Name != "main" {
					mark(f)
				}
			case *ast.FuncDecl:
				if fn, ok := pkg.Info.Defs[n.Name].(*types.Func); ok && f.Glue && n.Recv != nil {
					t := fn.Signature().Recv().Type()
					if p, ok := t.(*types.Pointer); ok {
						t = p.Elem()
					}
					if named, ok := t.(*types.Named); ok && !named.Obj().Exported() {
						mark(home(named.Obj()))
					}
				}
			}
			return true
		})
	}
	return changed
}

func matchAny(patterns []string, pkg *instrument.Package, f *instrument.File, used map[string]bool) (found bool) {
	for _, pattern := range patterns {
		namesPackage := match(pattern, strings.TrimSuffix(pkg.Path, "_test")) || match(pattern, path.Dir(f.Name))
		if namesPackage || namesFile([]string{pattern}, pkg, f) {
			used[pattern], found = true, true
		}
	}
	return found
}

func namesFile(patterns []string, pkg *instrument.Package, f *instrument.File) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		base := path.Base(f.Name)
		return strings.HasSuffix(pattern, ".go") &&
			(match(pattern, f.Name) || match(pattern, base) || match(pattern, pkg.Path+"/"+base))
	})
}

// match takes Go's "..." as well as a glob's "*" and "**".
func match(pattern, name string) bool {
	pattern = strings.ReplaceAll(strings.TrimPrefix(strings.TrimSuffix(pattern, "/"), "./"), "...", "**")
	ok, _ := doublestar.Match(pattern, name) // a malformed pattern matches nothing, which is reported
	return ok
}
