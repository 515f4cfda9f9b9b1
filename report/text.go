package report

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
)

// maxNotes is how many skipped or unstable scenarios are listed unasked.
const maxNotes = 20

type textWriter struct {
	*bufio.Writer
	Options
}

func (w textWriter) paint(style term.Style, s string) string { return term.Paint(w.Colour, style, s) }

func (w textWriter) place(p pat.Place) string {
	return strings.TrimSpace(w.paint(term.Bold, inert.LineStart(p.String())) + "  " + inert.Text(p.Name))
}

func writeText(out *bufio.Writer, r *pat.Result, o Options) {
	w := textWriter{out, o}
	w.groups(r, groups(r, true))
	w.notes("Unstable", r.Unstable)
	w.notes("Not compared", slices.Concat(r.Skipped, unlisted(r)))
	w.notes("Not followed", r.Unfollowed)
	w.advice(r)
	w.summary(r)
}

func (w textWriter) groups(r *pat.Result, groups []group) {
	for _, g := range groups {
		printf(w.Writer, "%s   %s\n", w.paint(term.Green, "keep"), w.place(g.keep))
		for _, f := range g.findings {
			verb, detail := "review", "The other stays because "+f.KeepReason+"."
			switch {
			case f.Suspect != "":
				verb, detail = "mend  ", strings.TrimSpace(suspicion(f))
			case r.Mode == "paper":
				verb = "like  "
			case deletable(r, f) && r.Mode == "semantic":
				verb, detail = "delete", detail+" Deleting saves "+duration(f.Saves)+" a run."
			case deletable(r, f):
				verb = "delete"
			}
			printf(w.Writer, "%s %s\n", w.paint(term.Red, verb), w.place(f.Redundant))
			w.line("", string(f.Kind)+": "+f.Reason+moreRows(f)+differences(f))
			w.line("", evidence(f))
			w.line(term.Faint, detail+action(f)+missingTags(f))
		}
		printf(w.Writer, "\n")
	}
}

// line writes some sentences below a scenario, if there are any.
func (w textWriter) line(style term.Style, text string) {
	if text = inert.Text(strings.TrimSpace(text)); text != "" {
		printf(w.Writer, "       %s\n", term.Paint(w.Colour && style != "", style, text))
	}
}

// bestAdvice is how many pieces are listed unasked, unless more are new.
const bestAdvice = 10

// listed returns the findings that do not gate and are shown, and how many are not.
func (w textWriter) listed(r *pat.Result) (shown []pat.Finding, hidden int) {
	all := ranked(r)
	for i, f := range all {
		if w.Advice || f.New || i < bestAdvice && !f.Proven {
			shown = append(shown, f)
		}
	}
	return shown, len(all) - len(shown)
}

func (w textWriter) advice(r *pat.Result) {
	shown, _ := w.listed(r)
	if len(shown) > 0 {
		printf(w.Writer, "%s\n\n", w.paint(term.Yellow, "Advice, which does not gate, from the best:"))
	}
	for _, f := range shown {
		verb, kind := "review", string(f.Kind)
		if f.Suspect != "" {
			verb = "mend  "
		} else if f.New {
			verb = "new   "
		}
		if !f.Proven {
			kind = fmt.Sprintf("%.2f %s", f.Score, kind)
		}
		printf(w.Writer, "%s %s\n", w.paint(term.Yellow, verb), w.place(f.Redundant))
		printf(w.Writer, "%s   %s\n", w.paint(term.Green, "like"), w.place(f.Keep))
		w.line("", kind+": "+f.Reason+moreRows(f))
		w.line("", differences(f)+suspicion(f))
		w.line("", evidence(f))
		w.line(term.Faint, waiver(f)+action(f)+missingTags(f))
		printf(w.Writer, "\n")
	}
}

func (w textWriter) notes(title string, notes []pat.Note) {
	if len(notes) == 0 {
		return
	}
	printf(w.Writer, "%s\n", w.paint(term.Yellow, title+":"))
	for i, n := range notes {
		if i == maxNotes && !w.Advice {
			printf(w.Writer, "  and %d more; --advice lists them all\n", len(notes)-i)
			break
		}
		printf(w.Writer, "  %s: %s\n", w.place(n.Place), inert.Text(n.Reason))
	}
	printf(w.Writer, "\n")
}

func (w textWriter) summary(r *pat.Result) {
	printf(w.Writer, "%s\n", headline(r, w.paint))
	for _, sentence := range Gaps(r) {
		printf(w.Writer, "%s\n", w.paint(term.Yellow, inert.Text(sentence)))
	}
	if w.Reran != "" {
		printf(w.Writer, "%s\n", inert.Text(w.Reran))
	}
	if r.Mutants != nil {
		printf(w.Writer, "%s tried.\n", words.Plural(r.Mutants.Tried, "mutant"))
	}
	counts, waived := map[pat.Kind]int{}, map[string]int{}
	for _, f := range r.Findings {
		if f.Waived != "" {
			waived[f.Waived]++
		} else if !f.Gates {
			counts[f.Kind]++
		}
	}
	for _, why := range slices.Sorted(maps.Keys(waived)) {
		printf(w.Writer, "%s waived: %s.\n", words.Plural(waived[why], "finding"), inert.Text(why))
	}
	var parts []string
	for _, k := range kinds {
		kind := k.Kind
		if unproven := map[bool]string{true: " but unproven"}[!k.Advice]; counts[kind] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s%s", counts[kind], kind, unproven))
		}
	}
	_, hidden := w.listed(r)
	if hint := map[bool]string{true: " --advice lists all."}[hidden > 0]; len(parts) > 0 {
		printf(w.Writer, "Advice: %s.%s\n", strings.Join(parts, ", "), hint)
	}
	if scenarios, _ := savings(r); scenarios > 0 && r.Mode == "semantic" {
		printf(w.Writer, "To see a pair side by side: bddup explain FILE:LINE FILE:LINE\n")
	}
}
