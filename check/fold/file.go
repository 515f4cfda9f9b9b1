package fold

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/charset"
)

// A file is a feature file as it is written and as it compiles.
type file struct {
	*gherkin.Layout
	project   *gherkin.Project
	name      string
	content   []byte
	linked    bool
	compiled  gherkin.File
	scenarios []*scenario // those that have steps and are no outlines
	// titles counts those in use, if the runner tells scenarios apart by them.
	titles map[string]int
}

func read(project *gherkin.Project, name string, content []byte) (f *file, err error) {
	f = &file{project: project, name: name, content: content, linked: leadsOutside(project.Dir(), name)}
	if f.compiled, err = project.Parse(name, content); err != nil {
		return nil, err
	}
	if f.Layout, err = project.Layout(name, content); err != nil {
		return nil, err
	}
	byLine := map[int]gherkin.Scenario{}
	for _, s := range f.compiled.Scenarios {
		byLine[s.Line] = s
	}
	for _, b := range f.Blocks {
		if s := byLine[b.Header]; len(s.Steps) > 0 {
			f.scenarios = append(f.scenarios, newScenario(f, b, s))
		}
	}
	return f, nil
}

func (f *file) line(number int) string { return f.Lines[number-1] }

func (f *file) isBlank(number int) bool { return strings.TrimSpace(f.line(number)) == "" }

func (f *file) isComment(number int) bool { return strings.HasPrefix(unindent(f.line(number)), "#") }

// blanksAbove returns the line on which the blank lines above a line begin.
func (f *file) blanksAbove(number int) int {
	for f.isBlank(number - 1) {
		number--
	}
	return number
}

func unindent(line string) string { return strings.TrimLeft(line, " \t") }

func indentation(line string) string { return line[:len(line)-len(unindent(line))] }

// rewrite returns the content with each outline in the place of its first scenario. All other bytes stay.
func (f *file) rewrite(outlines []*table) ([]byte, error) {
	raw := charset.RawLines([]byte(charset.Text(f.content)))
	end := func(number int) []byte { return raw[number-1][len(bytes.TrimRight(raw[number-1], "\r\n\x1a")):] }
	lines := slices.Clone(raw)
	for _, t := range outlines {
		for _, s := range t.rows[1:] {
			clear(lines[f.blanksAbove(s.block.First)-1 : s.block.Last])
		}
		first := t.rows[0].block
		clear(lines[first.First-1 : first.Last])
		newline := string(end(first.Header))
		outline := t.outline()
		if gherkin.IsMarkdown(f.name) {
			outline = gherkin.InMarkdown(outline, t.rows[0].Language)
		}
		lines[first.First-1] = []byte(strings.Join(outline, newline) + newline)
	}
	text := bytes.Join(lines, nil)
	// A file that ends without a line end goes on doing so.
	if last := len(f.Lines); lines[last-1] == nil && !bytes.ContainsAny(end(last), "\r\n") {
		text = append(bytes.TrimRight(text, "\r\n"), end(last)...)
	}
	return encodeLike(f.content, text)
}
