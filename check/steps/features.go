package steps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/glue"
	"github.com/bddup/bddup/internal/sys/charset"
	"github.com/bddup/bddup/internal/sys/input"
)

const maxFileBytes = 64 << 20

// A use is a step that may need a definition.
type use struct {
	Step
	phase gherkin.Phase
}

// features is all that may use the glue.
type features struct {
	project *gherkin.Project
	// own are the steps of the project's scenarios, and those that the glue runs.
	own []use
	// others are those of files that are excluded, ignored or elsewhere.
	others []use
	// lines are no steps, but would be without a slip, or are run as steps by the suite itself.
	lines []use
	// open are the steps of which only the start is known.
	open []use
	// blind is the first place that may use any definition.
	blind  string
	unread []string
}

func readFeatures(dir string, o Options, code *glue.Code) (*features, error) {
	f := &features{project: gherkin.Open(dir, o.Features)}
	own, err := f.project.Find()
	if err != nil {
		f.cannotRead("a folder", err)
	}
	// What the glue names outside the project is as good as the project's own.
	for _, name := range code.Paths {
		if !filepath.IsLocal(name) {
			own = append(own, slices.DeleteFunc(everyFeature(dir, filepath.Join(dir, name)), filepath.IsLocal)...)
		}
	}
	seen := map[string]bool{}
	for i, name := range slices.Concat(own, everyFeature(dir, cmp.Or(o.Root, dir))) {
		if !seen[name] {
			seen[name] = true
			f.readFile(name, i < len(own))
		}
	}
	f.readGlue(code)
	if len(f.own)+len(f.others) == 0 {
		advice := fmt.Sprintf("no scenario could be read in %s; give the folder of both glue and features", dir)
		return nil, errors.New(strings.Join(append([]string{advice}, f.unread...), "\n"))
	}
	return f, nil
}

// everyFeature lists the feature files below root by their paths from dir. Unlike Project.Find, it
// takes those that are hidden or generated: a suite may run them.
func everyFeature(dir, root string) (names []string) {
	_ = filepath.WalkDir(root, func(path string, e fs.DirEntry, err error) error {
		if err != nil {
			return nil // within the project, Find has reported it
		}
		if e.IsDir() && slices.Contains([]string{".git", "node_modules", "vendor"}, e.Name()) {
			return fs.SkipDir
		}
		if name, err := filepath.Rel(dir, path); err == nil && !e.IsDir() && gherkin.IsFeature(e.Name()) {
			names = append(names, filepath.ToSlash(name))
		}
		return nil
	})
	return names
}

func (f *features) cannotRead(place string, err error) {
	first, _, _ := strings.Cut(err.Error(), "\n")
	f.blind, f.unread = cmp.Or(f.blind, place), append(f.unread, first)
}

func (f *features) readFile(name string, own bool) {
	content, err := input.Read(filepath.Join(f.project.Dir(), name), maxFileBytes)
	switch {
	case errors.Is(err, os.ErrNotExist): // a link to nowhere
		return
	case err != nil:
		f.cannotRead(name, fmt.Errorf("%s cannot be read: %s", name, input.Reason(err)))
		return
	}
	parsed, err := f.project.Parse(name, content)
	if err != nil {
		f.cannotRead(name, err)
		return
	}
	uses := usesIn(parsed, 0)
	if !own {
		f.others = append(f.others, uses...)
		return
	}
	f.own = append(f.own, uses...)
	f.addLines(glue.Text{File: name, Line: 1, Value: charset.Text(content)}, uses)
}

// usesIn returns each step once. The text starts after the given number of lines.
func usesIn(parsed gherkin.File, offset int) (uses []use) {
	seen := map[use]bool{}
	for _, s := range parsed.Scenarios {
		starred := false
		for _, step := range s.Steps {
			u := use{Step{s.File, offset + step.Line, step.Text}, step.Phase}
			// To godog a step that starts with * has no phase, and nor has an And after it.
			if starred = starred || step.Keyword == "*"; starred {
				u.phase = gherkin.Unknown
			}
			if !seen[u] {
				seen[u], uses = true, append(uses, u)
			}
		}
	}
	return uses
}

// addLines takes the lines that are not among the steps, each without its first word.
func (f *features) addLines(text glue.Text, steps []use) {
	isStep := map[int]bool{}
	for _, u := range steps {
		isStep[u.Line] = true
	}
	for i, line := range strings.Split(charset.UnixLineEnds(text.Value), "\n") {
		words := strings.Fields(line)
		if len(words) > 1 && !isStep[text.Line+i] && !strings.ContainsAny(words[0], `#@|:"{`) {
			rest := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), words[0]))
			f.lines = append(f.lines, use{Step: Step{text.File, text.Line + i, rest}})
		}
	}
}

func (f *features) addNested(u use, open bool) {
	if open {
		f.open = append(f.open, u)
		f.unread = append(f.unread, u.where()+": a nested step is known only at run time")
	} else {
		f.own = append(f.own, u)
	}
}

func (f *features) readGlue(code *glue.Code) {
	seen := map[glue.OwnStep]bool{}
	for _, s := range code.Steps {
		if !seen[s] {
			seen[s] = true
			f.addNested(use{Step: Step{s.File, s.Line, s.Value}}, s.Open)
		}
	}
	hasFeature := map[string]bool{}
	for _, text := range code.Texts {
		parsed, _ := f.project.Parse(text.File, []byte(text.Value)) // most strings are no features
		uses := usesIn(parsed, text.Line-1)
		f.own, hasFeature[text.File] = append(f.own, uses...), hasFeature[text.File] || len(uses) > 0
		f.addLines(text, uses)
	}
	for _, given := range code.Features {
		if place := fmt.Sprintf("%s:%d", given.File, given.Line); !hasFeature[given.File] {
			f.cannotRead(place, errors.New(place+": the features in FeatureContents are known only at run time"))
		}
	}
}
