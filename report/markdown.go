package report

import (
	"bufio"
	"fmt"
	"regexp"
	"strings"

	"github.com/bddup/bddup/internal/term"
	"github.com/bddup/bddup/pat"
)

// These keep the report within the 65,536 characters of a comment on a pull request.
const (
	maxRows       = 100
	maxTableBytes = 60_000
	maxCellRunes  = 400
)

// reference matches the start of a mention or of an issue's number. Forges look
// for these after rendering, so only a space of no width keeps them text.
var reference = regexp.MustCompile(`(@)(\w)|(#)(\d)`)

// markdown spells every character that could be markup or make a link as a reference.
func markdown(s string) string {
	s = inert(s)
	if runes := []rune(s); len(runes) > maxCellRunes {
		s = string(runes[:maxCellRunes]) + "…"
	}
	s = reference.ReplaceAllString(s, "$1$3\u200b$2$4")
	var b strings.Builder
	for i, r := range s {
		if strings.ContainsRune("\\`*_{}[]<>#!|&~$@:\u200b", r) || r == '.' && strings.EqualFold(s[max(0, i-3):i], "www") {
			fmt.Fprintf(&b, "&#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func writeMarkdown(w *bufio.Writer, r *pat.Result, o Options) {
	printf(w, "## bddup\n\n%s\n", headline(r, func(_ term.Style, s string) string { return "**" + s + "**" }))
	cell := func(p pat.Place) string {
		return fmt.Sprintf("%s<br>%s:%d", markdown(p.Name), markdown(o.fromRoot(p)), p.Line)
	}
	var table strings.Builder
	listed := 0
	for _, f := range o.shown(r) {
		note := ""
		if f.Waived != "" {
			note = " (waived)"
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
		printf(w, "\nNot listed: %s. The JSON and HTML reports have them all.\n", plural(rest, "finding"))
	}
}
