package fold

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
)

// folded is a file's new content, which has been found to compile to the old scenarios.
type folded struct {
	content []byte
	// lines has the new line of each scenario, by its old one.
	lines map[int]int
	moved []pat.Place
}

func (f *file) fold(outlines []*table) (folded, error) {
	if len(outlines) == 0 {
		return folded{content: f.content}, nil
	}
	content, err := f.rewrite(outlines)
	if err != nil {
		return folded{}, fmt.Errorf("%s cannot be written in its encoding: %w", f.name, err)
	}
	return f.compare(content, f.order(outlines))
}

// order returns the file's scenarios as they are to run once the rows stand together.
func (f *file) order(outlines []*table) []gherkin.Scenario {
	movesTo := map[int]int{}
	for _, t := range outlines {
		for _, s := range t.rows {
			movesTo[s.Line] = t.rows[0].Line - s.Line
		}
	}
	return slices.SortedStableFunc(slices.Values(f.compiled.Scenarios), func(a, b gherkin.Scenario) int {
		return a.Line + movesTo[a.Line] - b.Line - movesTo[b.Line]
	})
}

// compare compiles the new content. It must give the wanted scenarios in their order, draw no new
// warning, and have every comment and every line of description.
func (f *file) compare(content []byte, want []gherkin.Scenario) (folded, error) {
	after, err := read(f.project, f.name, content)
	if err != nil {
		return folded{}, fmt.Errorf("%s would not compile once folded: %w", f.name, err)
	}
	got := after.compiled
	if len(got.Scenarios) != len(want) || len(got.Warnings) > len(f.compiled.Warnings) || after.Karate {
		return folded{}, fmt.Errorf("%s would be read differently once folded", f.name)
	}
	result := folded{content: content, lines: map[int]int{}}
	for i, s := range want {
		if !runAlike(s, got.Scenarios[i]) {
			return folded{}, fmt.Errorf("%s:%d: the scenario would change once folded", f.name, s.Line)
		}
		result.lines[s.Line] = got.Scenarios[i].Line
		if s.Line != f.compiled.Scenarios[i].Line {
			result.moved = append(result.moved, pat.Place{File: s.File, Line: s.Line, Name: s.Name})
		}
	}
	return result, f.keptIn(after)
}

// runAlike compares all of two scenarios but their lines. Key adds the steps that were lost to a misreading.
func runAlike(a, b gherkin.Scenario) bool {
	return a.Name == b.Name && slices.Equal(a.Tags, b.Tags) && a.Key() == b.Key() &&
		slices.EqualFunc(a.Steps, b.Steps, func(x, y gherkin.Step) bool {
			x.Line = y.Line
			return reflect.DeepEqual(x, y)
		})
}

func (f *file) keptIn(after *file) error {
	kept := map[string]bool{}
	for _, line := range after.Lines {
		kept[unindent(line)] = true
		if m := tagComment.FindStringSubmatch(line); m != nil && strings.HasPrefix(unindent(line), "@") {
			kept[m[1]] = true
		}
	}
	for _, s := range f.scenarios {
		texts := slices.Concat(s.above, s.description)
		for _, c := range s.within {
			texts = append(texts, c.text)
		}
		if slices.ContainsFunc(texts, func(text string) bool { return !kept[unindent(text)] }) {
			return fmt.Errorf("%s:%d: the scenario would lose a comment or its description", f.name, s.Line)
		}
	}
	return nil
}
