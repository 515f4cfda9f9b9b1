package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bddup/bddup/internal/testkit/browsertest"
	"github.com/bddup/bddup/internal/testkit/reporttest"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

const redundantTitles = "#findings summary .title"

// alignRows gives every pair n steps, each with a call.
func alignRows(n int) func(a, b pat.Place) []pat.Row {
	return func(a, b pat.Place) (rows []pat.Row) {
		for i := range n {
			cell := func(p pat.Place) pat.Cell {
				return pat.Cell{Step: &trace.Step{Keyword: "When", Text: p.Name}, Event: &trace.Event{Kind: "call", Name: fmt.Sprint("shop.Do", i)}}
			}
			rows = append(rows, pat.Row{A: cell(a), B: cell(b), Status: "same"})
		}
		return rows
	}
}

func shop() *pat.Result {
	r := &pat.Result{Mode: "semantic", Scenarios: 9}
	at := func(file, name string) pat.Place {
		r.Places = append(r.Places, pat.Place{File: file, Line: 1 + len(r.Places), Name: name})
		return r.Places[len(r.Places)-1]
	}
	add, again, alone := at("cart.feature", "Add"), at("cart.feature", "Add again"), at("cart.feature", "Alone")
	pay, part, cash := at("pay.feature", "Pay"), at("pay.feature", "Part payment"), at("pay.feature", "Cash")
	old, broken, copied := at("pay.feature", "Old twin"), at("pay.feature", "Broken"), at("pay.feature", "Copied")
	r.Findings = []pat.Finding{
		{Kind: pat.Identical, Gates: true, Keep: add, Redundant: again, Saves: time.Second, MissingTags: []string{"@smoke"}},
		{Kind: pat.Subsumed, Gates: true, Keep: pay, Redundant: part, Saves: 5 * time.Second},
		{Kind: pat.SamePath, Keep: pay, Redundant: cash, Saves: time.Minute},
		{Kind: pat.Identical, Waived: "in the baseline", Keep: pay, Redundant: old, Saves: time.Minute},
		{Kind: pat.Identical, Gates: true, Keep: add, Redundant: copied, Saves: 2 * time.Second},
	}
	r.Skipped, r.Unstable = []pat.Note{{Place: broken, Reason: "failed"}}, []pat.Note{{Place: alone, Reason: "a clock"}}
	return r
}

func TestPageFilters(t *testing.T) {
	p := browsertest.Open(t, renderResult(t, "html", shop(), Options{Align: alignRows(1)}))
	reporttest.WantTexts(t, p, ".figures p", "9 scenarios, 1 not compared", "3 can be deleted, 33% of all", "8.0 s saved on every run", "1 known and waived", "1 to review")
	reporttest.WantTexts(t, p, redundantTitles, "Add again", "Copied", "Part payment")
	reporttest.WantTexts(t, p, "summary small.verb", " First give the keeper @smoke.")
	reporttest.WantTexts(t, p, ".pair td", "When Add", "", "When Add again", "call shop.Do0", "=", "call shop.Do0")
	p.Click("#calls")
	reporttest.WantTexts(t, p, ".pair td", "When Add", "", "When Add again")
	p.Click("section:last-child summary")
	reporttest.WantTexts(t, p, "section:last-child .pair th", "Pay", "", "Part payment")

	p.Choose("#order", "time")
	reporttest.WantTexts(t, p, redundantTitles, "Part payment", "Copied", "Add again")
	p.Choose("#order", "")
	p.Type("#words", "PAY.feature copied")
	reporttest.WantTexts(t, p, redundantTitles, "Copied")
	p.Type("#words", "cash\r")
	reporttest.WantTexts(t, p, "#findings", "No finding matches.")
	p.Click("#others")
	reporttest.WantTexts(t, p, redundantTitles, "Cash")
	p.Type("#words", "")
	reporttest.WantTexts(t, p, "#count", "5 of 5 findings")
	p.Choose("#kind", "identical")
	reporttest.WantTexts(t, p, redundantTitles, "Add again", "Copied", "Old twin")
	p.Choose("#standing", "waived")
	reporttest.WantTexts(t, p, redundantTitles, "Old twin")
}

func TestPageMapLeadsToFindings(t *testing.T) {
	p := browsertest.Open(t, renderResult(t, "html", shop(), Options{Align: alignRows(1)}))
	reporttest.WantTexts(t, p, "#features td:not(:nth-child(2))", "pay.feature", "2 of 6", "this same file and 1 more", "cart.feature", "1 of 3", "this same file")
	p.Type("#words", "a filter that hides all")
	p.Click(`.cell.review[title^="Review: Cash"]`)
	reporttest.WantTexts(t, p, ".pair th", "Pay", "", "Cash")
	p.Click(`.cell.delete[title^="Delete: Copied"]`)
	reporttest.WantTexts(t, p, redundantTitles, "Copied")
	p.Click(`.cell.keep[title^="Keep: Pay"]`)
	reporttest.WantTexts(t, p, redundantTitles, "Part payment", "Old twin", "Cash")
	p.Click("#features .cell.skipped")
	reporttest.WantTexts(t, p, "#notes li", " Broken pay.feature:8 was not compared: failed")
	p.Click("#features tr:last-child .link")
	reporttest.WantTexts(t, p, redundantTitles, "Add again", "Copied")
	p.Click("#chosen")
	reporttest.WantTexts(t, p, "#count", "5 of 5 findings")
}

func TestPageKeepsTitlesAsText(t *testing.T) {
	p := browsertest.Open(t, renderHostile(t, "html"))
	browsertest.Eval[bool](p, `(document.querySelectorAll("details:not([open]) summary").forEach(e => e.click()), true)`)
	for _, selector := range []string{redundantTitles, "section > div .title", ".pair th:first-child", "#notes .title", ".warning", ".step td:first-child", ".call td:last-child"} {
		got := p.Texts(selector)
		for _, seen := range reporttest.SeenTexts() {
			if !slices.ContainsFunc(got, func(text string) bool { return strings.Contains(text, seen) }) {
				t.Errorf("%s lacks %q: %q", selector, seen, got)
			}
		}
	}
	if n := browsertest.Eval[int](p, `document.querySelectorAll("script, img, [onfocus], [onerror]").length`); n != 2 {
		t.Errorf("%d elements could run code; the page's own are 2", n)
	}
	p.Type("#words", "</script><img")
	reporttest.WantTexts(t, p, redundantTitles, reporttest.HostileTexts[1].Typed)

	p.Type("#words", "")
	p.Resize(360, 700)
	if width := browsertest.Eval[int](p, "document.documentElement.scrollWidth"); width > 360 {
		t.Errorf("the page is %d pixels wide in a window of 360", width)
	}
}

func TestPageWithoutFindings(t *testing.T) {
	p := browsertest.Open(t, renderResult(t, "html", &pat.Result{Mode: "static", Scenarios: 1, Places: shop().Places[:1]}, Options{}))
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
			r.Findings = append(r.Findings, pat.Finding{Kind: pat.Identical, Gates: true, Keep: r.Places[keeper], Redundant: p, Fingerprint: fmt.Sprint(i)})
		}
	}
	return r
}

func TestLargePageStaysSmall(t *testing.T) {
	p := browsertest.Open(t, renderResult(t, "html", large(), Options{Align: alignRows(10)}))
	bounded := func() {
		t.Helper()
		if n := browsertest.Eval[int](p, `document.querySelectorAll("*").length`); n > 1500 {
			t.Errorf("the page has %d elements", n)
		}
	}
	reporttest.WantTexts(t, p, "#count", "3999 of 3999 findings")
	bounded()
	p.Click("#more-findings")
	p.Click("#more-features")
	p.Click("#features td:nth-child(2) .link")
	for selector, want := range map[string]int{redundantTitles: 100, "section": 1, "#features tr": 30, "#features tr:first-child .cell": 240} {
		if got := len(p.Texts(selector)); got != want {
			t.Errorf("%d of %s, want %d", got, selector, want)
		}
	}
	p.Type("#words", "case 4999")
	reporttest.WantTexts(t, p, redundantTitles, "Case 4998", "Case 4999") // the first is at line 4999
	p.Type("#words", "")
	bounded()
}

func TestPageSaysWhereAPairIsCut(t *testing.T) {
	p := browsertest.Open(t, renderResult(t, "html", shop(), Options{Align: alignRows(maxAlignedRows + 1)}))
	if got := len(p.Texts(".call")); got != maxAlignedRows {
		t.Errorf("%d rows", got)
	}
	reporttest.WantTexts(t, p, "details code", "bddup explain cart.feature:1 cart.feature:2")
}
