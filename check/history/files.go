package history

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/git"
	"github.com/bddup/bddup/internal/sys/tree"
)

// A layout is where a project's feature files are today.
type layout struct {
	*gherkin.Project
	files []string
	// names has the project's name for each of them, by its path without links.
	names map[string]string
	// folders are the project's own, and those that its links lead to.
	folders map[string]bool
}

func layoutOf(project *gherkin.Project) *layout {
	l := &layout{Project: project, names: map[string]string{}, folders: map[string]bool{project.Dir(): true}}
	l.files, _ = project.Find() // Load has had the same error
	for _, name := range l.files {
		real := tree.RealPath(filepath.Join(l.Dir(), name))
		l.names[real] = name
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if real := tree.RealPath(filepath.Join(l.Dir(), folder)); !tree.Within(real, l.Dir()) {
				l.folders[real] = true
			}
		}
	}
	return l
}

// scenariosAt reads the project's feature files as they were at a commit of its
// repository. One that did not parse then had no scenarios.
func scenariosAt(ctx context.Context, project *gherkin.Project, base string) (all []gherkin.Scenario, err error) {
	l := layoutOf(project)
	p := &past{top: tree.Repository(l.Dir()), base: base, entries: map[string][]entry{}}
	repositories := map[string]bool{p.top: true}
	for _, real := range slices.Sorted(maps.Keys(l.names)) {
		repository := tree.Repository(filepath.Dir(real))
		if repositories[repository] = true; repository == "" { // no change to the repository has touched it
			content, _ := os.ReadFile(real)
			file, _ := l.Parse(l.names[real], content)
			all = append(all, file.Scenarios...)
		}
	}
	delete(repositories, "")
	for _, repository := range slices.Sorted(maps.Keys(repositories)) {
		entries, err := p.of(ctx, repository)
		if err != nil {
			return nil, err
		}
		scenarios, err := l.read(ctx, l.own(entries))
		if err != nil {
			return nil, err
		}
		all = append(all, scenarios...)
	}
	return all, nil
}

// own returns the old files that were the project's: those that it still has, and those
// that are gone from its folders. If there are none, it was renamed, and any that is gone may be.
func (l *layout) own(entries []entry) []entry {
	var own, gone []entry
	for _, e := range entries {
		if e.mode == submoduleMode || l.names[e.path] == "" && !gherkin.IsFeature(filepath.ToSlash(e.path)) {
			continue
		}
		if l.names[e.path] != "" {
			own = append(own, e)
		} else if _, err := os.Lstat(e.path); err == nil {
			continue
		} else if gone = append(gone, e); l.held(e.path) {
			own = append(own, e)
		}
	}
	if len(own) == 0 {
		return gone
	}
	return own
}

func (l *layout) held(file string) bool {
	if name, err := filepath.Rel(l.Dir(), file); err == nil && l.Excludes(filepath.ToSlash(name)) {
		return false
	}
	for folder := range l.folders {
		if tree.Within(file, folder) {
			return true
		}
	}
	return false
}

// nameOf returns today's name for an old file. One that is gone takes that of its
// likeliest successor, if possible in the same inner project, and so is read as that one is.
func (l *layout) nameOf(file string) string {
	if name := l.names[file]; name != "" || len(l.files) == 0 {
		return cmp.Or(name, filepath.Base(file))
	}
	old, _ := filepath.Rel(l.Dir(), file) // both are absolute
	home := l.Home(old)
	successors := slices.DeleteFunc(slices.Clone(l.files), func(name string) bool { return l.Home(name) != home })
	if len(successors) == 0 {
		successors = l.files
	}
	return slices.MaxFunc(successors, func(a, b string) int {
		return tree.SharedEnd(a, filepath.ToSlash(file)) - tree.SharedEnd(b, filepath.ToSlash(file))
	})
}

// read takes entries of one repository.
func (l *layout) read(ctx context.Context, entries []entry) (scenarios []gherkin.Scenario, err error) {
	if len(entries) == 0 {
		return nil, nil
	}
	var objects strings.Builder
	for _, e := range entries {
		objects.WriteString(e.object + "\n")
	}
	contents, err := git.Run(ctx, entries[0].repository, objects.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		header, rest, _ := strings.Cut(contents, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git has no content for %s", e.path)
		}
		file, _ := l.Parse(l.nameOf(e.path), []byte(rest[:size]))
		scenarios, contents = append(scenarios, file.Scenarios...), rest[size+1:]
	}
	return scenarios, nil
}
