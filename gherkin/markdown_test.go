package gherkin

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// In these texts ' stands for a backquote.
var backquoted = strings.NewReplacer("'", "`").Replace

var shelves = backquoted(`'@shop'
# Feature: Shelves

Given time, any shelf fills up.

| not | Gherkin |
| --- | ------- |

## Background:

- Given a shelf

## Scenario: Figs

They bruise.

* When I stock:
  | fruit | n |
  | ----- | - |
  | fig   | 2 |
* Then the label reads
  ''''text
  '''
    * Given figs
  ''''

## Notes

* a list of our own

'@slow' '@big'
### Scenario Outline: <n> pears

+ When I stock <n> pears

#### Examples:

  | n |
  | - |
  | 3 |
  | 4 |
`)

func summary(t *testing.T, name, content string) (text string) {
	t.Helper()
	file, err := Parse(name, []byte(content))
	if err != nil || len(file.Warnings) > 0 {
		t.Fatalf("%v %v in\n%s", err, file.Warnings, content)
	}
	for _, s := range file.Scenarios {
		text += fmt.Sprintln(s.Name, s.Tags)
		for _, step := range s.Steps {
			if text += fmt.Sprint(" ", step.Phase, " ", step.Text, step.Table); step.DocString != nil {
				text += fmt.Sprintf("%q", *step.DocString)
			}
		}
		text += "\n"
	}
	return text
}

func TestMarkdownIsRead(t *testing.T) {
	want := backquoted(`Figs [@shop]
 given a shelf[] when I stock:[[fruit n] [fig 2]] then the label reads[]{"text" "'''\n  * Given figs"}
3 pears [@shop @slow @big]
 given a shelf[] when I stock 3 pears[]
4 pears [@shop @slow @big]
 given a shelf[] when I stock 4 pears[]
`)
	if got := summary(t, "a.feature.md", shelves); got != want {
		t.Errorf("got\n%s", got)
	}
	untitled := "Any first line\n## Scenario: S\n* Given a shelf\n"
	if got := summary(t, "a.feature.md", untitled); got != "S []\n given a shelf[]\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestMarkdownIsWrittenBack(t *testing.T) {
	layout, err := Open(t.TempDir(), Options{}).Layout("a.feature.md", []byte(shelves))
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(InMarkdown(layout.Lines, "en"), "\n") + "\n"
	if want := strings.NewReplacer("\n- ", "\n* ", "\n+ ", "\n* ").Replace(shelves); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestScenariosAreRemovedFromMarkdown(t *testing.T) {
	got, err := Open(t.TempDir(), Options{}).Remove("a.feature.md", []byte(shelves), []int{13, 40})
	want := shelves[:strings.Index(shelves, "## Scenario: Figs")] + shelves[strings.Index(shelves, "## Notes"):]
	if want = strings.Replace(want, "  | 3 |\n", "", 1); err != nil || string(got) != want {
		t.Errorf("got %v,\n%s", err, got)
	}
}

func TestMarkdownHasTheRunnersDialect(t *testing.T) {
	all, err := Load(tree(t, fstest.MapFS{
		"cucumber.json": {Data: []byte(`{"default": {"language": "fr"}}`)},
		"a.feature.md":  {Data: []byte("# Le four\n## Scénario: Pain\n* Soit un four\n")},
	}))
	if err != nil || len(all.Scenarios) != 1 || all.Scenarios[0].Steps[0].Text != "un four" {
		t.Errorf("got %+v, %v", all, err)
	}
}
