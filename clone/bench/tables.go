package bench

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/sheet"
)

// Write writes the report as JSON, or in a format of package sheet.
func (r *Report) Write(w io.Writer, format string) error {
	if format == "json" {
		_, err := io.WriteString(w, inert.JSON(r))
		return err
	}
	var d sheet.Document
	if format == "csv" { // a program wants a line for each tool and group, with the same columns each time
		d.Tables = []sheet.Table{
			r.counts("operator", func(t ToolReport) []Row { return t.Operators }),
			r.counts("mutator", func(t ToolReport) []Row { return t.Mutators }),
			r.counts("type", func(t ToolReport) []Row { return t.Types }),
			r.counts("overall", func(t ToolReport) []Row { return []Row{t.Overall} }),
		}
		return sheet.Write(w, format, d)
	}
	counts := r.counts("counts", func(t ToolReport) []Row {
		if r.Details {
			return t.rows()
		}
		return t.byType()
	})
	if !r.Details { // time and memory by type have a table of their own
		counts.Columns = counts.Columns[:len(counts.Columns)-2]
		for i, row := range counts.Rows {
			counts.Rows[i] = row[:len(counts.Columns)]
		}
	}
	failures := r.remarks("Crashes and time-outs, which count in no figure",
		func(t ToolReport) []Remark { return t.Failures })
	d.Title = "Code clone detectors on mutant systems"
	d.Tables = []sheet.Table{r.table3(), r.byOperator(), r.costs(), counts, r.commands(), failures}
	if r.Details {
		d.Tables = append(d.Tables, r.remarks("Missed clones", func(t ToolReport) []Remark { return t.Misses }),
			r.remarks("Reported pairs that are no clones", func(t ToolReport) []Remark { return t.Wrong }), r.unmade())
	}
	return sheet.Write(w, format, d)
}

// rows are Table 3's: each type's mutators, the type, and at last all.
func (t ToolReport) rows() (rows []Row) {
	for _, kind := range t.Types {
		for _, m := range t.Mutators {
			if m.Type == kind.Type {
				rows = append(rows, m)
			}
		}
		rows = append(rows, kind)
	}
	return append(rows, t.Overall)
}

func (t ToolReport) byType() []Row { return append(slices.Clone(t.Types), t.Overall) }

func (r Row) kind() string {
	if r.Type == 0 {
		return ""
	}
	return fmt.Sprint(r.Type)
}

func (r Row) recall() string    { return sheet.Percent(r.Detected, r.Systems) }
func (r Row) precision() string { return sheet.Percent(r.Valid, r.Valid+r.Invalid) }

// cost is empty where nothing was measured.
func (r Row) cost() []string {
	var seconds, megabytes string
	if r.Systems > 0 {
		seconds = fmt.Sprintf("%.3f", r.MedianSeconds)
	}
	if r.PeakBytes > 0 {
		megabytes = fmt.Sprintf("%.0f", float64(r.PeakBytes)/1e6)
	}
	return []string{seconds, megabytes}
}

// sideBySide has the cells of each tool's rows after those that name the rows. A tool's name heads its first column.
func (r *Report) sideBySide(
	t sheet.Table, rows func(ToolReport) []Row, cells func(Row) []string, of ...string,
) sheet.Table {
	for i, tool := range r.Tools {
		t.Columns = append(append(t.Columns, tool.Name+" "+of[0]), of[1:]...)
		for j, row := range rows(tool) {
			if i == 0 {
				t.Add(row.kind(), row.Name)
			}
			t.Rows[j] = append(t.Rows[j], cells(row)...)
		}
	}
	return t
}

func (r *Report) costs() sheet.Table {
	t := sheet.Table{Title: "Time and memory by clone type", Columns: []string{"type", "clones"}}
	return r.sideBySide(t, ToolReport.byType, Row.cost, "median s", "peak MB")
}

func (r *Report) wide(title, group string, rows func(ToolReport) []Row) sheet.Table {
	cells := func(row Row) []string { return []string{fmt.Sprint(row.Systems), row.recall(), row.precision()} }
	return r.sideBySide(sheet.Table{Title: title, Columns: []string{"type", group}}, rows, cells, "n", "rec.", "prec.")
}

func (r *Report) table3() sheet.Table {
	t := r.wide("Table 3: recall and precision (%)", "mutator", ToolReport.rows)
	t.Note = "n is the number of mutant systems on which the tool finished."
	unsure := 0
	for _, tool := range r.Tools {
		unsure += tool.Overall.Unsure
	}
	if unsure > 0 {
		t.Note += fmt.Sprintf(" Precision leaves out the unsure pairs (%d); bddup bench review settles them.", unsure)
	}
	bar := func(group, tool string, value *float64, interval [2]float64) {
		if value != nil {
			b := sheet.Bar{Group: group, Series: tool, Value: *value, Low: interval[0], High: interval[1]}
			t.Chart = append(t.Chart, b)
		}
	}
	for i := range len(r.Tools[0].Types) + 1 {
		for _, tool := range r.Tools {
			row := tool.byType()[i]
			bar("recall, "+row.Name, tool.Name, row.Recall, row.RecallInterval)
		}
	}
	for _, tool := range r.Tools {
		bar("precision, overall", tool.Name, tool.Overall.Precision, tool.Overall.PrecisionInterval)
	}
	return t
}

// byOperator is empty where Table 3 has each operator alone. That figure is the better one, since
// here an operator is also blamed for the misses that others in its mutants cause.
func (r *Report) byOperator() sheet.Table {
	first := r.Tools[0]
	if !slices.ContainsFunc(first.Operators, func(o Row) bool {
		return !slices.ContainsFunc(first.Mutators, func(m Row) bool { return o.Name == m.Name })
	}) {
		return sheet.Table{}
	}
	t := r.wide("Recall and precision by operator (%)", "operator", func(t ToolReport) []Row { return t.Operators })
	t.Note = "A system counts for each operator that edited its mutant, whichever of them caused a miss."
	return t
}

func (r *Report) counts(name string, rows func(ToolReport) []Row) sheet.Table {
	t := sheet.Table{
		Name: name, Title: "What the figures rest on",
		Columns: []string{"tool", "type", "group", "systems", "crashed", "timed out", "detected", "recall", "95%",
			"valid", "invalid", "unsure", "precision", "at least", "median s", "peak MB"},
		Note: `The pairs are those that contain an injected fragment; "at least" takes the unsure ones for wrong.`,
	}
	reviewers := map[string]int{}
	for _, tool := range r.Tools {
		for reviewer, n := range tool.Reviewers {
			reviewers[reviewer] += n
		}
		for _, row := range rows(tool) {
			interval := ""
			if row.Systems > 0 {
				interval = fmt.Sprintf("%.1f–%.1f", 100*row.RecallInterval[0], 100*row.RecallInterval[1])
			}
			cost := row.cost()
			t.Add(tool.Name, row.kind(), row.Name, row.Systems, row.Crashed, row.TimedOut,
				row.Detected, row.recall(), interval, row.Valid, row.Invalid, row.Unsure,
				row.precision(), sheet.Percent(row.Valid, row.Valid+row.Invalid+row.Unsure), cost[0], cost[1])
		}
	}
	for _, reviewer := range slices.Sorted(maps.Keys(reviewers)) {
		t.Note += fmt.Sprintf(" Reviewed by %s: %d.", reviewer, reviewers[reviewer])
	}
	return t
}

func (r *Report) commands() sheet.Table {
	t := sheet.Table{Title: "Tools", Columns: []string{"tool", "version", "command"}}
	var notes []string
	for _, e := range r.Experiments {
		for _, c := range e.Tools {
			row := []string{c.Name, c.Version, strings.Join(c.Command, " ")}
			if !slices.ContainsFunc(t.Rows, func(o []string) bool { return slices.Equal(o, row) }) {
				t.Rows = append(t.Rows, row)
			}
		}
		const layout = "%s has %d systems (%s, %s, seed %d), scored with tolerance %v and required similarity %v."
		notes = append(notes, fmt.Sprintf(layout, e.File, e.Generated.Systems,
			e.Settings.Language, e.Settings.Granularity, e.Settings.Seed, e.Tolerance, e.Similarity))
	}
	t.Note = strings.Join(notes, " ")
	return t
}

// remarks lists a few of each tool, or all in a detailed report.
func (r *Report) remarks(title string, of func(ToolReport) []Remark) sheet.Table {
	const few = 3
	t := sheet.Table{Title: title, Columns: []string{"tool", "experiment", "system", "mutator", "a", "b", "why"}}
	for _, tool := range r.Tools {
		for i, m := range of(tool) {
			if i == few && !r.Details {
				t.Note = "There are more, which --details lists."
				break
			}
			t.Add(tool.Name, m.Experiment, m.System, m.Mutator, m.A.Where(), m.B.Where(), m.Reason)
		}
	}
	return t
}

func (r *Report) unmade() sheet.Table {
	t := sheet.Table{Title: "Clones that could not be made", Columns: []string{"experiment", "mutator", "fragments", "why"}}
	for _, e := range r.Experiments {
		for _, f := range e.Generated.Failures {
			t.Add(e.File, f.Mutator, f.Count, f.Reason)
		}
	}
	return t
}
