package jvm

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// requireRequests runs the suite "requests" of testdata/cases, which is built in dir.
func requireRequests(t *testing.T, dir, classPath string) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		t.Fatal(err)
	}
	command := []string{"java", "-XX:TieredStopAtLevel=1", "-cp", classPath, "Suites", "requests"}
	set, err := record.Run(t.Context(), record.Options{
		Config: runner.Config{Dir: dir, Command: command}, Runners: runner.Set{Runner}, Output: t.Output(),
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	shapes := map[string]int{"": 0}
	for _, s := range set.Scenarios {
		if s.Status != trace.Passed {
			t.Errorf("line %d is %s", s.Line, s.Status)
		}
		for _, step := range s.Steps {
			for _, r := range step.Requests {
				if _, seen := shapes[r.Shape]; !seen {
					shapes[r.Shape] = len(shapes)
				}
				shape := shapes[r.Shape]
				got = append(got, fmt.Sprintf("%s %s, shape %d, status %d", r.Method, r.Route, shape, r.Status))
			}
		}
	}
	want := append(slices.Repeat([]string{"POST /carts/{}/orders?notify, shape 1, status 201"}, 10),
		"GET /carts, shape 0, status 404",
		"open /shop, shape 0, status 0",
		"type name=item, shape 0, status 0",
		"find id=order, shape 0, status 0",
		"text id=order / cssSelector=#add-{}, shape 0, status 0",
		"click id=order / cssSelector=#add-{}, shape 0, status 0",
		"find {}, shape 0, status 0",
	)
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
