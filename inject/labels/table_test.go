package labels_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestKeptLabelsLoad(t *testing.T) {
	content, err := os.ReadFile("testdata/labels.tsv")
	if err != nil {
		t.Fatal(err)
	}
	pairs, err := load(t, string(content))
	var got string
	for _, p := range pairs {
		got += fmt.Sprintln(p.Relation, p.First, p.Second, p.Source, p.InjectedA, p.Why)
	}
	const want = "duplicate a.feature:2 sub/b.feature:8 reword false other words\n" +
		"subsumed sub/b.feature:2 sub/b.feature:6 titles true \ndistinct sub/b.feature:8 sub/b.feature:9  false \n"
	if err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLimitsOfATable(t *testing.T) {
	widest := "relation,a,b" + strings.Repeat(",x", 16_384-3)
	for content, want := range map[string]string{
		"relation,a,b" + strings.Repeat("\nx", 1_000_001): ":1000002: the table has more than 1000000 rows",
		widest + "\n" + widest + ",x":                     ":2: the row has more than 16384 cells",
	} {
		if _, err := load(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
