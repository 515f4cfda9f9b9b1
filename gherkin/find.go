package gherkin

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/git"
)

// Find lists the feature files below root with the default Options.
func Find(root string) ([]string, error) { return Open(root, Options{}).Find() }

// Find lists the project's feature files, sorted, relative to its folder and with
// forward slashes. If the project is one file, the list is its base name.
//
// It skips what is excluded, hidden or ignored by git, dependencies and build
// output. It follows symbolic links, and lists a file that has several paths once,
// by a path without links if there is one. The error wraps a *Problem for each
// folder that could not be read.
func (p *Project) Find() ([]string, error) {
	w, err := p.search()
	return w.paths, err
}

// BuildCopies lists the feature files in the output folders of builds, as Find does the others.
func (p *Project) BuildCopies() (copies []string) {
	w, _ := p.search() // what cannot be listed has no known copy
	for _, output := range w.outputs {
		_ = fs.WalkDir(os.DirFS(p.dir), output, func(name string, e fs.DirEntry, err error) error {
			if err == nil && e.Type().IsRegular() && IsFeature(name) {
				copies = append(copies, name)
			}
			return nil
		})
	}
	return copies
}

func (p *Project) search() (*walker, error) {
	w := &walker{Project: p, folders: map[string]bool{}, files: map[stamp][]fs.FileInfo{}, ignored: map[string]bool{}}
	if p.err != nil {
		return w, p.err
	}
	if p.file != "" {
		w.paths = []string{p.file}
		return w, nil
	}
	w.walk(place{".", p.dir})
	// Links come last, so that a file's own path is the one listed.
	for i := 0; i < len(w.links); i++ {
		w.follow(w.links[i])
	}
	slices.Sort(w.paths)
	return w, errors.Join(w.errs...)
}

type walker struct {
	*Project
	folders map[string]bool
	files   map[stamp][]fs.FileInfo
	ignored map[string]bool // by git; the keys are paths on disk
	links   []place
	errs    []error

	paths, outputs []string
}

// A place is a path as it is reported and as it is on disk.
type place struct{ name, disk string }

// A stamp narrows down the files that os.SameFile has to compare.
type stamp struct{ size, modified int64 }

func (w *walker) walk(dir place) {
	if w.folders[dir.disk] {
		return
	}
	w.folders[dir.disk] = true
	entries, err := os.ReadDir(dir.disk)
	if err != nil {
		w.errs = append(w.errs, unreadable(dir.name, err))
	}
	if hasAny(entries, environmentMarks...) && dir.name != "." {
		return
	}
	if hasAny(entries, ".git") || dir.name == "." {
		for _, name := range git.Ignored(dir.disk) {
			w.ignored[filepath.Join(dir.disk, name)] = true
		}
	}
	for _, entry := range entries {
		w.visit(place{path.Join(dir.name, entry.Name()), filepath.Join(dir.disk, entry.Name())}, entry, entries)
	}
}

func (w *walker) visit(child place, entry fs.DirEntry, siblings []fs.DirEntry) {
	name, link := entry.Name(), entry.Type()&fs.ModeSymlink != 0
	folder := entry.IsDir() || link && !IsFeature(name)
	switch {
	case !folder && !IsFeature(name), w.options.Excludes(child.name):
	case folder && isOutput(name, siblings):
		w.outputs = append(w.outputs, child.name)
	case folder && isForeign(name), w.ignored[child.disk]:
	case link:
		w.links = append(w.links, child)
	case folder:
		w.walk(child)
	default:
		w.addFile(child)
	}
}

func (w *walker) follow(link place) {
	if info, err := os.Stat(link.disk); err != nil || !info.IsDir() {
		if IsFeature(link.name) {
			w.addFile(link)
		}
		return
	}
	target, err := filepath.EvalSymlinks(link.disk)
	if err != nil {
		w.errs = append(w.errs, unreadable(link.name, err))
		return
	}
	// A link to a folder above the root is a loop, and would pull in its neighbours.
	if down, err := filepath.Rel(target, w.dir); err != nil || !filepath.IsLocal(down) {
		w.walk(place{link.name, target})
	}
}

func (w *walker) addFile(file place) {
	// A file that cannot be examined is listed, so that Load says what is wrong.
	if info, err := os.Stat(file.disk); err == nil {
		s := stamp{info.Size(), info.ModTime().UnixNano()}
		same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
		// Opening a named pipe would block.
		if !info.Mode().IsRegular() || slices.ContainsFunc(w.files[s], same) {
			return
		}
		w.files[s] = append(w.files[s], info)
	}
	w.paths = append(w.paths, file.name)
}

// IsFeature reports whether a path with forward slashes names a feature file.
// The metadata files of macOS and the lock files of Emacs are none.
func IsFeature(name string) bool {
	return Extension(name) != "" && !matchesAny(path.Base(name), "._*", ".#*")
}

// Extension returns the ".feature" or ".feature.md" of a path as it is spelt there, or "" if it has neither.
func Extension(name string) string {
	for _, extension := range []string{".feature", ".feature.md"} {
		if end := name[max(len(name)-len(extension), 0):]; strings.EqualFold(end, extension) {
			return end
		}
	}
	return ""
}

// IsMarkdown reports whether a feature file is written in Markdown.
func IsMarkdown(name string) bool { return strings.EqualFold(Extension(name), ".feature.md") }
