package prune

import (
	"os"
	"path/filepath"
	"slices"
)

// links knows which feature files a runner reaches by several paths. Each of their scenarios
// seems to have a duplicate, and removing that would remove the scenario itself.
type links struct {
	dir string
	// paths has those that lead to each file.
	paths map[string][]string
}

func findLinks(dir string, files []string) links {
	l := links{dir, map[string][]string{}}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		real := l.resolve(file)
		l.paths[real] = append(l.paths[real], file)
	}
	return l
}

func (l links) resolve(file string) string {
	path := filepath.Join(l.dir, file)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// twin returns another path by which the suite runs a file, or "".
func (l links) twin(file string) string {
	for _, other := range l.paths[l.resolve(file)] {
		if other != file {
			return other
		}
	}
	return ""
}

// real returns a file's path within the project without links, since git patches nothing
// through one. To delete a link is to leave what it points at.
func (l links) real(file string, deleted bool) string {
	path := l.resolve(file)
	if info, err := os.Lstat(filepath.Join(l.dir, file)); deleted && err == nil && !info.Mode().IsRegular() {
		return file
	}
	if rel, err := filepath.Rel(l.dir, path); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return file
}
