package reuse_test

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/internal/testkit/pythontest"
	"github.com/bddup/bddup/trace/python"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
)

var pytest = flag.Bool("pytest", false, "run the Python shop's random edits with pytest-bdd, which is slower than behave")

func newPythonShop(t *testing.T, r *runner.Runner, environment string) *templateShop {
	t.Setenv(seal.Variable, strings.Repeat("0123456789abcdef", 2))
	s := newTemplateShop(t, "python", `rules.small rules.large rules.wrapped rules.parcel rules.tax rules.threaded
		rules.floor rules.elsewhere`)
	s.plain, s.withState = "GUARD SMALL LINES LINES LARGE FLOOR WRAPPED", "WEIGHT ELSEWHERE WEIGHT ELSEWHERE BUG"
	s.ofAll = "LOAD OVERRIDE REPR WRAPPER DEFAULT LEAST"
	s.options.Runners = runner.Set{r}
	folder, err := pythontest.Environment(environment)
	if err := cmp.Or(err, os.Symlink(folder, filepath.Join(s.dir, ".venv"))); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAPythonEditRerunsThoseThatItCanAffect(t *testing.T) {
	s := newPythonShop(t, python.Behave, "oldest")
	before := s.record(t)
	const more = "all: more than function bodies of production code has changed in shop/rules.py"
	const outside = "all: a function in shop/rules.py has changed, and is used outside the scenarios"
	for word, want := range map[string]string{
		"LINES": "", "ELSEWHERE": "elsewhere elsewhere threaded threaded", "WEIGHT": "parcel parcel",
		"OVERRIDE": more, "REPR": more, "DEFAULT": more, "LOAD": outside, "WRAPPER": outside,
	} {
		s.numbers = map[string]int{word: 1}
		if got := s.stale(before, &s.record(t).Basis, "shop/rules.py"); got != want {
			t.Errorf("the edit %s reruns %q, not %q", word, got, want)
		}
	}
}

func TestPythonScenariosThatLeaveStateAllRunAgain(t *testing.T) {
	s := newPythonShop(t, python.Behave, "latest")
	for _, hazard := range strings.Fields(`nothing variable attribute default closure cache iterator environment file
		module program connection database`) {
		t.Setenv("SHOP_HAZARD", hazard)
		set := s.recordHazard(t, "rules.small", hazard)
		if got := s.stale(set, &set.Basis, "shop/rules.py"); strings.Contains(got, "cannot follow") == (hazard == "nothing") {
			t.Errorf("with the hazard %q, an edit reruns %q", hazard, got)
		}
	}
}

func TestPython(t *testing.T) {
	t.Setenv("BDDUP_CACHE", t.TempDir())
	for _, r := range []*runner.Runner{python.Behave, python.PytestBDD} {
		t.Run(r.Name+" reruns all if they share a fixture", func(t *testing.T) {
			newPythonShop(t, r, "latest").requireAllAfterSetUp(t, "shop/rules.py")
		})
	}
	t.Run("a rerun finds what a whole run does", func(t *testing.T) {
		s := newPythonShop(t, map[bool]*runner.Runner{false: python.Behave, true: python.PytestBDD}[*pytest], "latest")
		requireSameAfterEdits(t, s, check.Options{Options: s.options}, max(1, *changes/2))
	})
	t.Run("an edit that brings state reruns all", func(t *testing.T) {
		s := newPythonShop(t, python.Behave, "latest")
		o := check.Options{Options: s.options, Mode: check.Semantic, Local: true, Program: func() string { return "" }}
		s.write(t)
		run(t, o)
		s.numbers["LEAK"]++
		s.write(t)
		if got := run(t, o).Reran; !strings.HasPrefix(got, "Reran 16 of 16 scenarios: code has changed, and") {
			t.Error(got)
		}
	})
}
