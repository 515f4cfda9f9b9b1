package equiv

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/bddup/bddup/clone/equiv/subject"
)

// Others read the data set, so what is written must stay as version 1 was.
func TestDataSetIsVersion1(t *testing.T) {
	var p Pair
	p.a = &subject.Function{Place: subject.Place{File: "f.c", Line: 1, Name: "twice"}, Source: "int twice(int a) { return a << 1; }"}
	p.b = &subject.Function{Place: subject.Place{File: "g.c", Line: 4, Name: "sum"}, Source: "int sum(int a) { return a + a; }"}
	p.Verdict, p.Inputs, p.Coverage, p.Review = Equivalent, 58, [2]float64{100, 87.5}, accepted
	dir := t.TempDir()
	for _, format := range ExportFormats() {
		if err := (&Result{Pairs: []Pair{p}}).Export(t.Context(), format, filepath.Join(dir, format)); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile("testdata/groups-v1.jsonl")
	if got, _ := os.ReadFile(filepath.Join(dir, "jsonl")); err != nil || string(got) != string(want) {
		t.Errorf("got %s, %v", got, err)
	}

	db, err := sql.Open("sqlite", filepath.Join(dir, "sqlite"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }() // it was only read
	var row string
	err = db.QueryRow(`SELECT concat_ws('|', user_version, a, group_id, file, line, name, source, verdict, inputs, coverage_a, coverage_b, review)
		FROM pragma_user_version, pairs JOIN functions ON id = b`).Scan(&row)
	if err != nil || row != "1|1|1|g.c|4|sum|int sum(int a) { return a + a; }|equivalent|58|100.0|87.5|accepted" {
		t.Errorf("got %s, %v", row, err)
	}
}
