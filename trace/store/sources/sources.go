// Package sources notes which files a suite was traced with, and says later
// which of them have changed.
//
// It counts code, build files, feature files and test data by their names. In a
// git repository it counts every other tracked file too, apart from prose and CI
// settings. It cannot see a service that the suite calls.
package sources

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/git"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/seal"
)

var (
	// data matches what counts in a project of any runner.
	data = regexp.MustCompile(`\.((?i:feature|feature\.md)|sql|tmpl)$|(^|/)Makefile$|` +
		`(^|/)(testdata|fixtures|resources)/`)
	prose = regexp.MustCompile(`(?i)\.(md|adoc|rst)$|(^|/)((readme|changelog|licen[cs]e|notice)(\.txt)?|codeowners|` +
		`\.(bddup[^/]*|git[^/]*|pre-commit[^/]*|golangci[^/]*))$|(^|/)\.git(hub|lab)/`)
)

// Project is a folder with a suite, and the runners that know which of its files a build reads.
type Project struct {
	Dir     string
	Runners runner.Set
}

// Take notes the files below the project's folder and the given roots.
func (p Project) Take(ctx context.Context, roots []string, key *seal.Key) trace.Sources {
	s := trace.Sources{Roots: p.outermost(roots), Files: map[string]string{}, Keyed: map[string]bool{}}
	for _, file := range p.list(ctx, s.Roots) {
		if sum := p.digest(file); sum != "" {
			s.Files[file] = sum
		}
	}
	p.sealPrivate(ctx, &s, key)
	return s
}

// Files names, from the project's folder, the files that Take would note.
func (p Project) Files(ctx context.Context, roots []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(p.list(ctx, p.outermost(roots)))))
}

// outermost names, from the project's folder, those of it and the roots that lie in no other.
func (p Project) outermost(roots []string) (names []string) {
	roots = append(slices.Clone(roots), p.Dir)
	slices.Sort(roots)
	for i, root := range roots {
		within := func(outer string) bool { return tree.Within(root, outer) }
		if rel, err := filepath.Rel(p.Dir, root); err == nil && !slices.ContainsFunc(roots[:i], within) {
			names = append(names, filepath.ToSlash(rel))
		}
	}
	return names
}

// Complete adds what only the run could show: the feature files that lie
// elsewhere, and the files that it generated, which count for nothing.
func (p Project) Complete(ctx context.Context, set *trace.Set) {
	files := set.Sources.Files
	for _, s := range set.Scenarios {
		if _, known := files[s.File]; !known {
			files[s.File] = p.digest(s.File)
		}
	}
	for _, file := range p.list(ctx, set.Sources.Roots) {
		if _, known := files[file]; !known {
			files[file] = ""
		}
	}
}

// Has reports whether this is the project that was traced, in any state.
func (p Project) Has(s trace.Sources) bool {
	for file, sum := range s.Files {
		if now := p.digest(file); now != "" && (now == sum || IsFeature(file)) {
			return true
		}
	}
	return false
}

// Counts reports whether a file is a source, given whether git tracks it.
func (p Project) Counts(file string, tracked bool) bool {
	return data.MatchString(file) || p.Runners.IsInput(file) || tracked && !prose.MatchString(file)
}

// IsFeature reports whether a path names a feature file.
func IsFeature(file string) bool { return gherkin.Extension(file) != "" }

// Changed returns the files that were edited, removed or added, sorted. If the key is nil,
// it cannot tell an edit of a keyed file, and returns those as unchecked.
func (p Project) Changed(ctx context.Context, s trace.Sources, key *seal.Key) (changed, unchecked []string) {
	for _, file := range slices.Sorted(maps.Keys(s.Files)) {
		now := p.digest(file)
		if s.Keyed[file] && now != "" {
			if key == nil {
				unchecked = append(unchecked, file)
				continue
			}
			now = key.Seal(now)
		}
		if sum := s.Files[file]; sum != "" && sum != now {
			changed = append(changed, file)
		}
	}
	for _, file := range p.list(ctx, s.Roots) {
		if _, known := s.Files[file]; !known && p.digest(file) != "" {
			changed = append(changed, file)
		}
	}
	slices.Sort(changed)
	return slices.Compact(changed), unchecked
}

// list returns the files that count. It may name one twice.
func (p Project) list(ctx context.Context, roots []string) (files []string) {
	for _, root := range roots {
		folder := filepath.Join(p.Dir, root)
		add := func(names []string, counts func(string) bool) {
			for _, name := range names {
				if counts(name) {
					files = append(files, tree.Relative(p.Dir, filepath.Join(folder, name)))
				}
			}
		}
		tracked := gitFiles(ctx, folder, "--cached", "--recurse-submodules")
		add(tracked, func(name string) bool { return p.Counts(name, true) })
		ignored := map[string]bool{}
		if len(tracked) > 0 {
			for _, name := range gitFiles(ctx, folder, "--others", "--ignored", "--exclude-standard", "--directory") {
				ignored[strings.TrimSuffix(name, "/")] = true
			}
		}
		add(p.walk(folder, ignored), func(name string) bool { return p.Counts(name, false) })
	}
	return files
}

// gitFiles returns nothing outside a repository.
func gitFiles(ctx context.Context, dir string, flags ...string) []string {
	names, _ := git.List(ctx, dir, append([]string{"ls-files", "-z"}, flags...)...)
	return names
}

func (p Project) walk(root string, ignored map[string]bool) (files []string) {
	hidden := func(path string) bool { return ignored[tree.Relative(root, path)] || filepath.Base(path)[0] == '.' }
	skip := func(dir string) bool { return hidden(dir) || p.isMade(dir) }
	for path := range tree.Files(root, skip) { // what cannot be read was not traced either
		if !hidden(path) {
			files = append(files, tree.Relative(root, path))
		}
	}
	return files
}

// isMade reports whether a folder is a tool's own.
func (p Project) isMade(dir string) bool {
	name := filepath.Base(dir)
	return name[0] == '.' || name == "node_modules" || p.Runners.IsOutput(dir)
}

// Digest returns what Take notes for a file with this content, unless it is keyed.
func Digest(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }

// digest returns "" unless the file is a regular one that can be read.
func (p Project) digest(file string) string {
	return fmt.Sprintf("%.24s", tree.Sum(filepath.Join(p.Dir, file)))
}
