package instrument_test

import (
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace/godog/internal/instrument"
)

// rewriteGlue returns declarations with their probes. They may call other, which stands for production.
func rewriteGlue(t *testing.T, declarations string) string {
	dir, fset := t.TempDir(), token.NewFileSet()
	glue, production := filepath.Join(dir, "glue.go"), filepath.Join(dir, "other.go")
	must(t, os.WriteFile(glue, []byte("package forms\n"+declarations+"\n"), 0o600))
	must(t, os.WriteFile(production, []byte("package forms\nfunc other(...any) int { return 0 }\n"), 0o600))
	pkg := check(t, fset, "example.com/m/forms", "1.26", []string{glue, production})
	pkg.Files[0].Glue = true
	out := instrument.Rewrite(fset, []*instrument.Package{pkg})
	if pkg.Loose {
		t.Fatal("the package fell back to loose probes")
	}
	return string(out[glue])
}

func TestWhatOtherCodeCanReach(t *testing.T) {
	const common = `var n int; type stub struct{ n int }; var s stub; func get() int { return n }
func (s *stub) Error() string { n++; return "" }
`
	exposed := regexp.MustCompile(`WrittenOutside\((.*?)\); _bddup.ReadOutside\((.*?)\)`)
	for code, want := range map[string][2]string{
		`func f() { other(get()) }`:                               {},
		`func f() { g := get; other(g()) }`:                       {},
		`func f() { run(get) }; func run(g func() int) { g() }`:   {},
		`func f() (*stub, int, []any) { return &s, 0, nil }`:      {},
		`func f() { other(get) }`:                                 {"", "forms.n"},
		`func f() { g := get; go g() }`:                           {"", "forms.n"},
		`func f() { g := get; other(func() { g() }) }`:            {"", "forms.n"},
		`var table = map[string]func() int{"a": get}`:             {"", "forms.n"},
		`func f() { other(&n) }`:                                  {"forms.n", ""},
		`var list [2]int; var p = &list[1]`:                       {"forms.list", ""},
		`func f() { other(&s) }`:                                  {"forms.n stub.n", "forms.n"},
		`func f() error { return &s }`:                            {"forms.n stub.n", "forms.n"},
		`type w struct{ s *stub }; var all = []any{w{}}`:          {"forms.n stub.n w.s", "forms.n"},
		`func f() { id(&s) }; func id[T any](v T) T { return v }`: {"forms.n stub.n", "forms.n"},
	} {
		lists := exposed.FindStringSubmatch(strings.NewReplacer(`"`, "", ",", "").Replace(rewriteGlue(t, common+code)))
		read := regexp.MustCompile(` ?g@\S+`).ReplaceAllString(lists[2], "")
		if got := [2]string{lists[1], read}; got != want {
			t.Errorf("%s: written and read are %q, want %q", code, got, want)
		}
	}
}

func TestATableIsKnownByItsValueUnlessGlueMayChangeIt(t *testing.T) {
	const table = "type row struct{ n int }; func (r *row) set() {}; var rows = []row{{1}}\n"
	for use, changes := range map[string]bool{
		`other(rows[0].n, len(rows))`: false, `for _, r := range rows { r.n++ }`: false, `r := rows[0]; r.set()`: false,
		`rows = nil`: true, `rows[0].n++`: true, `(rows[0]).n = 2`: true, `rows[0].set()`: true,
		`other(&rows[0].n)`: true, `other(rows)`: true, `clear(rows)`: true,
	} {
		out := rewriteGlue(t, table+"func f() { "+use+" }")
		if isOuter := strings.Contains(out, `example.com/m/forms.rows`); isOuter != changes {
			t.Errorf("%s: the table may change is %t", use, isOuter)
		}
	}
}

func TestWhatIsNotFollowed(t *testing.T) {
	reason := regexp.MustCompile(`glue ([a-z ]+) \(glue.go`)
	for body, want := range map[string]string{
		`for i := 0; i < 3; i++ { other(i) }`:         "",
		`for i := other(); i < 3; i += 2 {}`:          "",
		`for i := 0; i < 3; i += other() {}`:          "has a loop that does not count",
		`for i := 0; i < 3; { i += other() }`:         "has a loop that does not count",
		`for i := 0; i < 3; i++ { other(&i) }`:        "has a loop that does not count",
		`again: if other() > 0 { goto again }`:        "uses goto",
		`switch { case true: fallthrough; default: }`: "uses fallthrough",
		`<-make(chan int)`:                            "uses channels",
		`_ = recover()`:                               "recovers from panics",
	} {
		got := ""
		if found := reason.FindStringSubmatch(rewriteGlue(t, "func f() { "+body+" }")); found != nil {
			got = found[1]
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}
