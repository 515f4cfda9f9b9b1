package tree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bddup/bddup/internal/sys/scratch"
)

// Mirror makes a copy of root, below top, that builds wherever root does, and returns its
// path. Links stand for all that lies around root, so a path that leaves the copy finds
// what it would from the original. The repository is the copy's own, apart from its objects.
func Mirror(root, top string, omits func(path string) bool) (string, error) {
	mirrored := func(path string) string { return filepath.Join(top, path[len(filepath.VolumeName(path)):]) }
	c := copier{from: root, to: mirrored(root), whole: true, omits: omits}
	if err := c.run(); err != nil {
		return "", err
	}
	for dir := root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		entries, _ := os.ReadDir(dir) // the build cannot list it either
		for _, e := range entries {
			from := filepath.Join(dir, e.Name())
			if e.Name() == ".git" && e.IsDir() {
				repository := copier{from: from, to: mirrored(from), whole: true, omits: omits}
				if err := repository.run(); err != nil {
					return "", err
				}
			} else if !scratch.Is(e.Name()) {
				_ = os.Symlink(from, mirrored(from)) // the way to the copy is there already; Windows may allow no link
			}
		}
	}
	return c.to, nil
}

// isStore reports whether a folder holds git's objects, which are large and never change.
func isStore(path string) bool {
	name := filepath.Base(path)
	return (name == "objects" || name == "lfs") && strings.Contains(filepath.ToSlash(path), "/.git/") &&
		HasAny(filepath.Dir(path), "HEAD") && HasAny(filepath.Dir(path), "refs")
}

// isLeftOut reports whether an error is about a file that the copy can do without.
func (c *copier) isLeftOut(path string, err error) bool {
	if path == c.from {
		return false
	}
	if errors.Is(err, fs.ErrNotExist) {
		_, gone := os.Lstat(path)
		return gone != nil // it was an editor's temporary file, or another run's
	}
	// What the user may not read, such as a container's data, is no part of the build.
	return c.whole && errors.Is(err, fs.ErrPermission)
}

// Rebase returns a text in which the paths below one folder lie below another.
func Rebase(text, from, to string) string {
	separator := string(filepath.Separator)
	return strings.TrimSuffix(strings.ReplaceAll(text+separator, from+separator, to+separator), separator)
}

// SharedEnd counts the last parts that two paths with forward slashes have in common.
func SharedEnd(a, b string) (n int) {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	for n < min(len(x), len(y)) && x[len(x)-1-n] == y[len(y)-1-n] {
		n++
	}
	return n
}
