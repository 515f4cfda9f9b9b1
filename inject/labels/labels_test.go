package labels_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/pat"
)

var places = []pat.Place{
	{File: "a.feature", Line: 2, Name: "Café, late"},
	{File: "a.feature", Line: 5, Name: `"Emma" is lent; twice`},
	{File: "sub/b.feature", Line: 2, Name: "=1+1"},
	{File: "sub/b.feature", Line: 6, Name: `"Emma"`},
	{File: "sub/b.feature", Line: 8, Name: "Twin"},
	{File: "sub/b.feature", Line: 9, Name: "Twin"},
}

func load(t testing.TB, content string) ([]labels.Pair, error) {
	path := filepath.Join(t.TempDir(), "labels.tsv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	all, err := labels.Read(path)
	if err != nil {
		return nil, err
	}
	return labels.Resolve(all, places)
}

func TestLabelsLoadAsPeopleSaveThem(t *testing.T) {
	typed := "relation\ta\tb\twhy\nduplicate\tCafé, late\t\"Emma\" is lent; twice\tone, two\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(typed)
	for name, content := range map[string]string{
		"typed": typed, "UTF-16": wide, "mark": "\uFEFF" + typed, "CR": strings.ReplaceAll(typed, "\n", "\r"),
		"decomposed":   strings.Replace(typed, "é", "e\u0301", 1),
		"quoted tabs":  "relation\ta\tb\twhy\r\nduplicate\t\"Café, late\"\t\"\"\"Emma\"\" is lent; twice\"\t\"one, two\"",
		"commas":       "\uFEFFRelation,A,B,Why,,\r\nDuplicate,\"Café, late\",\"\"\"Emma\"\" is lent; twice\",\"one, two\",,\r\n,,,,,\r\n",
		"semicolons":   "sep=;\nrelation;a;b;why\nduplicate;Café, late;\"\"\"Emma\"\" is lent; twice\";one, two\n",
		"other order":  "# mine\nb\twho\twhy\ta\trelation\n\n./a.feature:5\tme\tone, two\t a.feature:2 \tduplicate\n",
		"titled":       "My labels\t\t\t\n\n" + typed,
		"with waiting": typed + "unjudged\tTwin\tnobody\n",
	} {
		pairs, err := load(t, content)
		if err != nil || len(pairs) != 1 || pairs[0].First != places[0] || pairs[0].Second != places[1] || pairs[0].Why != "one, two" {
			t.Errorf("%s: got %v, %v", name, pairs, err)
		}
	}
}

func TestABadLabelIsAnErrorWithItsLine(t *testing.T) {
	const header = "relation,a,b,why\n"
	for content, want := range map[string]string{
		"":                        ":1: it has no table",
		"duplicate,x,y\n":         `:1: no column is named "relation"`,
		"relation,a,a,b\n":        `:1: two columns are named "a"`,
		"PK\x03\x04zip":           ":1: this is a workbook",
		header + "\ndup,x,y":      `:3: "dup" is no relation`,
		header + "duplicate,=1+1": ":2: a label needs both",
		header + "distinct,\"x,y": ":2: a quotation mark is not closed",
		header + "distinct,=1+1,\"Emma\",\"two\nlines\"\nduplicate,=1+1,Nobody": `:4: no scenario is named "Nobody"`,
		header + "duplicate,=1+1,Twin":                                          `:2: "Twin" names 2 scenarios, such as sub/b.feature:8 and sub/b.feature:9`,
		header + "duplicate,=1+1,a.feature:3":                                   ":2: no scenario starts at a.feature:3",
		header + `duplicate,=1+1,sub\b.feature:2`:                               ":2: a and b are both sub/b.feature:2",
		header + "duplicate,=1+1,a.feature:2\ndistinct,a.feature:2,=1+1":        ":3: this pair is labelled at",
		"relation,a,b\nduplicate,Café, late,=1+1":                               ":2: the row has 4 cells",
	} {
		if _, err := load(t, content); err == nil || !strings.Contains(err.Error(), "labels.tsv"+want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestWrittenLabelsLoadAndHoldNoFormula(t *testing.T) {
	index := labels.NewIndex(places)
	var want []labels.Pair
	var all []labels.Label
	for i, p := range places[1:] {
		l := labels.Label{Relation: labels.Subsumed, A: index.Name(places[i]), B: index.Name(p),
			Why: "why", Source: "prefix", InjectedA: i%2 == 0}
		all, want = append(all, l), append(want, labels.Pair{Label: l, First: places[i], Second: p})
	}
	path := filepath.Join(t.TempDir(), "out.tsv")
	if err := labels.Write(path, all); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(path)
	got, err := load(t, string(content))
	for i := range got {
		got[i].Where, got[i].A, got[i].B = "", want[i].A, want[i].B
	}
	if err != nil || !reflect.DeepEqual(got, want) || strings.Contains(string(content), "\t=") {
		t.Errorf("got %v, %v from\n%s", got, err, content)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("relation,a,b\nduplicate,\"Café, late\",=1+1\n")
	f.Add("relation\ta\tb\twhy\n\"\t\"\"\t\n\"")
	f.Add("\xff\xfe;\x00")
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := load(t, content); err != nil && !strings.Contains(err.Error(), "labels.tsv:") {
			t.Errorf("the error has no line: %v", err)
		}
	})
}
