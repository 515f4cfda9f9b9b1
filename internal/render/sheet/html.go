package sheet

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/htmlpage"
	"github.com/bddup/bddup/internal/render/inert"
)

//go:embed page.html
var pageSource string

const colours = 6

var page = htmlpage.Parse(pageSource, template.FuncMap{
	"inert":   inert.Text,
	"percent": func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
	"minus":   func(a, b float64) float64 { return a - b },
	"opens":   func(bars []Bar, i int) bool { return i == 0 || bars[i-1].Group != bars[i].Group },
	"colour": func(bars []Bar, series string) int {
		var seen []string
		for _, b := range bars {
			if !slices.Contains(seen, b.Series) {
				seen = append(seen, b.Series)
			}
		}
		return slices.Index(seen, series) % colours
	},
})

func writeHTML(b *strings.Builder, d Document) {
	if err := page.Execute(b, d); err != nil {
		panic(err) // only a mistake in the template can cause it
	}
}

// Classes gives the page the style of each column.
func (t Table) Classes() []string { return t.alignments("", "number") }
