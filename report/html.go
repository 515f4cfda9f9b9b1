package report

import (
	"bufio"
	_ "embed" // for the page
	"html/template"
	"slices"
	"time"

	"github.com/bddup/bddup/internal/render/htmlpage"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.js
	pageScript string

	page = htmlpage.Parse(pageSource, template.FuncMap{"inert": inert.Text, "duration": duration, "plural": words.Plural})
)

// These keep one long pair, or the paper's many pairs, from swelling the page.
const (
	maxAlignedRows = 120
	maxPageRows    = 300_000
)

// A standing is what the reader is to do about a finding.
type standing string

const (
	toDelete standing = "delete"
	toReview standing = "review"
	waived   standing = "waived"
)

// pageView is what the template shows itself. The script draws the rest from
// Data, a screenful at a time.
type pageView struct {
	*pat.Result
	Delete, Review, Waived, Percent int
	Saved                           time.Duration
	Warnings, Gaps                  []string
	Kinds                           []kind
	Data                            pageData
	Script                          template.JS
}

// pageData gives a scenario by its index in Scenarios, and text by its index in
// Texts: steps and calls repeat often, so this keeps a large page small.
type pageData struct {
	Texts     []string       `json:"texts"`
	Scenarios []pageScenario `json:"scenarios"`
	Findings  []pageFinding  `json:"findings"`
	Notes     []pageNote     `json:"notes"`
	Timed     bool           `json:"timed"`

	texts  map[string]int
	places map[pat.Place]int
	rows   int
}

type pageScenario struct {
	File int `json:"file"`
	Line int `json:"line"`
	Name int `json:"name"`
}

type pageNote struct {
	Scenario int  `json:"scenario"`
	Skipped  bool `json:"skipped"`
	Reason   int  `json:"reason"`
}

type pageFinding struct {
	Standing  standing `json:"standing"`
	Kind      pat.Kind `json:"kind"`
	Gates     bool     `json:"gates"`
	Keep      int      `json:"keep"`
	Redundant int      `json:"redundant"`
	Why       int      `json:"why"`
	Tags      int      `json:"tags"`
	Micros    int64    `json:"micros"`
	Time      int      `json:"time"`
	// A row is its status and mark, the step and the call on the left and on the right, and its note.
	Rows [][7]int `json:"rows"`
	// Cut is set if there are rows beyond those.
	Cut bool `json:"cut"`
}

func (d *pageData) text(s string) int {
	if _, ok := d.texts[s]; !ok {
		d.texts[s], d.Texts = len(d.Texts), append(d.Texts, inert.Text(s))
	}
	return d.texts[s]
}

func (d *pageData) place(p pat.Place) int {
	if _, ok := d.places[p]; !ok {
		d.places[p], d.Scenarios = len(d.Scenarios), append(d.Scenarios, pageScenario{d.text(p.File), p.Line, d.text(p.Name)})
	}
	return d.places[p]
}

func (d *pageData) add(f pat.Finding, s standing, o Options) {
	reason := f.Reason + " The other stays because " + f.KeepReason + "." + waiver(f)
	if k := kindOf(f); k.Advice {
		reason += " " + k.Remedy
	}
	shown := pageFinding{
		Standing: s, Kind: f.Kind, Gates: f.Gates, Keep: d.place(f.Keep), Redundant: d.place(f.Redundant), Why: d.text(reason),
		Tags: d.text(missingTags(f)), Micros: f.Saves.Microseconds(), Time: d.text(duration(f.Saves)), Rows: [][7]int{},
		Cut: d.rows >= maxPageRows,
	}
	if o.Align != nil && !shown.Cut {
		rows := o.Align(f.Keep, f.Redundant)
		for _, r := range rows[:min(len(rows), maxAlignedRows)] {
			shown.Rows = append(shown.Rows, [7]int{
				d.text(r.Status), d.text(marks[r.Status]),
				d.text(stepText(r.A.Step)), d.text(eventText(r.A.Event)), d.text(stepText(r.B.Step)), d.text(eventText(r.B.Event)),
				d.text(r.Note),
			})
		}
		shown.Cut, d.rows = len(rows) > maxAlignedRows, d.rows+len(shown.Rows)
	}
	d.Findings = append(d.Findings, shown)
}

func standingOf(r *pat.Result, f pat.Finding) standing {
	switch {
	case deletable(r, f):
		return toDelete
	case f.Waived != "":
		return waived
	}
	return toReview
}

func writeHTML(w *bufio.Writer, r *pat.Result, o Options) {
	v := pageView{Result: r, Warnings: o.Warnings, Script: template.JS(pageScript), Data: pageData{
		Texts: []string{""}, Scenarios: []pageScenario{}, Findings: []pageFinding{}, Notes: []pageNote{}, Timed: r.Mode == "semantic",
		texts: map[string]int{"": 0}, places: map[pat.Place]int{},
	}}
	d := &v.Data
	v.Gaps = Gaps(r)
	for _, p := range r.Places {
		d.place(p)
	}
	for i, n := range slices.Concat(r.Skipped, r.Unstable) {
		d.Notes = append(d.Notes, pageNote{d.place(n.Place), i < len(r.Skipped), d.text(n.Reason)})
	}
	counts, counted := map[standing]int{}, map[pat.Place]bool{}
	byKeeper := slices.Concat(groups(r, true), groups(r, false))
	for _, s := range []standing{toDelete, waived, toReview} {
		for _, g := range byKeeper {
			for _, f := range g.findings {
				if standingOf(r, f) != s {
					continue
				}
				if d.add(f, s, o); !counted[f.Redundant] {
					counted[f.Redundant] = true
					counts[s]++
				}
			}
		}
	}
	for _, k := range kinds {
		if slices.ContainsFunc(r.Findings, func(f pat.Finding) bool { return f.Kind == k.Kind }) {
			v.Kinds = append(v.Kinds, k)
		}
	}
	v.Delete, v.Saved = savings(r)
	v.Review, v.Waived, v.Percent = counts[toReview], counts[waived], 100*v.Delete/max(1, r.Scenarios)
	_ = page.Execute(w, v) // the template is fixed, and w keeps a write error
}
