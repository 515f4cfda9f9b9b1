package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/term"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// WriteAlignment renders two scenarios side by side, as "text" or "json".
func WriteAlignment(w io.Writer, name string, a *pat.Alignment, o Options) error {
	out := bufio.NewWriter(w)
	switch name {
	case "text":
		textWriter{out, o}.alignment(a)
	case "json":
		encode(out, alignmentToJSON(a))
	default:
		return fmt.Errorf("unknown format %q; choose text or json", name)
	}
	return out.Flush()
}

func stepText(s *trace.Step) string {
	switch {
	case s == nil:
		return ""
	case s.Role == trace.Hook:
		return "(hooks)"
	case s.Role == trace.Background:
		return s.Keyword + " " + s.Text + " (Background)"
	}
	return s.Keyword + " " + s.Text
}

// argumentLines gives a step's table, with its columns lined up, or its doc string.
func argumentLines(s *gherkin.Step) (lines []string) {
	if s == nil {
		return nil
	}
	widths := map[int]int{}
	for _, row := range s.Table {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range s.Table {
		line := "|"
		for i, cell := range row {
			line += " " + cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)) + " |"
		}
		lines = append(lines, line)
	}
	if d := s.DocString; d != nil {
		lines = slices.Concat(lines, []string{`"""` + d.MediaType}, strings.Split(d.Content, "\n"), []string{`"""`})
	}
	return lines
}

var marks = map[string]string{pat.Same: "=", pat.Moved: "↕", pat.Differs: "≠", pat.OnlyA: "<", pat.OnlyB: ">"}

func (w textWriter) alignment(a *pat.Alignment) {
	column := max(24, (cmp.Or(w.Width, 140)-5)/2)
	row := func(left, mark, right string, style term.Style) {
		l, r := wrap(inert.Text(left), column), wrap(inert.Text(right), column)
		for i := range max(len(l), len(r)) {
			l, r = append(l, ""), append(r, "")
			line := inert.LineStart(" " + l[i] + strings.Repeat(" ", column-uniseg.StringWidth(l[i])) + " " + mark + " " + r[i])
			printf(w.Writer, "%s\n", term.Paint(w.Colour && style != "", style, strings.TrimRight(line, " ")))
			mark = " "
		}
	}
	row(a.A.String(), " ", a.B.String(), term.Bold)
	row(a.A.Name, " ", a.B.Name, term.Bold)
	printf(w.Writer, "\n")
	for i, r := range a.Rows {
		style := cmp.Or(map[string]term.Style{pat.Same: term.Faint, pat.Moved: term.Yellow}[r.Status], term.Red)
		hasEvent := r.A.Event != nil || r.B.Event != nil
		if r.A.Step != nil || r.B.Step != nil {
			mark := map[bool]string{true: " ", false: marks[r.Status]}[hasEvent]
			row(stepText(r.A.Step), mark, stepText(r.B.Step), "")
		}
		left, right := argumentLines(r.A.Written), argumentLines(r.B.Written)
		for j := range max(len(left), len(right)) {
			left, right = append(left, ""), append(right, "")
			row("  "+left[j], " ", "  "+right[j], "")
		}
		if hasEvent {
			row("    "+r.A.Describe(), marks[r.Status], "    "+r.B.Describe(), style)
		}
		if i == a.Difference {
			printf(w.Writer, "%s\n", w.paint(term.Red, strings.Repeat(" ", column+2)+"^ first difference: "+difference(r)))
		}
	}
	printf(w.Writer, "\n")
	for _, line := range conclusion(a) {
		printf(w.Writer, "%s\n", inert.LineStart(line))
	}
}

// conclusion says no more than holds in any suite: there, a third scenario may cover both.
func conclusion(a *pat.Alignment) (lines []string) {
	f := a.Finding
	if f == nil {
		return []string{
			"Neither covers the other, so the pair does not gate.",
			"They may still test one behaviour. To see how near they are in the suite: bddup similar " + a.A.String(),
		}
	}
	lines = []string{string(f.Kind) + map[bool]string{false: " (advice)"}[f.Gates] + ": " + f.Reason}
	if f.Suspect != "" {
		lines = append(lines, fmt.Sprintf("%s may need mending: %s.", f.Redundant, f.Suspect))
	} else if f.Gates && !a.Deliberate {
		lines = append(lines, fmt.Sprintf("%s can be deleted.", f.Redundant))
	}
	lines = append(lines, fmt.Sprintf("Of the two, %s is the keeper, because %s.", f.Keep, f.KeepReason))
	if a.Deliberate {
		lines = append(lines, "bddup check does not compare them, because of the tag "+pat.KeepTag+".")
	}
	return lines
}

var differenceWords = map[string]string{
	pat.Moved: "another order", pat.OnlyA: "only on the left", pat.OnlyB: "only on the right",
}

func difference(r pat.Row) string { return cmp.Or(r.Note, differenceWords[r.Status]) }

// wrap breaks a text into lines of a width, after a space where there is one in the second half.
func wrap(s string, column int) (lines []string) {
	line, used, space := "", 0, 0
	for g := uniseg.NewGraphemes(s); g.Next(); {
		if used+g.Width() > column {
			cut := cmp.Or(space, len(line))
			lines, line = append(lines, line[:cut]), "      "+line[cut:]
			used, space = uniseg.StringWidth(line), 0
		}
		if line, used = line+g.Str(), used+g.Width(); g.Str() == " " && 2*used > column {
			space = len(line)
		}
	}
	return append(lines, line)
}

type jsonCell struct {
	Step  string `json:"step,omitempty"`
	Line  int    `json:"line,omitempty"`
	Kind  string `json:"kind,omitempty"`
	Event string `json:"event,omitempty"`
	Text  string `json:"values,omitempty"`
	// Description is Event in plain words, and Argument the lines of a table or doc string.
	Description string   `json:"description,omitempty"`
	Argument    []string `json:"argument,omitempty"`
}

type jsonRow struct {
	Status string   `json:"status"`
	Note   string   `json:"note,omitempty"`
	A      jsonCell `json:"a"`
	B      jsonCell `json:"b"`
}

type jsonAlignment struct {
	Version    int          `json:"version"`
	A          jsonPlace    `json:"a"`
	B          jsonPlace    `json:"b"`
	Finding    *jsonFinding `json:"finding"`
	Difference *int         `json:"firstDifference"`
	Rows       []jsonRow    `json:"rows"`
}

func alignmentToJSON(a *pat.Alignment) jsonAlignment {
	cell := func(c pat.Cell) (j jsonCell) {
		if c.Step != nil {
			j.Step, j.Line, j.Argument = stepText(c.Step), c.Step.Line, argumentLines(c.Written)
		}
		if c.Event != nil {
			j.Kind, j.Event, j.Text, j.Description = string(c.Event.Kind), c.Event.Name, c.Event.Text, c.Describe()
		}
		return j
	}
	j := jsonAlignment{Version: jsonVersion, A: jsonPlace(a.A), B: jsonPlace(a.B), Rows: []jsonRow{}}
	for _, r := range a.Rows {
		j.Rows = append(j.Rows, jsonRow{r.Status, r.Note, cell(r.A), cell(r.B)})
	}
	if a.Finding != nil {
		j.Finding = new(toJSON(*a.Finding))
		j.Finding.jsonAdvice = nil // a score takes the whole suite
	}
	if a.Difference >= 0 {
		j.Difference = &a.Difference
	}
	return j
}
