package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/testkit/browsertest"
	"github.com/bddup/bddup/internal/testkit/reporttest"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

const (
	redundantTitles = "#findings summary .title"
	openTitles      = "details[open] summary .title"
)

func TestPage(t *testing.T) {
	browser := browsertest.Start(t)
	for _, c := range []struct {
		name   string
		result func() (*pat.Result, Options)
		test   func(*testing.T, *browsertest.Page)
	}{
		{"leads with results", shop, leadsWithResults},
		{"ranks advice", shop, ranksAdvice},
		{"filters", shop, filters},
		{"the totals, the map and the list agree", shop, totalsAgree},
		{"the address opens a pair", shop, addressOpensAPair},
		{"the map leads to findings", shop, mapLeadsToFindings},
		{"a search finds any scenario", shop, searchFindsAnyScenario},
		{"marks values in steps, tables and doc strings", depot, marksValues},
		{"a reworded twin looks the same", depot, rewordedTwinLooksTheSame},
		{"keeps titles as text", hostileResult, keepsTitlesAsText},
		{"without findings", empty, withoutFindings},
		{"stays small", aligned(large, 10), staysSmall},
		{"says where a pair is cut", aligned(onePair, maxAlignedRows+1), saysWhereAPairIsCut},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, o := c.result()
			c.test(t, browser.Open(t, renderResult(t, "html", r, o)))
		})
	}
}

// alignRows gives every pair n steps, each with a call.
func alignRows(n int) func(a, b pat.Place) []pat.Row {
	return func(a, b pat.Place) (rows []pat.Row) {
		for i := range n {
			cell := func(p pat.Place) pat.Cell {
				event := &trace.Event{Kind: trace.KindCall, Name: fmt.Sprint("shop.Do", i)}
				return pat.Cell{Step: &trace.Step{Keyword: "When", Text: p.Name}, Event: event}
			}
			rows = append(rows, pat.Row{A: cell(a), B: cell(b), Status: pat.Same})
		}
		return rows
	}
}

func aligned(result func() *pat.Result, steps int) func() (*pat.Result, Options) {
	return func() (*pat.Result, Options) { return result(), Options{Align: alignRows(steps)} }
}

func shop() (*pat.Result, Options) {
	r := &pat.Result{Mode: "semantic", Scenarios: 12}
	at := func(file, name string) pat.Place {
		r.Places = append(r.Places, pat.Place{File: file + ".feature", Line: 1 + len(r.Places), Name: name})
		return r.Places[len(r.Places)-1]
	}
	add, again, alone := at("cart", "Add"), at("cart", "Add again"), at("cart", "Crème brûlée")
	pay, part, cash := at("pay", "Pay"), at("pay", "Part payment"), at("pay", "Cash")
	old, broken, copied := at("pay", "Old twin"), at("pay", "Broken"), at("pay", "Copied")
	row, nextRow, slip := at("pay", "Tip 1"), at("pay", "Tip 2"), at("pay", "Do not pay")
	r.Findings = []pat.Finding{
		{Kind: pat.Identical, Gates: true, Proven: true, Keep: add, Redundant: again, Saves: time.Second, MissingTags: []string{"@smoke"}},
		// A keeper may have advice of its own.
		{Kind: pat.Similar, Keep: add, Redundant: pay, Score: 0.6, Action: "Compare them."},
		{Kind: pat.Subsumed, Gates: true, Proven: true, Keep: pay, Redundant: part, Saves: 2 * time.Second},
		{
			Kind: pat.SamePath, Keep: pay, Redundant: cash, Score: 0.9, Action: "Fold them.", Reason: "Both call Pay.",
			Differences: []string{"5 instead of 7"},
			Alike:       []pat.Neighbour{{Place: pay, Score: 0.9}, {Place: alone, Score: 0.4}},
		},
		{Kind: pat.Identical, Waived: "in the baseline", Proven: true, Keep: pay, Redundant: old, Saves: time.Minute},
		{Kind: pat.Identical, Gates: true, Proven: true, Keep: add, Redundant: copied, Saves: 5 * time.Second},
		{Kind: pat.Similar, Keep: pay, Redundant: row, Rows: []pat.Place{nextRow}, Score: 0.7, Action: "Drop rows."},
		{Kind: pat.Identical, Gates: true, Proven: true, Keep: pay, Redundant: slip, Suspect: "its title says no", Saves: time.Hour},
	}
	r.Skipped, r.Unstable = []pat.Note{{Place: broken, Reason: "failed"}}, []pat.Note{{Place: add, Reason: "a clock"}}
	r.Unrun = []pat.Place{{File: "drafts.feature", Line: 2, Name: "Draft"}}
	return r, Options{
		Align: alignRows(1), Project: "shop", Date: time.Date(2030, 5, 6, 7, 8, 0, 0, time.UTC),
		Warnings: slices.Repeat([]string{"a thread was still at work"}, 40),
	}
}

func wantTrue(t *testing.T, p *browsertest.Page, expression string) {
	t.Helper()
	if !browsertest.Eval[bool](p, expression) {
		t.Errorf("it is not so that %s", expression)
	}
}

func leadsWithResults(t *testing.T, p *browsertest.Page) {
	reporttest.WantTexts(t, p, "h1, time, #to-warnings",
		"Duplicate scenarios in shop", "6 May 2030, 07:08 UTC", "41 warnings")
	wantTrue(t, p, `document.querySelector(".finding").getBoundingClientRect().bottom < innerHeight`)
	wantTrue(t, p, `document.querySelector(".warning").offsetTop >
		document.querySelector(".finding:last-child").offsetTop`)
	p.Click("#to-warnings")
	wantTrue(t, p, `document.activeElement.id === "warnings"`)
}

func ranksAdvice(t *testing.T, p *browsertest.Page) {
	reporttest.WantTexts(t, p, "#findings h3, "+redundantTitles,
		"These fail the check", "Add again", "Copied", "Part payment", "Do not pay",
		"Advice, from the best", "Cash", "Tip 1", "Pay", "Waived", "Old twin")
	p.Click(`.figures a[href="#show=mend"]`)
	reporttest.WantTexts(t, p, ".own .verb, .why", "Mend", "It may need mending: its title says no.")
	p.Choose("#show", "review")
	reporttest.WantTexts(t, p, "summary .score", "0.90", "0.70", "0.60")
	reporttest.WantTexts(t, p, ".time")
	reporttest.WantTexts(t, p, ".finding:first-of-type dd",
		"Both call Pay.", "5 instead of 7", "Fold them.", "Crème brûlée cart.feature:3 0.40")
	reporttest.WantTexts(t, p, ".finding:has(.caution) summary .title", "Pay")
	p.Click(".alike a")
	reporttest.WantTexts(t, p, ".pair th", "Crème brûlée cart.feature:3", "", "Cash pay.feature:6")
}

func filters(t *testing.T, p *browsertest.Page) {
	reporttest.WantTexts(t, p, ".finding:first-of-type .action", "First give the keeper @smoke.")
	reporttest.WantTexts(t, p, ".pair td",
		"When Add", "=", "When Add again", "call of shop.Do0", "=", "call of shop.Do0")
	p.Click("#calls")
	reporttest.WantTexts(t, p, ".pair td", "When Add", "=", "When Add again")
	p.Type("#q", "PAY.feature copied\r")
	reporttest.WantTexts(t, p, redundantTitles, "Copied")
	p.Choose("#show", "review")
	reporttest.WantTexts(t, p, "#findings", "No finding matches.")
	p.Click("#others")
	reporttest.WantTexts(t, p, redundantTitles, "Copied")
	p.Type("#q", "")
	reporttest.WantTexts(t, p, "#count", "8 of 8 findings")
	p.Choose("#kind", "identical")
	reporttest.WantTexts(t, p, redundantTitles, "Add again", "Copied", "Do not pay", "Old twin")
	p.Choose("#show", "waived")
	reporttest.WantTexts(t, p, redundantTitles, "Old twin")
}

func totalsAgree(t *testing.T, p *browsertest.Page) {
	reporttest.WantTexts(t, p, ".figures p", "12 scenarios, 1 not compared; 1 more did not run",
		"3 can be deleted (25%)", "8.0 s saved on every run", "1 to mend", "3 to review", "1 known and waived")
	reporttest.WantTexts(t, p, "#map td.number", "2", "1", "3", "1", "1", "", "", "", "3", "1", "3", "1")
	for standing, want := range map[string]int{".delete": 3, ".mend": 1, ".review": 3, ".waived": 1, "": 12} {
		if cells := len(p.Texts("#map .cell" + standing)); cells != want {
			t.Errorf("the map has %d cells%s, want %d", cells, standing, want)
		}
		if listed := len(p.Texts(".own .verb" + standing)); listed != want && standing != "" {
			t.Errorf("the list has %d findings%s, want %d", listed, standing, want)
		}
	}
	p.Choose("#order", "time")
	reporttest.WantTexts(t, p, ".time", "5.0 s", "2.0 s", "1.0 s")
	if got := p.Texts(redundantTitles)[:3]; !slices.Equal(got, []string{"Copied", "Part payment", "Add again"}) {
		t.Errorf("the slowest are %q", got)
	}
}

func addressOpensAPair(t *testing.T, p *browsertest.Page) {
	p.Choose("#show", "review")
	p.Click(".finding:nth-of-type(2) summary")
	second := browsertest.Eval[string](p, "location.hash")
	p.Click(".finding:nth-of-type(3) summary")
	reporttest.WantTexts(t, p, openTitles, "Cash", "Tip 1", "Pay")
	p.Back()
	reporttest.WantTexts(t, p, openTitles, "Cash", "Tip 1")
	p.Back()
	reporttest.WantTexts(t, p, openTitles, "Cash")
	p.Back()
	reporttest.WantTexts(t, p, "#count", "8 of 8 findings")

	p.Visit(second)
	reporttest.WantTexts(t, p, ".pair th", "Pay pay.feature:4", "", "Tip 1 pay.feature:10")
	reporttest.WantTexts(t, p, "#count, :focus .title", "3 of 8 findings", "Tip 1")
	p.Visit("#pair=gone.feature:1")
	reporttest.WantTexts(t, p, "#count", "This report has no finding for gone.feature:1.")
}

func mapLeadsToFindings(t *testing.T, p *browsertest.Page) {
	reporttest.WantTexts(t, p, "#features td:first-child, .repeats",
		"pay.feature", "this same file and 1 more", "cart.feature", "this same file")
	p.Type("#q", "a filter that hides all")
	p.Enter(`.cell[title^="Review: Cash"]`)
	reporttest.WantTexts(t, p, "details[open] > :focus .title, .pair th:last-child", "Cash", "Cash pay.feature:6")
	p.Click("#map .row")
	reporttest.WantTexts(t, p, redundantTitles, "Tip 1")
	p.Click("#map .keep")
	reporttest.WantTexts(t, p, redundantTitles, "Add again", "Copied", "Pay")
	p.Click(`.cell[title^="Review: Pay"]`)
	reporttest.WantTexts(t, p, openTitles, "Pay")
	p.Click("#features .cell.skipped")
	reporttest.WantTexts(t, p, "li:focus", "Broken pay.feature:8 Not compared: failed")
	p.Click("#features tr:last-child a")
	reporttest.WantTexts(t, p, redundantTitles, "Add again", "Copied", "Pay")
	p.Click("#chosen")
	reporttest.WantTexts(t, p, "#count", "8 of 8 findings")
}

func searchFindsAnyScenario(t *testing.T, p *browsertest.Page) {
	p.Click(`.cell[title^="Delete: Copied"]`)
	p.Choose("#show", "delete")
	p.Type("#q", "cash")
	reporttest.WantTexts(t, p, redundantTitles, "Cash")
	for typed, want := range map[string]string{
		"CREME brulee": "Crème brûlée cart.feature:3 No duplicate was found.",
		"dräft":        "Draft drafts.feature:2 Not compared: no suite ran it",
		"zzz":          "No scenario matches.",
	} {
		p.Type("#q", typed)
		reporttest.WantTexts(t, p, "#findings > *, #matches li", want)
	}
}

// depot has traces, which the real aligner sets side by side.
func depot() (*pat.Result, Options) {
	set, written := &trace.Set{}, map[pat.Place]*gherkin.Scenario{}
	scenario := func(name string, steps ...gherkin.Step) pat.Place {
		at := pat.Place{File: "depot.feature", Line: 1 + len(written), Name: name}
		s := trace.Scenario{File: at.File, Line: at.Line, Name: name, Look: 1, Status: trace.Passed}
		for _, step := range steps {
			traced := trace.Step{Role: trace.Own, Keyword: "Given", Phase: "given", Text: step.Text}
			traced.Definition = fmt.Sprint(step.Text, argumentLines(&step))
			if traced.Events = []trace.Event{{Kind: trace.KindSource}}; !strings.Contains(step.Text, "weigh") {
				traced.Events = []trace.Event{{Kind: trace.KindCall, Name: step.Text[:3], Input: traced.Definition}}
			}
			s.Steps = append(s.Steps, traced)
		}
		set.Scenarios, written[at] = append(set.Scenarios, s), &gherkin.Scenario{Steps: steps}
		return at
	}
	noted := func(name, size, note, town string) pat.Place {
		return scenario(name, gherkin.Step{Text: "a box of " + size + " litres"},
			gherkin.Step{Text: "the note:", DocString: &gherkin.DocString{Content: "Dear all,\n" + note + " it."}},
			gherkin.Step{Text: "the stops:", Table: [][]string{{"1", "Oslo"}, {"2", town}}},
			gherkin.Step{Text: "it is sent"})
	}
	kilos := scenario("Kilos", gherkin.Step{Text: "it weighs 3 kg"}, gherkin.Step{Text: "it is sent"})
	grams := scenario("Grams", gherkin.Step{Text: "a weight"}, gherkin.Step{Text: "of weight 3000 grams"},
		gherkin.Step{Text: "it is sent"})
	r := &pat.Result{Mode: "semantic", Findings: []pat.Finding{
		{Kind: pat.Identical, Gates: true, Proven: true, Keep: kilos, Redundant: grams},
		{Kind: pat.SamePath, Keep: noted("Quiet", "5", "drop", "Bern"), Redundant: noted("Loud", "70", "DROP", "Riga")},
	}}
	rules := pat.Options{Written: func(p pat.Place) *gherkin.Scenario { return written[p] }}
	return r, Options{Align: pat.Aligner(set, rules)}
}

func marksValues(t *testing.T, p *browsertest.Page) {
	p.Click("#calls")
	p.Choose("#kind", "same-path")
	reporttest.WantTexts(t, p, ".call")
	reporttest.WantTexts(t, p, "div.argument",
		`"""`+"\nDear all,\ndrop it.\n"+`"""`, `"""`+"\nDear all,\nDROP it.\n"+`"""`)
	reporttest.WantTexts(t, p, ".argument td", "1", "Oslo", "2", "Bern", "1", "Oslo", "2", "Riga")
	reporttest.WantTexts(t, p, "mark", "5", "70", "drop", "DROP", "Bern", "Riga")
	reporttest.WantTexts(t, p, ".step > td:nth-child(2)", "≠", "≠", "≠", "=")
}

func rewordedTwinLooksTheSame(t *testing.T, p *browsertest.Page) {
	reporttest.WantTexts(t, p, ".step > td", "Given it weighs 3 kg", "=", "Given a weight",
		"⋮", "=", "Given of weight 3000 grams", "Given it is sent", "=", "Given it is sent")
	reporttest.WantTexts(t, p, "mark, .only-a, .only-b, .differs")
}

func keepsTitlesAsText(t *testing.T, p *browsertest.Page) {
	wantTrue(t, p, `(document.querySelectorAll("details:not([open]) summary").forEach(e => e.click()), true)`)
	for _, selector := range []string{
		redundantTitles, "summary .other", ".pair th:first-child", "#notes .title", ".warning", ".why",
		".step > td:first-child", ".argument td", "div.argument", ".call td:last-child",
	} {
		got := p.Texts(selector)
		for _, seen := range reporttest.SeenTexts() {
			if !slices.ContainsFunc(got, func(text string) bool { return strings.Contains(text, seen) }) {
				t.Errorf("%s lacks %q: %q", selector, seen, got)
			}
		}
	}
	wantTrue(t, p, `document.querySelectorAll("script, img, [onfocus], [onerror]").length === 2`)
	p.Resize(360, 700)
	wantTrue(t, p, "document.documentElement.scrollWidth <= 360")
	p.Visit(browsertest.Eval[string](p, "location.hash"))
	reporttest.WantTexts(t, p, openTitles, p.Texts(redundantTitles)[len(reporttest.HostileTexts)-1])
	p.Type("#q", "</script><img")
	reporttest.WantTexts(t, p, redundantTitles, reporttest.HostileTexts[1].Typed)
}

func empty() (*pat.Result, Options) {
	return &pat.Result{Mode: "static", Scenarios: 1, Places: []pat.Place{{File: "a.feature", Line: 1}}}, Options{}
}

func withoutFindings(t *testing.T, p *browsertest.Page) {
	reporttest.WantTexts(t, p, ".figures p", "1 scenario", "0 can be deleted", "0 to review")
	reporttest.WantTexts(t, p, "#findings", "No duplicate was found.")
}

// large has 5,000 scenarios, 3,999 of them redundant. One file holds 2,000, with one keeper for all.
func large() *pat.Result {
	r := &pat.Result{Mode: "semantic", Scenarios: 5000}
	for i := range r.Scenarios {
		p, keeper := pat.Place{File: "big.feature", Line: i + 1, Name: fmt.Sprintf("Case %04d", i)}, 0
		if i >= 2000 {
			p.File, keeper = fmt.Sprintf("f%03d.feature", i/6), i-(i-2000)%3
		}
		if r.Places = append(r.Places, p); i != keeper {
			r.Findings = append(r.Findings, pat.Finding{Kind: pat.Identical, Gates: true, Proven: true, Keep: r.Places[keeper], Redundant: p, Fingerprint: fmt.Sprint(i)})
		}
	}
	return r
}

func onePair() *pat.Result {
	r := large()
	return &pat.Result{Mode: r.Mode, Findings: r.Findings[:1]}
}

func staysSmall(t *testing.T, p *browsertest.Page) {
	const bounded = `document.querySelectorAll("*").length < 1500`
	reporttest.WantTexts(t, p, "#count", "3999 of 3999 findings")
	wantTrue(t, p, bounded)
	p.Click("#more-findings")
	p.Click("#more-features")
	p.Click("#features td:nth-child(2) .link")
	for selector, want := range map[string]int{
		redundantTitles: 50, "#features tr": 16, "#features tr:first-child .cell": 240,
	} {
		if got := len(p.Texts(selector)); got != want {
			t.Errorf("%d of %s, want %d", got, selector, want)
		}
	}
	p.Visit("#pair=f833.feature:5000")
	reporttest.WantTexts(t, p, openTitles, "Case 4999")
	wantTrue(t, p, bounded)
}

func saysWhereAPairIsCut(t *testing.T, p *browsertest.Page) {
	if got := len(p.Texts(".call")); got != maxAlignedRows {
		t.Errorf("%d rows", got)
	}
	reporttest.WantTexts(t, p, "details code", "bddup explain big.feature:1 big.feature:2")
}
