package minimize

import (
	_ "embed" // for the page
	"html/template"
	"io"

	"github.com/bddup/bddup/internal/render/htmlpage"
	"github.com/bddup/bddup/internal/render/inert"
)

//go:embed page.html
var pageSource string

var page = htmlpage.Parse(pageSource, template.FuncMap{"inert": inert.Text, "duration": duration})

// WriteHTML writes a page that needs no other file, and no script.
func (r *Report) WriteHTML(w io.Writer, project string) error {
	return page.Execute(w, map[string]any{
		"Title": "The least set of " + project, "Report": r, "Scenarios": len(r.Keep) + len(r.Spare),
		"Sentences": r.sentences(), "Run": r.howToRun(), "Reasons": r.reasons(), "Chart": r.chart(),
	})
}
