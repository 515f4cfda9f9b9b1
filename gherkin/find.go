package gherkin

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Find lists every *.feature file below root, sorted, relative to root and with
// forward slashes. If root is a file, the list is its base name.
//
// It skips hidden folders, vendor, node_modules, and the output folders in which
// Maven and Gradle keep copies. It follows symbolic links, and lists a file that
// has several paths once, by a path without links if there is one. The error
// wraps a *Problem for each folder that could not be read.
func Find(root string) ([]string, error) {
	_, paths, err := find(root)
	return paths, err
}

// find also returns the folder to which the paths are relative.
func find(root string) (dir string, paths []string, err error) {
	info, err := os.Stat(root)
	if err != nil {
		return "", nil, unreadable(filepath.ToSlash(root), err)
	}
	if !info.IsDir() {
		dir, name := filepath.Split(root)
		return dir, []string{name}, nil
	}
	dir, err = filepath.Abs(root)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", nil, unreadable(filepath.ToSlash(root), err)
	}

	w := walker{root: dir, folders: map[string]bool{}, files: map[stamp][]fs.FileInfo{}}
	w.walk(place{".", dir})
	// Links come last, so that a file's own path is the one listed.
	for i := 0; i < len(w.links); i++ {
		w.follow(w.links[i])
	}
	slices.Sort(w.paths)
	return dir, w.paths, errors.Join(w.errs...)
}

type walker struct {
	root    string
	folders map[string]bool
	files   map[stamp][]fs.FileInfo
	links   []place
	paths   []string
	errs    []error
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
	for _, entry := range entries {
		name, link := entry.Name(), entry.Type()&fs.ModeSymlink != 0
		if !link && !entry.IsDir() && !isFeature(name) {
			continue
		}
		child := place{path.Join(dir.name, name), filepath.Join(dir.disk, name)}
		switch {
		case link:
			if isFeature(name) || !isSkipped(name, entries) {
				w.links = append(w.links, child)
			}
		case entry.IsDir():
			if !isSkipped(name, entries) {
				w.walk(child)
			}
		default:
			w.addFile(child)
		}
	}
}

func (w *walker) follow(link place) {
	if info, err := os.Stat(link.disk); err != nil || !info.IsDir() {
		if isFeature(path.Base(link.name)) {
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
	if down, err := filepath.Rel(target, w.root); err != nil || !filepath.IsLocal(down) {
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

// isFeature leaves out the metadata files of macOS and the lock files of Emacs.
func isFeature(name string) bool {
	return strings.HasSuffix(name, ".feature") && !strings.HasPrefix(name, "._") && !strings.HasPrefix(name, ".#")
}

func isSkipped(folder string, siblings []fs.DirEntry) bool {
	beside := func(names ...string) bool {
		return slices.ContainsFunc(siblings, func(e fs.DirEntry) bool { return slices.Contains(names, e.Name()) })
	}
	switch folder {
	case "vendor", "node_modules":
		return true
	case "target":
		return beside("pom.xml")
	case "build", "out", "bin":
		return beside("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
	}
	return strings.HasPrefix(folder, ".")
}
