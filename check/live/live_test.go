package live

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/pat"
)

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func optionsIn(t *testing.T, mode string) (o check.Options) {
	t.Setenv("BDDUP_CACHE", t.TempDir())
	o.Dir, o.Mode, o.FailOn = t.TempDir(), mode, check.ProvableKinds
	return o
}

func randomScenario(random *rand.Rand) string {
	tag := []string{"", "", "", "@slow\n", pat.KeepTag + "\n"}[random.IntN(5)]
	if random.IntN(5) == 0 {
		return fmt.Sprintf("%sScenario Outline: Rows\nGiven a cart\nThen it has <n>\nExamples:\n| n |\n| %d |\n| %d |\n",
			tag, random.IntN(4), random.IntN(4))
	}
	return fmt.Sprintf("%sScenario: Case %d\nGiven a cart\nThen it has %d\n", tag, random.IntN(9), random.IntN(4))
}

func describe(f *pat.Finding, at, twin pat.Place) string {
	return fmt.Sprintln(at, f.Kind, twin, f.Gates, f.Waived, f.KeepReason, f.Suspect)
}

// findingsOf describes those of a view that are wanted.
func findingsOf(v *View, wants func(*pat.Finding) bool) (all []string) {
	for _, name := range slices.Sorted(maps.Keys(v.Files)) {
		for _, m := range v.Marks(name) {
			if m.Role == Redundant && wants(m.Finding) {
				all = append(all, describe(m.Finding, m.At, m.Twin))
			}
		}
	}
	return all
}

// After any edits, a view of an old comparison has the proven findings of check, and one of a new comparison has all.
func TestViewsAgreeWithCheck(t *testing.T) {
	random, o := rand.New(rand.NewPCG(3, 4)), optionsIn(t, check.Static)
	files := map[string][]string{"a.feature": nil, "b.feature": nil, "c.feature": nil}
	disk, err := Read(t.Context(), o, nil)
	must(t, err)
	open, comparison, proven := Files{}, disk.Compare(nil), 0
	for round := range 60 {
		name := slices.Sorted(maps.Keys(files))[random.IntN(len(files))]
		if at := random.IntN(len(files[name]) + 1); at < len(files[name]) && random.IntN(9) < len(files[name]) {
			files[name] = slices.Delete(files[name], at, at+1)
		} else {
			files[name] = slices.Insert(files[name], at, randomScenario(random))
		}
		text := "Feature: F\n" + strings.Join(files[name], "\n")
		open[name] = disk.Edit(name, text, open[name])
		must(t, os.WriteFile(filepath.Join(o.Dir, name), []byte(text), 0o644))
		verdict, err := check.Run(t.Context(), o)
		must(t, err)

		wants := func(f *pat.Finding) bool { return f.Proven }
		if round%5 == 0 {
			comparison, wants = disk.Compare(open), func(*pat.Finding) bool { return true }
		}
		var want []string
		for _, f := range verdict.Findings {
			if wants(&f) {
				want, proven = append(want, describe(&f, f.Redundant, f.Keep)), proven+1
			}
		}
		if got := findingsOf(comparison.View(open), wants); !slices.Equal(got, want) {
			t.Fatalf("round %d: got\n%s, want\n%s", round, got, want)
		}
	}
	if proven < 60 {
		t.Errorf("only %d findings were compared", proven)
	}
}

func viewOf(t *testing.T, o check.Options, saved, typed string) *View {
	must(t, os.WriteFile(filepath.Join(o.Dir, "a.feature"), []byte(saved), 0o644))
	disk, err := Read(t.Context(), o, nil)
	must(t, err)
	return disk.Compare(nil).View(Files{"a.feature": disk.Edit("a.feature", saved+typed, nil)})
}

func TestABaselineOfTracesHoldsForStepsToo(t *testing.T) {
	o := optionsIn(t, check.Semantic)
	must(t, baseline.Write(o.BaselinePath(), check.Semantic, []pat.Finding{
		{Fingerprint: "of traces", Redundant: pat.Place{Name: "Two"}, Keep: pat.Place{Name: "One"}},
	}))
	const two = "Scenario: Two\nGiven a\n"
	marks := viewOf(t, o, "Feature: F\nScenario: One\nGiven a\n"+two, two).Marks("a.feature")
	if len(marks) != 2 || marks[0].Gates || !marks[1].Gates {
		t.Errorf("got %+v", marks)
	}
}

func TestATypedScenarioIsAmongTheMarksOfACrowdedFile(t *testing.T) {
	saved := "Feature: F\n" + strings.Repeat("Scenario: Old\nGiven a\n", MaxMarks+9)
	v := viewOf(t, optionsIn(t, check.Static), saved, "Scenario: New\nGiven a\n")
	if marks := v.Marks("a.feature"); len(marks) != MaxMarks || marks[MaxMarks-1].At.Name != "New" {
		t.Errorf("there are %d marks, and the last is %+v", len(marks), marks[len(marks)-1])
	}
	if !v.Focus("a.feature", 2*MaxMarks+10).CanDelete() {
		t.Error("a scenario whose mark is not shown cannot be deleted")
	}
}

func TestViewsOfOneComparisonWorkSideBySide(t *testing.T) {
	const saved = "Feature: F\nScenario: Pears\nGiven a cart\nWhen I add 3 pears\nThen it has 3\n"
	first := viewOf(t, optionsIn(t, check.Static), saved, "")
	var editors sync.WaitGroup
	for editor := range 4 {
		editors.Go(func() {
			for n := range 50 {
				typed := fmt.Sprintf("Scenario: Pears\nGiven a cart\nWhen I add 3 pears\nThen it has %d0%d\n", editor, n)
				v := first.View(Files{"a.feature": first.Edit("a.feature", saved+typed, nil)})
				if nearest, _ := v.Focus("a.feature", 6).Nearest(); len(nearest) != 1 || nearest[0].Line != 2 {
					t.Errorf("the nearest are %+v", nearest)
				}
			}
		})
	}
	editors.Wait()
}
