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

	"github.com/bddup/bddup/internal/sys/scratch"
)

// HasAny reports whether a folder holds one of the names.
func HasAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// Repository returns the root of the git repository that holds a folder, or "".
func Repository(dir string) string {
	root, _ := Above(dir, ".git")
	return root
}

// Copy copies a project without its .git folder, bddup's temporary ones, and the files that
// omits names. The copy may lie within it. Links stay links, and files become writable.
func Copy(from, to string, omits func(path string) bool) error {
	return (&copier{from: from, to: to, omits: omits}).run()
}

type copier struct {
	from, to string
	// whole asks for a copy that stands in for the original: with its repository, and no link back.
	whole bool
	own   fs.FileInfo
	omits func(path string) bool
}

func (c *copier) run() (err error) {
	if err := os.MkdirAll(c.to, 0o755); err != nil {
		return err
	}
	if c.own, err = os.Stat(c.to); err != nil {
		return err
	}
	return filepath.WalkDir(c.from, func(path string, e fs.DirEntry, err error) error {
		if err == nil {
			err = c.copyEntry(path, e)
		}
		if err != nil && c.isLeftOut(path, err) {
			return nil
		}
		return err
	})
}

func (c *copier) copyEntry(path string, e fs.DirEntry) error {
	rel, _ := filepath.Rel(c.from, path) // WalkDir built the path from it
	target := filepath.Join(c.to, rel)
	switch info, err := e.Info(); {
	case err != nil:
		return err
	case e.IsDir() && (e.Name() == ".git" && !c.whole || os.SameFile(info, c.own) || rel != "." && scratch.Is(e.Name())):
		return filepath.SkipDir
	case e.IsDir() && isStore(path) && os.Symlink(path, target) == nil:
		return filepath.SkipDir
	case e.IsDir():
		return os.MkdirAll(target, info.Mode().Perm()|0o700)
	case e.Type()&fs.ModeSymlink != 0:
		link, err := os.Readlink(path)
		if c.whole && filepath.IsAbs(link) {
			link = Rebase(link, c.from, c.to)
		}
		return errors.Join(err, os.Symlink(link, target))
	case e.Type().IsRegular() && !c.isOmitted(rel):
		// With other dates, a build might take old classes for current.
		return cmp.Or(copyFile(path, target, info.Mode().Perm()|0o200), os.Chtimes(target, time.Time{}, info.ModTime()))
	}
	return nil
}

// isOmitted is for files such as a build's copy of a test resource, which it would keep after
// the original has gone. A whole copy needs all but the features: its command may build nothing.
func (c *copier) isOmitted(path string) bool {
	return c.omits(path) && (!c.whole || strings.EqualFold(filepath.Ext(path), ".feature"))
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

// Above returns the nearest folder, from dir upwards, that holds one of the names.
func Above(dir string, names ...string) (string, bool) {
	for ; !HasAny(dir, names...); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
	return dir, true
}

// Folder returns a path if it names a folder, and else the folder of that file.
func Folder(path string) string {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return filepath.Dir(path)
	}
	return path
}
