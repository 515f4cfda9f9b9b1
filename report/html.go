package report

import (
	"bufio"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"slices"
	"strings"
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
	//go:embed pair.js
	pairScript string

	page = htmlpage.Parse(pageSource, template.FuncMap{"inert": inert.Text, "exact": exact, "plural": words.Plural})
)

// A standing is what the reader is to do about a finding.
type standing string

const (
	toDelete standing = "delete"
	toMend   standing = "mend"
	toReview standing = "review"
	waived   standing = "waived"
)

func standingOf(r *pat.Result, f pat.Finding) standing {
	switch {
	case f.Waived != "":
		return waived
	case f.Suspect != "":
		return toMend
	case deletable(r, f):
		return toDelete
	}
	return toReview
}

// pageView is what the template shows itself. The script draws the rest from
// Data, a screenful at a time.
type pageView struct {
	*pat.Result
	Title string
	Date  time.Time
	// These count scenarios, as the map does.
	Delete, Mend, Review, Waived, Unlisted int
	Percent                                int
	Saved                                  time.Duration
	Warnings                               []string
	Kinds                                  []kind
	// HasRows is set if some advice stands for further rows of an outline.
	HasRows bool
	// ShowCalls is set unless the calls would bury the steps.
	ShowCalls bool
	Data      *pageData
	Script    template.JS
}

// pageData gives a scenario, a step and a text by its index in a list: they
// repeat often, so this keeps a large page small.
type pageData struct {
	Texts     []string       `json:"texts"`
	Steps     []pageStep     `json:"steps"`
	Scenarios []pageScenario `json:"scenarios"`
	// Mapped counts the scenarios of the suite, which come first.
	Mapped   int           `json:"mapped"`
	Findings []pageFinding `json:"findings"`
	Notes    []pageNote    `json:"notes"`
	Timed    bool          `json:"timed"`

	texts, steps map[string]int
	places       map[pat.Place]int
	align        func(a, b pat.Place) []pat.Row
	// stepRows and callRows count the rows of all pairs.
	stepRows, callRows int
}

type pageScenario struct {
	File int `json:"file"`
	Line int `json:"line"`
	Name int `json:"name"`
}

type pageNote struct {
	Scenario int  `json:"scenario"`
	Skipped  bool `json:"skipped"`
	Text     int  `json:"text"`
}

type pageFinding struct {
	Standing  standing `json:"standing"`
	Kind      pat.Kind `json:"kind"`
	Gates     bool     `json:"gates"`
	New       bool     `json:"new,omitempty"`
	Redundant int      `json:"redundant"`
	// Rows are the further rows of its outline.
	Rows []int `json:"rows,omitempty"`
	// Pairs set it beside its keeper, and then beside the others that are alike.
	Pairs       []pagePair `json:"pairs"`
	Why         int        `json:"why"`
	Differences int        `json:"differences,omitempty"`
	Suspect     int        `json:"suspect,omitempty"`
	Mutants     int        `json:"mutants,omitempty"`
	Action      int        `json:"action,omitempty"`
	// Only a scenario that can be deleted saves time.
	Micros int64 `json:"micros,omitempty"`
	Time   int   `json:"time,omitempty"`
}

func (d *pageData) text(s string) int {
	if _, ok := d.texts[s]; !ok {
		d.texts[s], d.Texts = len(d.Texts), append(d.Texts, inert.Text(s))
	}
	return d.texts[s]
}

func (d *pageData) sentences(s string) int { return d.text(strings.TrimSpace(s)) }

func (d *pageData) place(p pat.Place) int {
	if _, ok := d.places[p]; !ok {
		d.places[p] = len(d.Scenarios)
		d.Scenarios = append(d.Scenarios, pageScenario{d.text(p.File), p.Line, d.text(p.Name)})
	}
	return d.places[p]
}

func (d *pageData) addNotes(notes []pat.Note, skipped bool, what string) {
	for _, n := range notes {
		d.Notes = append(d.Notes, pageNote{d.place(n.Place), skipped, d.text(what + ": " + n.Reason)})
	}
}

func (d *pageData) add(f pat.Finding, s standing) {
	shown := pageFinding{
		Standing: s, Kind: f.Kind, Gates: f.Gates, New: f.New, Redundant: d.place(f.Redundant),
		Differences: d.text(strings.Join(f.Differences, "; ")), Suspect: d.sentences(suspicion(f)),
		Action: d.sentences(action(f) + missingTags(f)), Mutants: d.sentences(evidence(f)),
		Pairs: []pagePair{d.pair(pat.Neighbour{Place: f.Keep, Score: f.Score}, f.Redundant, true)},
	}
	why := f.Reason + moreRows(f)
	if f.Suspect == "" && f.Proven {
		why += sentence("The other is the keeper because ", f.KeepReason, ".")
	}
	shown.Why = d.sentences(why + waiver(f))
	for _, n := range f.Alike {
		if n.Place != f.Keep {
			shown.Pairs = append(shown.Pairs, d.pair(n, f.Redundant, false))
		}
	}
	for _, row := range f.Rows {
		shown.Rows = append(shown.Rows, d.place(row))
	}
	if s == toDelete && d.Timed {
		shown.Micros, shown.Time = f.Saves.Microseconds(), d.text(exact(f.Saves))
	}
	d.Findings = append(d.Findings, shown)
}

// exact spells a time so that short ones can be told apart and added up.
func exact(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.2f ms", float64(d.Microseconds())/1000)
	}
	return duration(d)
}

// inReviewOrder lists what gates, by keeper, then the advice from the best, and then what is waived.
func inReviewOrder(r *pat.Result) (all []pat.Finding) {
	for _, g := range groups(r, true) {
		all = append(all, g.findings...)
	}
	all = append(all, ranked(r)...)
	last := map[bool]int{true: 1}
	slices.SortStableFunc(all, func(a, b pat.Finding) int { return last[a.Waived != ""] - last[b.Waived != ""] })
	return all
}

// addFindings counts each scenario by its first finding, as the script does.
func (v *pageView) addFindings() {
	counts := map[standing]*int{toDelete: &v.Delete, toMend: &v.Mend, toReview: &v.Review, waived: &v.Waived}
	counted := map[pat.Place]bool{}
	for _, f := range inReviewOrder(v.Result) {
		s := standingOf(v.Result, f)
		if v.Data.add(f, s); counted[f.Redundant] {
			continue
		}
		counted[f.Redundant], v.HasRows = true, v.HasRows || len(f.Rows) > 0
		if *counts[s]++; s == toDelete {
			v.Saved += f.Saves.Truncate(time.Microsecond)
		}
	}
	v.Percent = 100 * v.Delete / max(1, v.Scenarios)
	for _, k := range kinds {
		if slices.ContainsFunc(v.Findings, func(f pat.Finding) bool { return f.Kind == k.Kind }) {
			v.Kinds = append(v.Kinds, k)
		}
	}
}

// callsPerStep is the most that leaves the steps easy to find.
const callsPerStep = 3

func writeHTML(w *bufio.Writer, r *pat.Result, o Options) {
	d := &pageData{
		Texts: []string{""}, Steps: []pageStep{{}}, Scenarios: []pageScenario{}, Findings: []pageFinding{},
		Notes: []pageNote{}, Timed: r.Mode == "semantic",
		texts: map[string]int{"": 0}, steps: map[string]int{}, places: map[pat.Place]int{}, align: o.Align,
	}
	v := &pageView{
		Result: r, Title: "Duplicate scenarios" + sentence("in ", o.Project, ""), Date: o.Date, Data: d,
		Warnings: slices.Concat(Gaps(r), o.Warnings), Unlisted: len(unlisted(r)),
		Script: template.JS(pairScript + pageScript),
	}
	for _, p := range r.Places {
		d.place(p)
	}
	d.Mapped = len(d.Scenarios)
	d.addNotes(slices.Concat(r.Skipped, unlisted(r)), true, "Not compared")
	d.addNotes(r.Unstable, false, "Unstable")
	d.addNotes(r.Unfollowed, false, "Not followed")
	v.addFindings()
	v.ShowCalls = d.callRows <= callsPerStep*d.stepRows
	_ = page.Execute(w, v) // the template is fixed, and w keeps a write error
}
