// Package tree copies a project, so that it can be changed and run elsewhere.
package tree

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/scratch"
)

var buildFiles = []string{"go.mod", "go.work", "pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}

// HasAny reports whether a folder holds one of the names.
func HasAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// Repository returns the root of the git repository that holds a folder, or "".
func Repository(dir string) string {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if HasAny(root, ".git") {
			return root
		}
	}
	return ""
}

// BuildRoot returns the topmost folder, within the repository, that the project's build may need.
func BuildRoot(dir string) string {
	root := dir
	for up := dir; up != filepath.Dir(up) && !HasAny(up, ".git"); {
		if up = filepath.Dir(up); HasAny(up, buildFiles...) {
			root = up
		}
	}
	return root
}

// Copy copies a project without its .git folder, bddup's temporary ones, and Maven's copies of its
// test resources. The copy may lie within it. Links stay links, and files become writable.
func Copy(from, to string) error {
	if err := os.MkdirAll(to, 0o755); err != nil {
		return err
	}
	own, err := os.Stat(to)
	if err != nil {
		return err
	}
	return filepath.WalkDir(from, func(path string, e fs.DirEntry, err error) error {
		if err == nil {
			rel, _ := filepath.Rel(from, path) // WalkDir built the path from it
			err = copyEntry(path, rel, filepath.Join(to, rel), e, own)
		}
		if errors.Is(err, fs.ErrNotExist) && path != from {
			if _, gone := os.Lstat(path); gone != nil { // it was an editor's temporary file, or another run's
				return nil
			}
		}
		return err
	})
}

func copyEntry(path, rel, target string, e fs.DirEntry, own fs.FileInfo) error {
	switch info, err := e.Info(); {
	case err != nil:
		return err
	case e.IsDir() && (e.Name() == ".git" || os.SameFile(info, own) || rel != "." && scratch.Is(e.Name())):
		return filepath.SkipDir
	case e.IsDir():
		return os.MkdirAll(target, info.Mode().Perm()|0o700)
	case e.Type()&fs.ModeSymlink != 0:
		link, err := os.Readlink(path)
		return errors.Join(err, os.Symlink(link, target))
	case e.Type().IsRegular() && !strings.Contains(filepath.ToSlash(rel), "target/test-classes/"): // Maven would keep a deleted feature
		// With other dates, a build might take old classes for current.
		return cmp.Or(copyFile(path, target, info.Mode().Perm()|0o200), os.Chtimes(target, time.Time{}, info.ModTime()))
	}
	return nil
}

func copyFile(from, to string, mode fs.FileMode) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		_, err = io.Copy(out, in)
		err = errors.Join(err, out.Close())
	}
	return errors.Join(err, in.Close())
}
