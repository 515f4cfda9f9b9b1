package gherkin

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
)

// Options say which feature files are read, and how.
type Options struct {
	// Language is the dialect of the files that have no "# language:" line.
	Language string
	// Exclude has globs for files and folders, from the project's folder. One without
	// a slash matches at any depth.
	Exclude []string
}

// CheckLanguage returns an error unless a code stands for a dialect.
func CheckLanguage(code string) error {
	if dialectOf(code) == nil {
		return fmt.Errorf("%s is unknown; use a Gherkin language code such as en, fr or zh-CN", excerpt(code))
	}
	return nil
}

// CheckExclude returns an error for a glob that can match nothing.
func CheckExclude(glob string) error {
	if !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
		return fmt.Errorf("%s is no glob; close its brackets", excerpt(glob))
	}
	if filepath.IsAbs(glob) || !filepath.IsLocal(strings.TrimPrefix(glob, "./")) {
		return fmt.Errorf("%s is not within the project; give a path from the project's folder", excerpt(glob))
	}
	return nil
}

// Excludes reports whether a path with forward slashes, or a folder above it, is excluded.
func (o Options) Excludes(name string) bool {
	for _, glob := range o.Exclude {
		if glob = strings.TrimSuffix(filepath.ToSlash(glob), "/"); !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		for part := name; part != "." && part != "/"; part = path.Dir(part) {
			if doublestar.MatchUnvalidated(path.Clean(glob), part) {
				return true
			}
		}
	}
	return false
}

// A Project reads the feature files below a folder as its runner does. It is safe for concurrent use.
type Project struct {
	options Options
	dir     string // absolute and without links
	file    string // set if the project is one file in dir
	err     error  // why the root cannot be read

	mutex   sync.Mutex
	runners map[string]*runner // by folder
}

// Open returns the project in root, which is a folder or one feature file.
func Open(root string, o Options) *Project {
	p := &Project{options: o, dir: root, runners: map[string]*runner{}}
	info, err := os.Stat(root)
	if err == nil && !info.IsDir() {
		p.dir, p.file = filepath.Split(root)
	}
	if err == nil {
		p.dir, err = filepath.Abs(p.dir)
	}
	if err == nil {
		p.dir, err = filepath.EvalSymlinks(p.dir)
	}
	if err != nil {
		p.err = unreadable(filepath.ToSlash(root), err)
	}
	return p
}

// Dir returns the folder from which the project's files are named, absolute and without links.
func (p *Project) Dir() string { return p.dir }

// Excludes reports whether the options leave a file out.
func (p *Project) Excludes(name string) bool { return p.options.Excludes(name) }

// Home returns the nearest folder above a file that has a build or runner of its own, or "" for the project's.
func (p *Project) Home(name string) string { return p.syntaxOf(name).home }

// Parse is the function Parse for content that stands, or once stood, in a file of the project.
func (p *Project) Parse(name string, content []byte) (File, error) {
	return p.syntaxOf(name).parse(name, content)
}

func (p *Project) syntaxOf(name string) syntax {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return syntax{p.options.Language, IsMarkdown(name), p.runnerIn(filepath.Dir(filepath.Join(p.dir, name)))}
}
