package gherkin

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/bddup/bddup/internal/sys/charset"
)

// Tag returns a feature file in UTF-8 with a tag on the scenario at a line, as Parse reports it.
// A row can have none of its own, so its Examples get it. All other bytes stay.
func (p *Project) Tag(name string, content []byte, line int, tag string) ([]byte, error) {
	s := p.syntaxOf(name)
	before, err := s.parse(name, content)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(before.Scenarios, func(s Scenario) bool { return s.Line == line })
	if at < 0 {
		return nil, fmt.Errorf("%s:%d: no scenario starts there", name, line)
	}
	doc, _ := s.read(content) // it has just been parsed
	header := 0
	for _, section := range doc.sections {
		if section.line <= line {
			header = section.line
		}
	}
	lines := charset.RawLines(content)
	above, written := lines[header-2], tag
	if s.markdown {
		written = "`" + tag + "`"
	}
	indent, end := lines[header-1][:indentation(string(lines[header-1]))], above[len(bytes.TrimRight(above, "\r\n")):]
	tagged := bytes.Join(slices.Insert(lines, header-1, slices.Concat(indent, []byte(written), end)), nil)
	after, err := s.parse(name, tagged)
	same := func(a, b Scenario) bool { return a.Name == b.Name && a.Key() == b.Key() }
	if err != nil || !slices.EqualFunc(before.Scenarios, after.Scenarios, same) ||
		!slices.Contains(after.Scenarios[at].Tags, tag) {
		return nil, fmt.Errorf("%s:%d: a tag there would change how the file is read; add it by hand", name, header)
	}
	return tagged, nil
}
