package equiv

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/sheet"
)

// version is that of the JSON report, the data set and the file of reviews.
const version = 1

// MaxElements bounds the size of generated arrays.
const MaxElements = 10_000

type document struct {
	Version   int               `json:"version"`
	Settings  settings          `json:"settings"`
	Functions int               `json:"functions"`
	Verdicts  map[Verdict]int   `json:"verdicts"`
	Bands     []band            `json:"bands"`
	Pairs     []Pair            `json:"pairs"`
	LeftOut   []subject.LeftOut `json:"leftOut"`
	Funnel    *funnel           `json:"funnel,omitempty"`
	Stopped   bool              `json:"stopped,omitempty"`
}

type settings struct {
	Paths           []string `json:"paths"`
	Seed            int64    `json:"seed"`
	Tests           int      `json:"tests"`
	Elements        int      `json:"elements"`
	TimeoutSeconds  float64  `json:"timeoutSeconds"`
	ClassPath       []string `json:"classPath,omitempty"`
	CompileCommands string   `json:"compileCommands,omitempty"`
}

var bandNames = [len(bands)]string{"100%", "80% to under 100%", "50% to under 80%", "30% to under 50%", "under 30%"}

type band struct {
	From  float64 `json:"from"`
	Pairs int     `json:"pairs"`
}

// Formats lists what Write can write.
func Formats() []string { return []string{"text", "json"} }

// Write writes the report.
func (r *Result) Write(w io.Writer, format string) error {
	if format != "json" {
		return r.writeText(w)
	}
	d := r.document()
	d.Funnel = new(r.finishFunnel())
	_, err := io.WriteString(w, inert.JSON(d))
	return err
}

func (r *Result) document() document {
	l := r.Options.Limits
	d := document{
		version,
		settings{r.Options.Paths, l.Seed, l.Tests, l.Elements, l.Timeout.Seconds(), l.ClassPath, l.CompileCommands},
		r.Functions, map[Verdict]int{Equivalent: 0, Different: 0, Unknown: 0}, nil,
		append([]Pair{}, r.Pairs...), append([]subject.LeftOut{}, r.LeftOut...), nil, r.Stopped,
	}
	maps.Copy(d.Verdicts, r.Verdicts)
	for i, from := range bands {
		d.Bands = append(d.Bands, band{from, r.Bands[i]})
	}
	return d
}

func where(p subject.Place) string {
	if p.Line == 0 {
		return strings.TrimSpace(p.File + " " + p.Name)
	}
	return strings.TrimSpace(fmt.Sprintf("%s:%d %s", p.File, p.Line, p.Name))
}

func cut(s string) string {
	const most = 300
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}

// contrast says what a pair's counterexample shows.
func (p Pair) contrast() string {
	c := p.Counterexample
	did := func(o subject.Outcome, order []int) string {
		return cut(cmp.Or(strings.Join(o.Outputs(order), ", "), "does nothing"))
	}
	in := subject.Input{Globals: c.Input.Globals}
	for _, arg := range c.Input.Args { // a report that was read back is indented
		var b bytes.Buffer
		_ = json.Compact(&b, arg) // it is JSON
		in.Args = append(in.Args, b.Bytes())
	}
	return fmt.Sprintf("for %s, the first %s, and the second %s", cut(in.String()), did(c.A, nil), did(c.B, p.Order))
}

var relations = map[string]string{"wrapper": "one calls the other", "overload": "they are overloads of one name"}

const stoppedNote = "The run was stopped, so pairs are missing."

func (r *Result) writeText(w io.Writer) error {
	var b strings.Builder
	for _, p := range r.Pairs {
		lines := []string{where(p.B), fmt.Sprintf("match rate %g%%: %s", p.MatchRate, p.Reason)}
		if p.Counterexample != nil {
			lines = append(lines, p.contrast())
		}
		if p.Order != nil {
			var numbers []string
			for _, argument := range p.Order {
				numbers = append(numbers, fmt.Sprint(argument+1))
			}
			lines = append(lines, "the second takes the arguments in the order "+strings.Join(numbers, ", "))
		}
		if p.Verdict != Different && p.Relation != "" {
			lines = append(lines, relations[p.Relation])
		}
		if p.Match != exact {
			lines = append(lines, "their types differ within a class")
		}
		if p.Review != "" {
			lines = append(lines, p.Review+" on review")
		}
		fmt.Fprintf(&b, "%-10s  %s\n", p.Verdict, inert.Text(where(p.A)))
		for _, line := range append(lines, p.Notes...) {
			fmt.Fprintf(&b, "%12s%s\n", "", inert.LineStart(line))
		}
		b.WriteString("\n")
	}
	if err := sheet.Write(&b, "text", sheet.Document{Tables: r.tables()}); err != nil {
		return err
	}
	same, different, unknown := r.Verdicts[Equivalent], r.Verdicts[Different], r.Verdicts[Unknown]
	fmt.Fprintf(&b, "\nFunctions compared: %d. Pairs: %d equivalent, %d different, %d unknown.",
		r.Functions, same, different, unknown)
	if len(r.Pairs) < same+different+unknown {
		b.WriteString(" --all lists the different ones.")
	}
	if r.Stopped {
		b.WriteString(" " + stoppedNote)
	}
	_, err := io.WriteString(w, strings.TrimLeft(b.String(), "\n")+"\n")
	return err
}

func (r *Result) tables() []sheet.Table {
	leftOut := sheet.Table{Title: "Left out", Columns: []string{"function", "reason"}}
	counts := map[string]int{}
	for _, l := range r.LeftOut {
		leftOut.Add(where(l.Place), strings.TrimSuffix(l.Kind+": "+l.Detail, ": "))
		counts[l.Kind]++
	}
	reasons := sheet.Table{Title: "Left out, by reason", Columns: []string{"reason", "functions"}}
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		reasons.Add(kind, counts[kind])
	}
	rates := sheet.Table{Title: "Match rates", Columns: []string{"match rate", "pairs"}}
	for i, name := range bandNames {
		if r.Bands != [len(bands)]int{} {
			rates.Add(name, r.Bands[i])
		}
	}
	if r.Options.Limits.PaperFilters {
		return []sheet.Table{leftOut, reasons, rates, r.finishFunnel().table()}
	}
	return []sheet.Table{leftOut, reasons, rates}
}
