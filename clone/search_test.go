package clone

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bddup/bddup/clone/syntax"
)

// plainLCS fills the textbook table.
func plainLCS(a, b []uint32, _ int) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		above := slices.Clone(row)
		for k, y := range b {
			if row[k+1] = max(row[k], above[k+1]); x == y {
				row[k+1] = above[k] + 1
			}
		}
	}
	return row[len(b)]
}

func TestCommonInOrderIsTheLCS(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, length := range []int{1, 3, 8, 200} {
			sequence := rapid.SliceOfN(rapid.Uint32Range(0, 3), length, 2*length)
			a, b := sequence.Draw(t, "a"), sequence.Draw(t, "b")
			want := plainLCS(a, b, 0)
			for _, need := range []int{1, want - 1, want, want + 1} {
				if need < 1 || need > min(len(a), len(b)) {
					continue
				}
				if got := commonInOrder(a, b, need); want >= need && got != want || want < need && got >= need {
					t.Fatalf("needing %d: got %d, want %d", need, got, want)
				}
			}
		}
	})
}

// families draws Go functions, most of them edited or renamed copies of others.
func families(t *rapid.T) string {
	forms := []string{
		"A := B + 1", "A = B(C, 2)", "if A > B { return }", "for A := 0; A < B; A++ { C(A) }", "A.B(C)", "defer A()", "A[B]++",
		`A("B")`, "go func() { A(B); C++ }()", "var A, B C",
	}
	statement := func() string {
		word := rapid.SampledFrom(strings.Fields("va vb vc vd ve vf vg vh"))
		names := strings.NewReplacer("A", word.Draw(t, "A"), "B", word.Draw(t, "B"), "C", word.Draw(t, "C"))
		return names.Replace(rapid.SampledFrom(forms).Draw(t, "form"))
	}
	var bodies [][]string
	source := "package p\n"
	for range 16 {
		var body []string
		if len(bodies) > 0 && rapid.IntRange(0, 3).Draw(t, "copy") < 3 {
			body = slices.Clone(rapid.SampledFrom(bodies).Draw(t, "original"))
		} else {
			for range rapid.IntRange(1, 12).Draw(t, "length") {
				body = append(body, statement())
			}
		}
		for range rapid.IntRange(0, 3).Draw(t, "edits") {
			switch at := rapid.IntRange(0, len(body)-1).Draw(t, "at"); rapid.IntRange(0, 3).Draw(t, "edit") {
			case 0:
				body = slices.Insert(body, at, statement())
			case 1:
				body[at] = statement()
			case 2:
				body[0], body[at] = body[at], body[0]
			case 3:
				body = strings.Split(strings.NewReplacer("var ", "var ", "v", "vv").Replace(strings.Join(body, "\n")), "\n")
			}
		}
		bodies, source = append(bodies, body), source+"func f() {\n"+strings.Join(body, "\n")+"\n}\n"
	}
	return source
}

func TestIndexFindsWhatAllPairsDo(t *testing.T) {
	ctx, seen := t.Context(), map[int]int{}
	rapid.Check(t, func(t *rapid.T) {
		file, err := syntax.Parse(syntax.Go, families(t))
		if err != nil || len(file.Errors) > 0 {
			t.Fatal(err, file.Errors)
		}
		least := 1 - rapid.SampledFrom([]float64{0.3, 0, 0.1, 0.2, 0.5, 0.8}).Draw(t, "threshold")
		granularity := rapid.SampledFrom([]syntax.Granularity{syntax.Functions, syntax.Blocks}).Draw(t, "granularity")
		for _, v := range []variant{basic, flexible, full} {
			found, _ := file.Fragments(granularity)
			fragments := settings{}.fragmentsOf(newPrinter("a.go", file, v), found)
			fragments = fragments[:min(len(fragments), crowd)]
			want, got := map[[2]int32]match{}, map[[2]int32]match{}
			for i, a := range fragments {
				a.id = int32(i)
				for _, b := range fragments[:i] {
					if m := (judge{v, least, plainLCS}).compare(&b.profile, &a.profile); m.kind > 0 && !b.holds(a) {
						want[[2]int32{a.id, b.id}] = m
						seen[m.kind]++
					}
				}
			}
			links, err := search(ctx, fragments, judge{v, least, commonInOrder})
			for _, l := range links {
				got[[2]int32{l.from.id, l.to.id}] = l.match
			}
			if err != nil || len(links) != len(want) || !maps.Equal(got, want) {
				t.Fatalf("%s: %v\n got %v\nwant %v", v, err, got, want)
			}
		}
	})
	if len(seen) != 3 {
		t.Errorf("the pairs were of these types only: %v", seen)
	}
}

// generated returns n functions that differ in a name and a number, and in an operator for one in seven.
func generated(n int) string {
	var source strings.Builder
	source.WriteString("package p\n")
	for i := range n {
		fmt.Fprintf(&source, "func get%d(m *M) int {\n\tif m == nil {\n\t\treturn %d\n\t}\n\tm.load(func() {\n\t\tm.reads%s\n\t\tlog(m)\n\t\tflush()\n\t})\n\treturn m.size\n}\n",
			i, i, map[bool]string{true: "--", false: "++"}[i%7 == 0])
	}
	return source.String()
}

func TestACrowdIsOneClassWithFewPairs(t *testing.T) {
	const n = 2000
	twin := strings.Replace(strings.SplitAfter(generated(701), "size\n}\n")[700], "flush()", "flush(m)", 1)
	r := detect(t, "a.go", generated(n)+twin, Options{Threshold: 0.3, MinLines: 5})
	if len(r.Classes) != 1 || len(r.Classes[0].Fragments) != n+1 || !r.Classes[0].Crowded {
		t.Fatalf("%d classes, the first of %d", len(r.Classes), len(r.Classes[0].Fragments))
	}
	if most := crowd*crowd/2 + closest*n; len(r.Pairs) > most {
		t.Errorf("%d pairs, want at most %d", len(r.Pairs), most)
	}
	for _, p := range r.Pairs {
		if p.A.Name == "get700" && p.B.Name == "get700" {
			return
		}
	}
	t.Error("the pair of a function and its closest copy is not listed")
}
