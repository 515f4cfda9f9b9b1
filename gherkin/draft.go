package gherkin

import (
	"hash/maphash"
	"slices"
	"strings"
)

// A Draft is a feature file that is being edited. It has the scenarios that Parse would give or, if
// that refuses the file, those that can be read all the same. It does not change once it is made.
//
// The file is read in parts, one for each scenario or outline, and only the parts that differ from
// those of the draft before are parsed. An edit of a Background changes all that inherit it.
type Draft struct {
	Entries []Entry
	// Whole is false if some lines could not be read.
	Whole bool

	dialect  *dialect
	readings map[uint64]*reading
}

// An Entry is a scenario of a Draft.
type Entry struct {
	// Line is as in a Scenario. First and Last are the lines of its scenario or outline, with the tags.
	Line, First, Last int
	Name, Key         string
	// Sum is a hash of all that a runner may read of it, and Text of its lines alone. They hold within one process.
	Sum, Text uint64

	part  *part
	index int
}

// A reading is what a part gave when it was parsed.
type reading struct {
	scenarios []Scenario
	keys      []string
	sums      []uint64
	// at and ruleAt are the lines on which the part and its Rule then began.
	at, ruleAt int
	// broken is set if any line could not be read, and lost if none could.
	broken, lost, karate bool
}

// Draft reads content that stands in a file of the project. earlier is nil, or a draft of the same file.
func (p *Project) Draft(name string, content []byte, earlier *Draft) *Draft {
	s := p.syntaxOf(name)
	src, problem := s.newSource(content)
	if problem != nil {
		return &Draft{}
	}
	r := &drafter{syntax: s, name: name, source: src, parts: src.split()}
	if earlier != nil && earlier.dialect == src.dialect {
		for _, part := range r.parts {
			part.reading = earlier.readings[part.key]
		}
	}
	if !r.readChanged() {
		return &Draft{}
	}
	return r.draft()
}

type drafter struct {
	syntax
	name   string
	source *source
	parts  []*part
}

// These are faults without a line.
const endsEarly, tooLarge = -1, -2

// readChanged reads the parts that have no reading, and reports whether the file is within the limits.
func (r *drafter) readChanged() bool {
	head := r.parts[0]
	changed := []*part{head}
	var rule *part
	for _, p := range r.parts[1:] {
		if p.kind == ruleLine && p.reading != nil && p.broken {
			p.reading = nil // only reading it tells where it ends
		}
		if p.reading != nil {
			continue
		}
		if p.kind == ruleLine {
			rule = p
		} else if p.rule != rule {
			rule, changed = p.rule, append(changed, p.rule)
		}
		changed = append(changed, p)
	}
	head.reading = nil
	fault := r.readTogether(changed)
	for i := 0; i < len(changed) && fault != 0 && fault != tooLarge; i++ {
		r.readAlone(changed[i])
	}
	// What Karate makes of a scenario depends on all the others.
	if fault != tooLarge && slices.ContainsFunc(r.parts, func(p *part) bool { return p.karate }) {
		return r.readTogether(slices.DeleteFunc(slices.Clone(r.parts), func(p *part) bool { return p.lost })) == 0
	}
	return fault != tooLarge
}

// readAlone forgives only what follows a blank line, such as the first letters of the next scenario.
// Without any other line, a scenario might seem to repeat one from which it differs.
func (r *drafter) readAlone(p *part) {
	var heads []*part
	if p.kind != featureLine {
		heads = append(heads, r.parts[0])
	}
	if p.rule != nil {
		heads = append(heads, p.rule)
	}
	if p.reading = nil; !slices.ContainsFunc(heads, func(head *part) bool { return head.lost }) {
		line := r.readTogether(append(heads, p))
		if line == 0 {
			return
		}
		if line > p.first+1 && line <= p.last && unindent(r.source.lines[line-2]) == "" {
			if p.last = line - 1; r.readTogether(append(heads, p)) == 0 {
				p.broken = true
				return
			}
		}
	}
	p.reading = &reading{broken: true, lost: true}
}

// readTogether gives a reading to each of some parts, which come with their heads, and returns 0.
// If they do not parse, it returns the line at fault.
func (r *drafter) readTogether(parts []*part) (fault int) {
	some, numbers := r.source.extract(parts)
	doc, problems := readDocument(some)
	if len(problems) > 0 && problems[0].Line < len(numbers) {
		return numbers[problems[0].Line]
	} else if len(problems) > 0 {
		return endsEarly
	}
	file, err := r.compile(r.name, doc)
	if err != nil {
		return tooLarge
	}
	karate, rest := karateIn(r.name, doc, r.karate) != nil, file.Scenarios
	for _, p := range parts {
		p.reading = &reading{at: p.first, ruleAt: p.ruleFirst(), broken: p.reading != nil && p.broken, karate: karate}
		for ; len(rest) > 0 && numbers[rest[0].Line] <= p.last; rest = rest[1:] {
			p.add(rest[0].renumbered(func(line int) int { return numbers[line] }))
		}
	}
	return 0
}

// ruleFirst returns the line on which its Rule begins, or else its own first.
func (p *part) ruleFirst() int {
	if p.rule != nil {
		return p.rule.first
	}
	return p.first
}

func (r *reading) add(s Scenario) {
	type all struct {
		name, heading, key, tags string
		context                  Context
	}
	key := s.Key()
	sum := maphash.Comparable(seed, all{s.Name, s.Heading, key, strings.Join(s.Tags, " "), s.Context()})
	r.scenarios, r.keys, r.sums = append(r.scenarios, s), append(r.keys, key), append(r.sums, sum)
}

func (r *drafter) draft() *Draft {
	d := &Draft{Whole: true, dialect: r.source.dialect, readings: make(map[uint64]*reading, len(r.parts))}
	d.Entries = make([]Entry, 0, len(r.parts))
	for _, p := range r.parts {
		if d.Whole = d.Whole && !p.broken; !p.karate {
			d.readings[p.key] = p.reading
		}
		for i := range p.scenarios {
			d.Entries = append(d.Entries, Entry{
				Line: p.moved(p.scenarios[i].Line), First: p.first, Last: p.last, Name: p.scenarios[i].Name,
				Key: p.keys[i], Sum: p.sums[i], Text: p.text, part: p, index: i,
			})
		}
	}
	return d
}

// moved returns where a line of its reading is now.
func (p *part) moved(line int) int {
	switch {
	case line >= p.at:
		return line + p.first - p.at
	case line >= p.ruleAt:
		return line + p.ruleFirst() - p.ruleAt
	}
	return line
}

// Scenario returns it as Parse would.
func (e *Entry) Scenario() Scenario {
	p := e.part
	if p.first == p.at && p.ruleFirst() == p.ruleAt {
		return p.scenarios[e.index]
	}
	return p.scenarios[e.index].renumbered(p.moved)
}

func (s Scenario) renumbered(number func(line int) int) Scenario {
	s.Line, s.Steps = number(s.Line), slices.Clone(s.Steps)
	for i := range s.Steps {
		s.Steps[i].Line = number(s.Steps[i].Line)
	}
	if s.row != nil {
		row := *s.row
		row.header, s.row = number(row.header), &row
	}
	return s
}
