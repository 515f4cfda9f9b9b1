package gherkin

import (
	"hash/maphash"
	"slices"
	"strings"
)

// A part is some lines that can be read by themselves, given the head of their file and that of their Rule.
type part struct {
	// kind is featureLine or ruleLine for a head, which has the Background, and else scenarioLine.
	kind        kind
	first, last int
	// rule is the head of its Rule, or nil.
	rule *part
	// text is a hash of its lines, and key of all that it is read with.
	text, key uint64
	*reading
}

var seed = maphash.MakeSeed()

// split cuts a source before each scenario and each Rule, with their tags.
func (src *source) split() []*part {
	c := &cutter{source: src}
	if c.run(); c.fence != "" { // one that is still being typed must not swallow the rest of the file
		c = &cutter{source: src, headersClose: true}
		c.run()
	}
	var rule *part
	for _, p := range c.parts {
		for p.last > p.first && unindent(src.lines[p.last-1]) == "" {
			p.last--
		}
		for _, line := range src.lines[p.first-1 : p.last] {
			p.text = maphash.Comparable(seed, [2]uint64{p.text, maphash.String(seed, line)})
		}
		p.key = maphash.Comparable(seed, [2]uint64{p.text, c.parts[0].text})
		if p.kind == ruleLine {
			rule = p
		} else if p.rule = rule; rule != nil {
			p.key = maphash.Comparable(seed, [2]uint64{p.text, rule.key})
		}
	}
	return c.parts
}

// A cutter follows just enough of the grammar to tell a header from the content of a doc string.
type cutter struct {
	*source
	headersClose bool
	parts        []*part
	// section is the kind of the last header, and previous the last line that was no comment and not blank.
	section  kind
	previous string
	// fence is that of the open doc string, and tags the line of the first tag that waits for its header.
	fence string
	tags  int
}

func (c *cutter) run() {
	c.parts = []*part{{kind: featureLine, first: 1}}
	for i, line := range c.plain {
		if text := unindent(line); text != "" {
			c.take(i+1, text)
		}
	}
	if c.tags != 0 && c.section != ignoredLine {
		c.begin(scenarioLine, c.tags)
	}
	c.parts[len(c.parts)-1].last = len(c.plain)
}

func (c *cutter) take(number int, text string) {
	switch {
	case c.fence != "" && strings.HasPrefix(text, c.fence):
		c.fence, c.previous = "", text
		return
	case c.fence != "" && (!c.headersClose || text[0] != '@' && c.dialect.opens(text) != scenarioLine):
		return
	case text[0] == '#':
		return
	case text[0] == '@':
		if c.fence = ""; c.tags == 0 {
			c.tags = number
		}
		return
	}
	c.fence = ""
	if opened := c.dialect.opens(text); opened != ignoredLine {
		if c.section = opened; opened == scenarioLine || opened == ruleLine {
			c.begin(opened, number)
		}
	} else if (strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "```")) && c.followsStep() {
		c.fence = text[:3]
	}
	c.previous, c.tags = text, 0
}

func (c *cutter) followsStep() bool {
	isStep := c.dialect.startsStep(c.previous) || strings.HasPrefix(c.previous, "* ")
	return isStep && (c.section == scenarioLine || c.section == backgroundLine)
}

func (c *cutter) begin(k kind, header int) {
	if c.tags != 0 {
		header = c.tags
	}
	c.parts[len(c.parts)-1].last = header - 1
	c.parts = append(c.parts, &part{kind: k, first: header})
}

// opens is header with a steady answer for a word that has two roles: one part too few does no harm.
func (d *dialect) opens(text string) kind {
	if word, _, ok := strings.Cut(text, ":"); ok {
		for _, role := range [...]string{"examples", "scenario", "scenarioOutline", "rule", "background"} {
			if slices.Contains(d.tables[allKeywords][role], word) {
				return headerKinds[role]
			}
		}
	}
	return ignoredLine
}

// extract returns a source of just some parts, and the number that each of its lines had, from index 1.
func (src *source) extract(parts []*part) (some *source, numbers []int) {
	some, numbers = &source{dialect: src.dialect, verbatim: map[int]string{}}, []int{0}
	for _, p := range parts {
		some.lines = append(some.lines, src.lines[p.first-1:p.last]...)
		some.plain = append(some.plain, src.plain[p.first-1:p.last]...)
		for line := p.first; line <= p.last; line++ {
			if numbers = append(numbers, line); src.verbatim[line] != "" {
				some.verbatim[len(numbers)-1] = src.verbatim[line]
			}
		}
	}
	return some, numbers
}
