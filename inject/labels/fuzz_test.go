package labels_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/pat"
)

// FuzzWrite requires that a label leads back to its two scenarios, whatever their titles.
func FuzzWrite(f *testing.F) {
	f.Add(`"Emma", late`, "=1+1", "a\treason; more")
	f.Add("# 1", "a.feature:2", "[prefix] \"")
	path := filepath.Join(f.TempDir(), "labels.tsv")
	f.Fuzz(func(t *testing.T, a, b, why string) {
		if _, refusal := charset.Decode([]byte("##" + a + " " + b + " " + why)); refusal != nil {
			return // no feature file gives such a title
		}
		places := []pat.Place{{File: "a.feature", Line: 2, Name: strings.TrimSpace(a)},
			{File: "a.feature", Line: 5, Name: strings.TrimSpace(b)}}
		index := labels.NewIndex(places)
		l := labels.Label{Relation: labels.Subsumed, A: index.Name(places[0]), B: index.Name(places[1]), Why: why}
		if err := labels.Write(path, []labels.Label{l}); err != nil {
			t.Fatal(err)
		}
		all, err := labels.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		pairs, err := labels.Resolve(all, places)
		if err != nil || len(pairs) != 1 || pairs[0].First != places[0] || pairs[0].Second != places[1] {
			t.Errorf("got %+v, %v from %+v", pairs, err, all)
		}
	})
}
