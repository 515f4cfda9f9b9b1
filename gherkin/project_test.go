package gherkin

import (
	"strings"
	"testing"
	"testing/fstest"
)

// loadFiles takes names and contents by turns.
func loadFiles(t *testing.T, o Options, pairs ...string) (File, error) {
	t.Helper()
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return Open(tree(t, files), o).Load()
}

func TestCultureCodes(t *testing.T) {
	for code, want := range map[string]string{
		"de-AT": "de", "pt_BR": "pt", "en-US": "en", "en-AU": "en-au", "nb-NO": "no", "zh-Hans": "zh-CN",
		"zh-Hant-TW": "zh-TW", "sr-Latn-RS": "sr-Latn",
	} {
		words := dialects()[want].tables[currentKeywords]
		text := "#language: " + code + "\n" + words["feature"][0] + ": f\n" + words["scenario"][0] + ": s\n"
		if got := mustParse(t, text).Scenarios[0].Language; got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestDefaultLanguage(t *testing.T) {
	const spanish = "Característica: f\nEscenario: s\nDado a\n"
	const imports = "import \"github.com/cucumber/godog\"\n"
	for _, settings := range [][]string{
		{"go.mod", "", "a_test.go", imports + `var o = godog.Options{Dialect: "es"}`},
		{"go.mod", "", "x/a_test.go", imports + "func f() { o.Dialect = conf.Lang }", "conf/c.go", `const Lang = "es"`},
		{"cucumber.json", `{"default": {"language": "es"}}`},
		{"reqnroll.json", `{"language": {"feature": "es-MX"}}`},
		{"behave.ini", "[behave]\nlang = es\n"},
	} {
		file, err := loadFiles(t, Options{}, append(settings, "features/a.feature", spanish)...)
		if err != nil || len(file.Scenarios) != 1 || file.Scenarios[0].Language != "es" {
			t.Errorf("%q: got %+v, %v", settings, file, err)
		}
	}
	_, err := loadFiles(t, Options{}, "a.feature", spanish)
	if err == nil || !strings.Contains(err.Error(), "--language") {
		t.Errorf("without a setting: got %v", err)
	}
	file, err := loadFiles(t, Options{Language: "es"}, "a.feature", spanish,
		"b.feature", "Feature: f\nScenario: s\nGiven a",
		"c.feature", "# language: pt\nCaracterística: f\nCenário: s\nDado a")
	if err != nil || len(file.Scenarios) != 3 || len(file.Warnings) > 0 {
		t.Errorf("three dialects: got %+v, %v", file, err)
	}
}

func TestBehaveSyntax(t *testing.T) {
	const text = `Feature: f
  when this is prose
  '''
  Scenario: s
    given a note:
      '''
      """
        # deeper

      Scenario: none
      '''
    AND a table
      | a\nb | c\|d |
`
	file, err := loadFiles(t, Options{}, "features/sub/a.feature", text, "features/steps/s.py", "")
	if err != nil || len(file.Scenarios) != 1 || len(file.Warnings) > 0 {
		t.Fatalf("got %+v, %v", file, err)
	}
	steps := file.Scenarios[0].Steps
	if got := steps[0].DocString.Content; got != "\"\"\"\n  # deeper\n\nScenario: none" {
		t.Errorf("got the doc string %q", got)
	}
	if got := strings.Join(steps[1].Table[0], " "); got != `a\nb c|d` || steps[1].Phase != Given {
		t.Errorf("got %+v", steps[1])
	}
	for _, other := range [][]string{{"steps/s.py", "from pytest_bdd import given"}, {"steps/s.js", ""}} {
		files := append(other, "a.feature", "Feature: f\nScenario: s\nGiven a\n'''\n'''")
		if _, err := loadFiles(t, Options{}, files...); err == nil {
			t.Errorf("%q: read as behave does", other)
		}
	}
}
