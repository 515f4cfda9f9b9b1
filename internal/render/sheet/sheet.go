// Package sheet writes the tables of an experiment as text, CSV, Markdown, LaTeX
// or one HTML page with charts. Every cell stays text in each of them.
package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/bddup/bddup/internal/render/inert"
)

// Document is a list of tables.
type Document struct {
	Title  string
	Tables []Table
}

// Table has a cell for each column in each row.
type Table struct {
	// Name tells its rows from other tables' in CSV.
	Name        string
	Title, Note string
	Columns     []string
	Rows        [][]string
	// Chart is drawn above the table in HTML.
	Chart []Bar
}

// Bar is a share from 0 to 1, with an interval unless High is 0. Bars of one
// group stand together, and bars of one series have one colour.
type Bar struct {
	Group, Series    string
	Value, Low, High float64
}

// Add appends a row.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	t.Rows = append(t.Rows, row)
}

// Percent spells a share, or nothing if it has no whole.
func Percent(part, whole int) string {
	if whole == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f", 100*float64(part)/float64(whole))
}

var writers = map[string]func(*strings.Builder, Document){
	"text": writeText, "csv": writeCSV, "markdown": writeMarkdown, "latex": writeLaTeX, "html": writeHTML,
}

// Formats lists what Write can write.
func Formats() []string { return []string{"text", "csv", "markdown", "latex", "html"} }

// Write leaves out the tables and columns that have nothing in them.
func Write(w io.Writer, format string, d Document) error {
	write := writers[format]
	if write == nil {
		return fmt.Errorf("there is no format %q", format)
	}
	d.Tables = slices.DeleteFunc(slices.Clone(d.Tables), func(t Table) bool { return len(t.Rows) == 0 })
	for i := 0; format != "csv" && i < len(d.Tables); i++ { // a program expects the same columns each time
		d.Tables[i] = d.Tables[i].filled()
	}
	var b strings.Builder
	write(&b, d)
	_, err := io.WriteString(w, b.String())
	return err
}

// filled returns the table without its empty columns.
func (t Table) filled() Table {
	rows := t.cells(func(cell string) string { return cell })
	for j := range slices.Backward(t.Columns) {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[j] != "" }) {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], j, j+1)
			}
		}
	}
	t.Columns, t.Rows = rows[0], rows[1:]
	return t
}

var number = regexp.MustCompile(`^[\d.,–]*$`)

// Numeric reports whether a column holds only numbers and ranges.
func (t Table) Numeric(column int) bool {
	return !slices.ContainsFunc(t.Rows, func(row []string) bool { return !number.MatchString(row[column]) })
}

func (t Table) cells(escape func(string) string) [][]string {
	rows := append([][]string{t.Columns}, t.Rows...)
	for i, row := range rows {
		rows[i] = make([]string, len(row))
		for j, cell := range row {
			rows[i][j] = escape(cell)
		}
	}
	return rows
}

func (t Table) alignments(left, right string) []string {
	marks := make([]string, len(t.Columns))
	for i := range marks {
		if marks[i] = left; t.Numeric(i) {
			marks[i] = right
		}
	}
	return marks
}

func writeText(b *strings.Builder, d Document) {
	for i, t := range d.Tables {
		if i > 0 {
			b.WriteString("\n")
		}
		b.WriteString(t.Title + "\n")
		rows, widths := t.cells(inert.LineStart), make([]int, len(t.Columns))
		layouts := t.alignments("%[1]s%[2]s  ", "%[2]s%[1]s  ")
		for _, row := range rows {
			for j, cell := range row {
				widths[j] = max(widths[j], uniseg.StringWidth(cell))
			}
		}
		for _, row := range rows {
			line := "  "
			for j, cell := range row {
				line += fmt.Sprintf(layouts[j], cell, strings.Repeat(" ", widths[j]-uniseg.StringWidth(cell)))
			}
			b.WriteString(strings.TrimRight(line, " ") + "\n")
		}
		if t.Note != "" {
			b.WriteString("  " + inert.Text(t.Note) + "\n")
		}
	}
}

// writeCSV joins the tables into one, so that any reader takes it.
func writeCSV(b *strings.Builder, d Document) {
	header := []string{"table"}
	for _, t := range d.Tables {
		for _, name := range t.Columns {
			if !slices.Contains(header, name) {
				header = append(header, name)
			}
		}
	}
	records := [][]string{header}
	for _, t := range d.Tables {
		for _, row := range t.cells(func(s string) string { return inert.Cell(inert.Text(s)) })[1:] {
			record := make([]string, len(header))
			record[0] = t.Name
			for j, cell := range row {
				record[slices.Index(header, t.Columns[j])] = cell
			}
			records = append(records, record)
		}
	}
	for i, name := range header {
		header[i] = inert.Cell(inert.Text(name))
	}
	_ = csv.NewWriter(b).WriteAll(records) // a strings.Builder does not fail
}

func writeMarkdown(b *strings.Builder, d Document) {
	fmt.Fprintf(b, "## %s\n", inert.Markdown(d.Title))
	for _, t := range d.Tables {
		fmt.Fprintf(b, "\n### %s\n\n", inert.Markdown(t.Title))
		for _, row := range slices.Insert(t.cells(inert.Markdown), 1, t.alignments("---", "---:")) {
			fmt.Fprintf(b, "| %s |\n", strings.Join(row, " | "))
		}
		if t.Note != "" {
			fmt.Fprintf(b, "\n%s\n", inert.Markdown(t.Note))
		}
	}
}

// writeLaTeX needs no package, only the T1 font encoding.
func writeLaTeX(b *strings.Builder, d Document) {
	for _, t := range d.Tables {
		fmt.Fprintf(b, "\\begin{table}\n\\centering\n\\caption{%s}\n\\begin{tabular}{%s}\n\\hline\n",
			inert.LaTeX(strings.TrimSpace(t.Title+". "+t.Note)), strings.Join(t.alignments("l", "r"), ""))
		for i, row := range t.cells(inert.LaTeX) {
			if fmt.Fprintf(b, "%s \\\\\n", strings.Join(row, " & ")); i == 0 || i == len(t.Rows) {
				b.WriteString("\\hline\n")
			}
		}
		b.WriteString("\\end{tabular}\n\\end{table}\n")
	}
}
