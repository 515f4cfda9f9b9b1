// Package atomicfile replaces a file in one step: a reader, or a crash, finds
// the old content or the new, never a part.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill produces. It keeps the mode
// of an existing file and writes through a symbolic link. A device or pipe is
// written in place.
func Write(path string, fill func(io.Writer) error) error {
	if err := write(path, fill); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // its path is the temporary one
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// WriteBytes is Write for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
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
	// CreateTemp would not let the umask decide a new file's mode.
	dir, _ := filepath.Split(path)
	f, err := os.OpenFile(dir+".bddup-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(f.Name()) }() // gone already on success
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
