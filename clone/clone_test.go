package clone

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func detect(t testing.TB, name, source string, o Options) *Result {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	r, err := Detect(t.Context(), []string{path}, o)
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Unparsed) > 0 {
		t.Fatalf("%v in\n%s", r.Unparsed, source)
	}
	return r
}

func pairsOf(r *Result) string {
	var pairs []string
	for _, p := range r.Pairs {
		pairs = append(pairs, fmt.Sprintf("%d-%d~%d-%d", p.A.Start, p.A.End, p.B.Start, p.B.End))
	}
	return strings.Join(pairs, " ")
}

const tally = `func tally(n int, step int) int {
	sum := 0
	top := 1
	for i := 0; i < n; i++ {
		if i > top {
			top = pick(i, step)
		}
		sum += weigh(n, top)
	}
	show("total", sum, n)
	return sum
}
`

func TestWhatEachVariantSees(t *testing.T) {
	renameAll := []string{"tally", "fold", "step", "by", "sum", "acc", "top", "best", "pick", "choose",
		"weigh", "cost", "show", "say", "total", "all", "(n", "(m", " n;", " m;", " n)", " m)"}
	loop := tally[strings.Index(tally, "\tfor"):strings.Index(tally, "\tshow")]
	for name, c := range map[string]struct {
		edits []string
		want  string // the type by basic, flexible and full; 0 is no clone
	}{
		"layout":             {[]string{"\t", " ", ", ", ", // why\n", "sum := 0\n", "sum:=0;", "n)\n", "n,\n)\n"}, "111"},
		"one name":           {[]string{"pick", "choose"}, "222"},
		"a name in 4 lines":  {[]string{"top", "best"}, "022"},
		"all names":          {renameAll, "002"},
		"renamed and edited": {append([]string{"\treturn sum", "\tdefer done()\n\treturn acc"}, renameAll...), "003"},
		"an expression": {[]string{"< n", "< (n*n + step - 1)", "(n,", "((n*n + step - 1),", ", n)", ", (n*n + step - 1))",
			"(i,", "((i*i + step - 1),"}, "003"},
		"three names and an expression": {[]string{"sum", "acc", "top", "best", "step", "by", "(n,", "(7*n,"}, "003"},
		"a line more":                   {[]string{"\treturn", "\tflush()\n\treturn"}, "333"},
		"a long line more": {[]string{"\treturn", "\tf(a, b, c, d, e, g, h, j, k, l, m, o, p, q, r, s, t, u, v, w)\n\treturn"},
			"303"},
		"reordered": {[]string{"\tsum := 0\n\ttop := 1\n", "", "\treturn", "\ttop := 1\n\tsum := 0\n\treturn",
			loop, "", "sum, n)\n", "sum, n)\n" + loop}, "333"},
		"another loop": {[]string{"for i := 0; i < n; i++ {", "{\ni := 0\nfor i < n {",
			"top)\n\t}", "top)\ni++\n}\n}"}, "033"},
		"another body": {[]string{loop, "top, sum = max(n, 3), min(step, 9)\n"}, "000"},
	} {
		got := ""
		for _, v := range []variant{basic, flexible, full} {
			r := detect(t, "a.go", "package p\n"+tally+strings.NewReplacer(c.edits...).Replace(tally),
				Options{Variant: string(v), Threshold: 0.3})
			kind := 0
			for _, p := range r.Pairs {
				if kind = p.Type; p.Similarity < 0.7 || (p.Similarity == 1) != (kind == 1 || kind == 2 && v == full) {
					t.Errorf("%s by %s: type %d has similarity %v", name, v, kind, p.Similarity)
				}
			}
			got += fmt.Sprint(kind)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestSimilarityIsTheShareOfLines(t *testing.T) {
	source := "package p\n" + tally + strings.Replace(tally, "top := 1", "top := 2\nreset()", 1)
	// They share 11 lines, of the longer one's 13.
	if r := detect(t, "a.go", source, Options{Variant: "basic", Threshold: 0.16}); len(r.Pairs) != 1 || r.Pairs[0].Similarity != 0.846 {
		t.Errorf("got %v", r.Pairs)
	}
	if r := detect(t, "a.go", source, Options{Variant: "basic", Threshold: 0.15}); len(r.Pairs) != 0 {
		t.Errorf("beyond the threshold: %v", r.Pairs)
	}
}

func TestShortFunctionsNeedNamesInCommon(t *testing.T) {
	for source, want := range map[string]int{
		"func a() int { return width }\nfunc b() int { return age }":                                                                             0,
		"func a() error { open(); read(); return nil }\nfunc b() error { wash(); dry(); return nil }":                                            0,
		"func a() error { open(f); read(f); return nil }\nfunc b() error { open(f); read(g); return nil }":                                       1,
		"func a(x []T) (n int) { for _, v := range x { n += v }; return n }\nfunc b(y []U) (s int) { for _, e := range y { s += e }; return s }": 1,
		"func a(x []T) (n int) { for _, v := range x { n += v }; return n }\nfunc b(y []U) (s int) { for _, e := range z { q += s }; return y }": 0,
	} {
		if r := detect(t, "a.go", "package p\n"+source, Options{Threshold: 0.3}); len(r.Pairs) != want {
			t.Errorf("%d pairs in\n%s", len(r.Pairs), source)
		}
	}
}

func TestShortFunctionsInCAndJava(t *testing.T) {
	const fill = `int[] fill(int[] spare) { if (spare.length < this.items.length) { spare = Pool.take(this.items.length); }
		Bulk.move(items, spare, items.length); return spare; }`
	for name, c := range map[string]struct {
		file, a string
		edits   []string
		want    int // the type, or 0
	}{
		"renamed and edited": {"A.java", fill, []string{"fill(", "into(int[] from, ", "this.", "", "items", "from", "spare", "to"}, 3},
		"other calls":        {"A.java", fill, []string{"Pool.take", "Log.warn", "Bulk.move", "send", "this.", "", "length", "SIZE", "<", "=="}, 0},
		"other instructions": {"a.c", `int f(int v) { __asm__("bswap %0" : "=r"(v) : "r"(v)); return v; }`, []string{"bswap", "not"}, 0},
		"another type":       {"a.c", `int f(int v) { __asm__("bswap %0" : "=r"(v) : "r"(v)); return v; }`, []string{"int", "long"}, 2},
		"guarded wrappers":   {"a.c", "int f(char *p) { if (!p) return -1; return call(SYS_unlink, p, 0); }", []string{"unlink", "chdir"}, 0},
		"no recursion":       {"A.java", "A cut(int from, int to) { cache = null; super.cut(from, to); return this; }", []string{"cut", "add"}, 0},
		"an idiom": {"a.c", "int f(char *s, ...) { int r; va_list ap; va_start(ap, s); r = print(s, ap); va_end(ap); return r; }",
			[]string{"f(", "g(FILE *in, int n, ", "print(", "scan(in, n, "}, 0},
		"the same idiom": {"a.c", "int f(char *s, ...) { int r; va_list ap; va_start(ap, s); r = print(s, ap); va_end(ap); return r; }",
			[]string{"print(", "scan("}, 0},
		"recursion": {"a.c", "int f(int n) { if (n < 2) return n; else return f(n - 1) + f(n - 2); }",
			[]string{"int", "long", "return", "return", "f(", "g(", "n <", "k <", "n;", "k;", "n -", "k -", "n)", "k)", "< 2", "< 3"}, 2},
	} {
		source := c.a + "\n" + strings.NewReplacer(c.edits...).Replace(c.a)
		if c.file == "A.java" {
			source = "class A {\n" + source + "}"
		}
		got := 0
		for _, p := range detect(t, c.file, source, Options{Threshold: 0.3}).Pairs {
			got = p.Type
		}
		if got != c.want {
			t.Errorf("%s: type %d, want %d, in\n%s", name, got, c.want, source)
		}
	}
}

func TestWhatFullDisregards(t *testing.T) {
	const a = `void f(Job j) { if (Queue.open()) j.wake(); else j.park(); List<Slot> free = Queue.slots("to be used", "to be used");
		try { free.get(0).put(j); } catch (Full e) { retry(); } }`
	for _, edit := range [][]string{
		{"j.wake();", "{ j.wake(); }", "j.park();", "{ j.park(); }", "free", "spare"},
		{"retry()", "Audit.JOBS.errors.flush()"},
		{"List<Slot>", "java.util.List<org.shop.jobs.Slot>", "Queue.", "com.shop.Queue."},
		{"to be used", "not yet taken", "free.", "spare.", "void", "public void"},
	} {
		source := "class A {\n" + a + "\n" + strings.NewReplacer(edit...).Replace(a) + "}"
		if r := detect(t, "A.java", source, Options{Threshold: 0.01}); len(r.Pairs) != 1 {
			t.Errorf("no clone in\n%s", source)
		}
	}
}

func TestSequences(t *testing.T) {
	body := tally[strings.Index(tally, "\n")+1 : strings.Index(tally, "\treturn")]
	host := func(statements string) string { return "func host() {\ndefer stop()\n" + statements + "select {}\n}\n" }
	for name, c := range map[string]struct{ source, want string }{
		"within other code":  {tally + host(body), "3-11~16-24"},
		"renamed":            {tally + host(strings.NewReplacer("sum", "acc", "top", "best").Replace(body)), "3-11~16-24"},
		"with a gap":         {tally + host(strings.Replace(body, "\tshow", "go flush()\nshow", 1)), "3-11~16-25"},
		"edited deep inside": {tally + host(strings.NewReplacer("i > top", "ok(i)", "top := 1", "top := 1 + n").Replace(body)), "3-11~16-24"},
		"twice in a row":     {host(body + body), "4-12~13-21"},
		"too short":          {tally + host("sum := 0\ntop := 1\n"), ""},
	} {
		o := Options{Granularity: "sequence", Threshold: 0.3, MinLines: 5}
		if got := pairsOf(detect(t, "a.go", "package p\n"+c.source, o)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNestedFragments(t *testing.T) {
	literal := "run(" + strings.Replace(strings.TrimSpace(tally), " tally", "", 1) + ")\n"
	wrapper := "func wrap() {\n" + literal + "}\n"
	for name, c := range map[string]struct{ source, granularity, want string }{
		"not against what holds it":    {wrapper, "function", ""},
		"not within a pair":            {wrapper + wrapper, "function", "2-15~16-29"},
		"side by side in one function": {"func steps() {\n" + literal + literal + "}\n", "function", "3-14~15-26"},
		"outer blocks only":            {tally + tally, "block", "2-13~14-25"},
		"a block that was moved": {tally + "func other() {\nfor range 3 {\nif i > top {\ntop = pick(i, step)\n}\nsum += weigh(n, top)\n}\na()\nb()\nc()\n}\n",
			"block", "5-10~15-20"},
	} {
		o := Options{Granularity: c.granularity, Threshold: 0.3, MinLines: 3}
		if got := pairsOf(detect(t, "a.go", "package p\n"+c.source, o)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLimitsOnLines(t *testing.T) {
	for o, want := range map[Options]int{{MinLines: 12, MaxLines: 12}: 2, {MinLines: 13}: 0, {MaxLines: 11}: 0} {
		if r := detect(t, "a.go", "package p\n"+tally+tally, o); r.Fragments != want {
			t.Errorf("%+v: %d fragments", o, r.Fragments)
		}
	}
	squeezed := strings.NewReplacer("{\n", "{", "\n", ";").Replace(tally)
	if got := pairsOf(detect(t, "a.go", "package p\n"+tally+squeezed, Options{MinLines: 8})); got != "2-13~14-14" {
		t.Errorf("a copy on one line: got %q", got)
	}
}
