package gherkin

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/charset"
)

// Remove returns a feature file without the scenarios at the given lines, as
// Parse reports them. A scenario goes with its tags and the comments just above
// them. An Examples block, outline or Rule goes once its last scenario has, and
// the result is nil if that leaves none in the file. All other bytes stay.
func Remove(name string, content []byte, lines []int) ([]byte, error) {
	before, err := Parse(name, content)
	if err != nil {
		return nil, err
	}
	text, _, _ := decode(content) // Parse has taken these steps
	source, _ := splitLines(text)
	doc, _ := readDocument(source)
	r := &removal{source: source, sections: doc.sections, wanted: map[int]bool{}, gone: make([]bool, len(source)+2)}
	for _, line := range lines {
		r.wanted[line] = true
	}
	left := slices.DeleteFunc(slices.Clone(before.Scenarios), func(s Scenario) bool { return r.wanted[s.Line] })
	if len(before.Scenarios)-len(left) != len(r.wanted) {
		return nil, fmt.Errorf("%s has changed since it was compared; run bddup again", name)
	}
	if len(left) == 0 {
		return nil, nil
	}
	r.mark()
	pruned := cutLines(content, r.gone, strings.Count(text, "\r\r\n") == strings.Count(text, "\n"))
	after, err := Parse(name, pruned)
	if err != nil || !slices.EqualFunc(left, after.Scenarios, func(a, b Scenario) bool {
		return a.Name == b.Name && a.Key() == b.Key() && slices.Equal(a.Tags, b.Tags)
	}) {
		return nil, errors.Join(fmt.Errorf("%s: removing lines would change its other scenarios; edit it by hand", name), err)
	}
	return pruned, nil
}

// removal works out which lines go. Lines count from 1.
type removal struct {
	source   []string
	sections []*section
	wanted   map[int]bool
	gone     []bool
}

func (r *removal) starts(line int, prefix string) bool {
	return strings.HasPrefix(unindent(r.source[line-1]), prefix)
}

func (r *removal) blank(line int) bool { return strings.TrimSpace(r.source[line-1]) == "" }

// first returns the line on which a section's tags and comments begin.
func (r *removal) first(i int) int {
	if i == len(r.sections) {
		return len(r.source) + 1
	}
	first := r.sections[i].line
	for line := first - 1; line > 0 && (r.starts(line, "@") || r.starts(line, "#") || r.blank(line)); line-- {
		if r.starts(line, "@") || r.starts(line, "#") && line == first-1 {
			first = line
		}
	}
	return first
}

// drop marks the sections from i up to j, with the blank lines that set them
// off. A comment that stands alone after them stays.
func (r *removal) drop(i, j int) {
	from, to := r.first(i), r.first(j)-1
	for line := to; r.blank(line) || r.starts(line, "#"); line-- {
		if r.blank(line) {
			to = line - 1
		}
	}
	for from > 1 && r.blank(from-1) {
		from--
	}
	for line := from; line <= to; line++ {
		r.gone[line] = true
	}
}

// end returns the index after the last section that belongs to section i.
func (r *removal) end(i int) int {
	j := i + 1
	for j < len(r.sections) && (r.sections[j].kind == examplesLine && r.sections[i].kind != examplesLine ||
		r.sections[i].kind == ruleLine && r.sections[j].kind != ruleLine) {
		j++
	}
	return j
}

func (r *removal) mark() {
	for i, s := range r.sections {
		if s.kind == featureLine || s.kind == backgroundLine {
			continue
		}
		var lines []int
		for j := i; j < r.end(i); j++ {
			if part := r.sections[j]; part.kind == scenarioLine && r.end(j) == j+1 {
				lines = append(lines, part.line)
			} else {
				for _, row := range part.rows[min(1, len(part.rows)):] {
					lines, r.gone[row.line] = append(lines, row.line), r.gone[row.line] || r.wanted[row.line]
				}
			}
		}
		if len(lines) > 0 && !slices.ContainsFunc(lines, func(line int) bool { return !r.wanted[line] }) {
			r.drop(i, r.end(i))
		}
	}
}

// cutLines copies the lines that are not gone, in whatever encoding they have.
func cutLines(content []byte, gone []bool, doubledCR bool) []byte {
	width, order := charset.Wide(content)
	unit := func(at int) rune {
		switch {
		case at >= len(content):
			return 0
		case width == 0:
			return rune(content[at])
		}
		return charset.CodeUnit(content[at:], width, order)
	}
	step := max(1, width)
	var kept bytes.Buffer
	for at, line := 0, 1; at < len(content); at += step {
		if !gone[line] {
			kept.Write(content[at : at+step])
		}
		if next := unit(at + step); unit(at) == '\n' || unit(at) == '\r' && next != '\n' && (!doubledCR || next != '\r' || unit(at+2*step) != '\n') {
			line++
		}
	}
	return kept.Bytes()
}
