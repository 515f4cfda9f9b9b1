package gherkin

import (
	"cmp"
	"strings"
)

// A kind is what a parser took a line for.
type kind int

const (
	ignoredLine kind = iota // blank, comment or end of file
	languageLine
	tagLine
	featureLine
	ruleLine
	backgroundLine
	scenarioLine
	examplesLine
	stepLine
	docStringFence
	tableRow
	otherLine // description or doc string content
)

type token struct {
	kind    kind
	line    int
	keyword string
	text    string
	items   []string // tags or cells
}

// A document is a flat list of sections. The parser has checked their order, so
// that implies the nesting.
type document struct {
	lines    []string
	dialect  *dialect
	sections []*section
	warnings []Problem
}

// A section runs from one header, such as "Scenario:", to the next.
type section struct {
	kind        kind
	line        int
	name        string
	tags        []string
	description []sourceLine // without blank lines
	steps       []Step
	rows        []row    // of Examples, the header first
	lost        []string // description that was meant as steps
}

type sourceLine struct {
	number int
	text   string
}

type row struct {
	line  int
	cells []string
	cut   string // the text after the last |
}

// A builder feeds lines to a parser and makes a document of the tokens it returns.
type builder struct {
	document
	problems []*Problem

	source  *source
	scanned int
	refused int // lines with content that were scanned and have not come back

	tags     []string // waiting for their header
	fence    int      // the line that opened the current doc string, or 0
	content  []string
	badTable bool
	cutTable bool // the current table has had its warning
	oddWords bool // so have the keywords
}

func newBuilder(s *source) *builder {
	return &builder{document: document{dialect: s.dialect, lines: s.lines}, source: s}
}

// nextLine ends the input early once it is clearly not Gherkin, since the parser
// would otherwise collect an error for every line.
func (b *builder) nextLine() (text string, number int, eof bool) {
	if b.scanned == len(b.lines) || b.refused > maxErrors {
		return "", b.scanned + 1, true
	}
	b.scanned++
	if b.hasContent(b.scanned) {
		b.refused++
	}
	return b.source.plain[b.scanned-1], b.scanned, false
}

// hasContent is false for the lines over which the parser may look ahead.
func (b *builder) hasContent(number int) bool {
	if number > b.scanned {
		return false
	}
	text := unindent(b.source.plain[number-1])
	return text != "" && text[0] != '#' && text[0] != '@'
}

func (b *builder) add(t token) {
	if b.hasContent(t.line) {
		b.refused--
	}
	if t.kind != docStringFence && t.keyword != "" && !b.oddWords && !b.dialect.official[t.keyword] {
		b.oddWords = true
		b.warnings = append(b.warnings, *problemAt(t.line,
			"keyword %q is in a Unicode normal form that runners do not recognise; copy it from the Gherkin keyword list or save the file as NFC", strings.TrimSpace(t.keyword)))
	}
	switch t.kind {
	case languageLine:
		if d := dialectOf(t.text); d != nil {
			b.dialect = d
		}
	case tagLine:
		b.tags = append(b.tags, t.items...)
	case featureLine, ruleLine, backgroundLine, scenarioLine, examplesLine:
		b.sections = append(b.sections, &section{kind: t.kind, line: t.line, name: strings.Trim(t.text, " \t"), tags: b.tags})
		b.tags, b.badTable, b.cutTable = nil, false, false
	case stepLine:
		phase, _ := b.dialect.phase(t.keyword)
		s := b.section()
		s.steps = append(s.steps, Step{
			Line: t.line, Keyword: strings.TrimSpace(t.keyword), Phase: phase,
			Text: strings.Trim(t.text, " \t"), Background: s.kind == backgroundLine,
		})
		b.badTable, b.cutTable = false, false
	case docStringFence:
		b.addFence(t)
	case tableRow:
		b.addRow(t)
	case otherLine:
		if b.fence != 0 {
			b.content = append(b.content, cmp.Or(b.source.verbatim[t.line], t.text))
		} else if strings.TrimSpace(t.text) != "" {
			s := b.section()
			s.description = append(s.description, sourceLine{t.line, unindent(t.text)})
		}
	}
}

func (b *builder) section() *section {
	return b.sections[len(b.sections)-1]
}

func (b *builder) step() *Step {
	steps := b.section().steps
	return &steps[len(steps)-1]
}

func (b *builder) addFence(t token) {
	if b.fence == 0 {
		b.step().DocString = &DocString{MediaType: strings.Trim(t.text, " \t")}
		b.fence = t.line
		return
	}
	b.step().DocString.Content = strings.Join(b.content, "\n")
	b.fence, b.content = 0, b.content[:0]
}

func (b *builder) addRow(t token) {
	var first []string
	cut := b.cutText(t.line)
	if s := b.section(); s.kind == examplesLine {
		s.rows = append(s.rows, row{t.line, t.items, cut})
		first = s.rows[0].cells
	} else {
		step := b.step()
		step.Table = append(step.Table, t.items)
		first = step.Table[0]
		if cut != "" {
			step.cut = append(append(step.cut, make([]string, len(step.Table)-1-len(step.cut))...), cut)
		}
	}
	if len(t.items) != len(first) && !b.badTable {
		b.badTable = true
		b.problems = append(b.problems, problemAt(t.line,
			`inconsistent cell count: %d here, %d in the table's first row; end each cell with | and write \| for a literal one`, len(t.items), len(first)))
	}
}

// cutText returns what follows the last | of a row. Runners drop it without a word.
func (b *builder) cutText(number int) string {
	line, end := b.source.plain[number-1], 0
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '|':
			end = i + 1
		}
	}
	text := strings.TrimSpace(line[end:])
	if text != "" && !b.cutTable && !strings.HasPrefix(text, "# ") {
		// A table is warned of at its header and at one further row.
		b.cutTable = b.inBody()
		b.warnings = append(b.warnings, *problemAt(number,
			"%s is after the last | of its row, so runners drop it; end the row with |", excerpt(text)))
	}
	return text
}

// inBody reports whether the current table has a row already.
func (b *builder) inBody() bool {
	if s := b.section(); s.kind == examplesLine {
		return len(s.rows) > 0
	}
	return len(b.step().Table) > 0
}
