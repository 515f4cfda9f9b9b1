// Package htmlpage gives bddup's HTML reports one look. A page that starts with
// its head needs no other file, and the browser lets it fetch none.
package htmlpage

import (
	_ "embed" // for the style
	"html/template"
)

//go:embed style.css
var style string

const head = `<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; ` +
	`style-src 'unsafe-inline'; script-src 'unsafe-inline'; form-action 'none'; base-uri 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{{.}}</title>
`

// Parse returns the template of a page, and panics if its source is wrong. The
// source puts {{template "head" "Its title"}} first in its head element.
func Parse(source string, funcs template.FuncMap) *template.Template {
	page := template.New("page").Funcs(funcs)
	template.Must(page.New("head").Parse(head + "<style>\n" + style + "</style>"))
	return template.Must(page.Parse(source))
}
