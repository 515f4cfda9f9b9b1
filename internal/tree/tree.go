// Package tree copies a project, so that it can be changed and run elsewhere.
package tree

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var buildFiles = []string{"go.mod", "go.work", "pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}

// HasAny reports whether a folder holds one of the names.
func HasAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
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

// Copy copies a project without its .git folder, and without Maven's copies of its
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
		if err != nil {
			return err
		}
		rel, _ := filepath.Rel(from, path) // WalkDir built the path from it
		info, err := e.Info()
		switch target := filepath.Join(to, rel); {
		case err != nil:
			return err
		case e.IsDir() && (e.Name() == ".git" || os.SameFile(info, own)):
			return filepath.SkipDir
		case e.IsDir():
			return os.MkdirAll(target, info.Mode().Perm()|0o700)
		case e.Type()&fs.ModeSymlink != 0:
			link, err := os.Readlink(path)
			return errors.Join(err, os.Symlink(link, target))
		case e.Type().IsRegular() && !strings.Contains(filepath.ToSlash(rel), "target/test-classes/"): // Maven would keep a deleted feature
			return copyFile(path, target, info.Mode().Perm()|0o200)
		}
		return nil
	})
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
