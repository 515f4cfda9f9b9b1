package mutation

import (
	"fmt"
	"io"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace/runner"
)

// version changes only if a field changes its meaning.
const version = 1

// Verdict is what the audit makes of a finding.
type Verdict string

// The verdicts. None says that a finding is right.
const (
	Wrong      Verdict = "wrong"
	NotRefuted Verdict = "not refuted"
	NotAudited Verdict = "not audited"
)

// Finding is the audit of one finding.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	// Reason says why it was not audited, or not with all its mutants.
	Reason    string    `json:"reason,omitempty"`
	Kind      pat.Kind  `json:"kind"`
	Redundant pat.Place `json:"redundant"`
	Keep      pat.Place `json:"keep"`
	// Reached counts the redundant scenario's mutants. Each is tried, unclear or untried.
	Reached           int `json:"reached"`
	Tried             int `json:"tried"`
	Unclear           int `json:"unclear"`
	Untried           int `json:"untried"`
	KilledByRedundant int `json:"killedByRedundant"`
	KilledByKeeper    int `json:"killedByKeeper"`
	// Mutant is the one that proves the finding wrong.
	Mutant *runner.Mutant `json:"mutant,omitempty"`
}

// Report is the outcome of an audit, in the order of the findings.
type Report struct {
	Version    int       `json:"version"`
	Mode       string    `json:"mode"`
	Seed       uint64    `json:"seed"`
	Budget     float64   `json:"budgetSeconds"`
	Seconds    float64   `json:"seconds"`
	Wrong      int       `json:"wrong"`
	NotRefuted int       `json:"notRefuted"`
	NotAudited int       `json:"notAudited"`
	Findings   []Finding `json:"findings"`
	Warnings   []string  `json:"warnings"`
}

func (r *Report) add(f Finding) {
	r.Findings = append(r.Findings, f)
	switch f.Verdict {
	case Wrong:
		r.Wrong++
	case NotRefuted:
		r.NotRefuted++
	case NotAudited:
		r.NotAudited++
	}
}

// WriteText prints the findings, the wrong ones last, and a summary.
func (r *Report) WriteText(w io.Writer, colour bool) error {
	var b strings.Builder
	styles := map[Verdict]term.Style{NotRefuted: term.Green, NotAudited: term.Yellow, Wrong: term.Red}
	for _, verdict := range []Verdict{NotRefuted, NotAudited, Wrong} {
		for _, f := range r.Findings {
			if f.Verdict == verdict {
				fmt.Fprintf(&b, "%s: %s\n", term.Paint(colour, styles[verdict], string(verdict)), f.Kind)
				f.describe(func(label, format string, args ...any) {
					fmt.Fprintf(&b, "  %-10s %s\n", label, inert.Text(fmt.Sprintf(format, args...)))
				})
				b.WriteString("\n")
			}
		}
	}
	_, err := io.WriteString(w, b.String()+r.summary())
	return err
}

func (f Finding) describe(row func(label, format string, args ...any)) {
	row("redundant", "%s:%d  %s", f.Redundant.File, f.Redundant.Line, f.Redundant.Name)
	row("keep", "%s:%d  %s", f.Keep.File, f.Keep.Line, f.Keep.Name)
	if f.Verdict == NotAudited {
		row("because", "%s", f.Reason)
		return
	}
	counts := fmt.Sprintf("%d of %d tried; the redundant scenario killed %d, the keeper %d",
		f.Tried, f.Reached, f.KilledByRedundant, f.KilledByKeeper)
	if f.Unclear > 0 {
		counts += fmt.Sprintf("; %d unclear", f.Unclear)
	}
	if f.Reason != "" {
		counts += fmt.Sprintf("; %s with %d untried", f.Reason, f.Untried)
	}
	row("mutants", "%s", counts)
	if m := f.Mutant; m != nil {
		row("lost", "%s  only the redundant scenario notices this change:", m.Place())
		if row("", "- %s", m.Before); m.Kind != runner.Statement {
			row("", "+ %s", m.After)
		}
	}
}

func (r *Report) summary() string {
	if len(r.Findings) == 0 {
		return fmt.Sprintf("No finding gates in %s mode, so there is nothing to audit.\n", r.Mode)
	}
	text := fmt.Sprintf("%s in %s mode: %d wrong, %d not refuted, %d not audited.\n",
		words.Plural(len(r.Findings), "gating finding"), r.Mode, r.Wrong, r.NotRefuted, r.NotAudited)
	partial, untried := 0, 0
	for _, f := range r.Findings {
		if f.Verdict == NotRefuted && f.Untried > 0 {
			partial, untried = partial+1, untried+f.Untried
		}
	}
	if partial > 0 {
		text += fmt.Sprintf("Of those not refuted, %d had %s left untried; a larger --budget tries more.\n",
			partial, words.Plural(untried, "mutant"))
	}
	return text
}
