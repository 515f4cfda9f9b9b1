package gherkin

import (
	"cmp"
	"errors"
	"slices"
)

// Parse reads the content of one feature file; name is used only to label the
// results. The error wraps one *Problem for each reason to refuse the file.
func Parse(name string, content []byte) (File, error) {
	file, problems := parse(content)
	if len(problems) > 0 {
		errs := make([]error, len(problems))
		for i, p := range problems {
			p.File = name
			errs[i] = p
		}
		return File{}, errors.Join(errs...)
	}
	for i := range file.Scenarios {
		file.Scenarios[i].File = name
	}
	for i := range file.Warnings {
		file.Warnings[i].File = name
	}
	return file, nil
}

func parse(content []byte) (File, []*Problem) {
	if len(content) > maxFileBytes {
		return File{}, []*Problem{fileTooLarge()}
	}
	text, guess, problem := decode(content)
	if problem != nil {
		return File{}, []*Problem{problem}
	}
	lines, problem := splitLines(text)
	if problem != nil {
		return File{}, []*Problem{problem}
	}
	doc, problems := readDocument(lines)
	if len(problems) > 0 {
		if guess != nil {
			// A wrong guess garbles keywords, so it may be the real cause.
			problems = append(problems, guess)
		}
		return File{}, problems
	}

	warnings := slices.Concat(doc.warnings, findMisreadings(doc), findUnfilledPlaceholders(doc))
	if guess != nil {
		warnings = append(warnings, *guess)
	}
	scenarios, problem := expand(doc)
	if problem != nil {
		return File{}, []*Problem{problem}
	}
	return File{Scenarios: scenarios, Warnings: firstWarnings(warnings)}, nil
}

func firstWarnings(warnings []Problem) []Problem {
	slices.SortStableFunc(warnings, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	if len(warnings) <= maxWarnings {
		return warnings
	}
	more := problemAt(warnings[maxWarnings].Line, "more warnings follow from this line on; fix the ones above to see them")
	return append(warnings[:maxWarnings:maxWarnings], *more)
}
