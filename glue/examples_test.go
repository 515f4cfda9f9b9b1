package glue_test

import (
	"strings"
	"testing"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
)

// The examples pass under their real runners, so each of their steps has one
// definition, with a parameter for each argument.
func TestEveryStepOfTheExamplesHasItsDefinition(t *testing.T) {
	for _, name := range []string{"parcels", "lending-java"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := "../examples/" + name
			index, err := glue.Load(t.Context(), dir, glue.Options{})
			if err != nil || len(index.Warnings) > 0 {
				t.Fatal(err, index)
			}
			features, err := gherkin.Load(dir)
			if err != nil || len(features.Scenarios) == 0 {
				t.Fatal("no scenarios:", err)
			}
			for _, s := range features.Scenarios {
				for _, step := range s.Steps {
					calls := index.Match(step)
					if len(calls) != 1 {
						t.Fatalf("%s:%d: %d definitions match", s.File, step.Line, len(calls))
					}
					h, want := calls[0].Definition.Handler, len(calls[0].Args)
					if step.Table != nil || step.DocString != nil {
						want++
					}
					if len(h.Params) > 0 && h.Params[0].Kind == glue.Context {
						want++
					}
					if body := index.Text(h.Body); len(h.Params) != want || !h.Bare && !strings.HasPrefix(body, "{") {
						t.Errorf("%s:%d: want %d parameters and a body, got %v and %q", s.File, step.Line, want, h.Params, body)
					}
				}
			}
		})
	}
}
