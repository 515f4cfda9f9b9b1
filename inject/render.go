package inject

import (
	"cmp"
	"slices"
	"strings"

	v26 "github.com/cucumber/gherkin/go/v26"
	v42 "github.com/cucumber/gherkin/go/v42"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/gherkin/steptext"
	"github.com/bddup/bddup/inject/plant"
)

// keyword returns one that old and new runners both know. A step's has its space, if it needs one.
func keyword(language, role string) string {
	current := slices.Clone(v42.DialectsBuiltin().GetDialect(language).Keywords[role])
	current = slices.DeleteFunc(current, func(k string) bool { return k == "* " })
	if role == "scenario" { // the first is "Example", which the oldest do not know
		slices.Reverse(current)
	}
	if older := v26.DialectsBuiltin().GetDialect(language); older != nil {
		for _, k := range current {
			if slices.Contains(older.Keywords[role], k) {
				return k
			}
		}
	}
	return current[0]
}

// A page is Gherkin being written.
type page struct {
	strings.Builder
	language string
}

func (p *page) line(depth int, text string) { p.WriteString(strings.Repeat("  ", depth) + text + "\n") }

func (p *page) header(depth int, role, title string, tags []string) {
	if len(tags) > 0 {
		p.line(depth, strings.Join(tags, " "))
	}
	p.line(depth, strings.TrimSpace(keyword(p.language, role)+": "+title))
}

func (p *page) steps(steps []gherkin.Step) {
	for i, s := range steps {
		p.WriteString(steptext.Step(p.keywordOf(s, i > 0 && steps[i-1].Phase == s.Phase), s))
	}
}

func (p *page) keywordOf(s gherkin.Step, continues bool) string {
	switch {
	case s.Keyword != "" && slices.Contains(v42.DialectsBuiltin().GetDialect(p.language).StepKeywords(), s.Keyword):
		return s.Keyword
	case s.Keyword != "":
		return s.Keyword + " "
	case continues:
		return keyword(p.language, "and")
	}
	return keyword(p.language, cmp.Or(string(s.Phase), "and"))
}

// scenario returns a mutant without its Background.
func (m *mutant) scenario(tags []string) string {
	p := &page{language: m.language}
	steps := slices.Clone(m.steps[ownSteps(m.steps):])
	if m.columns == nil {
		p.header(1, "scenario", m.title, tags)
		p.steps(steps)
		return p.String()
	}
	for i, text := range m.outline {
		steps[i].Text = text
	}
	p.header(1, "scenarioOutline", m.title, tags)
	p.steps(steps)
	p.WriteString("\n")
	p.header(2, "examples", "", nil)
	var names []string
	for i := range m.columns {
		names = append(names, column(i))
	}
	p.WriteString(steptext.Table(names, m.columns))
	return p.String()
}

// feature returns a file that holds the mutant alone.
func (m *mutant) feature() []byte {
	p := &page{language: m.language}
	if m.language != "en" {
		p.line(0, "# language: "+m.language)
	}
	p.header(0, "feature", m.title, nil)
	if own := ownSteps(m.steps); own > 0 {
		p.WriteString("\n")
		p.header(1, "background", "", nil)
		p.steps(m.steps[:own])
	}
	return []byte(plant.Spelt(m.host.File, p.String()+"\n"+m.scenario(m.host.Tags), m.language))
}

// isWritable reports whether the mutant reads back as it is meant. A value may look like a placeholder, say.
func (s *suite) isWritable(m *mutant) bool {
	file, err := s.site.Features.Parse(m.host.File, m.feature())
	return err == nil && len(file.Scenarios) == 1 && m.is(file.Scenarios[0])
}

func (m *mutant) is(s gherkin.Scenario) bool {
	return key(s.Steps...) == key(m.steps...) && slices.Equal(set(s.Tags), set(m.host.Tags))
}

func set(tags []string) []string { return slices.Compact(slices.Sorted(slices.Values(tags))) }
