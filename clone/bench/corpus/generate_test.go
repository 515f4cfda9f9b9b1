//go:build cgo

package corpus

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/clone/bench/validate"
	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/inject/detector"
)

const examples = "../../../examples/clones/"

func generateFrom(ctx context.Context, s Settings, repository, subject string, each func(System) error) (Summary, error) {
	from, errFrom := ReadFolder(repository, s.Language)
	into, errInto := ReadFolder(subject, s.Language)
	if err := errors.Join(errFrom, errInto); err != nil {
		return Summary{}, err
	}
	return Generate(ctx, s, from, into, each)
}

func generate(t *testing.T, s Settings, repository, subject string) (systems []System, summary Summary) {
	t.Helper()
	summary, err := generateFrom(t.Context(), s, repository, subject, func(system System) error {
		systems = append(systems, system)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return systems, summary
}

// singleEdits makes one mutant with each operator.
func singleEdits() Settings {
	s := Defaults()
	s.Mutants, s.Edits, s.Mutators = 1, 1, singleMutators()
	return s
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// patched returns a file with those of the edits that are its own.
func patched(t *testing.T, dir, name string, edits []Edit) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(Patch(content, slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.File != name })))
}

func linesOf(content string, f detector.Fragment) string {
	return strings.Join(strings.Split(strings.ReplaceAll(content, "\r\n", "\n"), "\n")[f.Start-1:f.End], "\n")
}

// fixture is a language's test source twice: as it is, and as Windows might save it.
func fixture(t *testing.T, language syntax.Language) string {
	t.Helper()
	paths, err := syntax.List([]string{"../mutate/testdata/" + string(language)})
	if err != nil {
		t.Fatal(err)
	}
	source, extension := patched(t, "", paths[0], nil), filepath.Ext(paths[0])
	return folder(t, map[string]string{
		"unix" + extension:    source,
		"windows" + extension: "\ufeff" + strings.ReplaceAll(strings.TrimSpace(source), "\n", "\r\n"),
	})
}

func TestSystemsHoldTheirClones(t *testing.T) {
	for _, language := range syntax.Languages() {
		for _, granularity := range []string{"function", "block", "sequence"} {
			for _, inPlace := range []bool{false, true} {
				t.Run(fmt.Sprint(language, "/", granularity, "/", inPlace), func(t *testing.T) {
					t.Parallel()
					s := singleEdits()
					s.Language, s.Granularity, s.InPlace, s.Fragments, s.MinTokens = string(language), granularity, inPlace, 2, 50
					s.Mutators = append(s.Mutators, Mutator{Name: "mixed", Operators: []string{"mSRI", "mILs", "mCF_A"}})
					dir := fixture(t, language)
					systems, summary := generate(t, s, dir, dir)
					failed := 0
					for _, f := range summary.Failures {
						failed += f.Count
					}
					if summary.Systems != len(systems) || len(systems)+failed != 2*len(s.Mutators) || failed > 10 || summary.Unparsed > 0 {
						t.Errorf("%d systems, but %+v", len(systems), summary)
					}
					for _, system := range systems {
						checkSystem(t, s, dir, system)
					}
				})
			}
		}
	}
}

func allFragments(f *syntax.File, g syntax.Granularity) (all []syntax.Fragment) {
	if g != syntax.Sequences {
		all, _ = f.Fragments(g)
		return all
	}
	for n := range f.Nodes {
		list := f.Statements(n)
		for i, first := range list {
			for _, last := range slices.Backward(list[i:]) {
				all = append(all, f.Stretch(first, last))
			}
		}
	}
	return all
}

func checkSystem(t *testing.T, s Settings, dir string, system System) {
	t.Helper()
	var texts []string
	for _, place := range []detector.Fragment{system.Selected, system.Mutant} {
		content := patched(t, dir, place.File, system.Edits)
		if strings.HasPrefix(place.File, "windows") && strings.Count(content, "\n") != strings.Count(content, "\r\n") {
			t.Fatalf("%+v mixes line ends", system)
		}
		f, err := syntax.Parse(syntax.Language(s.Language), strings.TrimPrefix(content, "\ufeff"))
		if err != nil || len(f.Errors) > 0 {
			t.Fatalf("%+v does not parse: %v", system, err)
		}
		fragments := allFragments(f, syntax.Granularity(s.Granularity))
		i := slices.IndexFunc(fragments, func(got syntax.Fragment) bool { return got.StartLine == place.Start && got.EndLine == place.End })
		if lines := place.End - place.Start + 1; i < 0 || lines < s.MinLines || lines > s.MaxLines {
			t.Fatalf("%+v has no fragment of the right size at %v", system, place)
		}
		text := strings.ReplaceAll(f.Source[fragments[i].Start:fragments[i].End], "\r\n", "\n")
		if (!s.InPlace || place == system.Mutant) && text != strings.TrimSpace(linesOf(content, place)) {
			t.Fatalf("%+v shares the lines %v with other code", system, place)
		}
		texts = append(texts, text)
	}
	a, b := system.Selected, system.Mutant
	if a.File == b.File && a.Start <= b.End && b.Start <= a.End || (len(system.Edits) == 1) != s.InPlace {
		t.Fatalf("%+v is not two fragments apart", system)
	}
	origin := linesOf(patched(t, dir, system.Origin.File, nil), system.Origin)
	if !strings.Contains(origin, texts[0]) || texts[0] == texts[1] {
		t.Fatalf("%+v does not hold its origin and a mutant", system)
	}
	m := s.Mutators[slices.IndexFunc(s.Mutators, func(m Mutator) bool { return m.Name == system.Mutator })]
	if v := validate.Judge(s.Language, []byte(texts[0]), []byte(texts[1]), m.Operators); v.Outcome != validate.Valid {
		t.Errorf("%+v is %+v", system, v)
	}
}

func TestTheSeedDecides(t *testing.T) {
	s := Defaults()
	s.Language, s.Fragments, s.Mutants, s.Injections = "go", 1, 1, 2
	first, _ := generate(t, s, fixture(t, syntax.Go), fixture(t, syntax.Go))
	dir := fixture(t, syntax.Go)
	if again, _ := generate(t, s, dir, dir); !reflect.DeepEqual(first, again) {
		t.Error("one seed gave two corpora")
	}
	if a, b := first[0], first[1]; a.Mutator != b.Mutator || a.Selected == b.Selected && a.Mutant == b.Mutant {
		t.Errorf("two injections are %+v and %+v", a, b)
	}
	more := s
	more.Fragments, more.Mutants, more.Injections = 2, 2, 3
	more.Mutators = append([]Mutator{{Name: "two", Operators: []string{"mARI", "mDLs"}}}, s.Mutators...)
	larger, _ := generate(t, more, dir, dir)
	for _, system := range first {
		if !slices.ContainsFunc(larger, func(other System) bool { return reflect.DeepEqual(system, other) }) {
			t.Fatalf("a larger corpus lacks %+v", system)
		}
	}
	s.Seed++
	if other, _ := generate(t, s, dir, dir); reflect.DeepEqual(first, other) {
		t.Error("two seeds gave one corpus")
	}
}

func TestMutantsDifferAndTheirOperatorsAreDrawn(t *testing.T) {
	s := Defaults()
	s.Fragments, s.Mutants = 1, 8
	s.Mutators, _ = ParseMutators([]string{"mSRI", "mCR", "fixed=mARI+mILs", "random"})
	systems, _ := generate(t, s, examples+"repository", examples+"subject")
	texts, sequences := map[string]bool{}, map[string][]string{}
	for _, system := range systems {
		texts[system.Mutator+system.Edits[1].Text] = true
		sequences[system.Mutator] = append(sequences[system.Mutator], strings.Join(system.Operators, "+"))
		m := s.Mutators[slices.IndexFunc(s.Mutators, func(m Mutator) bool { return m.Name == system.Mutator })]
		if made := (Mutator{Operators: system.Operators}); len(made.Operators) > int(s.Edits) ||
			(m.Random || made.Operators != nil) && made.Type() != m.Type() {
			t.Errorf("%s applied %v", m.Name, made.Operators)
		}
	}
	if len(texts) != len(systems) || len(sequences["mCR"]) >= 8 {
		t.Errorf("%d mutants in %d systems, %d of them by mCR", len(texts), len(systems), len(sequences["mCR"]))
	}
	for mutator, want := range map[string][2]int{"fixed": {1, 1}, "mSRI": {3, 8}, "random1": {6, 8}, "random4": {6, 8}} {
		got := sequences[mutator]
		if kinds := len(slices.Compact(slices.Sorted(slices.Values(got)))); len(got) != 8 || kinds < want[0] || kinds > want[1] {
			t.Errorf("%s applied %q", mutator, got)
		}
	}
}

func TestLimitsHoldForMutants(t *testing.T) {
	dir := folder(t, map[string]string{"a.go": "package a\n\nfunc f(n int) {\n\tg(n)\n\tn++\n}"})
	for name, c := range map[string]struct {
		change func(*Settings)
		want   string
	}{
		"none":       {func(*Settings) {}, "mSRI mILs mDLs"},
		"max lines":  {func(s *Settings) { s.MaxLines = 4 }, "mSRI mDLs"},
		"min lines":  {func(s *Settings) { s.MinLines = 4 }, "mSRI mILs"},
		"tokens":     {func(s *Settings) { s.MinTokens, s.MaxTokens = 14, 14 }, "mSRI"},
		"similarity": {func(s *Settings) { s.MinSimilarity = 0.9 }, "mSRI"},
	} {
		s := Settings{Language: "go", Granularity: "function", Fragments: 5, Mutants: 1, Edits: 1, Injections: 1,
			MinLines: 1, MaxLines: 99, MinTokens: 1, MaxTokens: 999}
		for _, operator := range []string{"mSRI", "mILs", "mDLs"} {
			s.Mutators = append(s.Mutators, Mutator{Name: operator, Operators: []string{operator}})
		}
		c.change(&s)
		systems, summary := generate(t, s, dir, dir)
		var made []string
		for _, system := range systems {
			made = append(made, system.Mutator)
		}
		if got := strings.Join(made, " "); got != c.want || summary.Fragments != 1 || len(summary.Failures) != 3-len(made) {
			t.Errorf("%s: made %q, want %q; %+v", name, got, c.want, summary)
		}
	}
}

func TestOnlyPlainFilesArePatched(t *testing.T) {
	subject := folder(t, map[string]string{
		"good.c": "int a;\n#if 0\nint b;\n#endif\n", "header.h": "int c;\n", "latin.c": "int d; // \xe9t\xe9\n",
		"mac.c": "int e;\rint f;\r", "binary.c": "\x00\x01\xff",
	})
	s := Defaults()
	s.Language, s.Fragments, s.Injections, s.Mutators = "c", 1, 2, s.Mutators[:1]
	systems, summary := generate(t, s, "../mutate/testdata/c", subject)
	if len(systems) != 1 || summary.Unparsed != 3 || !slices.Equal(summary.Failures, []Failure{{"mCW_A", noPlace, 1}}) {
		t.Fatalf("%+v", summary)
	}
	for _, e := range systems[0].Edits {
		if e.File != "good.c" || e.Offset != len("int a;\n") {
			t.Errorf("an edit at %s, offset %d", e.File, e.Offset)
		}
	}
}

func TestErrors(t *testing.T) {
	s := Defaults()
	repository, subject := examples+"repository", examples+"subject"
	tiny := folder(t, map[string]string{"A.java": "interface A { }"})
	full := errors.New("the disk is full")
	for _, c := range []struct{ repository, subject, want string }{
		{repository, t.TempDir(), "has no java file"},
		{repository + "/Texts.java", subject, "is not a folder"},
		{tiny, subject, "no function of 15 to 200 lines"},
		{repository, tiny, "no place for a function"},
		{repository, subject, full.Error()},
	} {
		_, err := generateFrom(t.Context(), s, c.repository, c.subject, func(System) error { return full })
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	summary, err := generateFrom(ctx, s, repository, subject, func(System) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) || summary.Systems != 1 {
		t.Errorf("after cancelling: %v, %+v", err, summary)
	}
}

func javac(t *testing.T, arguments ...string) {
	t.Helper()
	flags := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-d", t.TempDir()}
	if out, err := exec.Command("javac", append(flags, arguments...)...).CombinedOutput(); err != nil {
		t.Errorf("javac: %v\n%s", err, out)
	}
}

func TestShippedSourcesCompile(t *testing.T) {
	t.Parallel()
	paths, err := syntax.List([]string{examples}, syntax.Java)
	if err != nil {
		t.Fatal(err)
	}
	javac(t, append([]string{"-Xlint:all", "-Werror"}, paths...)...)
}

// A compiler's parser is stricter than the one that checks each system.
func TestShippedSourcesSuitEveryOperatorAndJavacReadsTheResult(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for _, granularity := range []string{"function", "block", "sequence"} {
		s := singleEdits()
		s.Granularity, s.Fragments = granularity, 3
		systems, _ := generate(t, s, examples+"repository", examples+"subject")
		for _, m := range s.Mutators {
			if !slices.ContainsFunc(systems, func(system System) bool { return system.Mutator == m.Name }) {
				t.Errorf("%s made no %s", m.Name, granularity)
			}
		}
		for i, system := range systems {
			files[fmt.Sprint(granularity, i, system.Mutator, ".java")] = patched(t, examples+"subject", system.Mutant.File, system.Edits)
		}
	}
	paths, err := syntax.List([]string{folder(t, files)})
	if err != nil {
		t.Fatal(err)
	}
	javac(t, append([]string{"-proc:none", "-XDshould-stop.ifError=PARSE", "-XDshould-stop.ifNoError=PARSE"}, paths...)...)
}
