package report

import (
	"strings"
	"testing"

	"github.com/bddup/bddup/pat"
)

func TestEveryFormatShowsTheChangeAsText(t *testing.T) {
	r := sample()
	change := &pat.Change{File: "cart.go", Line: 8, Before: "weight\n\t< limit" + hostile}
	r.Findings[0].New, r.Findings[0].Mutants = true, &pat.Evidence{Verdict: pat.Needed, Tried: 9, Alone: 1, Change: change}
	r.Mutants = &pat.Trial{Tried: 9, Untried: 4, Reason: "the budget ran out"}
	for _, format := range Formats() {
		got := renderResult(t, format, r, Options{})
		if !strings.Contains(got, "weight") || strings.ContainsAny(got, "\x1b\u202e") {
			t.Errorf("%s:\n%s", format, got)
		}
		sumsUp := format == "text" || format == "json" || format == "markdown" || format == "html"
		if sumsUp && !strings.Contains(got, "the budget ran out") {
			t.Errorf("%s does not say what went untried", format)
		}
	}
}
