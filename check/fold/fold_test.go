package fold

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/bddup/bddup/gherkin"
)

// apply folds a project whose one file is a.feature, and returns that file.
func apply(t *testing.T, content []byte, o Options, others ...txtar.File) ([]byte, *Plan) {
	t.Helper()
	dir := t.TempDir()
	for _, f := range append(others, txtar.File{Name: "a.feature", Data: content}) {
		if err := os.WriteFile(filepath.Join(dir, f.Name), f.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	project := gherkin.Open(dir, gherkin.Options{})
	plan, err := New(project, o)
	if err == nil {
		err = plan.Apply(project.Dir())
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, content)
	}
	after, err := os.ReadFile(filepath.Join(dir, "a.feature"))
	if err != nil {
		t.Fatal(err)
	}
	return after, plan
}

// An archive has the file, what becomes of it, and the scenarios that are left.
func TestFiles(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			o := Options{Reorder: strings.Contains(path, "reorder")}
			got, plan := apply(t, archive.Files[0].Data, o)
			if want := archive.Files[1].Data; !bytes.Equal(got, want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			var notes strings.Builder
			for _, n := range plan.Left {
				fmt.Fprintf(&notes, "%s: %s\n", n.Name, n.Reason)
			}
			for _, p := range plan.Moved {
				fmt.Fprintf(&notes, "%s: moves\n", p.Name)
			}
			if want := string(archive.Files[2].Data); notes.String() != want {
				t.Errorf("got:\n%s\nwant:\n%s", &notes, want)
			}
		})
	}
}

// pair returns a feature with two scenarios, in which $ stands for a value.
func pair(step, a, b string) string {
	scenario := "  Scenario: %s\n    Given a shop\n    When %s\n"
	return "Feature: F\n" + fmt.Sprintf(scenario, "One", strings.ReplaceAll(step, "$", a)) +
		fmt.Sprintf(scenario, "Two", strings.ReplaceAll(step, "$", b))
}

func TestColumnNames(t *testing.T) {
	for _, c := range [][4]string{
		{`I add $ books`, "1", "2", "books"},
		{`it weighs $kg`, "1.5", "-2", "kg"},
		{`the status should be $`, "200", "404", "status"},
		{`a book named "$"`, "Emma", "Sula", "book"},
		{`I have the "$" role`, "admin", "guest", "role"},
		{`I type '$' into the search box`, "a b", "c", "search"},
		{`I PUT "$" with body "x"`, "/a", "/b", "path"},
		{`"$" pays`, "Ann", "Bob", "name"},
		{`the field "colour" is "$"`, "red", "blue", "colour"},
		{`I send {"unitPrice": $}`, "1", "2", "unitPrice"},
		{`the title is "$"`, "a", "b", "title_1"},
		{`I write <size> for size $`, "1", "2", "size_1"},
		{"I order:\n      | item | qty |\n      | fig  | $ |", "1", "2", "qty"},
		{"I register:\n      | name | Ann |\n      | age  | $ |", "1", "2", "age"},
	} {
		got, _ := apply(t, []byte(pair(c[0], c[1], c[2])), Options{})
		if !strings.Contains(string(got), "| title | "+c[3]+" ") {
			t.Errorf("want the column %s in:\n%s", c[3], got)
		}
	}
}

func TestWordsAreNoValues(t *testing.T) {
	for _, c := range [][3]string{
		{`I $ 3 books`, "add", "remove"},
		{`I use $`, "v1", "v2"},
		{`I use $`, "utf-8", "utf-16"},
		{`Ann's $ isn't Bob's`, "hat", "coat"},
		{`I send {"$": 1}`, "price", "weight"},
		{"I order:\n      | item | $ | shop |\n      | fig | 1 | A |", "qty", "price"},
		{"I send:\n      \"\"\"$\n      1\n      \"\"\"", "json", "yaml"},
	} {
		before := pair(c[0], c[1], c[2])
		if got, plan := apply(t, []byte(before), Options{}); string(got) != before || plan.Left != nil {
			t.Errorf("got %v and:\n%s", plan.Left, got)
		}
	}
}

func TestWhatCannotBeFoldedIsLeftWithItsReason(t *testing.T) {
	plain := pair(`I add $ figs`, "1", "2")
	for reason, files := range map[string][]txtar.File{
		isKarate:       {{Data: []byte(pair(`def n = $`, "1", "2"))}},
		isKept:         {{Data: []byte("@bddup:keep\n" + plain)}},
		hasTwin:        {{Data: []byte(plain)}, {Name: "b.feature", Data: []byte(plain)}},
		hasWarning:     {{Data: []byte(pair("I add:\n      | $ | fig", "1", "2"))}},
		tooWide:        {{Data: []byte(pair(`I say "$"`, strings.Repeat("a", maxWidth), "b"))}},
		tooManyColumns: {{Data: []byte(pair(`I draw $1 $2 $3 $4 $5 $6`, "1", "2"))}},
		// Below Examples, this line of description would be a row.
		unfaithful: {{Data: []byte(strings.Replace(pair("I add $ figs\n    And I pay\n    And I go", "1", "2"),
			"One\n", "One\n    Prices:\n    | fig | 1 |\n", 1))}},
	} {
		got, plan := apply(t, files[0].Data, Options{}, files[1:]...)
		if !bytes.Equal(got, files[0].Data) || len(plan.Left) < 2 || plan.Left[0].Reason != reason {
			t.Errorf("want %q, got %v and:\n%s", reason, plan.Left, got)
		}
	}
}

func TestALinkOutOfTheProjectIsNotWrittenThrough(t *testing.T) {
	dir, target := t.TempDir(), filepath.Join(t.TempDir(), "a.feature")
	if err := os.WriteFile(target, []byte(pair(`I add $ figs`, "1", "2")), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, filepath.Join(dir, "a.feature")); err != nil {
		t.Fatal(err)
	}
	plan, err := New(gherkin.Open(dir, gherkin.Options{}), Options{})
	if err != nil || plan.Outlines != 0 || len(plan.Left) != 2 || plan.Left[0].Reason != isLinked {
		t.Errorf("got %+v, %v", plan, err)
	}
}

func TestALongRunMakesSeveralTables(t *testing.T) {
	text := "Feature: F\n"
	for i := range 2*maxRows + 1 {
		text += fmt.Sprintf("Scenario: Add %d\n  When I add %d figs\n", i, i)
	}
	_, plan := apply(t, []byte(text), Options{})
	if plan.Outlines != 2 || len(plan.Left) != 1 || plan.Left[0].Reason != tooManyRows {
		t.Errorf("got %d outlines, and left %v", plan.Outlines, plan.Left)
	}
}

func TestEncodingAndLineEndsStay(t *testing.T) {
	before := pair(`I add $ crêpes`, "1", "2")
	after, _ := apply(t, []byte(before), Options{})
	if !bytes.Contains(after, []byte("<crêpes>")) {
		t.Fatalf("got:\n%s", after)
	}
	project := gherkin.Open(t.TempDir(), gherkin.Options{})
	for i := range len(marked) + 1 {
		for _, end := range [][2]string{{"\n", ""}, {"\r\n", "\r\n"}, {"\r\n", ""}, {"\r", "\r"}, {"\r\r\n", "\r\r\n"},
			{"\r\n", "\x1a"}, {"\r\n", "\r\n\x1a"}} {
			save := func(text string) []byte {
				content := []byte(strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", end[0]) + end[1])
				if i < len(marked) {
					content, _ = marked[i].NewEncoder().Bytes(content)
				}
				return content
			}
			f, err := read(project, "a.feature", save(before))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := f.fold(choose(f.scenarios, Options{})); !bytes.Equal(got.content, save(string(after))) {
				t.Errorf("encoding %d, ends %q: got %q, %v", i, end, got.content, err)
			}
		}
	}
}

func TestAnyChangeToAScenarioIsRefused(t *testing.T) {
	const text = "Feature: F\n  # why\n  @a\n  Scenario: One\n    Prose.\n    Given a\n      | x |\n" +
		"    And b\n      \"\"\"json\n      y\n      \"\"\"\n  Scenario: Two\n    Given c\n"
	f, err := read(gherkin.Open(t.TempDir(), gherkin.Options{}), "a.feature", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	want := f.compiled.Scenarios
	if _, err := f.compare([]byte("\n"+text), want); err != nil {
		t.Errorf("other lines were refused: %v", err)
	}
	if _, err := f.compare([]byte(text), slices.Concat(want[1:], want[:1])); err == nil {
		t.Error("another order was taken")
	}
	for _, c := range [][2]string{
		{"One", "Uno"}, {"@a", "@b"}, {"And b", "But b"}, {"Given a", "Given A"}, {"| x |", "| z |"}, {"json", "yaml"},
		{" y\n", "  y\n"}, {"# why", ""}, {"Prose.", ""}, {"  Scenario: Two\n    Given c\n", ""}, {"Feature:", "Feat:"},
	} {
		if _, err := f.compare([]byte(strings.Replace(text, c[0], c[1], 1)), want); err == nil {
			t.Errorf("%q was taken for %q", c[1], c[0])
		}
	}
}
