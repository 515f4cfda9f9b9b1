package runner

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/putback"
	"github.com/bddup/bddup/internal/sys/tree"
)

// Layout is what a runner knows of its build tools and their files. Each field may be left out.
// Paths in patterns have forward slashes.
type Layout struct {
	// Tools matches the names of the programs that start its suites.
	Tools *regexp.Regexp
	// BuildFiles mark the folder of a project, or of a build that holds several.
	BuildFiles []string
	// Code matches the paths of source files, and Inputs those of the other files that a build reads.
	Code, Inputs *regexp.Regexp
	// Outlined reports whether a file has an outline if the suite is built from it.
	Outlined func(file string) bool
	// Installed are globs for what an installer rewrites when a package changes. They start
	// at the project, at the top of its build, or above a folder on PATH.
	Installed []string
	// Outputs gives, for each folder that a build writes, a glob for a file that stands beside it.
	Outputs map[string]string
	// Copies is the folder in which a build keeps copies of feature files, even of deleted
	// ones, and Clean the command that drops them.
	Copies, Clean string
	// Loads reports whether the build in dir gives the suite a file under this name, perhaps
	// with values filled in. The file and dir are relative to the project.
	Loads func(file, dir, name string) bool
	// Needs returns the other folders without which the project in dir does not build.
	Needs func(dir string) []string
	// FromAbove returns the options that run the same suite from a folder above o.Dir.
	// Their command is empty if the runner finds it by itself, or cannot rewrite the given one.
	FromAbove func(o Config, top string) Config
	// BuildFolder returns the folder below which the test command may write, or "". Two runs
	// there take turns. Portable says that the command would work as well in a copy of the sources.
	BuildFolder func(o Config) (dir string, portable bool)
	// Reports tells the user's reports, which a run would overwrite.
	Reports func(o Config) putback.Reports
}

// Set is the runners that bddup has, the default first. One repository may hold projects
// of several, so its methods answer questions about files for all of them.
type Set []*Runner

// Likeliest puts first the runners whose tool starts the command, then those with a build file in dir.
func (s Set) Likeliest(dir string, command []string) Set {
	rank := func(r *Runner) int {
		switch {
		case len(command) > 0 && matches(r.Tools, filepath.Base(command[0])):
			return 0
		case tree.HasAny(dir, r.BuildFiles...):
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(s), func(a, b *Runner) int { return rank(a) - rank(b) })
}

// Detect returns the likeliest runner that finds a suite in o.Dir, and that suite.
func (s Set) Detect(o Config) (*Runner, Suite, error) {
	if info, err := os.Stat(o.Dir); err != nil || !info.IsDir() {
		return nil, nil, fmt.Errorf("%s is not a folder; give the folder of the project, or use --mode static", o.Dir)
	}
	var absent []string
	for _, r := range s.Likeliest(o.Dir, o.Command) {
		if suite := r.Open(o.Dir); suite != nil {
			return r, suite, nil
		}
		absent = append(absent, r.Absent)
	}
	return nil, nil, fmt.Errorf("no suite found in %s: %s. Give the folder of the project, "+
		"or use --mode static to compare the feature files of any runner", o.Dir, strings.Join(absent, ", and "))
}

// IsProject reports whether a folder holds a build file.
func (s Set) IsProject(dir string) bool {
	return slices.ContainsFunc(s, func(r *Runner) bool { return tree.HasAny(dir, r.BuildFiles...) })
}

// BuildRoot returns the topmost folder, within the repository, that the project's build may need.
func (s Set) BuildRoot(dir string) string {
	root, repository := dir, tree.Repository(dir)
	for _, folder := range s.Needs(dir) {
		if tree.Within(root, folder) && (repository == "" || tree.Within(folder, repository)) {
			root = folder
		}
	}
	for up := root; up != filepath.Dir(up) && !tree.HasAny(up, ".git"); {
		if up = filepath.Dir(up); s.IsProject(up) {
			root = up
		}
	}
	return root
}

// Needs asks the runners that have a build file in dir, or all if none has.
func (s Set) Needs(dir string) (folders []string) {
	for _, r := range s {
		if r.Needs != nil && (tree.HasAny(dir, r.BuildFiles...) || !s.IsProject(dir)) {
			folders = append(folders, r.Needs(dir)...)
		}
	}
	return folders
}

// IsCode reports whether a path names a source file.
func (s Set) IsCode(file string) bool {
	return slices.ContainsFunc(s, func(r *Runner) bool { return matches(r.Code, file) })
}

// IsInput reports whether a path names a source file, or another that a build reads.
func (s Set) IsInput(file string) bool {
	return s.IsCode(file) || slices.ContainsFunc(s, func(r *Runner) bool { return matches(r.Inputs, file) })
}

// IsOutput reports whether a build has written a folder.
func (s Set) IsOutput(dir string) bool {
	return slices.ContainsFunc(s, func(r *Runner) bool {
		beside, ok := r.Outputs[filepath.Base(dir)]
		if !ok {
			return false
		}
		siblings, _ := fs.Glob(os.DirFS(filepath.Dir(dir)), beside) // the patterns are sound
		return len(siblings) > 0
	})
}

// IsCopy reports whether a file lies in a folder where a build keeps its copies.
func (s Set) IsCopy(file string) bool {
	return slices.ContainsFunc(s, func(r *Runner) bool {
		return r.Copies != "" && strings.Contains("/"+filepath.ToSlash(file), "/"+r.Copies+"/")
	})
}

func matches(pattern *regexp.Regexp, text string) bool {
	return pattern != nil && pattern.MatchString(text)
}
