package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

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

func eventText(e *trace.Event) string {
	if e == nil {
		return ""
	}
	name := e.Name
	if !strings.ContainsAny(name, " (") {
		name = name[strings.LastIndex(name, "/")+1:]
	}
	switch {
	case e.Kind == trace.KindCheck:
		return "check " + cmp.Or(e.Text, name)
	case e.Text == "":
		return string(e.Kind) + " " + name
	}
	input, results, _ := strings.Cut(e.Text, " → ")
	if results != "" {
		results = " → " + strings.ReplaceAll(results, " → ", ", ")
	}
	return string(e.Kind) + " " + name + "(" + input + ")" + results
}

var marks = map[string]string{"same": "=", "moved": "↕", "differs": "≠", "only-a": "<", "only-b": ">"}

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
		style := map[string]term.Style{"same": term.Faint, "moved": term.Yellow}[r.Status]
		if style == "" {
			style = term.Red
		}
		if r.A.Event == nil && r.B.Event == nil {
			row(stepText(r.A.Step), marks[r.Status], stepText(r.B.Step), "")
		} else {
			if r.A.Step != nil || r.B.Step != nil {
				row(stepText(r.A.Step), " ", stepText(r.B.Step), "")
			}
			row(indent(eventText(r.A.Event)), marks[r.Status], indent(eventText(r.B.Event)), style)
		}
		if i == a.Difference {
			printf(w.Writer, "%s\n", w.paint(term.Red, strings.Repeat(" ", column+2)+"^ first difference: "+difference(r)))
		}
	}
	printf(w.Writer, "\n")
	switch f := a.Finding; {
	case f == nil:
		printf(w.Writer, "Neither covers the other: keep both.\n")
	case f.Gates:
		printf(w.Writer, "%s: %s\n%s can be deleted; %s stays because %s.\n", f.Kind, inert.Text(f.Reason),
			inert.LineStart(f.Redundant.String()), inert.Text(f.Keep.String()), inert.Text(f.KeepReason))
	default:
		printf(w.Writer, "%s (advice): %s\n", f.Kind, inert.Text(f.Reason))
	}
}

func difference(r pat.Row) string {
	return cmp.Or(r.Note, map[string]string{"moved": "another order", "only-a": "only on the left", "only-b": "only on the right"}[r.Status])
}

func indent(s string) string {
	if s == "" {
		return ""
	}
	return "    " + s
}

func wrap(s string, column int) []string {
	lines, used := []string{""}, 0
	for g := uniseg.NewGraphemes(s); g.Next(); used += g.Width() {
		if used+g.Width() > column {
			lines, used = append(lines, "      "), 6
		}
		lines[len(lines)-1] += g.Str()
	}
	return lines
}

type jsonCell struct {
	Step  string `json:"step,omitempty"`
	Line  int    `json:"line,omitempty"`
	Kind  string `json:"kind,omitempty"`
	Event string `json:"event,omitempty"`
	Text  string `json:"values,omitempty"`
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
			j.Step, j.Line = stepText(c.Step), c.Step.Line
		}
		if c.Event != nil {
			j.Kind, j.Event, j.Text = string(c.Event.Kind), c.Event.Name, c.Event.Text
		}
		return j
	}
	j := jsonAlignment{Version: jsonVersion, A: jsonPlace(a.A), B: jsonPlace(a.B), Rows: []jsonRow{}}
	for _, r := range a.Rows {
		j.Rows = append(j.Rows, jsonRow{r.Status, r.Note, cell(r.A), cell(r.B)})
	}
	if a.Finding != nil {
		j.Finding = new(toJSON(*a.Finding))
	}
	if a.Difference >= 0 {
		j.Difference = &a.Difference
	}
	return j
}
