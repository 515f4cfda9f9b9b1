package symex

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestExploreGivesOneInputForEachPath(t *testing.T) {
	t.Parallel()
	ir := compile(t, `
		int triangle(int a, int b, int c) { if (a == b) { if (b == c) return 3; return 2; } if (a == c) { if (a == b) return -1; return 1; } return 0; }
		int magic(unsigned n) { if (n * 2654435761u == 12345) return 1; return 0; }
		int word(const char *s) { if (!strcmp(s, "key")) return 1; return 0; }
		int window(double x) { if (x * x > 2 && x * x < 2.0000001 && sin(x) < 0) return 1; return 0; }
		int quotient(int n, int d) { return n / d + (n + 1 < n ? 5 : 6); }
		int unset(int n) { int r; if (n == 77) r = 1; return r; }
		int look(int *a, int i) { if (a[i] == 9 && i > 2) return 1; return 0; }
		int forever(int n) { while (n == 5) {} return 0; }
		int chance(int n) { return rand() + n; }
		int wide(int n) { long double x = n; return x; }`)
	for _, c := range []struct {
		name   string
		params []Shape
		paths  int
		note   string
		some   func(a []Value) bool
	}{
		{"triangle", []Shape{i32, i32, i32}, 4, "", func(a []Value) bool { return a[0].Bits == a[2].Bits && a[0].Bits != a[1].Bits }},
		{"magic", []Shape{u32}, 2, "", func(a []Value) bool { return uint32(a[0].Bits)*2654435761 == 12345 }},
		{"word", []Shape{text}, 5, "", func(a []Value) bool { return spelled(a[0]) == "key" }},
		{"window", []Shape{f64}, 4, "", func(a []Value) bool { return math.Abs(double(a[0])+math.Sqrt2) < 1e-7 }},
		{"quotient", []Shape{i32, i32}, 1, "", func(a []Value) bool { return a[1].Bits != 0 && integer(a[0]) != math.MaxInt32 }},
		{"unset", []Shape{i32}, 1, "", func(a []Value) bool { return a[0].Bits == 77 }},
		{"look", []Shape{ints, i32}, 3, "a longer array", func(a []Value) bool { return a[1].Bits == 3 && a[0].Elems[3].Bits == 9 }},
		{"forever", []Shape{i32}, 2, "limit on steps", func(a []Value) bool { return a[0].Bits == 5 }},
		{"chance", []Shape{i32}, 1, "rand is not modelled", nil},
		{"wide", []Shape{i32}, 1, "not modelled: sitofp", nil},
	} {
		r, err := Explore(t.Context(), Target{IR: ir, Function: c.name, Params: c.params}, nil, patient)
		if err != nil || len(r.Inputs) != c.paths || r.Complete != (c.note == "") || !strings.Contains(fmt.Sprint(r.Notes), c.note) ||
			c.some != nil && !slices.ContainsFunc(r.Inputs, func(in Input) bool { return c.some(in.Args) }) {
			t.Errorf("%s: %+v, %v", c.name, r, err)
		}
	}
}

// pair is two functions that are both called F.
type pair struct {
	name, a, b string
	params     []Shape
	// differ holds for just the inputs that tell them apart, and is nil if there are none.
	differ func(Input) bool
	// note is why there is no proof, though there is no difference.
	note  string
	setUp func(a, b *Target)
	order []int
}

func first(is int32) func(Input) bool {
	return func(in Input) bool { return integer(in.Args[0]) == is }
}

var point = Shape{Kind: Pointer, Len: 1, Elem: &Shape{Kind: Struct, Size: 16, Fields: []Field{{0, *text.Elem}, {8, ints}}}}

func withGlobal(name string) func(a, b *Target) {
	return func(a, b *Target) { a.Globals, b.Globals = []Global{{name, i32}}, []Global{{name, i32}} }
}

var pairs = []pair{
	{name: "bit tricks", params: []Shape{u32},
		a: `unsigned F(unsigned n) { return n % 8 + n / 4; }`, b: `unsigned F(unsigned n) { return (n >> 2) + (n & 7); }`},
	{name: "negative remainder", params: []Shape{i32},
		a: `int F(int n) { return n % 2 == 1; }`, b: `int F(int n) { return n & 1; }`,
		differ: func(in Input) bool { return integer(in.Args[0])%2 == -1 }},
	{name: "no branch on the way", params: []Shape{i32},
		a: `int F(int n) { return 0; }`, b: `int F(int n) { return (n ^ 0x5bd1e995) == 77; }`, differ: first(0x5bd1e995 ^ 77)},
	{name: "overflow is no difference", params: []Shape{i32},
		a: `int F(int n) { return n + 1 > n; }`, b: `int F(int n) { return 1; }`},
	{name: "wrapping is one", params: []Shape{u32},
		a: `int F(unsigned n) { return n + 1 > n; }`, b: `int F(unsigned n) { return 1; }`, differ: first(-1)},
	{name: "a bad shift is no difference", params: []Shape{u32},
		a: `unsigned F(unsigned n) { return 1u << n; }`, b: `unsigned F(unsigned n) { return 1u << n % 32; }`},
	{name: "always undefined", params: []Shape{i32}, note: "undefined behaviour",
		a: `int F(int n) { int r; return r; }`, b: `int F(int n) { return 1; }`},
	{name: "loop and recursion", params: []Shape{i32},
		a: `int F(int n) { int s = 0; for (int i = 1; i <= n && n < 6; i++) s += i; return s; }`,
		b: `int F(int n) { return n < 1 || n > 5 ? 0 : n + F(n - 1); }`},
	{name: "a loop without bound", params: []Shape{u32}, note: "limit",
		a: `unsigned F(unsigned n) { unsigned s = 0; while (s < n) s++; return s; }`, b: `unsigned F(unsigned n) { return n; }`},
	{name: "the order of parameters", params: []Shape{i32, i32}, order: []int{1, 0},
		a: `int F(int x, int y) { return x - y; }`, b: `int F(int y, int x) { return x - y; }`},
	{name: "a wider type", params: []Shape{i32}, setUp: func(_, b *Target) { b.Params = []Shape{i64} },
		a: `int F(int n) { return n / 2; }`, b: `long F(long n) { return n == -5 ? 0 : n < 0 ? -(-n >> 1) : n >> 1; }`, differ: first(-5)},
	{name: "a narrower type", params: []Shape{i64}, setUp: func(_, b *Target) { b.Params = []Shape{i32} },
		a: `long F(long n) { return n; }`, b: `int F(int n) { return n; }`},
	{name: "an unsigned result", params: []Shape{i32}, setUp: func(_, b *Target) { b.Result = &u32 },
		a: `int F(int n) { return n; }`, b: `unsigned F(int n) { return n; }`,
		differ: func(in Input) bool { return integer(in.Args[0]) < 0 }},
	{name: "the same float terms", params: []Shape{f64, f64},
		a: `double F(double x, double y) { if (exp(x) < -1) return y * x; return sin(x) / y; }`,
		b: `double F(double x, double y) { double e = exp(x), s = sin(x); return -1 > e ? x * y * 1 : s / y; }`},
	{name: "behind a branch that no input was found for", params: []Shape{f64}, note: "gave up",
		a: `int F(double x) { return 0; }`, b: `int F(double x) { if (exp(x) < -1) return 1; return 0; }`},
	{name: "a float boundary", params: []Shape{f64},
		a: `int F(double x) { return x * 3 + 1 > 100; }`, b: `int F(double x) { return x * 3 + 1 >= 100; }`,
		differ: func(in Input) bool { return float64(double(in.Args[0])*3)+1 == 100 }},
	{name: "NaN", params: []Shape{f32},
		a: `int F(float x) { return x < 1; }`, b: `int F(float x) { return !(x >= 1); }`,
		differ: func(in Input) bool { return math.IsNaN(float64(math.Float32frombits(uint32(in.Args[0].Bits)))) }},
	{name: "the theory of floats", params: []Shape{i32},
		a: `int F(int n) { return (float)n < 0; }`, b: `int F(int n) { return n < 0; }`},
	{name: "the sign of zero", params: []Shape{f64},
		a: `double F(double x) { return fabs(x); }`, b: `double F(double x) { return x < 0 ? -x : x; }`,
		differ: func(in Input) bool { return in.Args[0].Bits == 1<<63 }},
	{name: "a swap", params: []Shape{ints, i32},
		a:      `void F(int *a, int i) { int t = a[0]; a[0] = a[i]; a[i] = t; }`,
		b:      `void F(int *a, int i) { a[0] ^= a[i]; a[i] ^= a[0]; a[0] ^= a[i]; }`,
		differ: func(in Input) bool { return in.Args[1].Bits == 0 && in.Args[0].Elems[0].Bits != 0 }},
	{name: "memory behind a struct", params: []Shape{point},
		a: `struct p { char c; int *v; }; void F(struct p *p) { p->v[1] = 1; }`, b: `void F(struct p *p) { p->v[1] = p->c != 'x'; }`,
		differ: func(in Input) bool { return in.Args[0].Elems[0].Elems[0].Bits == 'x' }},
	{name: "the length of a string", params: []Shape{text}, note: "a longer array or string",
		a: `long F(char *s) { return strlen(s); }`, b: `long F(char *s) { char *p = s; while (*p) p++; return p - s; }`},
	{name: "a class of characters", params: []Shape{text},
		a: `void F(char *s) { if (isupper(*s)) *s += 32; }`, b: `void F(char *s) { if (*s >= 'A' && *s < 'Z') *s += 32; }`,
		differ: func(in Input) bool { return strings.HasPrefix(spelled(in.Args[0]), "Z") }},
	{name: "what C leaves open", params: []Shape{text}, note: "gave up",
		a: `int F(char *s) { return strcmp(s, ""); }`, b: `int F(char *s) { return *s != 0; }`},
	{name: "new memory", params: []Shape{i32},
		a:      `int *F(int n) { int *p = calloc(2, 4); p[1] = n; return p; }`,
		b:      `int *F(int n) { int *p = malloc(8); p[0] = n == 404; p[1] = n; return p; }`,
		differ: first(404)},
	{name: "a global", params: []Shape{i32}, setUp: withGlobal("total"),
		a: `int total; void F(int n) { total += n; }`, b: `void F(int n) { if (total != 31337) total += n; }`,
		differ: func(in Input) bool { return in.Globals["total"].Bits == 31337 && in.Args[0].Bits != 0 }},
	{name: "a static variable", params: []Shape{i32}, note: "static variable",
		a: `int F(int n) { static int calls; return calls++; }`, b: `int F(int n) { return 0; }`},
	{name: "the same print", params: []Shape{i32},
		a: `void F(int n) { printf("n=%d\n", n); }`, b: `void F(int n) { printf("%s=%i", "n", n); puts(""); }`},
	{name: "another print", params: []Shape{i32},
		a: `void F(int n) { printf("%d", n); }`, b: `void F(int n) { printf("%d", n + (n == 9001)); }`, differ: first(9001)},
	{name: "one exits", params: []Shape{i32}, note: "exits",
		a: `int F(int n) { if (n == 3) abort(); return n; }`, b: `int F(int n) { return n; }`},
}

func TestSeparate(t *testing.T) {
	t.Parallel()
	var source strings.Builder
	for i, p := range pairs {
		fmt.Fprintf(&source, "#define F a%[1]d\n%[2]s\n#undef F\n#define F b%[1]d\n%[3]s\n#undef F\n", i, p.a, p.b)
	}
	ir := compile(t, source.String())
	for i, p := range pairs {
		t.Run(p.name, func(t *testing.T) {
			a := Target{IR: ir, Function: fmt.Sprint("a", i), Params: p.params}
			b := Target{IR: ir, Function: fmt.Sprint("b", i), Params: p.params}
			if p.setUp != nil {
				p.setUp(&a, &b)
			}
			r, err := Separate(t.Context(), a, b, p.order, nil, patient)
			if err != nil || r.Complete != (p.differ == nil && p.note == "") || (len(r.Inputs) > 0) != (p.differ != nil) ||
				!strings.Contains(fmt.Sprint(r.Notes), p.note) {
				t.Fatalf("%+v, %v", r, err)
			}
			for _, in := range r.Inputs {
				if !p.differ(in) {
					t.Errorf("%+v does not tell them apart", in)
				}
			}
		})
	}
}

func TestGlobalsThatStartApartSpoilAProof(t *testing.T) {
	t.Parallel()
	target := func(start int) Target {
		return Target{IR: compile(t, fmt.Sprintf("int g = %d; int f(void) { return g; }", start)),
			Function: "f", Globals: []Global{{"g", i32}}}
	}
	one := target(1)
	for _, other := range []Target{one, target(2)} {
		if r, err := Separate(t.Context(), one, other, nil, nil, patient); err != nil || r.Complete != reflect.DeepEqual(one, other) {
			t.Errorf("%+v, %v", r, err)
		}
	}
}

func TestLimitsAndDamagedIR(t *testing.T) {
	ir := compile(t, `int f(int *a, int n) { int s = 0; for (int i = 0; i < n; i++) if (a[i % 4] * 7 > i) s++; return s; }`)
	target := Target{IR: ir, Function: "f", Params: []Shape{ints, i32}}
	limits := Limits{Paths: 12, Backstop: patient.Backstop}
	seeds := []Input{{Args: []Value{{Elems: make([]Value, 9)}, {Bits: 2}}}}
	r, err := Explore(t.Context(), target, seeds, limits)
	if err != nil || len(r.Inputs) != 12 || r.Complete || len(r.Inputs[1].Args[0].Elems) != 9 {
		t.Errorf("at the limit on paths: %+v, %v", r, err)
	}
	if again, _ := Explore(t.Context(), target, seeds, limits); !reflect.DeepEqual(r, again) {
		t.Errorf("the second search gave %+v, the first %+v", again, r)
	}
	for _, l := range []Limits{{Backstop: 1}, {Effort: 1}, {Steps: 1}} {
		if r, err := Explore(t.Context(), target, nil, l); err != nil || r.Complete || len(r.Notes) == 0 {
			t.Errorf("with %+v: %+v, %v", l, r, err)
		}
	}
	// Every way to lose a line of the IR must be survived.
	lines := strings.SplitAfter(string(ir), "\n")
	for i, line := range lines {
		damaged := target
		damaged.IR = []byte(strings.Join(slices.Concat(lines[:i], []string{line[:len(line)/2], "\n"}, lines[i+1:]), ""))
		if _, err := Explore(t.Context(), damaged, seeds, Limits{Effort: 1000, Steps: 1000}); err != nil {
			t.Errorf("with line %d cut: %v", i+1, err)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Explore(ended, target, nil, limits); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
