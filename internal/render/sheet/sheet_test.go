package sheet_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bddup/bddup/internal/render/sheet"
	"github.com/bddup/bddup/internal/testkit/browsertest"
)

const hostile = "=<script>alert(1)</script> | \\input{x} & 5% \x1b[2J"

func written(t *testing.T, format string) string {
	first := sheet.Table{Name: "one", Title: "One", Columns: []string{"name", "n"},
		Chart: []sheet.Bar{{hostile, "s", 0.25, 0.1, 0.5}, {hostile, "t", 1, 0, 0}}}
	first.Add(hostile, 12)
	second := sheet.Table{Name: "two", Title: "Two", Columns: []string{"n", "share"}}
	second.Add(3, sheet.Percent(1, 3))
	var b strings.Builder
	if err := sheet.Write(&b, format, sheet.Document{Title: hostile, Tables: []sheet.Table{first, {Title: "Empty"}, second}}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestCellsStayText(t *testing.T) {
	for format, banned := range map[string][]string{"text": nil, "csv": {",="}, "markdown": {"<script", "> |"},
		"latex": {`\input`, "5%", "} & 5"}, "html": {"<script"}} {
		for _, text := range append(banned, "\x1b", "Empty") {
			if got := written(t, format); strings.Contains(got, text) || !strings.Contains(got, "33.3") {
				t.Errorf("%s has %q, or lacks a cell:\n%s", format, text, got)
			}
		}
	}
}

func TestCSVIsOneTable(t *testing.T) {
	records, err := csv.NewReader(strings.NewReader(written(t, "csv"))).ReadAll()
	if err != nil || len(records) != 3 || !slices.Equal(records[0], []string{"table", "name", "n", "share"}) ||
		!slices.Equal(records[2], []string{"two", "", "3", "33.3"}) {
		t.Errorf("got %q, %v", records, err)
	}
}

func TestPage(t *testing.T) {
	browser := browsertest.Start(t)
	t.Run("the chart is drawn to scale", func(t *testing.T) { chartIsDrawnToScale(t, browser) })
	t.Run("nothing is cut on a phone", func(t *testing.T) { nothingIsCutOnAPhone(t, browser) })
}

func chartIsDrawnToScale(t *testing.T, browser browsertest.Browser) {
	page := browser.Open(t, written(t, "html"))
	widths := browsertest.Eval[[]int](page,
		`[...document.querySelectorAll(".bar, .interval")].map(e => Math.round(100 * e.offsetWidth / e.parentNode.offsetWidth))`)
	if !slices.Equal(widths, []int{25, 40, 100}) {
		t.Errorf("got the widths %v", widths)
	}
	if cell := page.Texts("td")[0]; !strings.HasPrefix(cell, "=<script>alert(1)</script>") {
		t.Errorf("got the cell %q", cell)
	}
}

func wideTable() sheet.Table {
	t := sheet.Table{Title: "Wide", Chart: []sheet.Bar{{Group: "precision: another long name", Series: "semantic"}}}
	var row []any
	for i := range 11 {
		t.Columns, row = append(t.Columns, fmt.Sprint("precision interval ", i)), append(row, "82.1–99.5")
	}
	row[0] = strings.Repeat("features/", 12) + "a.feature:12"
	t.Add(row...)
	return t
}

func nothingIsCutOnAPhone(t *testing.T, browser browsertest.Browser) {
	var b strings.Builder
	if err := sheet.Write(&b, "html", sheet.Document{Tables: []sheet.Table{wideTable()}}); err != nil {
		t.Fatal(err)
	}
	page := browser.Open(t, b.String())
	page.Resize(360, 700)
	const cut = `[...document.querySelectorAll("td, .chart > *")]
		.filter(e => e.getBoundingClientRect().right > 360).length`
	if n := browsertest.Eval[int](page, cut); n > 0 || len(page.Texts("td")) != 11 {
		t.Errorf("%d cells end beyond the screen, and %d show", n, len(page.Texts("td")))
	}
	const label = `getComputedStyle(document.querySelector("td:last-child"), "::before").content`
	if got := browsertest.Eval[string](page, label); got != `"precision interval 10"` {
		t.Errorf("the last cell is labelled %s", got)
	}
}
