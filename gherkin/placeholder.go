package gherkin

import (
	"regexp"
	"slices"
	"strings"
)

var placeholderPattern = regexp.MustCompile(`<[^<>]+>`)

// findUnfilledPlaceholders warns of a placeholder that only nearly names a column.
// Runners leave it as it is, so rows that look different run the same steps.
func findUnfilledPlaceholders(doc *document) []Problem {
	var warnings []Problem
	for i, s := range doc.sections {
		if s.kind == scenarioLine && len(warnings) <= maxWarnings {
			warnings = append(warnings, unfilledIn(s, examplesAfter(doc.sections, i))...)
		}
	}
	return warnings
}

func unfilledIn(outline *section, examples []*section) (warnings []Problem) {
	if !slices.ContainsFunc(examples, func(ex *section) bool { return len(ex.rows) > 0 }) {
		return nil
	}
	exact, near := map[string]bool{}, map[string]string{}
	for _, ex := range examples {
		if len(ex.rows) > 0 {
			for _, column := range ex.rows[0].cells {
				exact[column], near[strings.ToLower(tidy(column))] = true, column
			}
		}
	}
	for _, step := range outline.steps {
		for _, placeholder := range placeholderPattern.FindAllString(step.Text, maxWarnings) {
			name := placeholder[1 : len(placeholder)-1]
			if exact[name] || len(warnings) > maxWarnings {
				continue
			}
			if column, ok := near[strings.ToLower(tidy(name))]; ok {
				warnings = append(warnings, *problemAt(step.Line,
					"%s is not filled in, because column %s differs in case, spacing or Unicode form; spell them alike", excerpt(placeholder), excerpt(column)))
			}
		}
	}
	return warnings
}
