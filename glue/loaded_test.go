package glue

import (
	"fmt"
	"testing"

	"github.com/bddup/bddup/gherkin"
)

func TestLiteralsOfAnySyntaxAreThoseThatEveryStepHas(t *testing.T) {
	for pattern, want := range map[string]string{
		`an open till`:                  `["an open till"] "an open till"`,
		`{n:d} figs cost {total} cents`: `["figs cost" "cents"] ""`,
		`I buy a fig(s)/plum now`:       `["I buy a" "now"] "I buy a"`,
		`^I (?:buy|(sell)) figs? now$`:  `["I" "now"] "I"`,
		`^I buy|I sell$`:                `[] ""`,
	} {
		all, prefix := Loaded("steps.py", 1, pattern, gherkin.Unknown).Literals()
		if got := fmt.Sprintf("%q %q", all, prefix); got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}
