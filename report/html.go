package report

import (
	"bufio"
	_ "embed" // for the page
	"html/template"
	"slices"

	"github.com/bddup/bddup/internal/term"
	"github.com/bddup/bddup/pat"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"clean": term.Clean, "step": stepText, "event": eventText, "duration": duration, "plural": plural,
	"mark": func(status string) string { return marks[status] },
}).Parse(pageSource))

// maxAlignedRows keeps one long pair from swelling the page.
const maxAlignedRows = 120

type pageData struct {
	*pat.Result
	Deletable, Advice int
	Saved             string
	Features          []pageFeature
	Groups            []pageGroup
	Kinds             any
}

type pageFeature struct {
	File  string
	Gates int
	Cells []pageCell
}

type pageCell struct {
	pat.Place
	Class string
}

type pageGroup struct {
	Keep     pat.Place
	Findings []pageFinding
}

type pageFinding struct {
	pat.Finding
	Rows []pat.Row
	More int
}

func writeHTML(w *bufio.Writer, r *pat.Result, o Options) {
	data := pageData{Result: r, Kinds: kinds}
	deletable, saved := savings(r)
	if data.Deletable = deletable; r.Mode != "static" {
		data.Saved = duration(saved)
	}
	class := map[pat.Place]string{}
	for _, n := range r.Skipped {
		class[n.Place] = "skipped"
	}
	for _, gates := range []bool{true, false} {
		for _, g := range groups(r, gates) {
			shown := pageGroup{Keep: g.keep}
			for _, f := range g.findings {
				if !gates {
					data.Advice++
				}
				if class[f.Redundant] != "gates" {
					class[f.Redundant] = map[bool]string{true: "gates", false: "advice"}[gates]
				}
				shown.Findings = append(shown.Findings, o.aligned(f))
			}
			if gates && class[g.keep] == "" {
				class[g.keep] = "keeper"
			}
			data.Groups = append(data.Groups, shown)
		}
	}
	for _, p := range r.Places {
		if n := len(data.Features); n == 0 || data.Features[n-1].File != p.File {
			data.Features = append(data.Features, pageFeature{File: p.File})
		}
		feature := &data.Features[len(data.Features)-1]
		if feature.Cells = append(feature.Cells, pageCell{p, class[p]}); class[p] == "gates" {
			feature.Gates++
		}
	}
	slices.SortStableFunc(data.Features, func(a, b pageFeature) int { return b.Gates - a.Gates })
	_ = page.Execute(w, data) // the template is fixed, and w keeps a write error
}

func (o Options) aligned(f pat.Finding) pageFinding {
	shown := pageFinding{Finding: f}
	if o.Align != nil {
		rows := o.Align(f.Keep, f.Redundant)
		shown.Rows, shown.More = rows[:min(len(rows), maxAlignedRows)], max(0, len(rows)-maxAlignedRows)
	}
	return shown
}
