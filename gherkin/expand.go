package gherkin

import (
	"cmp"
	"slices"
	"strings"
)

// What a value costs in memory apart from its text, roughly.
const (
	stepCost = 136
	itemCost = 16
)

// A scope is what a Feature or a Rule hands down to its scenarios.
type scope struct {
	tags  []string
	steps []Step
	lost  []lostLine
}

func (s scope) with(sec *section) scope {
	return scope{slices.Concat(s.tags, sec.tags), slices.Concat(s.steps, sec.steps), appendLost(s.lost, len(s.steps), sec.lost)}
}

func appendLost(lost []lostLine, before int, lines []string) []lostLine {
	lost = slices.Clip(lost)
	for _, text := range lines {
		lost = append(lost, lostLine{before, text})
	}
	return lost
}

// An expander writes out scenarios as the parsers' pickle compilers do, but counts
// the cost as it goes: a small file can ask for gigabytes.
type expander struct {
	scenarios      []Scenario
	size, searched int64
	placeholders   []string // of the current Examples table
	values         []string // of the current row
	used           []bool   // which of them the steps have taken
	karate         *karate  // nil for another runner's file
}

func expand(doc *document, k *karate) ([]Scenario, *Problem) {
	count, problem := countScenarios(doc.sections)
	if count == 0 || problem != nil {
		return nil, problem
	}
	e := expander{scenarios: make([]Scenario, 0, count), karate: k}
	var feature, rule scope
	current := &feature
	for i, s := range doc.sections {
		switch s.kind {
		case featureLine, backgroundLine:
			*current = current.with(s)
			e.size += int64(len(current.steps)+len(current.lost)+len(current.tags)) * itemCost
		case ruleLine:
			rule, current = feature.with(s), &rule
			e.size += int64(len(rule.steps))*stepCost + int64(len(rule.lost)+len(rule.tags))*itemCost
		case scenarioLine:
			problem = e.addAll(*current, s, examplesAfter(doc.sections, i))
		}
		if problem = cmp.Or(problem, e.overLimit(s.line)); problem != nil {
			return nil, problem
		}
	}
	return e.scenarios, nil
}

func examplesAfter(sections []*section, i int) []*section {
	end := i + 1
	for end < len(sections) && sections[end].kind == examplesLine {
		end++
	}
	return sections[i+1 : end]
}

func countScenarios(sections []*section) (int, *Problem) {
	count := 0
	for i, s := range sections {
		if s.kind == scenarioLine && len(examplesAfter(sections, i)) == 0 {
			count++
		}
		count += max(len(s.rows)-1, 0)
		if count > maxScenarios {
			return 0, problemAt(s.line, "the file has more than %d scenarios and Examples rows; split it", maxScenarios)
		}
	}
	return count, nil
}

func (e *expander) addAll(outer scope, s *section, examples []*section) *Problem {
	e.placeholders, e.values = nil, nil
	if len(examples) == 0 {
		e.add(outer, s, &section{}, row{line: s.line})
	}
	for _, ex := range examples {
		if len(ex.rows) == 0 {
			continue
		}
		e.placeholders = e.placeholders[:0]
		for _, name := range ex.rows[0].cells {
			e.placeholders = append(e.placeholders, "<"+name+">")
		}
		for _, r := range ex.rows[1:] {
			e.values, e.used = r.cells, make([]bool, len(r.cells))
			e.add(outer, s, ex, r)
			if problem := e.overLimit(r.line); problem != nil {
				return problem
			}
		}
	}
	return nil
}

func (e *expander) add(outer scope, s, examples *section, r row) {
	sc := Scenario{Line: r.line, Name: e.fill(s.name), Tags: slices.Concat(outer.tags, s.tags, examples.tags)}
	sc.Heading, sc.IsRow = s.name, len(examples.rows) > 0
	clear(e.used) // a title is no step
	// Runners skip the Background of a scenario that has no steps.
	if len(s.steps) > 0 {
		sc.Steps = slices.Concat(outer.steps, s.steps)
	}
	sc.lost = appendLost(outer.lost, len(outer.steps), e.fillAll(s.lost))
	sc.lost = appendLost(sc.lost, len(sc.Steps), e.fillAll(examples.lost))

	previous := Unknown
	for i := range sc.Steps {
		step := &sc.Steps[i]
		step.Phase = cmp.Or(step.Phase, previous)
		previous = step.Phase
		if !step.Background && len(e.values) > 0 {
			e.fillStep(step)
		}
	}
	if e.karate != nil {
		e.karate.interpret(&sc, s)
		clear(e.used) // each column is a variable too
	}
	if sc.IsRow {
		sc.row = restOf(s.name, examples.rows[0], r, e.used)
	}
	e.size += weight(sc)
	e.scenarios = append(e.scenarios, sc)
}

func (e *expander) fillStep(step *Step) {
	step.Text = e.fill(step.Text)
	if doc := step.DocString; doc != nil {
		step.DocString = &DocString{e.fill(doc.MediaType), e.fill(doc.Content)}
	}
	step.Table, step.cut = slices.Clone(step.Table), e.fillAll(step.cut)
	for i, cells := range step.Table {
		step.Table[i] = e.fillAll(cells)
	}
}

func (e *expander) fillAll(texts []string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = e.fill(text)
	}
	return texts
}

// fill replaces column by column, as runners do, so a value may itself hold a
// later column's placeholder and the text can grow exponentially. Past a limit
// it gives up, and the caller refuses the file.
func (e *expander) fill(text string) string {
	var growth int64
	for i, placeholder := range e.placeholders {
		if e.exhausted() || !strings.Contains(text, "<") {
			break
		}
		e.searched += int64(len(text)) + itemCost
		n := strings.Count(text, placeholder)
		if n == 0 {
			continue
		}
		e.used[i] = true
		growth += int64(n) * int64(len(e.values[i])-len(placeholder))
		if e.size+growth > maxExpansion {
			e.size += growth
			break
		}
		text = strings.Replace(text, placeholder, e.values[i], n)
	}
	// weight counts the result only once the scenario is whole, which is too late
	// for one with many swollen texts.
	e.size += max(growth, 0)
	return text
}

// weight counts shared text each time, because every user of a scenario reads it.
func weight(sc Scenario) int64 {
	size := int64(len(sc.Name)+len(sc.title)) + textWeight(sc.Tags)
	if sc.row != nil {
		size += textWeight(sc.row.columns) + textWeight(sc.row.values) + textWeight(sc.row.cut)
	}
	for _, l := range sc.lost {
		size += itemCost + int64(len(l.text))
	}
	for _, step := range sc.Steps {
		size += stepCost + int64(len(step.Text)) + textWeight(step.cut)
		if doc := step.DocString; doc != nil {
			size += int64(len(doc.MediaType) + len(doc.Content))
		}
		for _, cells := range step.Table {
			size += itemCost + textWeight(cells)
		}
	}
	return size
}

func textWeight(texts []string) (size int64) {
	for _, text := range texts {
		size += itemCost + int64(len(text))
	}
	return size
}

func (e *expander) exhausted() bool {
	return e.size > maxExpansion || e.searched > maxSearch
}

func (e *expander) overLimit(line int) *Problem {
	if !e.exhausted() {
		return nil
	}
	return problemAt(line, "the scenarios are too large with Backgrounds and Examples rows written out (limits: %d MiB written, %d MiB searched); split the file or shorten the outline", maxExpansion>>20, maxSearch>>20)
}
