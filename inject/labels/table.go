package labels

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/render/inert"
)

// encoding/csv cannot read these files: among tabs, a title may begin with a
// quotation mark that a person typed, or with one that a spreadsheet added.

const (
	maxRows    = 1_000_000
	maxColumns = 16_384 // as many as a spreadsheet has
)

// Row is a row of a table, with its cells by the names of their columns.
type Row struct {
	Where string
	Cells map[string]string
}

// ReadTable loads a table whose first row names the columns, parted by tabs, commas
// or semicolons. It skips a title, empty rows, rows that begin with #, and unknown columns.
func ReadTable(path string, required, optional []string) ([]Row, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	s := &scanner{text: text, line: 1}
	var header []string
	var rows []Row
	for s.skipRemarks(); s.text != ""; s.skipRemarks() {
		where := fmt.Sprintf("%s:%d", path, s.line)
		if header == nil {
			first, _, _ := strings.Cut(s.text, "\n")
			byCount := func(a, b string) int { return strings.Count(first, a) - strings.Count(first, b) }
			s.comma = slices.MaxFunc([]string{"\t", ",", ";"}, byCount)
		}
		cells, err := s.row()
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", where, err)
		case len(rows) == maxRows:
			return nil, fmt.Errorf("%s: the table has more than %d rows; split it", where, maxRows)
		case header == nil:
			if len(cells) == 1 && s.text != "" && !slices.Contains(required, strings.ToLower(cells[0])) {
				continue // a title above the table
			}
			if header, err = columns(cells, required, optional); err != nil {
				return nil, fmt.Errorf("%s: %w", where, err)
			}
			continue
		}
		if last := len(header) - 1; len(cells) > len(header) && header[last] == "why" { // free text may hold the separator
			cells = append(cells[:last], strings.Join(cells[last:], s.comma))
		} else if len(cells) > len(header) {
			return nil, fmt.Errorf("%s: the row has %d cells and the header %d; "+
				"put a cell that holds %q in quotation marks", where, len(cells), len(header), s.comma)
		}
		r := Row{where, map[string]string{}}
		for i, cell := range cells {
			if slices.Contains(required, header[i]) || slices.Contains(optional, header[i]) {
				r.Cells[header[i]] = cell
			}
		}
		rows = append(rows, r)
	}
	if header == nil {
		return nil, fmt.Errorf("%s:1: it has no table; its first row must name the columns %s",
			path, strings.Join(required, ", "))
	}
	return rows, nil
}

func columns(cells, required, optional []string) ([]string, error) {
	for i := range cells {
		cells[i] = strings.ToLower(cells[i])
		if slices.Contains(slices.Concat(required, optional), cells[i]) && slices.Contains(cells[:i], cells[i]) {
			return nil, fmt.Errorf("two columns are named %q; rename one", cells[i])
		}
	}
	for _, name := range required {
		if !slices.Contains(cells, name) {
			return nil, fmt.Errorf("no column is named %q; the first row must name the columns %s, "+
				"parted by tabs, commas or semicolons", name, strings.Join(required, ", "))
		}
	}
	return cells, nil
}

type scanner struct {
	text, comma string
	line        int
}

// remark matches a comment, a row of empty cells, or a spreadsheet's note of its separator.
var remark = regexp.MustCompile(`^(?:"?#.*|"?sep=."?|(?:[\t,; \x{a0}]|"")*)(?:\n|$)`)

func (s *scanner) skipRemarks() {
	for s.text != "" {
		line, rest, _ := strings.Cut(s.text, "\n")
		if !remark.MatchString(line) {
			return
		}
		s.text, s.line = rest, s.line+1
	}
}

// row returns the next row without its empty cells at the end.
func (s *scanner) row() (cells []string, err error) {
	for more := true; more; {
		if len(cells) == maxColumns {
			return nil, fmt.Errorf("the row has more than %d cells; check that it is the right file", maxColumns)
		}
		cell, size := s.quoted()
		if size == 0 {
			if size = strings.IndexAny(s.text, s.comma+"\n"); size < 0 {
				size = len(s.text)
			}
			if cell = s.text[:size]; s.comma != "\t" && strings.HasPrefix(cell, `"`) && strings.Count(cell, `"`)%2 == 1 {
				return nil, errors.New("a quotation mark is not closed; " +
					"put the whole cell in quotation marks, and double those within it")
			}
		}
		more = strings.HasPrefix(s.text[size:], s.comma)
		size = min(size+1, len(s.text))
		s.line += strings.Count(s.text[:size], "\n")
		cells, s.text = append(cells, strings.TrimSpace(cell)), s.text[size:]
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells, nil
}

var quotedCell = regexp.MustCompile(`^ *"((?:[^"]|"")*)" *`)

// quoted reads a cell that is wholly in quotation marks. Its size is 0 if there is none.
func (s *scanner) quoted() (cell string, size int) {
	m := quotedCell.FindStringSubmatch(s.text)
	if m == nil || s.comma == "\t" && strings.Contains(m[1], "\t") {
		return "", 0
	}
	if rest := s.text[len(m[0]):]; rest != "" && rest[0] != '\n' && rest[0] != s.comma[0] {
		return "", 0
	}
	return strings.ReplaceAll(m[1], `""`, `"`), len(m[0])
}

func writeRow(out *bytes.Buffer, cells ...string) {
	for i, cell := range cells {
		if cells[i] = inert.Cell(strings.Join(strings.Fields(cell), " ")); strings.HasPrefix(cells[i], `"`) {
			cells[i] = `"` + strings.ReplaceAll(cells[i], `"`, `""`) + `"`
		}
	}
	out.WriteString(strings.Join(cells, "\t") + "\n")
}
