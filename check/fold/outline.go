package fold

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// outline returns the lines that replace the table's scenarios. They are laid out like the first.
// What all rows share is written once; other tags and descriptions go to Examples blocks, and
// other comments above their rows.
func (t *table) outline() []string {
	first := t.rows[0]
	f := first.file
	outer, inner := indentation(f.line(first.Line)), indentation(f.line(first.body[0]))
	deeper := inner + cmp.Or(strings.TrimPrefix(inner, outer), outer, "  ")

	lines, tags := t.head()
	lines = append(lines, strings.TrimRight(outer+f.Outline+": "+t.title, " "))
	lines = append(lines, t.steps()...)
	grid := t.grid(deeper)
	for _, block := range t.examples() {
		s := t.rows[block[0]]
		lines = append(lines, "")
		if own := s.block.Tags[tags:]; len(own) > 0 {
			lines = append(lines, inner+strings.Join(own, " "))
		}
		lines = append(lines, inner+f.Examples+":")
		if !t.all(sameDescription) {
			lines = append(lines, reindent(s.description, deeper)...)
		}
		lines = append(lines, grid[0])
		for _, row := range block {
			lines = append(append(lines, reindent(t.ownComments(t.rows[row]), deeper)...), grid[row+1])
		}
	}
	return lines
}

// all reports whether each row is like the first.
func (t *table) all(alike func(a, b *scenario) bool) bool {
	return !slices.ContainsFunc(t.rows[1:], func(s *scenario) bool { return !alike(t.rows[0], s) })
}

func sameAbove(a, b *scenario) bool { return slices.Equal(a.above, b.above) }

// head returns the lines above the outline's header, and how many tags they have. These are the
// tags with which all rows start, so each row has its own in their old order.
func (t *table) head() (lines []string, tags int) {
	first := t.rows[0]
	own := first.block.Tags
	if t.all(sameAbove) && t.all(func(a, b *scenario) bool { return slices.Equal(a.block.Tags, b.block.Tags) }) {
		return slices.Clone(first.file.Lines[first.block.First-1 : first.Line-1]), len(own)
	}
	for tags < len(own) && t.all(func(_, s *scenario) bool {
		return tags < len(s.block.Tags) && s.block.Tags[tags] == own[tags]
	}) {
		tags++
	}
	if t.all(sameAbove) {
		lines = slices.Clone(first.above)
	}
	if tags > 0 {
		lines = append(lines, strings.Join(own[:tags], " "))
	}
	return reindent(lines, indentation(first.file.line(first.Line))), tags
}

func (t *table) isShared(c comment) bool {
	return !slices.ContainsFunc(t.rows, func(s *scenario) bool { return !s.has(c) })
}

func (t *table) ownComments(s *scenario) (comments []string) {
	if !t.all(sameAbove) {
		comments = slices.Clone(s.above)
	}
	for _, c := range s.within {
		if !t.isShared(c) {
			comments = append(comments, c.text)
		}
	}
	return comments
}

// steps returns the first scenario's lines below its header, with placeholders, and without what is its own.
func (t *table) steps() (lines []string) {
	first := t.rows[0]
	filled := t.withPlaceholders()
	for number := first.Line + 1; number <= first.block.Last; number++ {
		i := slices.IndexFunc(first.within, func(c comment) bool { return c.line == number })
		if i >= 0 && t.isShared(first.within[i]) || i < 0 && (number >= first.body[0] || t.all(sameDescription)) {
			lines = append(lines, cmp.Or(filled[number], first.file.line(number)))
		}
	}
	return lines
}

// withPlaceholders returns the lines of the first scenario that change, by their numbers.
func (t *table) withPlaceholders() map[int]string {
	first, lines := t.rows[0], map[int]string{}
	for place, v := range slices.Backward(first.values) {
		for _, c := range t.columns {
			if !slices.Contains(c.places, place) {
				continue
			}
			start, end := v.start, v.end
			if c.quoted {
				start, end = start-len(v.open), end+len(v.close)
			}
			line := cmp.Or(lines[v.line], first.file.line(v.line))
			lines[v.line] = line[:start] + c.placeholder() + line[end:]
		}
	}
	for _, numbers := range first.tables {
		if slices.ContainsFunc(numbers, func(n int) bool { return lines[n] != "" }) {
			realign(first.file, numbers, lines)
		}
	}
	return lines
}

// realign pads the cells of a data table anew, since placeholders are not as wide as values.
func realign(f *file, numbers []int, lines map[int]string) {
	rows, rests := make([][]string, len(numbers)), make([]string, len(numbers))
	for i, n := range numbers {
		line := cmp.Or(lines[n], f.line(n))
		var spans [][]int
		spans, rests[i] = splitRow(line)
		for _, at := range spans {
			rows[i] = append(rows[i], strings.Trim(line[at[0]:at[1]], " \t"))
		}
	}
	for i, line := range align(rows, indentation(f.line(numbers[0]))) {
		lines[numbers[i]] = line + rests[i]
	}
}

var escapeCell = strings.NewReplacer(`\`, `\\`, "|", `\|`, "\n", `\n`)

// grid returns the header and then a line for each row. All Examples blocks share the widths.
func (t *table) grid(indent string) []string {
	rows := make([][]string, len(t.rows)+1)
	for _, c := range t.columns {
		rows[0] = append(rows[0], c.name)
		for i, cell := range c.cells {
			rows[i+1] = append(rows[i+1], escapeCell.Replace(cell))
		}
	}
	return align(rows, indent)
}

func align(rows [][]string, indent string) (lines []string) {
	widths := map[int]int{}
	for _, cells := range rows {
		for i, cell := range cells {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, cells := range rows {
		line := indent + "|"
		for i, cell := range cells {
			line += " " + cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)) + " |"
		}
		lines = append(lines, line)
	}
	return lines
}

// reindent moves lines so that the first has the given indentation.
func reindent(lines []string, indent string) (moved []string) {
	for _, line := range lines {
		if unindent(line) != "" {
			line = indent + strings.TrimPrefix(line, indentation(lines[0]))
		}
		moved = append(moved, line)
	}
	return moved
}
