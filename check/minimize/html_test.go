package minimize

import (
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/testkit/browsertest"
)

const hostile = "<img src=x onerror=alert(1)>\x1b[2J"

func example() *Report {
	s := chosen(sketch{name: "Slow", outcomes: "KKKKS", ms: 800}, sketch{name: hostile, outcomes: "SSSKS", ms: 100},
		sketch{name: "Best", outcomes: "KKKSS", ms: 100}, sketch{name: strings.Repeat("Idle", 40), outcomes: "SSSSS"})
	s.alone, s.mutants[4].After = true, hostile
	return s.report(1)
}

func TestThePagePlotsKillsAgainstTime(t *testing.T) {
	var html strings.Builder
	if err := example().WriteHTML(&html, hostile); err != nil {
		t.Fatal(err)
	}
	p := browsertest.Open(t, html.String())
	for selector, want := range map[string][]string{
		".figures b":      {"2", "200ms", "4", "1"},
		".time":           {"0s", "500ms", "1s"},
		"#keep td.number": {"100ms", "3", "200ms", "4"},
		"#survivors ins":  nil,
	} {
		if got := p.Texts(selector); !slices.Equal(got, want) {
			t.Errorf("%s: got %q; want %q", selector, got, want)
		}
	}
	p.Enter("#survivors summary")
	if got := p.Texts("#survivors ins"); len(got) != 1 || got[0] != `<img src=x onerror=alert(1)>\x1b[2J` {
		t.Errorf("the survivor reads %q", got)
	}
	for _, width := range []int64{1200, 320} {
		p.Resize(width, 800)
		for what, holds := range map[string]string{
			"the page fits": `document.documentElement.scrollWidth <= innerWidth`,
			"the set ends at a fifth of the time, at the top": `(([a, e]) =>
				Math.abs(e.x + e.width/2 - a.x - a.width/5) < 1 && Math.abs(e.y + e.height/2 - a.y) < 1)
				([".axes", ".end"].map(s => document.querySelector(s).getBoundingClientRect()))`,
			"the lines end there and at the right": `[".set", ".whole"].map(s => document.querySelector(s).getBBox())
				.map(b => b.width + "x" + b.height).join() == "20x100,100x100"`,
			"labels are legible and in view": `[...document.querySelectorAll(".time, .kills")]
				.map(e => e.getBoundingClientRect()).every(r => r.height >= 11 && r.left >= 0 && r.right <= innerWidth)`,
			"the plot is described": `/kills 4 mutants in 200ms/.test(document.querySelector("[role=img]").ariaLabel)`,
		} {
			if !browsertest.Eval[bool](p, holds) {
				t.Errorf("at %d pixels, it is not so that %s", width, what)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	var text strings.Builder
	if err := example().WriteText(&text, false); err != nil || strings.Contains(text.String(), "\x1b") {
		t.Errorf("%v: %q", err, text.String())
	}
	for _, want := range []string{
		"The least set (2)\n", "  a.feature:3  Best\n", "Scenarios that kill nothing (1)\n  a.feature:4  Idle",
		"Mutants that no scenario kills (1)\n  shop.go:5  a < b  becomes  <img",
		"Keep 2 of 4 scenarios, which take 200ms of 1s; 2 spare.\n",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in:\n%s", want, text.String())
		}
	}
}

func TestASuiteWithoutKillsOrTimeHasAPlot(t *testing.T) {
	c := chosen(sketch{outcomes: "S"}).report(1).chart()
	if c.Set != "M0 100H0" || len(c.Kills) != 2 || len(c.Times) < 2 {
		t.Errorf("got %+v", c)
	}
}
