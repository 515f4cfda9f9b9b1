package fold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/bddup/bddup/gherkin"
)

// A table stays small enough to be read at a glance.
const (
	maxColumns = 5 // besides the titles
	maxRows    = 30
	maxWidth   = 140
)

// The reasons for which scenarios of one shape make no table.
var (
	tooManyColumns = fmt.Sprintf("the table would have more than %d columns of values", maxColumns)
	tooManyRows    = fmt.Sprintf("the table would have more than %d rows", maxRows)
	tooWide        = fmt.Sprintf("the table would be wider than %d characters", maxWidth)
)

const (
	padded   = "a value starts or ends with white space, which a cell drops"
	noSaving = "the Examples would take more lines than the steps that they save"
)

// A table is the Examples of one outline.
type table struct {
	rows []*scenario
	// title is the outline's name.
	title string
	// columns start with that of the titles, if they need one.
	columns []*column
}

type column struct {
	name  string
	cells []string
	// places are the indexes of the values that it fills.
	places []int
	// quoted says that the cells have the quotes, which protect the spaces within.
	quoted bool
}

func (c *column) placeholder() string { return "<" + c.name + ">" }

// newTable returns the table of scenarios that have one shape, or the reason why there is none.
// Its columns have no names yet.
func newTable(rows []*scenario) (*table, string) {
	if len(rows) > maxRows {
		return nil, tooManyRows
	}
	t := &table{rows: rows}
	for place := range rows[0].values {
		if !t.differs(place) {
			continue
		}
		c := t.newColumn(place)
		if slices.ContainsFunc(c.cells, isPadded) {
			return nil, padded
		}
		if i := slices.IndexFunc(t.columns, func(old *column) bool { return t.isOneValue(old, c) }); i >= 0 {
			t.columns[i].places = append(t.columns[i].places, place)
		} else if t.columns = append(t.columns, c); len(t.columns) > maxColumns {
			return nil, tooManyColumns
		}
	}
	if t.columns == nil {
		return nil, hasTwin
	}
	if t.titleParts() == nil {
		t.addTitles()
	}
	if t.width() > maxWidth {
		return nil, tooWide
	}
	return t, ""
}

func (t *table) addTitles() {
	titles := &column{}
	for _, s := range t.rows {
		titles.cells = append(titles.cells, s.Name)
	}
	t.columns = slices.Insert(t.columns, 0, titles)
}

func (t *table) differs(place int) bool {
	first := t.rows[0].values[place].text
	return slices.ContainsFunc(t.rows, func(s *scenario) bool { return s.values[place].text != first })
}

func isPadded(text string) bool { return text != strings.TrimSpace(text) }

func (t *table) newColumn(place int) *column {
	c := &column{places: []int{place}}
	c.quoted = slices.ContainsFunc(t.rows, func(s *scenario) bool { return isPadded(s.values[place].text) })
	for _, s := range t.rows {
		if v := s.values[place]; c.quoted {
			c.cells = append(c.cells, v.open+v.text+v.close)
		} else {
			c.cells = append(c.cells, v.text)
		}
	}
	return c
}

// isOneValue reports whether two columns are one. Two numbers often agree by chance, so they
// need three different rows, or the same words around them.
func (t *table) isOneValue(a, b *column) bool {
	if a.quoted != b.quoted || !slices.Equal(a.cells, b.cells) {
		return false
	}
	if !gherkin.IsNumber(a.cells[0]) || len(slices.Compact(slices.Sorted(slices.Values(a.cells)))) > 2 {
		return true
	}
	first := t.rows[0]
	return first.values[a.places[0]].line != first.values[b.places[0]].line &&
		t.suggest(a.places[0]).name == t.suggest(b.places[0]).name
}

func (t *table) width() int {
	width := 1
	for _, c := range t.columns {
		widest := 0
		for _, cell := range c.cells {
			widest = max(widest, uniseg.StringWidth(cell))
		}
		width += widest + len(" | ")
	}
	return width
}

var titleWord = regexp.MustCompile(`^(?:[\pL\pM]+|\d+|(?s:.))`)

// A titlePart is a column, or else a text.
type titlePart struct {
	text   string
	column *column
}

// titleParts returns an outline's name from which the values make every title, or nil if there is none.
func (t *table) titleParts() []titlePart {
	rest := make([]string, len(t.rows))
	for i, s := range t.rows {
		rest[i] = s.Name
	}
	if len(slices.Compact(slices.Clone(rest))) == 1 {
		return []titlePart{{text: rest[0]}}
	}
	var parts []titlePart
	for rest[0] != "" {
		word := titleWord.FindString(rest[0])
		part, cells := titlePart{text: word}, slices.Repeat([]string{word}, len(rest))
		if i := slices.IndexFunc(t.columns, func(c *column) bool { return startWith(rest, c.cells) }); i >= 0 &&
			t.columns[i].cells[0] != "" {
			part, cells = titlePart{column: t.columns[i]}, t.columns[i].cells
		} else if !startWith(rest, cells) {
			return nil
		}
		for i := range rest {
			rest[i] = rest[i][len(cells[i]):]
		}
		parts = append(parts, part)
	}
	if cmp.Or(rest...) != "" {
		return nil
	}
	return parts
}

func startWith(texts, prefixes []string) bool {
	return slices.EqualFunc(texts, prefixes, strings.HasPrefix)
}

// examples cuts the rows into Examples blocks. The rows of one have the same tags and description.
func (t *table) examples() (blocks [][]int) {
	for i, s := range t.rows {
		if i == 0 || !slices.Equal(s.block.Tags, t.rows[i-1].block.Tags) || !sameDescription(s, t.rows[i-1]) {
			blocks = append(blocks, nil)
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], i)
	}
	return blocks
}

func sameDescription(a, b *scenario) bool { return slices.Equal(a.description, b.description) }

// saves reports whether the steps that go outweigh the keyword and the header of each Examples block.
func (t *table) saves() bool { return (len(t.rows)-1)*len(t.rows[0].body) >= 2*len(t.examples()) }
