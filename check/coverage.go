package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// coverage is how much of the feature files a run has reached.
type coverage struct {
	unrun []pat.Place
	// written gives the text of a traced scenario, if it is at hand.
	written func(pat.Place) *gherkin.Scenario
	// features is nil if the set was traced elsewhere.
	features *gherkin.File
	// unread is why some files could not be counted.
	unread error
}

// coverage compares a set with the project's feature files or, if it was traced elsewhere, with itself.
func (o *Options) coverage(set *trace.Set, elsewhere bool) coverage {
	var features gherkin.File
	var cover coverage
	if !elsewhere {
		features, cover.unread = o.Project().Load()
		cover.features = &features
	}
	name := fileNames(tree.Folder(o.Dir), features.Scenarios)
	byPlace := make(map[pat.Place]*gherkin.Scenario, len(features.Scenarios))
	for i, s := range features.Scenarios {
		byPlace[pat.Place{File: s.File, Line: s.Line}] = &features.Scenarios[i]
	}
	cover.written = func(p pat.Place) *gherkin.Scenario { return byPlace[pat.Place{File: name(p.File), Line: p.Line}] }
	accounted := map[pat.Place]bool{}
	for _, s := range set.Scenarios {
		if hasRun(s) {
			accounted[pat.Place{File: name(s.File), Line: s.Line}] = true
		}
	}
	note := func(file string, line int, title string) {
		if at := (pat.Place{File: name(file), Line: line}); !accounted[at] {
			accounted[at], cover.unrun = true, append(cover.unrun, pat.Place{File: file, Line: line, Name: title})
		}
	}
	for _, s := range set.Scenarios {
		note(s.File, s.Line, s.Name)
	}
	for _, s := range features.Scenarios {
		note(s.File, s.Line, s.Name)
	}
	slices.SortFunc(cover.unrun, pat.ByPlace)
	return cover
}

// hasRun is false also for a scenario that the test command's filter has skipped before any step.
func hasRun(s trace.Scenario) bool {
	return s.Status != trace.NotRun &&
		(s.Status != trace.Skipped || slices.ContainsFunc(s.Steps, func(step trace.Step) bool { return step.Line > 0 }))
}

// fileNames returns what gives a file's name among the features, though a runner may
// have reached it through a link, or named it from a class path.
func fileNames(dir string, features []gherkin.Scenario) func(string) string {
	names, byTarget := map[string]string{}, map[string]string{}
	var files []string
	for _, s := range features {
		if names[s.File] == "" {
			target, _ := filepath.EvalSymlinks(filepath.Join(dir, s.File)) // it has just been read
			names[s.File], byTarget[target], files = s.File, s.File, append(files, s.File)
		}
	}
	return func(file string) string {
		if names[file] != "" {
			return names[file]
		}
		target, err := filepath.EvalSymlinks(filepath.Join(dir, file))
		i := slices.IndexFunc(files, func(f string) bool { return strings.HasSuffix(f, "/"+file) })
		switch names[file] = file; {
		case err == nil && byTarget[target] != "":
			names[file] = byTarget[target]
		case err != nil && i >= 0:
			names[file] = files[i]
		}
		return names[file]
	}
}

func (c coverage) warnings() []string {
	if c.unread == nil {
		return nil
	}
	first, _, _ := strings.Cut(c.unread.Error(), "\n")
	return []string{"some feature files were not read, so their scenarios may not have run: " + first}
}

// complete returns an error if strict is set and a scenario has not run.
func (c coverage) complete(strict bool) error {
	const remedy = "have the suite run them, or leave them out with --exclude"
	switch {
	case strict && len(c.unrun) > 0:
		return fmt.Errorf("--strict: not every scenario ran (%d did not); the first is %s (%q); "+remedy,
			len(c.unrun), c.unrun[0], c.unrun[0].Name)
	case strict && c.unread != nil:
		return fmt.Errorf("--strict: not every feature file can be read: %w", c.unread)
	}
	return nil
}
