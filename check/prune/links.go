package prune

import (
	"os"
	"path/filepath"
)

// realPath returns a file's path within dir without links, since git patches nothing
// through one. To delete a link is to leave what it points at.
func realPath(dir, file string, deleted bool) string {
	path := filepath.Join(dir, file)
	if info, err := os.Lstat(path); deleted && err == nil && !info.Mode().IsRegular() {
		return file
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		if rel, err := filepath.Rel(dir, real); err == nil && filepath.IsLocal(rel) {
			return filepath.ToSlash(rel)
		}
	}
	return file
}
