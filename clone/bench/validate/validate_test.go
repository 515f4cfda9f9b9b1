package validate

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

const original = `int total(int[] prices, int limit) {
    int sum = 0;
    String note = "none";
    for (int i = 0; i < prices.length; i++) {
        if (prices[i] > limit) {
            note = describe(prices[i], limit);
            continue;
        }
        sum += prices[i] * 2;
    }
    log.info(note);
    return sum;
}`

const unrelated = `void close(Socket peer) throws IOException {
    try {
        while (!queue.isEmpty()) {
            peer.getOutputStream().write(queue.poll());
        }
    } finally {
        peer.close();
        listeners.forEach(Listener::closed);
    }
}`

func changed(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(original) }

func TestJudge(t *testing.T) {
	renamed := changed("total", "a", "prices", "b", "limit", "c", "sum", "d", "note", "e", "describe", "f", "log.info", "g.h", "none", "x")
	shorter := changed("    log.info(note);\n", "", "            continue;\n", "", "    int sum = 0;\n", "")
	reordered := `int total(int[] prices, int limit) {
		for (int i = 0; i < prices.length; i++) { sum += prices[i] * 2; if (prices[i] > limit) { note = describe(prices[i], limit); continue; } }
		log.info(note); String note = "none"; int sum = 0; return sum; }`
	for name, c := range map[string]struct {
		a, b, operator string
		want           Outcome
	}{
		"layout and comments":        {original, changed("\n", " /* a */ // b\r\n", " = ", "="), "mCW_A", Valid},
		"begins within a comment":    {original, " * it's the sum\n */ " + original, "mCW_A", Valid},
		"ends within a comment":      {original, original + " /* next: " + unrelated, "mCW_A", Valid},
		"all renamed":                {original, renamed, "mSRI", Valid},
		"renamed and edited":         {original, strings.Replace(renamed, "continue;", "", 1), "mSRI", Unsure},
		"lines deleted":              {original, shorter, "mDLs", Valid},
		"deleted by no operator":     {original, shorter, "mCW_A", Unsure},
		"reordered":                  {original, reordered, "mROS", Valid},
		"reordered by no operator":   {original, reordered, "mCW_A", Unsure},
		"unrelated":                  {original, unrelated, "mILs", Invalid},
		"unrelated, after a reorder": {original, unrelated, "mROS", Invalid},
		"a small part of the other":  {original, original + strings.Repeat(unrelated, 4), "mILs", Invalid},
		"two tables":                 {strings.Repeat("put(1, a);", 20), strings.Repeat(`add("x", b);`, 20), "mSRI", Unsure},
		"tiny":                       {"return a;", "return a;", "mCW_A", Unsure},
		"only comments":              {"// a", "// a", "mCW_A", Invalid},
		"too many tokens":            {original, strings.Repeat(";", manyTokens+1), "mCW_A", Unsure},
		"too many bytes":             {original, strings.Repeat(" ", maxBytes+1), "mCW_A", Unsure},
	} {
		got := Judge("java", []byte(c.a), []byte(c.b), []string{c.operator})
		if got.Outcome != c.want || got.Reason == "" {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
		if back := Judge("java", []byte(c.b), []byte(c.a), []string{c.operator}); back != got {
			t.Errorf("%s: %+v one way and %+v the other", name, got, back)
		}
	}
	if got := Judge("cobol", []byte(original), []byte(original), nil); got.Outcome != Unsure {
		t.Errorf("an unknown language: %+v", got)
	}
}

func TestStatementsOfEachLanguage(t *testing.T) {
	short := strings.NewReplacer(nameShape, "n", literalShape, "l", " ", "")
	for _, c := range []struct{ language, source, want string }{
		{"c", "#if A\nfor (;;) { p = \"//\\\"\"; /* ; */ x = 1.5e-3f; }\n#endif", "#ifn|for(;;){|n=l;|n=l;|}|#n"},
		{"csharp", `case 'a': s = @"c:\" + $"{x}"; F(() => { G(); });`, "casel:|n=l+l;|n(()=>{|n();|}|);"},
		{"java", "s = \"\"\"\n \"; \"\"\"; int v1 = .5;", "n=l;|nn=l;"},
		{"go", "s := `a\n\"` // x\nif f(a,\nb) { return }\ni++", "n:=l|ifn(n,n){|return|}|n++"},
	} {
		if got := short.Replace(strings.Join(read(c.language, []byte(c.source)).statements, "|")); got != c.want {
			t.Errorf("%s: got %s, want %s", c.language, got, c.want)
		}
	}
}

func TestInOrderAgreesWithThePlainTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() []string {
		items := make([]string, random.IntN(200))
		for i := range items {
			items[i] = string(rune('a' + random.IntN(5)))
		}
		return items
	}
	for range 200 {
		a, b := draw(), draw()
		above := make([]int, len(b)+1)
		for _, x := range a {
			row := make([]int, len(b)+1)
			for j, y := range b {
				if row[j+1] = max(row[j], above[j+1]); x == y {
					row[j+1] = above[j] + 1
				}
			}
			above = row
		}
		if got, want := inOrder(a, b), float64(above[len(b)])/float64(max(len(a), len(b), 1)); got != want {
			t.Fatalf("%v and %v: got %v, want %v", a, b, got, want)
		}
	}
}

func TestTheBenchmarkOwesNothingToTheDetector(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".", "../corpus").Output()
	if err != nil || !strings.Contains(string(out), "/clone/bench/mutate\n") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for path := range strings.FieldsSeq(string(out)) {
		if path == "github.com/bddup/bddup/clone" {
			t.Errorf("imports %s", path)
		}
	}
}
