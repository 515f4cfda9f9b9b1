package gherkin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bddup/bddup/internal/sys/charset"
)

// Remove returns a feature file without the scenarios at the given lines, as Parse
// reports them. A scenario or a row goes with its tags and its own comments. An
// Examples block, outline or Rule goes once nothing in it is left to read, and the
// result is nil if that holds for the file. All other bytes stay.
func (p *Project) Remove(name string, content []byte, lines []int) ([]byte, error) {
	return p.syntaxOf(name).remove(name, content, lines, true)
}

// Cut is Remove for a file that has to stay, if only with its header.
func (p *Project) Cut(name string, content []byte, lines []int) ([]byte, error) {
	return p.syntaxOf(name).remove(name, content, lines, false)
}

func (s syntax) remove(name string, content []byte, lines []int, mayGo bool) ([]byte, error) {
	before, err := s.parse(name, content)
	if err != nil {
		return nil, err
	}
	doc, _ := s.read(content) // it has just been parsed
	r := &removal{document: doc, wanted: map[int]bool{}, gone: make([]bool, len(doc.lines)+2)}
	for _, line := range lines {
		r.wanted[line] = true
	}
	left := slices.DeleteFunc(slices.Clone(before.Scenarios), func(s Scenario) bool { return r.wanted[s.Line] })
	if len(before.Scenarios)-len(left) != len(r.wanted) {
		return nil, fmt.Errorf("%s has changed since it was compared; run bddup again", name)
	}
	if r.mark(); mayGo && len(lines) > 0 && r.isBare(0, len(doc.sections), 1) {
		return nil, nil
	}
	var pruned []byte
	for i, line := range charset.RawLines(content) {
		if !r.gone[i+1] {
			pruned = append(pruned, line...)
		}
	}
	after, err := s.parse(name, pruned)
	if err != nil || !slices.EqualFunc(left, after.Scenarios, func(a, b Scenario) bool {
		return a.Name == b.Name && a.Key() == b.Key() && slices.Equal(a.Tags, b.Tags)
	}) {
		return nil, errors.Join(fmt.Errorf("%s: removing lines would change its other scenarios; edit it by hand", name), err)
	}
	return pruned, nil
}

// removal works out which lines go. Lines count from 1, and sections go by their index.
type removal struct {
	*document
	wanted map[int]bool
	gone   []bool
}

// mark goes backwards, so that the parts of a section are settled before it.
func (r *removal) mark() {
	for i, s := range slices.Backward(r.sections) {
		end := r.end(i)
		switch {
		case s.kind == examplesLine:
			r.markRows(i)
		case s.kind == scenarioLine && r.wanted[s.line],
			s.kind == scenarioLine && end > i+1 && !slices.ContainsFunc(r.sections[i+1:end], r.stays):
			r.drop(i, end)
		case s.kind == ruleLine && slices.ContainsFunc(r.sections[i:end], r.goes) && r.isBare(i, end, r.start(i)):
			r.drop(i, end)
		}
	}
	r.markBlanks()
}

func (r *removal) goes(s *section) bool  { return r.gone[s.line] }
func (r *removal) stays(s *section) bool { return !r.gone[s.line] }

// markRows marks the wanted rows of an Examples block, and the block if that empties it.
func (r *removal) markRows(i int) {
	rows := r.sections[i].rows
	if len(rows) < 2 {
		return
	}
	for _, row := range rows[1:] {
		if r.wanted[row.line] {
			r.span(r.ownCommentsAbove(row.line), row.line)
		}
	}
	for line := rows[0].line + 1; line <= r.last(i) || r.isComment(line) && r.isParkedRow(line); line++ {
		if !r.gone[line] && !r.isBlank(line) {
			return
		}
	}
	r.drop(i, i+1)
}

// end returns the index after the last section that belongs to section i.
func (r *removal) end(i int) int {
	j, outer := i+1, r.sections[i].kind
	for j < len(r.sections) && (outer == scenarioLine && r.sections[j].kind == examplesLine ||
		outer == ruleLine && r.sections[j].kind != ruleLine) {
		j++
	}
	return j
}

// start returns the line of a section's first tag, or of its header.
func (r *removal) start(i int) int {
	if i == len(r.sections) {
		return len(r.lines) + 1
	}
	start := r.sections[i].line
	for line := start - 1; r.starts(line, "@") || r.isComment(line) || r.isBlank(line); line-- {
		if r.starts(line, "@") {
			start = line
		}
	}
	return start
}

// last returns the last line of a section that is no comment and not blank.
func (r *removal) last(i int) int {
	line := r.start(i+1) - 1
	for r.isComment(line) || r.isBlank(line) {
		line--
	}
	return line
}

// drop marks the sections from i up to j, with their own comments.
func (r *removal) drop(i, j int) {
	r.span(r.ownCommentsAbove(r.start(i)), r.ownCommentsBelow(r.last(j-1), r.sections[i].line))
}

func (r *removal) span(from, to int) {
	for line := from; line <= to; line++ {
		r.gone[line] = true
	}
}

// isBare reports whether the sections from i up to j, which begin on the given line,
// are left with nothing but headers, tags and Backgrounds.
func (r *removal) isBare(i, j, from int) bool {
	if slices.ContainsFunc(r.sections[i:j], func(s *section) bool {
		inner := s.kind == scenarioLine || s.kind == ruleLine && s != r.sections[i]
		return r.stays(s) && (inner || len(s.description) > 0)
	}) {
		return false
	}
	to := r.start(j) - 1
	if j < len(r.sections) {
		to = r.ownCommentsAbove(to+1) - 1
	}
	for line := from; line <= to; line++ {
		if !r.gone[line] && r.isComment(line) && !languageHeader.MatchString(r.lines[line-1]) {
			return false
		}
	}
	return true
}

// markBlanks takes the blank lines above what goes, unless they still set off what follows it.
func (r *removal) markBlanks() {
	for end := len(r.lines); end > 0; end-- {
		if !r.gone[end] || r.gone[end+1] || end < len(r.lines) && !r.isBlank(end+1) {
			continue
		}
		for ; r.gone[end] || r.isBlank(end); end-- {
			r.gone[end] = true
		}
	}
}
