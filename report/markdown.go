package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/pat"
)

// These keep the report within the 65,536 characters of a comment on a pull request.
const (
	maxRows       = 100
	maxTableBytes = 60_000
	maxCellRunes  = 400
)

func markdown(s string) string {
	if runes := []rune(inert.Text(s)); len(runes) > maxCellRunes {
		s = string(runes[:maxCellRunes]) + "…"
	}
	return inert.Markdown(s)
}

func writeMarkdown(w *bufio.Writer, r *pat.Result, o Options) {
	printf(w, "## bddup\n\n%s\n", headline(r, func(_ term.Style, s string) string { return "**" + s + "**" }))
	for _, sentence := range Gaps(r) {
		printf(w, "\n%s\n", markdown(sentence))
	}
	cell := func(p pat.Place) string {
		return fmt.Sprintf("%s<br>%s:%d", markdown(p.Name), markdown(o.fromRoot(p)), p.Line)
	}
	var table strings.Builder
	listed := 0
	for _, f := range o.shown(r) {
		note := ""
		if f.Waived != "" {
			note = " (waived)"
		} else if f.New && !f.Gates {
			note = " (warning)"
		} else if !deletable(r, f) {
			note = " (advice)"
		}
		row := fmt.Sprintf("| %s%s | %s | %s | %s |\n", f.Kind, note, cell(f.Redundant), cell(f.Keep), markdown(why(f)))
		if listed == maxRows || table.Len()+len(row) > maxTableBytes {
			break
		}
		table.WriteString(row)
		listed++
	}
	if listed > 0 {
		printf(w, "\n| kind | redundant | keep | why |\n|---|---|---|---|\n%s", table.String())
	}
	if rest := len(r.Findings) - listed; rest > 0 {
		printf(w, "\nNot listed: %s. The JSON and HTML reports have them all.\n", words.Plural(rest, "finding"))
	}
}
