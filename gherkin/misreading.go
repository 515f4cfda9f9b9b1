package gherkin

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// findMisreadings warns of description lines that were meant as keywords, and
// records in each section the steps lost that way. Gherkin takes any unknown line
// after a header for description, so a slip there is no syntax error. Prose also
// starts with "when" or "Example", so a line is judged by its neighbours.
func findMisreadings(doc *document) []Problem {
	noScenarios := !slices.ContainsFunc(doc.sections, func(s *section) bool { return s.kind == scenarioLine })
	var warnings []Problem
	background := false
	for _, s := range doc.sections {
		if background = background || s.kind == backgroundLine; len(s.description) == 0 {
			continue
		}
		r := review{
			section: s, lines: doc.lines, dialect: doc.dialect, warnings: warnings,
			noScenarios: noScenarios, afterBackground: background && s.kind == scenarioLine,
		}
		r.run()
		warnings = r.warnings
	}
	return warnings
}

// A review is the examination of one section's description.
type review struct {
	*section
	lines       []string
	dialect     *dialect
	noScenarios bool
	// afterBackground is set if the section may open with And.
	afterBackground bool
	misses          []nearMiss // one for each line of the description
	warnings        []Problem
}

func (r *review) run() {
	foreign := foreignDialect(r.description, r.dialect)
	r.misses = make([]nearMiss, len(r.description))
	for i, line := range r.description {
		r.misses[i] = r.classify(line.text, foreign)
	}

	// Once keywords have begun, all the rest belongs to them: further steps,
	// tables and doc strings.
	begun, ownSteps := false, true
	for i, line := range r.description {
		switch m := r.misses[i]; {
		case m.kind == stepLine && (begun || r.isStep(i)):
			if cause := m.cause(r.dialect); cause != "" && (!begun || m.dialect == r.dialect) {
				r.warn(line, "so runners drop the step", cause)
			} else if !begun {
				r.warn(line, "so runners drop the step", "it is under no Scenario or Background; put one above it")
			}
			begun = true
		case m.kind != stepLine && m.kind != ignoredLine && r.isHeader(i):
			cause := m.cause(r.dialect)
			if cause == "" {
				cause = "the keyword is not allowed in this place; move it"
			}
			r.warn(line, "not as a header", cause)
			// The steps of a scenario that was lost whole are missing from no other.
			begun, ownSteps = true, m.kind != scenarioLine
			continue
		case r.kind == examplesLine && strings.HasPrefix(tidyStart(line.text), "|"):
			r.warn(line, "so runners drop the row",
				"an unusual space or invisible character is before it; indent with plain spaces")
			begun = true
		}
		if begun && ownSteps {
			r.lost = append(r.lost, strings.TrimSpace(line.text))
		}
	}
}

func (r *review) classify(line string, foreign *dialect) nearMiss {
	if m, ok := r.dialect.resemble(line); ok {
		return m
	}
	if foreign != nil {
		if m, ok := foreign.resemble(line); ok && m.spelledRight() {
			return m
		}
	}
	// English headers slip into files of every dialect.
	if r.dialect.language != english {
		if m, _ := dialects()[english].resemble(line); m.kind != stepLine && m.colon {
			return m
		}
	}
	return nearMiss{}
}

func (r *review) warn(line sourceLine, effect, cause string) {
	if len(r.warnings) <= maxWarnings {
		const layout = "%s is read as description, %s: %s"
		r.warnings = append(r.warnings, *problemAt(line.number, layout, excerpt(line.text), effect, cause))
	}
}

// miss returns the zero value past the end.
func (r *review) miss(i int) nearMiss {
	if i >= len(r.misses) {
		return nearMiss{}
	}
	return r.misses[i]
}

func (r *review) isProse(i int) bool {
	return i < len(r.misses) && r.misses[i].kind == ignoredLine && !isArgument(r.description[i].text)
}

// isStep decides whether line i, which starts like a step, opens a run of steps.
func (r *review) isStep(i int) bool {
	m, line := r.misses[i], r.description[i]
	if r.takesNoSteps() {
		return r.opensRun(i)
	}
	if m.spelledRight() && m.dialect == r.dialect {
		return r.kind != examplesLine || m.text != "*" && !endsSentence(line.text)
	}
	if r.isLowerCaseProse(i) {
		return false
	}
	// A wrapped sentence can put "and" or "when" at the start of a line.
	wraps := i > 0 && !endsSentence(r.description[i-1].text)
	if wraps && (m.phase == Unknown || r.description[i-1].number == line.number-1) {
		return m.phase != Unknown && !endsSentence(line.text) && !r.isProse(i+1)
	}
	return m.phase != Unknown || m.dialect == r.dialect
}

func (r *review) takesNoSteps() bool { return r.kind == featureLine || r.kind == ruleLine }

// opensRun is isStep where no step belongs and prose is the norm, so that it takes a run of them.
func (r *review) opensRun(i int) bool {
	m, next := r.misses[i], r.miss(i+1)
	if m.phase == Unknown || endsSentence(r.description[i].text) && (m.phase != Given || next.phase == Unknown) {
		return false
	}
	if next.kind == stepLine && next.text != "*" && next.spelledRight() == m.spelledRight() {
		return m.phase == Given || next.phase != Unknown && next.phase != m.phase || r.noScenarios && m.spelledRight()
	}
	return m.spelledRight() && !r.isProse(i+1) && (r.noScenarios || m.phase == Given && m.dialect == r.dialect)
}

// hasArgument reports whether a table or a doc string follows line i.
func (r *review) hasArgument(i int) bool {
	return i+1 < len(r.misses) && isArgument(r.description[i+1].text)
}

// isLowerCaseProse reports whether line i opens with a word such as "but" where no step
// would: hanging below the title, ahead of a Given, or with nothing that it could continue.
func (r *review) isLowerCaseProse(i int) bool {
	m, line := r.misses[i], r.description[i]
	if m.spelledRight() || m.written != strings.ToLower(m.text) || r.hasArgument(i) || len(r.steps) == 0 {
		return false
	}
	first := r.steps[0]
	hangs := indentation(r.lines[line.number-1]) > indentation(r.lines[first.Line-1])
	if m.phase == Given {
		return hangs && first.Phase == Given
	}
	return hangs || first.Phase == Given || m.phase == Unknown && !r.afterBackground
}

// isHeader decides whether line i, which starts like a header, was meant as one.
func (r *review) isHeader(i int) bool {
	m, next := r.misses[i], r.miss(i+1)
	last := i == len(r.misses)-1
	switch {
	case m.kind == examplesLine:
		return !r.takesNoSteps() && (m.colon || m.bare) && r.hasArgument(i)
	case next.kind == stepLine:
		return m.heads(next)
	case !m.colon || endsSentence(m.line):
		return false
	case m.spelledRight() && m.cause(r.dialect) != "":
		return true // nobody writes prose that way
	case m.kind == ruleLine:
		return last
	case m.kind == scenarioLine && last:
		// "example: ..." is a common remark; "scenario: ..." is not.
		return !strings.HasPrefix(m.text, "Ex") || r.kind == backgroundLine && len(r.steps) > 0
	}
	return m.kind != featureLine && r.stepsFollow(i)
}

// heads decides whether a line that starts like a header is that of the step which follows it.
func (m nearMiss) heads(step nearMiss) bool {
	if m.colon || m.bare {
		return step.text != "*" || m.kind == scenarioLine || m.kind == backgroundLine
	}
	return step.phase != Unknown && (m.spelledRight() || step.spelledRight()) && !endsSentence(m.line)
}

// stepsFollow looks past the few lines of description that a header may have.
func (r *review) stepsFollow(i int) bool {
	const reach = 8
	return slices.ContainsFunc(r.misses[i+1:min(i+1+reach, len(r.misses))], func(m nearMiss) bool {
		return m.phase == Given && m.spelledRight()
	})
}

func endsSentence(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(line))
	return strings.ContainsRune(".,;!?。，！？", last)
}

// isArgument reports whether line starts a table row or a doc string.
func isArgument(line string) bool {
	line = strings.TrimLeftFunc(line, isBlank)
	return strings.HasPrefix(line, "|") || strings.HasPrefix(line, `"""`) || strings.HasPrefix(line, "```")
}
