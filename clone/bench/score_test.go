package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/clone/bench/store"
	"github.com/bddup/bddup/inject/detector"
)

func lines(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i)
	}
	return b.String()
}

// In the system, lines 1 to 20 of a.c and of b.c are the clone. Lines 21 to 80 of a.c are like nothing else.
func fixture() (*store.Experiment, store.System) {
	clone := lines("total = total + weigh(parcel, %d);", 20)
	s := store.System{Number: 1, Key: "s", System: corpus.System{
		Mutator:  "mCW_A",
		Selected: detector.Fragment{File: "a.c", Start: 1, End: 20},
		Mutant:   detector.Fragment{File: "b.c", Start: 1, End: 20},
		Edits:    []corpus.Edit{{File: "a.c", Text: clone}, {File: "b.c", Text: clone}},
	}}
	c := &store.Corpus{
		Plan: store.Plan{Settings: corpus.Defaults()}, Systems: []store.System{s},
		Files: store.Sources{"a.c": []byte(lines("if (*p++ < q[%d]) goto out; else *--r <<= ~k;", 60)),
			"b.c": nil, "in/c.c": []byte(clone)},
	}
	c.Settings.Language = "c"
	return &store.Experiment{Corpus: c, Tools: []store.Tool{{Name: "t", Key: "t"}}}, s
}

func TestUnitRecallAndPrecision(t *testing.T) {
	a := func(start, end int) detector.Fragment { return detector.Fragment{File: "a.c", Start: start, End: end} }
	b := func(start, end int) detector.Fragment { return detector.Fragment{File: "b.c", Start: start, End: end} }
	third := detector.Fragment{File: "in/c.c", Start: 1, End: 20}
	usual := Scoring{Tolerance: 0.15, Similarity: 0.6}
	for _, c := range []struct {
		name    string
		scoring Scoring
		inPlace bool
		classes []detector.Class
		want    string // detected, valid, invalid
	}{
		{"exact", usual, false, []detector.Class{{a(1, 20), b(1, 20)}}, "1 1 0"},
		{"twice, either way round", usual, false, []detector.Class{{a(1, 20), b(1, 20)}, {b(1, 20), a(1, 20)}}, "1 1 0"},
		{"at the tolerance", usual, false, []detector.Class{{a(4, 17), b(4, 17)}}, "1 1 0"},
		{"past it at the start", usual, false, []detector.Class{{a(5, 20), b(5, 20)}}, "0 0 0"},
		{"past it on one side", usual, false, []detector.Class{{a(1, 20), b(1, 16)}}, "0 1 0"},
		{"without tolerance", Scoring{}, false, []detector.Class{{a(2, 20), b(2, 20)}}, "0 0 0"},
		{"in two halves", usual, false, []detector.Class{{a(1, 10), b(1, 10)}, {a(11, 20), b(11, 20)}}, "0 0 0"},
		{"whole files", usual, false, []detector.Class{{a(1, 1<<40), b(1, 1<<40)}}, "0 0 1"},
		{"whole files, no similarity required", Scoring{}, false, []detector.Class{{a(1, 80), b(1, 20)}}, "1 0 1"},
		{"a class", usual, false, []detector.Class{{third, a(1, 20), b(1, 20)}}, "1 3 0"},
		{"a class, in the 2009 form", usual, true, []detector.Class{{third, a(1, 20), b(1, 20)}}, "1 2 0"},
		{"only through a third", usual, false, []detector.Class{{third, a(1, 20)}, {third, b(1, 20)}}, "0 2 0"},
		{"with a wrong pair", usual, false, []detector.Class{{a(1, 20), b(1, 20)}, {b(1, 20), a(30, 50)}}, "1 1 1"},
		{"a wrong pair elsewhere", usual, false, []detector.Class{{third, a(30, 50)}}, "0 0 0"},
	} {
		e, s := fixture()
		e.Settings.InPlace = c.inPlace
		found := detector.Outcome{Status: detector.Finished, Classes: c.classes}
		e.Runs = map[store.RunKey]store.Run{{Tool: "t", System: "s"}: record(e.Corpus, s, found)}
		units, err := c.scoring.Score(t.Context(), e)
		if row := tally("", 0, units); err != nil || fmt.Sprint(row.Detected, row.Valid, row.Invalid) != c.want || row.Unsure > 0 {
			t.Errorf("%s: got %+v, %v, want %s", c.name, row, err, c.want)
		}
	}
}

func TestAWorkingCopyIsRestored(t *testing.T) {
	e, s := fixture()
	outside := filepath.Join(t.TempDir(), "kept")
	w := &workingCopy{dir: t.TempDir(), corpus: e.Corpus}
	in := func(path string) string { return filepath.Join(w.dir, path) }
	for _, err := range []error{
		w.checkOut(s), os.WriteFile(outside, []byte("mine"), 0o600),
		os.RemoveAll(in("in")), os.Symlink(filepath.Dir(outside), in("in")), os.Remove(in("b.c")), os.Symlink(outside, in("b.c")),
		os.MkdirAll(in("litter/more"), 0o700),
		w.checkOut(store.System{}),
		os.WriteFile(in("in/c.c"), make([]byte, len(e.Files["in/c.c"])), 0o600),
		w.checkOut(store.System{}),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if got, err := corpus.ReadFolder(w.dir, "c"); err != nil || store.Sources(got.Files).Digest() != e.Files.Digest() {
		t.Errorf("got %q, %v", got, err)
	}
	content, _ := os.ReadFile(outside)
	beside, _ := os.ReadDir(filepath.Dir(outside))
	if _, err := os.Stat(in("litter")); err == nil || string(content) != "mine" || len(beside) != 1 {
		t.Errorf("litter: %v; outside: %q, %v", err, content, beside)
	}
}
