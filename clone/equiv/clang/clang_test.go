//go:build unix

package clang_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/clone/equiv/clang"
	"github.com/bddup/bddup/clone/equiv/subject"
)

type study struct {
	subject.Language
	functions map[string]*subject.Function
	leftOut   map[string]string
}

// open extracts the .c files among those given.
func open(t *testing.T, files map[string]string) study {
	t.Helper()
	dir := t.TempDir()
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[name]), 0o600); err != nil {
			t.Fatal(err)
		}
		if filepath.Ext(name) == ".c" {
			paths = append(paths, path)
		}
	}
	l, err := clang.Open(t.Context(), t.TempDir(), subject.Limits{Tests: 100, Elements: 100, Timeout: 500 * time.Millisecond, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	functions, leftOut, err := l.Extract(t.Context(), paths)
	if err != nil {
		t.Fatal(err)
	}
	s := study{l, map[string]*subject.Function{}, map[string]string{}}
	for _, f := range functions {
		s.functions[f.Name] = f
	}
	for _, f := range leftOut {
		s.leftOut[f.Name] = f.Kind + ": " + f.Detail
	}
	return s
}

func (s study) prepare(t *testing.T, name string) subject.Prepared {
	t.Helper()
	if s.functions[name] == nil {
		t.Fatalf("%s is left out: %v", name, s.leftOut)
	}
	p, err := s.Prepare(t.Context(), s.functions[name])
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func run(t *testing.T, p subject.Prepared, inputs ...subject.Input) (outcomes []string) {
	t.Helper()
	all, err := p.Run(t.Context(), inputs, subject.Mode{})
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range all {
		parts := append([]string{o.Result, o.Printed}, o.Args...)
		if o.Status != subject.Finished {
			parts = []string{string(o.Status), o.Detail}
		} else if o.Globals != nil {
			parts = append(parts, fmt.Sprint(o.Globals))
		}
		outcomes = append(outcomes, strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "; "))
	}
	return outcomes
}

func input(t *testing.T, args string) (in subject.Input) {
	t.Helper()
	if err := json.Unmarshal([]byte("["+args+"]"), &in.Args); err != nil {
		t.Fatal(err)
	}
	return in
}

func TestOutcomes(t *testing.T) {
	t.Parallel()
	cases := []struct {
		name, code string
		// runs has arguments and their outcome by turns.
		runs []string
	}{
		{"small", `unsigned char small(unsigned char c) { return c; }`,
			[]string{"255", "255", "256", "unfit", "-1", "unfit", "1.5", "unfit"}},
		{"huge", `uint64_t huge(uint64_t n) { return n; }`, []string{"18446744073709551615", "18446744073709551615", "-1", "unfit"}},
		{"negate", `double negate(float x) { return -x; }`,
			[]string{"0", "0", `"NaN"`, "NaN", `"+Inf"`, "-Inf", "0.1", "unfit", "16777216", "-16777216"}},
		{"abs", `int abs(int n) { return 7; }`, []string{"-3", "7"}},
		{"flags", `typedef struct { int a : 3; unsigned b : 9; bool c; char name[4]; } bits; bits flags(bits v) { v.a--; v.b++; return v; }`,
			[]string{`[-3, 300, 1, "ab"]`, `{-4, 301, 1, "ab"}`, `[4, 0, 0, ""]`, "unfit"}},
		{"corner", `void corner(int m[][2]) { m[1][1] = m[0][0]; }`,
			[]string{"[[1,2],[3,4]]", "[[1, 2], [3, 1]]", "[[1,2]]", "undefined behaviour; an invalid access to memory"}},
		{"swap", `void swap(char **s) { char *t = s[0]; s[0] = s[1]; s[1] = t; }`, []string{`["a","é"]`, `["\xe9", "a"]`, `["a","a"]`, ""}},
		{"append", `void append(char *s) { strcat(s, "@x"); }`, []string{`"a"`, `"a@x"`}},
		{"find", `char *find(char *s, char c) { return strchr(s, c); }`,
			[]string{`"abc", 98`, `element 1 of the argument "abc"`, `"abc", 1`, "null"}},
		{"wipe", `void *wipe(void *p, size_t n) { return memset(p, 'x', n); }`, []string{`"abc", 2`, `element 0 of the argument "abc"; "xxc"`}},
		{"wide", `void wide(wchar_t *s) { while (*s) s++; *s = 7; }`, []string{"[1,2]", "[1, 2, 7]"}},
		{"peek", `int peek(const char *s, int n) { return s[n]; }`, []string{`"a", 1`, "0",
			`"a", 2`, "undefined behaviour; it reads memory that was not set", `"a", 8`, "undefined behaviour; an invalid access to memory"}},
		{"copy", `char *copy(const char *s) { return strcpy(malloc(50), s); }`, []string{`"abc"`, `"abc"`}},
		{"literal", `const char *literal(void) { return "abc"; }`, []string{"", `"abc"`}},
		{"partly", `struct two { int a, b; } partly(int n) { struct two t; t.a = n; return t; }`, []string{"0", "{0, unset}"}},
		{"release", `void release(int *p) { free(p); }`, []string{"[1]", "freed"}},
		{"dangle", `int *dangle(int n) { int *p = &n; return p; }`,
			[]string{"1", "undefined behaviour; it leaves a pointer to no object that is known to live"}},
		{"fresh", `int total = 5; int fresh(int n) { return total += n; }`,
			[]string{"1", "6; map[total:6]", "1", "6; map[total:6]", "0", "5"}},
		{"mark", `int grid[500][500]; void mark(int n) { grid[n][499] = grid[0][n] = n; }`,
			[]string{"300", "map[grid:[0][300] = 300, [300][499] = 300]", "0", ""}},
		{"vast", `int *vast(int n) { return calloc(n, sizeof(int)); }`,
			[]string{"500000", "over a limit; output", "1000000", "timed out; more than 50004 steps", "2", "[0, 0]"}},
		{"counter", `int counter(void) { static int n; return n++; }`, []string{"", "0 (in call 2: 1)", "", "0 (in call 2: 1)"}},
		{"memo", `int memo(int n) { static int seen; if (!seen) seen = n; return seen; }`, []string{"1", "1", "2", "2"}},
		{"dice", `int dice(int n) { int r = rand(); srand(1); return r == rand() && rand() != r; }`, []string{"1", "1 (in call 2: 0)", "2", "1 (in call 2: 0)"}},
		{"say", `void say(int n) { printf("%d", n); if (n) exit(3); }`, []string{"1", "exited; with status 3", "0", "0"}},
		{"divide", `int divide(int a, int b) { return a / b; }`,
			[]string{"1, 0", "crashed; division by zero, or its overflow", "6, 3", "2"}},
		{"forget", `int forget(int n) { if (n) return 0; }`,
			[]string{"0", "undefined behaviour; it reads memory that was not set", "1", "0"}},
		{"heap", `int heap(int n) { int *p = malloc(4); return *p > n; }`,
			[]string{"1", "undefined behaviour; it reads memory that was not set"}},
		{"checked", `int checked(int n) { assert(n); return n; }`, []string{"0", "crashed; aborted", "1", "1"}},
		{"spin", `int spin(int n) { if (n) for (;;); return 0; }`, []string{"1", "timed out; more than 50006 steps", "0", "0"}},
		{"busy", `int busy(int n) { char b[1 << 20]; while (n) snprintf(b, sizeof b, "%999999d", n); return 0; }`,
			[]string{"1", "timed out", "0", "0"}},
		{"table", `int table(int n) { unsigned s = 0; for (int i = 0; i < 200000; i++) s += n; return s; }`, []string{"2", "400000"}},
		{"deep", `int deep(int n) { char b[4096] = {1}; return n ? deep(n) + b[0] : 0; }`, []string{"1", "over a limit; stack", "0", "0"}},
		{"hog", `int hog(long n) { return !malloc(n); }`, []string{"99999999999", "over a limit; memory", "1", "0"}},
		{"flood", `int flood(int n) { while (n) printf("%9999d", n); return 0; }`, []string{"1", "over a limit; output", "0", "0"}},
		{"main", `int main(int argc, char **argv) { puts(argv[argc - 1]); }`, []string{`1, ["a"]`, "0; a\n"}},
	}
	var source strings.Builder
	for _, c := range cases {
		if c.name != "abs" {
			source.WriteString(c.code + "\n")
		}
	}
	s := open(t, map[string]string{"snippet.c": source.String(), "own.c": cases[3].code})
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var inputs []subject.Input
			var want []string
			for pair := range slices.Chunk(c.runs, 2) {
				inputs, want = append(inputs, input(t, pair[0])), append(want, pair[1])
			}
			if got := run(t, s.prepare(t, c.name), inputs...); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestExtraction(t *testing.T) {
	t.Parallel()
	s := open(t, map[string]string{
		"a/shapes.h": "typedef long length; typedef struct { length w; char tag; } box; static inline int in_header(int n) { return n; }",
		"a/main.c": "\ufeff" + strings.ReplaceAll(`#include "shapes.h"
#include <conio.h>
struct node { struct node *next; };
union either { int i; float f; };
int helper(int), absent(int), mistaken(int);
extern int offset;
enum colour { RED, GREEN };
static int typed(const box *b, enum colour c) { return b->w + c; }
int uses_helper(int n) { return helper(in_header(n)) + offset; }
int old_style(a, b) int a; float b; { return a + b; }
int last(struct node *n) { return !n->next; }
int nothing(void);
int callback(int (*f)(int)) { return f(1); }
int variadic(int n, ...) { return n; }
union either mixed(int n) { return (union either){n}; }
int broken(int n) {
	return n +; /* } */
}
int uses_broken(int n) { return broken(n); }
int uses_absent(int n) { return absent(n); }
int uses_mistaken(int n) { return mistaken(n); }
int same(int) __attribute__((alias("uses_helper"))); int uses_alias(int n) { return same(n); }
void idle(int n) { n++; }
long now(void) { return time(0); }
int main(void) { return getchar(); }
`, "\n", "\r\n"),
		"a/helper.c": "int offset = 10; int helper(int n) { return n == 77 ? 0 : 2 * n; } double mistaken(double x) { return x; }",
		"b/helper.c": "int offset = 20; int helper(int n) { return 3 * n; }",
		"b/prose.c":  "This is not C.",
	})
	for name, want := range map[string]string{
		"last":          "circular struct: struct node leads to itself",
		"callback":      "unsupported parameter type: a function",
		"variadic":      "unsupported parameter type: a variable number of arguments",
		"mixed":         "unsupported result type: a union",
		"broken":        "does not compile: line 17: expected expression",
		"uses_broken":   "does not link: broken does not compile",
		"uses_mistaken": "defines mistaken with another type",
		"uses_alias":    "does not link: same is an alias",
		"idle":          "no inputs or outputs",
		"now":           "input or output is not by parameter: it uses time",
		"main":          "main function: it uses getchar",
		"":              "prose.c:1:1: error",
	} {
		if !strings.Contains(s.leftOut[name], want) {
			t.Errorf("%q is left out for %q, want %q", name, s.leftOut[name], want)
		}
	}
	if s.functions["in_header"] != nil {
		t.Error("a header's function is listed")
	}
	f := s.functions["typed"]
	want := []subject.Type{{Exact: "struct {long, char} *", Class: "set of struct {number, character}"},
		{Exact: "unsigned int", Class: "number"}}
	if f == nil || !slices.Equal(f.Params, want) || f.Line != 8 ||
		f.Source != "static int typed(const box *b, enum colour c) { return b->w + c; }" {
		t.Errorf("typed is %+v", f)
	}
	if _, err := s.Prepare(t.Context(), s.functions["uses_absent"]); fmt.Sprint(err) != "does not link: no given file defines absent" {
		t.Errorf("uses_absent: %v", err)
	}
	if got := run(t, s.prepare(t, "old_style"), input(t, "1, 2.5")); got[0] != "3" {
		t.Errorf("old_style returns %s", got)
	}
	p := s.prepare(t, "uses_helper")
	if got := run(t, p, input(t, "1")); got[0] != "12" || len(p.Branches()) != 5 {
		t.Errorf("with the nearest helper: got %s and %d branches", got, len(p.Branches()))
	}
}

func TestSearch(t *testing.T) {
	t.Parallel()
	s := open(t, map[string]string{"a.c": `
int narrow(double x) { return fabs(exp(x) - 1234.5) < 0.01; }
int never(double x) { return 0; }
int word(const char *s) { return strcmp(s, "open sesame") == 0; }
int no_word(const char *s) { return 0; }
int limit = 10;
int below(int n) { return n < limit; }
int below_ten(int n) { return limit < 0 ? 0 : n < limit; }
int up_to(long a, long b) { return 3 * a + 7 <= b - 100000; }
int short_of(long b, long a) { return 3 * a + 7 < b - 100000; }
`})
	for _, c := range []struct {
		a, b  string
		order []int
	}{{"narrow", "never", []int{0}}, {"word", "no_word", []int{0}}, {"below", "below_ten", []int{0}}, {"up_to", "short_of", []int{1, 0}}} {
		a, b := s.prepare(t, c.a), s.prepare(t, c.b)
		found, err := s.Separate(t.Context(), a, b, c.order, s.Shared(s.functions[c.a]))
		if err != nil || len(found.Inputs) == 0 || found.Complete {
			t.Fatalf("%s: %+v, %v", c.a, found, err)
		}
		in, swapped := found.Inputs[0], subject.Input{Globals: found.Inputs[0].Globals}
		for _, i := range c.order {
			swapped.Args = append(swapped.Args, in.Args[i])
		}
		if got := run(t, a, in)[0] + run(t, b, swapped)[0]; got != "10" {
			t.Errorf("%s and %s give %s on %s", c.a, c.b, got, in)
		}
	}
}

func TestOnlyScalarsAreProved(t *testing.T) {
	t.Parallel()
	s := open(t, map[string]string{"a.c": `
struct range { int low, high; };
struct range ordered(struct range r, char **unused) { return r.low > r.high ? (struct range){r.high, r.low} : r; }
struct range sorted(struct range r, char **unused) { if (r.high <= r.low) r = (struct range){r.high, r.low}; return r; }
int magic(int n, int ignored) { return is_magic(n); }
int head(int *a, int n) { return a[0]; }
int front(int *a, int n) { return *a; }
`, "b.c": `int is_magic(unsigned n) { if (n * 2654435761u == 12345u) return 1; return 0; }`})
	for _, c := range []struct {
		a, b   string
		proved bool
	}{{"ordered", "sorted", true}, {"head", "front", false}} {
		found, err := s.Separate(t.Context(), s.prepare(t, c.a), s.prepare(t, c.b), []int{0, 1}, s.Shared(s.functions[c.a]))
		if err != nil || found.Complete != c.proved {
			t.Errorf("%s: proved is %v, with %q and %v", c.a, found.Complete, found.Notes, err)
		}
	}

	// Only the solver finds this path, which is in another file. The parameter that does not steer it varies too.
	p := s.prepare(t, "magic")
	found, err := p.Explore(t.Context())
	if err != nil || !found.Complete {
		t.Fatalf("%q, %v", found.Notes, err)
	}
	ignored := map[string]bool{}
	for i, got := range run(t, p, found.Inputs...) {
		if got == "1" {
			ignored[string(found.Inputs[i].Args[1])] = true
		}
	}
	if len(ignored) < 2 {
		t.Errorf("on the rare path, the second argument is only %v", ignored)
	}
}
