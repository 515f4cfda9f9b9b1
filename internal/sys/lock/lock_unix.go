//go:build unix

package lock

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

func try(dir string) (release func(), err error) {
	f, err := os.OpenFile(dir, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	release = func() {
		// A child that is being started shares the descriptor for a moment, so closing is not enough.
		_ = unix.Flock(int(f.Fd()), unix.LOCK_UN)
		_ = f.Close()
	}
	switch err = unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB); {
	case errors.Is(err, unix.EWOULDBLOCK):
		err = ErrHeld
	case err == nil && !isAt(f, dir): // its last holder has just removed it
		err = fs.ErrNotExist
	case err == nil:
		return release, nil
	}
	release()
	return nil, err
}

func isAt(f *os.File, path string) bool {
	held, err := f.Stat()
	there, missing := os.Stat(path)
	return err == nil && missing == nil && os.SameFile(held, there)
}
