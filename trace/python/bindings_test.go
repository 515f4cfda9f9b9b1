package python

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/runner"
)

const imports = "from pytest_bdd import *\n\n\n"

// bindingsIn reads a module beside two feature files, which both have a scenario "Pears".
func bindingsIn(t *testing.T, source string) *runner.Bindings {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"tests/test_a.py":    {Data: []byte(source)},
		"features/a.feature": {Data: []byte("Feature: A\nScenario: Ann's figs\nScenario: Pears\n")},
		"features/b.feature": {Data: []byte("Feature: B\nScenario: Pears\n")},
	}); err != nil {
		t.Fatal(err)
	}
	return bindings(gherkin.Open(dir, gherkin.Options{}))
}

var figs = runner.Title{File: "features/a.feature", Heading: "Ann's figs"}

func TestOnlyABindingWithoutABodyIsBare(t *testing.T) {
	const bind = "@scenario('../features/a.feature', 'Ann\\'s figs')\n"
	for source, want := range map[string]string{
		bind + "def test_a():\n    pass\n": "[true]",
		bind + "def test_a(): ...":         "[true]",
		bind + "def test_a(\n  till,\n) -> None:\n    \"\"\"Figs.\n\nMore.\"\"\"\n\n# The rest\n": "[true]",
		"@mark.skipif(\n    0, reason=')'\n)\n" + bind + "def test_a():\n    pass\n":              "[true]",
		"@scenario(\n  'a.feature',\n  scenario_name=\"Ann's \"\n  'figs',\n)\ndef _(): pass\n":   "[true]",
		"F = HERE / 'a.feature'\n@scenario(F, \"Ann's figs\")\ndef test_a(): pass\n":              "[true]",
		"@scenario(where(), \"Ann's figs\")\ndef test_a(): pass\n":                                "[true]",

		bind + "def test_a(till):\n    \"\"\"Figs.\"\"\"\n\n    assert till.is_empty\n": "[false]",
		bind + "def test_a(till): assert till\n":                                        "[false]",
		bind + "def test_a(till):\n    pass; assert till\n":                             "[false]",
		bind + "def test_a():\n    pass\n\n    # assert till\n":                         "[false]",
		bind + "def test_a():\n    pass\nregister(test_a)\n":                            "[false]",
		bind + "@scenario('a.feature', 'Pears')\ndef test_a(): pass\n":                  "[false]",
		"class TestA:\n    " + bind + "    def test_a(self): pass\n":                    "[false]",
		"bind = partial(scenario, 'a.feature')\n@bind(\"Ann's figs\")\ndef a(): pass\n": "[false]",

		"# " + bind + "@given(\"Ann's figs\")\ndef _():\n    \"Ann's figs\"\n": "[]",
		"@scenario('b.feature', \"Ann's figs\")\ndef test_a(): pass\n":         "[]",
	} {
		var got []bool
		for _, b := range bindingsIn(t, imports+source).Titles[figs] {
			got = append(got, b.Bare)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s for\n%s", got, want, source)
		}
	}
}

func TestABindingThatMayMeanTwoFilesIsNotBare(t *testing.T) {
	found := bindingsIn(t, imports+"@scenario(where(), 'Pears')\ndef test_a(): pass\n")
	for _, file := range []string{"features/a.feature", "features/b.feature"} {
		if got := found.Titles[runner.Title{File: file, Heading: "Pears"}]; len(got) != 1 || got[0].Bare {
			t.Errorf("%s: got %+v", file, got)
		}
	}
}

func TestBindingsAreAddedAndRemoved(t *testing.T) {
	const (
		test  = "@mark.slow\n@scenario(F, \"Ann's figs\")\ndef test_a(till):\n    \"\"\"Figs.\"\"\"\n"
		added = "@mark.slow\n@scenario(\"x/../a_2.feature\", \"\\\"Plums\\\"\")\ndef test_a_2_plums(till):\n    pass\n"
		above = imports + "F = 'x/../a.feature'\n\n\n"
		below = "\n\nrest()\n"
	)
	for _, end := range []string{"\n", "\r\n"} {
		ended := func(text string) string { return strings.ReplaceAll(text, "\n", end) }
		source := ended(above + test + below)
		b := bindingsIn(t, source).Titles[figs][0]
		got := b.Add([]byte(source), b.Like("features/a_2.feature", `"Plums"`))
		if string(got) != ended(above+test+"\n\n"+added+below) {
			t.Errorf("got\n%s", got)
		}
		if got, err := b.Replace([]byte(source), ""); err != nil || string(got) != ended(above+"rest()\n") {
			t.Errorf("got %v,\n%s", err, got)
		}
		if _, err := b.Replace([]byte(above), ""); err == nil {
			t.Error("a binding that has gone was removed")
		}
	}
}

func TestFilesThatScenariosNames(t *testing.T) {
	for source, want := range map[string]string{
		`scenarios("../features/a.feature")`:                    `true scenarios("../features/a_2.feature")`,
		`scenarios("a.feature", encoding="utf-8")`:              `true scenarios("a_2.feature", encoding="utf-8")`,
		"scenarios(\n    'a.feature',\n    'b.feature',\n)":     "false scenarios(\n    \"a_2.feature\",\n)",
		"F = join(HERE, 'a.feature')\npytest_bdd.scenarios(F)":  `true pytest_bdd.scenarios(join(HERE, "a_2.feature"))`,
		`scenarios("../features")` + "\nscenarios('b.feature')": "",
	} {
		got := ""
		for _, b := range bindingsIn(t, imports+source).Files["features/a.feature"] {
			got += fmt.Sprint(b.Bare, " ", b.Like("features/a_2.feature", ""))
		}
		if strings.TrimSpace(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOtherProjectsHaveNoBindings(t *testing.T) {
	if got := bindingsIn(t, "from behave import *\nif scenario.name == 'Pears': pass\n"); got != nil {
		t.Errorf("got %+v", got)
	}
}

// FuzzStatements requires lines that follow each other within the source.
func FuzzStatements(f *testing.F) {
	f.Add("@a(\n'(',  # )\n)\ndef b():\n  '''\n'''\\\n\n")
	f.Add(")\n\n\"\\\n")
	f.Add("  (")
	f.Fuzz(func(t *testing.T, source string) {
		done := 0
		for _, s := range statementsOf(source) {
			for _, l := range s {
				if l.start < done || l.end <= l.start || l.end > len(source) {
					t.Fatalf("got %+v after %d", l, done)
				}
				done = l.end
			}
		}
	})
}
