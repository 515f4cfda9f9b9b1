package e2e_test

import (
	"maps"
	"os"
	"testing"
	"testing/fstest"

	"github.com/bddup/bddup/internal/e2e"
)

func TestNoTwoScenariosHaveOneName(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"a.feature":        {Data: []byte("Feature: A\nScenario: A \"fig\"\r\nScenario: Both\nScenario:\n")},
		"b/b.feature":      {Data: []byte("Feature: B\nExample: Both\nScenario: Twice\nScenario: Twice\n")},
		"target/a.feature": {Data: []byte("Feature: A\nScenario: A \"fig\"\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := e2e.Titles{
		"a.feature:2":   `"A \"fig\""`,
		"a.feature:3":   `a.feature:"Both"`,
		"a.feature:4":   `a.feature:""`,
		"b/b.feature:2": `b/b.feature:"Both"`,
		"b/b.feature:3": `b/b.feature:3:"Twice"`,
		"b/b.feature:4": `b/b.feature:4:"Twice"`,
	}
	if got, err := e2e.ReadTitles(dir); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
