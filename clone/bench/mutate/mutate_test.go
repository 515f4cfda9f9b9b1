//go:build cgo

package mutate

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/clone/syntax"
)

func parse(t *testing.T, language syntax.Language, g syntax.Granularity, text string) *Fragment {
	t.Helper()
	f, err := Parse(language, g, text)
	if err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	return f
}

// samples are the fragments of 15 lines or more in a language's test source.
func samples(t *testing.T, language syntax.Language, g syntax.Granularity) (found []*Fragment, stock *Stock) {
	t.Helper()
	paths, err := syntax.List([]string{filepath.Join("testdata", string(language))})
	if err != nil {
		t.Fatal(err)
	}
	source, err := syntax.Read(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	f, err := syntax.Parse(language, source)
	if err != nil || len(f.Errors) > 0 {
		t.Fatal(err, f.Errors)
	}
	stock = &Stock{}
	stock.Add(seeded(0), f)
	fragments, _ := f.Fragments(g)
	for _, fragment := range fragments {
		if fragment.EndLine-fragment.StartLine >= 14 {
			found = append(found, parse(t, language, g, f.Text(fragment.Node)))
		}
	}
	return found, stock
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// view is a fragment as the tests see it, apart from the operators' own check.
type view struct {
	text             string
	tokens, comments []string
	kinds            []syntax.Kind
	roles            map[syntax.Role]int
}

func look(f *Fragment) view {
	v := view{text: f.Text(), roles: map[syntax.Role]int{}}
	for i, token := range f.file.Tokens {
		if token.Kind == syntax.Comment {
			v.comments = append(v.comments, f.file.TokenText(i))
		} else {
			v.tokens, v.kinds = append(v.tokens, f.file.TokenText(i)), append(v.kinds, token.Kind)
		}
	}
	for _, n := range f.file.Nodes {
		v.roles[n.Role]++
	}
	return v
}

func (v view) lines() []string { return strings.Split(v.text, "\n") }

// within reports whether b is a with items added.
func within(a, b []string) bool {
	longer := len(b) > len(a)
	for _, item := range b {
		if len(a) > 0 && a[0] == item {
			a = a[1:]
		}
	}
	return longer && len(a) == 0
}

// substituted lists the tokens that differ, if all are of one kind and none was added or removed.
func substituted(a, b view, kind syntax.Kind) (at []int) {
	if !slices.Equal(a.kinds, b.kinds) {
		return nil
	}
	for i := range a.tokens {
		if a.tokens[i] != b.tokens[i] {
			if a.kinds[i] != kind {
				return nil
			}
			at = append(at, i)
		}
	}
	return at
}

// changedLines counts the lines of each between those that they share at their ends.
func changedLines(a, b view) (inA, inB int) {
	x, y := a.lines(), b.lines()
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return len(x), len(y)
}

// differsAsStated has a judge for each type of clone.
func differsAsStated(operator string, a, b view) bool {
	o, _ := Lookup(operator)
	judges := []func(string, view, view) bool{1: differsInLayout, differsInWords, differsInLines, differsInOrder}
	return judges[o.Type](operator, a, b)
}

func differsInLayout(operator string, a, b view) bool {
	opening := func(v view, mark string) []string {
		return slices.DeleteFunc(slices.Clone(v.comments), func(c string) bool { return !strings.HasPrefix(c, mark) })
	}
	same := func(mark string) bool { return slices.Equal(opening(a, mark), opening(b, mark)) }
	sameComments, grew := slices.Equal(a.comments, b.comments), len(b.lines())-len(a.lines())
	return slices.Equal(a.tokens, b.tokens) && map[string]bool{
		"mCW_A":   sameComments && grew == 0 && len(b.text) > len(a.text),
		"mCW_R":   sameComments && grew == 0 && len(b.text) < len(a.text),
		"mCC_BT":  !same("/*") && same("//"),
		"mCC_EOL": same("/*") && !same("//"),
		"mCF_A":   sameComments && grew == 1,
		"mCF_R":   sameComments && grew == -1,
	}[operator]
}

func differsInWords(operator string, a, b view) bool {
	switch operator {
	case "mSRI":
		at := substituted(a, b, syntax.Identifier)
		other := func(i int) bool { return a.tokens[i] != a.tokens[at[0]] || b.tokens[i] != b.tokens[at[0]] }
		return len(at) > 0 && !slices.ContainsFunc(at, other) &&
			!slices.Contains(b.tokens, a.tokens[at[0]]) && !slices.Contains(a.tokens, b.tokens[at[0]])
	case "mARI":
		return len(substituted(a, b, syntax.Identifier)) == 1
	case "mRL_N":
		return len(substituted(a, b, syntax.Number)) == 1
	case "mRL_S":
		return len(substituted(a, b, syntax.String)) == 1
	}
	return operator == "mRPE" && within(a.tokens, b.tokens) && len(a.lines()) == len(b.lines()) &&
		a.roles[syntax.Statement] == b.roles[syntax.Statement]
}

func differsInLines(operator string, a, b view) bool {
	old, changed := changedLines(a, b)
	added, oneLine := len(b.tokens)-len(a.tokens), old == 1 && changed == 1
	return map[string]bool{
		"mSIL": oneLine && added > 0 && added <= smallTokens+1,
		"mSDL": oneLine && added < 0 && -added <= smallTokens+1,
		"mILs": within(a.tokens, b.tokens) && old == 0 && changed == 1,
		"mDLs": within(b.tokens, a.tokens) && old > 0 && changed == 0,
		"mMLs": !slices.Equal(a.tokens, b.tokens) && old >= 1 && old <= 3 && changed >= 1 && changed <= old &&
			substituted(a, b, syntax.Identifier) == nil,
	}[operator]
}

func differsInOrder(operator string, a, b view) bool {
	moved := slices.Equal(slices.Sorted(slices.Values(a.tokens)), slices.Sorted(slices.Values(b.tokens)))
	loops := func(v view) int { return v.roles[syntax.For] + v.roles[syntax.While] }
	return !slices.Equal(a.tokens, b.tokens) &&
		map[string]bool{"mRDS": moved, "mROS": moved, "mCR": loops(a) == loops(b)}[operator]
}

func directives(v view) []string {
	return slices.DeleteFunc(v.lines(), func(line string) bool {
		return !strings.HasPrefix(strings.TrimSpace(line), "#") && !strings.Contains(line, "((x) * 2")
	})
}

func TestEachOperatorDiffersAsStated(t *testing.T) {
	for _, language := range syntax.Languages() {
		for _, g := range []syntax.Granularity{syntax.Functions, syntax.Blocks} {
			t.Run(string(language)+"/"+string(g), func(t *testing.T) {
				t.Parallel()
				fragments, stock := samples(t, language, g)
				for _, operator := range Operators() {
					made := map[string]bool{}
					for seed := range 12 {
						original, containment := fragments[seed%len(fragments)], float64(seed/6)*0.15
						mutant, err := Apply(original, []string{operator.Name},
							Options{Random: seeded(seed), Stock: stock, Containment: containment})
						if err != nil {
							continue
						}
						a, b := look(original), look(parse(t, language, g, mutant.Text()))
						made[b.text] = true
						if !differsAsStated(operator.Name, a, b) || !slices.Equal(directives(a), directives(b)) {
							t.Fatalf("%s, seed %d:\n%s", operator.Name, seed, b.text)
						}
						x, y := a.lines(), b.lines()
						for i := 0; float64(i) < containment*float64(len(x)); i++ {
							if x[i] != y[i] || x[len(x)-1-i] != y[len(y)-1-i] {
								t.Fatalf("%s, seed %d, edits line %d from an end:\n%s", operator.Name, seed, i+1, b.text)
							}
						}
					}
					if len(made) == 0 {
						t.Errorf("%s made no mutant", operator.Name)
					}
				}
			})
		}
	}
}

// outcomes lists the mutants of a block that 40 seeds give.
func outcomes(t *testing.T, language syntax.Language, text string, operators ...string) []string {
	t.Helper()
	var texts []string
	original := parse(t, language, syntax.Blocks, text)
	for seed := range 40 {
		if mutant, err := Apply(original, operators, Options{Random: seeded(seed)}); err == nil {
			texts = append(texts, mutant.Text())
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(texts)))
}

func TestLayoutKeepsTheMeaning(t *testing.T) {
	for _, c := range []struct {
		language              syntax.Language
		operator, text, never string
	}{
		{syntax.Go, "mCF_A", "{\n\treturn f(x)\n}", "return\n"},
		{syntax.Go, "mCF_R", "{\n\tf()\n\t(g)()\n}", "f() (g)"},
		{syntax.C, "mCF_R", "{\n  f(); // why\n  g();\n}", "why g"},
		{syntax.C, "mCW_R", "{\n  a = b - -c;\n}", "--"},
		{syntax.C, "mCW_R", "{\n  a = b / *c;\n}", "/*"},
		{syntax.CSharp, "mSRI", "{\n  n = f(n, m, m, $\"{n}\");\n}", "n2"},
	} {
		got := outcomes(t, c.language, c.text, c.operator)
		if len(got) == 0 || slices.ContainsFunc(got, func(text string) bool { return strings.Contains(text, c.never) }) {
			t.Errorf("%s of %q gave %q", c.operator, c.text, got)
		}
	}
}

func TestSwapsKeepDeclarationsFirst(t *testing.T) {
	for _, c := range []struct{ operator, text, want string }{
		{"mRDS", "{ int a = 1; int b = a + 1; char *c; }", "{ int a = 1; char *c; int b = a + 1; }"},
		{"mRDS", "{ int a = 1; n++; int b = n + 1; }", ""},
		// This swap would be a mere renaming.
		{"mRDS", "{ int a = 1; int b = 2; }", ""},
		{"mROS", "{ f(); int a = 1; g(a); a++; return; }", "{ f(); int a = 1; a++; g(a); return; }"},
	} {
		if got := strings.Join(outcomes(t, syntax.C, c.text, c.operator), "\n"); got != c.want {
			t.Errorf("%s of %q gave %q, want %q", c.operator, c.text, got, c.want)
		}
	}
}

func TestASequenceDoesNotUndoItself(t *testing.T) {
	got := outcomes(t, syntax.C, "{\n  a = b + 1;\n}", "mILs", "mDLs")
	if len(got) == 0 || slices.ContainsFunc(got, func(text string) bool { return strings.Contains(text, "a = b + 1") }) {
		t.Errorf("got %q", got)
	}
}

func TestASequenceIsEditedOnlyWithin(t *testing.T) {
	original := parse(t, syntax.C, syntax.Sequences, "  a = f(b, 1);\n  g(\"a\");")
	if lines, tokens := original.Size(); lines != 2 || tokens != 14 {
		t.Errorf("%d lines and %d tokens", lines, tokens)
	}
	for _, operator := range []string{"mCW_A", "mCW_R", "mCC_EOL", "mCF_A", "mCF_R", "mILs"} {
		for seed := range 10 {
			mutant, err := Apply(original, []string{operator}, Options{Random: seeded(seed)})
			if err != nil || mutant.file.Source != original.before+mutant.Text()+original.after ||
				!strings.HasSuffix(mutant.Text(), ";") || strings.HasPrefix(mutant.Text(), "\n") {
				t.Fatalf("%s, seed %d: %v", operator, seed, err)
			}
		}
	}
}

func TestFailuresSayWhy(t *testing.T) {
	original := parse(t, syntax.Go, syntax.Blocks, "{\n\tf(1)\n\tg()\n\th()\n\ti()\n}")
	for want, c := range map[error]struct {
		operator string
		Options
	}{
		ErrNoPlace:    {"mCR", Options{}},
		ErrNearEnds:   {"mRL_N", Options{Containment: 0.3}},
		ErrWrongType:  {"mROS", Options{Containment: 0.3}},
		ErrNotAllowed: {"mILs", Options{Allow: func(*Fragment) bool { return false }}},
	} {
		c.Random = seeded(1)
		if _, err := Apply(original, []string{c.operator}, c.Options); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", c.operator, err, want)
		}
	}
}
