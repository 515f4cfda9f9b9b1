package tree

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

// Relative names a path from a folder, with forward slashes. One on another volume stays as it is.
func Relative(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

// Within reports whether path is dir or lies below it.
func Within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return dir != "" && err == nil && filepath.IsLocal(rel)
}

// RealPath returns a path without links, or as it is if it leads nowhere.
func RealPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

// Absolute returns a path that exists as an absolute one without links.
func Absolute(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Sum returns a file's SHA-256 sum in hex, or "" unless it is a regular file that can be read.
func Sum(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }() // it was only read
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Files yields all below a folder that is no folder, in lexical order, and passes over what cannot be read.
// It follows no link but root, and enters no folder below root whose path skip, if set, accepts.
func Files(root string, skip func(folder string) bool) iter.Seq2[string, fs.DirEntry] {
	root = filepath.Clean(root) + string(filepath.Separator)
	return func(yield func(string, fs.DirEntry) bool) {
		_ = filepath.WalkDir(root, func(path string, e fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case e.IsDir() && path != root && skip != nil && skip(path):
				return fs.SkipDir
			case !e.IsDir() && !yield(path, e):
				return fs.SkipAll
			}
			return nil
		})
	}
}
