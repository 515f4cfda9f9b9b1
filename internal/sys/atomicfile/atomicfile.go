// Package atomicfile replaces a file in one step: a reader, or a crash, finds
// the old content or the new, never a part. What a killed writer leaves beside
// the file goes when a later run writes to that folder.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/bddup/bddup/internal/sys/scratch"
)

// Write replaces the file at path with what fill produces. It keeps the mode
// of an existing file and writes through a symbolic link. A device or pipe is
// written in place.
func Write(path string, fill func(io.Writer) error) error {
	return explain(path, write(path, fill))
}

// Check returns the error that Write would, as far as that can be told beforehand. It changes nothing.
func Check(path string) error {
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return nil // opening a pipe would wait for its reader
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return explain(path, err)
	}
	draft, err := scratch.Beside(follow(path))
	if err == nil {
		defer draft.Remove()
		err = draft.Room()
	}
	return explain(path, err)
}

func explain(path string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("cannot write %s: %w; make room, and run this again", path, scratch.Cause(err))
	case errors.Is(err, syscall.EROFS), errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("cannot write %s: %w; its folder must be writable", path, scratch.Cause(err))
	}
	return fmt.Errorf("cannot write %s: %w", path, scratch.Cause(err))
}

// WriteBytes is Write for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Copy is Write for the content of another file.
func Copy(from, to string) error {
	f, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }() // it was only read
	return Write(to, func(w io.Writer) error {
		_, err := io.Copy(w, f)
		return err
	})
}

func write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case err == nil && !old.Mode().IsRegular():
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(f), f.Close())
	}
	path = follow(path)
	draft, err := scratch.Beside(path)
	if err != nil {
		return err
	}
	defer draft.Remove()
	f, err := os.Create(draft.Path + string(filepath.Separator) + "new")
	if err != nil {
		return err
	}
	if old != nil {
		err = f.Chmod(old.Mode().Perm())
	}
	if err := errors.Join(err, fill(f), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

// follow returns where a chain of links ends, even if no file is there yet.
// It cleans no path, since ".." after a linked folder is not lexical.
func follow(path string) string {
	for {
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = dir + target
		}
		path = target
	}
}
