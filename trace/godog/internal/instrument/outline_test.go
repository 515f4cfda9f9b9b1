package instrument_test

import (
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// outline returns that of some declarations. As glue, they may use what other.go declares.
func outline(t *testing.T, declarations string, glue bool) trace.Outline {
	dir, fset := t.TempDir(), token.NewFileSet()
	own, other := filepath.Join(dir, "own.go"), filepath.Join(dir, "other.go")
	must(t, os.WriteFile(own, []byte("package forms\n"+declarations+"\n"), 0o600))
	const production = "package forms\ntype Shop struct{ n int }\nfunc Open() int { return 0 }\n"
	must(t, os.WriteFile(other, []byte(production), 0o600))
	pkg := check(t, fset, "example.com/m/forms", "1.26", []string{own, other})
	pkg.Files[0].Glue = glue
	if instrument.Rewrite(fset, []*instrument.Package{pkg}); pkg.Loose {
		t.Fatal("the package fell back to loose probes")
	}
	return pkg.Files[0].Outline
}

func TestWhichEditsCanAffectCodeThatWasNotEdited(t *testing.T) {
	const code = `//IMPORTS
const limit = 3
type inner struct{ n int }
func (inner) size() int { return 1 }
type outer struct{ inner }
var table = []int{1}
func edited(n int) int { return n }
func kept() int { return min(limit, outer{}.size()) }
//MORE`
	before := outline(t, code, false)
	for _, c := range []struct {
		old, edit string
		all       bool
	}{
		{"return n }", "return n + 1 }", false},
		{"edited(n int) int", "edited(n int, m ...int) int", false},
		{"const", "// A remark.\n\nconst", false},
		{"n int }", "n int /* counted */ }", false},
		{"//MORE", "func helper() {}", false},
		{"//MORE", "func (outer) helper() {}", false},
		{"//IMPORTS", `import "cmp"; func least() int { return cmp.Or(1) }`, false},
		{"//IMPORTS", `import _ "cmp"`, true},
		{"= 3", "= 4", true},
		{"n int }", "n int `json:\"m\"` }", true},
		{"{1}", "{2}", true},
		{"//MORE", "func init() {}", true},
		{"//MORE", "func min(a, b int) int { return b }", true},
		{"//MORE", "func (outer) size() int { return 2 }", true},
		{"//MORE", `func (outer) String() string { return "" }`, true},
		{"func edited", "//go:noinline\nfunc edited", true},
	} {
		after := outline(t, strings.Replace(code, c.old, c.edit, 1), false)
		if all := after.Rest != before.Rest; all != c.all {
			t.Errorf("%s: that it can affect all is %t", c.edit, all)
		}
		kept := before.Bodies[len(before.Bodies)-1]
		isKept := func(b trace.Body) bool { return b.ID == kept.ID && b.Digest == kept.Digest }
		if !slices.ContainsFunc(after.Bodies, isKept) {
			t.Errorf("%s: a function that was not edited has changed", c.edit)
		}
	}
	if outline(t, code, true).Rest == outline(t, strings.Replace(code, "return n }", "return -n }", 1), true).Rest {
		t.Error("an edit of glue does not count for all")
	}
}

func TestWhatAFunctionDoesWithVariables(t *testing.T) {
	const common = `type box struct{ n int; p *int }; func (b *box) set() {}; func (b box) get() int { return b.n }
var (n int; b box; p *box; m map[int]int; rows map[int][]int; c chan int; e error; plain = Open; made = maker())
func maker() func() int { return nil }; var held []int; func keep(x map[int]int) (y map[int]int) { y = x; return }
func look(x map[int]int) { if x[0] > 0 { look(x) } }; func edit(x map[int]int) { look(x); x[0]++ }
`
	for code, want := range map[string]string{
		"_ = n + b.n + p.n + m[1] + rows[1][0] + len(rows)":                          "reads b m n p rows",
		"for range m {}; _ = e; _ = p == nil; plain()":                               "reads e m p plain",
		"n++; b.n = 1; p.n = 1; m[1] = 1; rows[1][0] = 1":                            "changes b m n p rows",
		"_ = &n; b.set(); p.set(); delete(m, 1); <-c":                                "changes b c m n p",
		"x := rows[1]; x = nil; look(m); for _, r := range rows { _ = r[0] + x[0] }": "reads m rows",
		"x, ok := rows[1]; y := x; y[0] = 1; _ = ok; edit(m)":                        "changes m rows",
		"keep(m); held = rows[1]":                                                    "changes m rows resets held",
		"_ = []any{b}; made()":                                                       "changes b made",
		"for _, row := range rows { row[0] = 1 }":                                    "changes rows",
		"n = 1; m = nil; m[1] = 1":                                                   "resets m n",
		"n = n + 1":                                                                  "reads n changes n",
		"if m == nil { m = map[int]int{} }":                                          "reads m changes m",
		"if n > 0 { return }; m = nil":                                               "reads n changes m",
	} {
		bodies := outline(t, common+"func f() { "+code+" }", false).Bodies
		f, got := bodies[len(bodies)-1], []string{}
		for i, names := range [][]string{f.Reads, f.Changes, f.Resets} {
			if len(names) > 0 {
				got = append(append(got, []string{"reads", "changes", "resets"}[i]), names...)
			}
		}
		if got := strings.ReplaceAll(strings.Join(got, " "), "example.com/m/forms.", ""); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestWhichGlueBuildsStateForScenarios(t *testing.T) {
	const common = "\ntype world struct{ n int }; func (w *world) steps() {}; func run(...func()) {}"
	for code, want := range map[string]bool{
		"func f() { n := 1; run(func() { _ = n }) }":        false,
		"func f() { run(func() { Open(); _ = &world{} }) }": false,
		"var w = &world{}":                                        false,
		"var n = Open()":                                          true,
		"func f() { Open() }":                                     true,
		"func f() { _ = new(Shop) }":                              true,
		"func f() { run((&world{}).steps) }":                      true,
		"func f() { var w world; run(w.steps) }":                  true,
		"func f() { m := map[int]int{}; run(func() { m[1]++ }) }": true,
	} {
		if got := outline(t, code+common, true).Bodies[0].Builds; got != want {
			t.Errorf("%s: got %t", code, got)
		}
	}
}

func TestAVariableIsFollowedIntoTheCallersOfItsGetter(t *testing.T) {
	for caller, want := range map[string]bool{
		"_ = get()[0]": false, "x := get(); _ = len(x)": false, "get()[0] = 1": true, "g := get; g()": true,
	} {
		body := outline(t, "func get() []int { return list }; var list []int; func f() { "+caller+" }", false).Bodies[0]
		if got := len(body.Changes) > 0; got != want {
			t.Errorf("%s: that the list may change is %t", caller, got)
		}
	}
}
