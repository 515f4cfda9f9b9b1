package fold

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/runner"
)

// A scenario is taken apart into its values, the shape that is left without them, and the text for people.
type scenario struct {
	gherkin.Scenario
	file  *file
	block gherkin.Block

	// Scenarios with one shape have their values at the same places.
	shape  string
	values []value
	// body has the lines of its steps, tables and doc strings.
	body []int
	// tables has the lines of each data table.
	tables [][]int

	description []string
	// above are the comments before the header, and within those after it.
	above  []string
	within []comment
	// parked spells the steps that are commented out, with their places.
	parked string

	// bindings name its title. Scenarios that are bound alike have one bound.
	bindings []runner.Binding
	bound    string

	obstacle string
}

// A comment follows some lines of a scenario's body.
type comment struct {
	line, after int
	text        string
}

func newScenario(f *file, b gherkin.Block, compiled gherkin.Scenario) *scenario {
	s := &scenario{Scenario: compiled, file: f, block: b}
	var shape strings.Builder
	for _, step := range s.Steps {
		if !step.Background {
			s.body = append(s.body, step.Line)
			fmt.Fprintf(&shape, "%q %q\n", step.Keyword, s.takeValues(step.Line, step.Text))
			if step.DocString != nil && !strings.HasPrefix(unindent(f.line(s.peekLine())), "|") {
				shape.WriteString(s.takeDocString(step) + s.takeTable(step))
			} else {
				shape.WriteString(s.takeTable(step) + s.takeDocString(step))
			}
		}
	}
	s.shape = shape.String()
	s.takeProse()
	return s
}

// peekLine returns the next line of a step's argument.
func (s *scenario) peekLine() int {
	line := s.body[len(s.body)-1] + 1
	for s.file.isBlank(line) || s.file.isComment(line) {
		line++
	}
	return line
}

// nextLine adds that line to the body.
func (s *scenario) nextLine() int {
	s.body = append(s.body, s.peekLine())
	return s.body[len(s.body)-1]
}

// takeValues notes the values in a text that ends a line, and returns the text without them.
func (s *scenario) takeValues(line int, text string) string {
	offset := strings.LastIndex(s.file.line(line), text)
	if offset < 0 { // it has an escaped fence
		return text
	}
	values := findValues(text)
	for _, v := range values {
		v.line, v.start, v.end = line, v.start+offset, v.end+offset
		s.values = append(s.values, v)
	}
	return withoutValues(text, values)
}

func withoutValues(text string, values []value) string {
	var shape strings.Builder
	done := 0
	for _, v := range values {
		shape.WriteString(text[done:v.start] + "\x00")
		done = v.end
	}
	return shape.String() + text[done:]
}

func (s *scenario) takeTable(step gherkin.Step) string {
	var shape strings.Builder
	var lines []int
	for r, cells := range step.Table {
		line := s.nextLine()
		lines = append(lines, line)
		spans, rest := splitRow(s.file.line(line))
		for c, cell := range cells {
			if c >= len(spans) || isHeading(step.Table, r, c) {
				fmt.Fprintf(&shape, "|%q", cell)
				continue
			}
			shape.WriteString("|")
			s.values = append(s.values, value{
				text: cell, line: line, start: spans[c][0], end: spans[c][1],
				cell: true, label: label(step.Table, r, c),
			})
		}
		fmt.Fprintf(&shape, "%q\n", strings.TrimSpace(rest))
	}
	if lines != nil {
		s.tables = append(s.tables, lines)
	}
	return shape.String()
}

var rowCell = regexp.MustCompile(`((?:\\.|[^\\|])*)\|`)

// splitRow returns where the cells of a row are, with their padding, and what follows the last.
func splitRow(line string) (cells [][]int, rest string) {
	end := 0
	for _, m := range rowCell.FindAllStringSubmatchIndex(line, -1) {
		if end > 0 {
			cells = append(cells, m[2:])
		}
		end = m[1]
	}
	return cells, line[end:]
}

// isHeading reports whether a cell seems to name a field. A table with two columns may have its names at the left.
func isHeading(table [][]string, row, column int) bool {
	width := len(table[0])
	return row == 0 && len(table) > 1 && (width > 2 || width == 2 && column == 0) && !gherkin.IsNumber(table[0][column])
}

func (s *scenario) takeDocString(step gherkin.Step) string {
	doc := step.DocString
	if doc == nil {
		return ""
	}
	open := s.nextLine()
	fence := unindent(s.file.line(open))[:3]
	shape := fmt.Sprintf("doc %q\n", doc.MediaType)
	lines := strings.Split(doc.Content, "\n")
	for i, text := range lines {
		line := open + 1 + i
		if strings.HasPrefix(unindent(s.file.line(line)), fence) { // it is empty
			break
		}
		s.body = append(s.body, line)
		if raw := s.file.line(line); len(lines) == 1 && prose.MatchString(text) && strings.HasSuffix(raw, text) {
			s.values = append(s.values, value{text: text, line: line, start: len(raw) - len(text), end: len(raw)})
			text = "\x00"
		} else {
			text = s.takeValues(line, text)
		}
		shape += fmt.Sprintf("%q\n", text)
	}
	s.nextLine()
	return shape
}

var (
	// prose matches a doc string that is one value as a whole.
	prose      = regexp.MustCompile(`^[\pL\pN][^"{}\[\]<>=]*$`)
	tagComment = regexp.MustCompile(`\s(#.*)`)
)

// takeProse notes the comments and the description.
func (s *scenario) takeProse() {
	f := s.file
	for line := s.block.First; line < s.block.Header; line++ {
		if m := tagComment.FindStringSubmatch(" " + f.line(line)); m != nil {
			s.above = append(s.above, m[1])
		}
	}
	for line := s.block.Header + 1; line <= s.block.Last; line++ {
		after, inBody := slices.BinarySearch(s.body, line)
		switch text := unindent(f.line(line)); {
		case inBody:
		case f.isComment(line):
			s.within = append(s.within, comment{line, after, text})
			if slices.Contains(s.block.Parked, line) {
				s.parked += fmt.Sprintln(after, text)
			}
		case after == 0 && (text != "" || s.description != nil):
			s.description = append(s.description, f.line(line))
		}
	}
	for n := len(s.description); n > 0 && unindent(s.description[n-1]) == ""; n-- {
		s.description = s.description[:n-1]
	}
}

// has reports whether the scenario has the same comment at the same place.
func (s *scenario) has(c comment) bool {
	return slices.ContainsFunc(s.within, func(own comment) bool { return own.after == c.after && own.text == c.text })
}

// follows reports whether nothing but blank lines stands between two scenarios.
func (s *scenario) follows(previous *scenario) bool {
	return s.file.blanksAbove(s.block.First) == previous.block.Last+1
}
