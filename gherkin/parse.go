package gherkin

import (
	"cmp"
	"errors"
	"slices"
)

// Parse reads the content of one feature file as Cucumber does; name labels the results
// and tells Markdown. The error wraps one *Problem for each reason to refuse the file.
func Parse(name string, content []byte) (File, error) {
	return syntax{markdown: IsMarkdown(name), runner: plainRunner}.parse(name, content)
}

// A syntax is how one file is read.
type syntax struct {
	language string // the user's choice, if any
	markdown bool
	*runner
}

func (s syntax) parse(name string, content []byte) (File, error) {
	doc, problems := s.read(content)
	if len(problems) > 0 {
		return File{}, refuse(name, problems...)
	}
	return s.compile(name, doc)
}

func (s syntax) compile(name string, doc *document) (File, error) {
	warnings := firstWarnings(slices.Concat(doc.warnings, findMisreadings(doc), findUnfilledPlaceholders(doc)))
	scenarios, problem := expand(doc, karateIn(name, doc, s.karate))
	if problem != nil {
		return File{}, refuse(name, problem)
	}
	for i := range scenarios {
		scenarios[i].File, scenarios[i].Language, scenarios[i].home = name, doc.dialect.language, s.home
	}
	for i := range warnings {
		warnings[i].File = name
	}
	return File{Scenarios: scenarios, Warnings: warnings}, nil
}

func (s syntax) read(content []byte) (*document, []*Problem) {
	source, problem := s.newSource(content)
	if problem != nil {
		return nil, []*Problem{problem}
	}
	return readDocument(source)
}

func refuse(name string, problems ...*Problem) error {
	errs := make([]error, len(problems))
	for i, p := range problems {
		p.File, errs[i] = name, p
	}
	return errors.Join(errs...)
}

func firstWarnings(warnings []Problem) []Problem {
	slices.SortStableFunc(warnings, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	if len(warnings) <= maxWarnings {
		return warnings
	}
	more := problemAt(warnings[maxWarnings].Line, "more warnings follow from this line on; fix the ones above to see them")
	return append(warnings[:maxWarnings:maxWarnings], *more)
}
