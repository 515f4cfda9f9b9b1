package gherkin

import (
	"slices"

	v42 "github.com/cucumber/gherkin/go/v42"
)

// A Layout says where a file's plain scenarios are written, for a program that rewrites them.
type Layout struct {
	// Lines have no line ends. Line 1 is the first. Those of Markdown are translated: see InMarkdown.
	Lines []string
	// Outline and Examples are keywords of the file's dialect that old and new runners know.
	Outline, Examples string
	// Karate is set for the files of that runner.
	Karate bool
	Blocks []Block
}

// A Block is the lines of a scenario that is no outline.
type Block struct {
	// First and Last take in its tags and its own comments, as Remove does.
	First, Header, Last int
	// Tags are its own.
	Tags []string
	// Parked are the lines in it on which a step, or a part of one, is commented out.
	Parked []int
	// Rule is the line of its Rule, or 0.
	Rule int
	// Part goes up with each Rule, and with each comment that belongs to no scenario, such as a banner.
	Part int
}

// Layout reads content that stands in a file of the project. It refuses what Parse does not take for Gherkin.
func (p *Project) Layout(name string, content []byte) (*Layout, error) {
	s := p.syntaxOf(name)
	doc, problems := s.read(content)
	if len(problems) > 0 {
		return nil, refuse(name, problems...)
	}
	return &Layout{
		Lines: doc.lines, Outline: doc.dialect.usual("scenarioOutline"), Examples: doc.dialect.usual("examples"),
		Karate: karateIn(name, doc, s.karate) != nil, Blocks: (&removal{document: doc}).blocks(),
	}, nil
}

// usual returns the first keyword for a role that both versions of Gherkin have.
func (d *dialect) usual(role string) string {
	words := v42.DialectsBuiltin().GetDialect(d.language).Keywords[role]
	shared := slices.IndexFunc(words, func(w string) bool { return slices.Contains(d.tables[olderKeywords][role], w) })
	return words[max(shared, 0)]
}

func (r *removal) blocks() (blocks []Block) {
	var rule, part, previous int
	for i, s := range r.sections {
		if s.kind == ruleLine {
			rule, part = s.line, part+1
		}
		if s.kind != scenarioLine {
			continue
		}
		b := Block{
			First: max(r.ownCommentsAbove(r.start(i)), previous+1), Header: s.line,
			Last: r.ownCommentsBelow(r.last(r.end(i)-1), s.line), Tags: s.tags, Rule: rule,
		}
		for line := previous + 1; line <= b.Last; line++ {
			switch {
			case !r.isComment(line):
			case line < b.First:
				part++
			case line > b.Header && r.isParkedStep(line):
				b.Parked = append(b.Parked, line)
			}
		}
		if b.Part, previous = part, b.Last; r.end(i) == i+1 && !r.opensOutline(s.line) {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// opensOutline goes by the keyword: runners disagree on whether an outline without Examples runs.
func (d *document) opensOutline(line int) bool {
	return !slices.ContainsFunc(d.dialect.tables[allKeywords]["scenario"], func(word string) bool {
		return d.starts(line, word+":")
	})
}
