// Package scratch makes temporary folders that do not stay for good if their run is killed.
// A run holds a lock on each of its own, and removes those beside them on which nobody does.
package scratch

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/bddup/bddup/internal/sys/lock"
)

// Dir is a temporary folder that is in use.
type Dir struct {
	Path    string
	release func()
}

// New makes a folder, with an absolute path, in the system's temporary one.
func New() (*Dir, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, NoRoom(err)
	}
	d, err := create(parent+string(filepath.Separator), "bddup-")
	if err != nil {
		return nil, NoRoom(err)
	}
	return d, nil
}

// NoRoom says what to do about a failure to write to a folder from New.
func NoRoom(err error) error {
	return fmt.Errorf("cannot write to the temporary folder %s: %w; "+
		"make room there, or set TMPDIR to a writable folder", os.TempDir(), Cause(err))
}

// Cause takes the path from an error, since that of a temporary folder tells the user nothing.
func Cause(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	if cause, ok := errors.AsType[*os.LinkError](err); ok {
		return cause.Err
	}
	return err
}

// Beside makes a hidden folder from which what is finished can be renamed to path.
func Beside(path string) (*Dir, error) {
	parent, _ := filepath.Split(path) // Dir would clean it, and ".." after a linked folder is not lexical
	return create(parent, ".bddup-")
}

// Remove deletes the folder. A later run gets what cannot be deleted now.
func (d *Dir) Remove() {
	_ = os.RemoveAll(d.Path)
	d.release()
}

// Room returns an error if the disk of a folder is full, or if it takes no file for another reason.
func (d *Dir) Room() error {
	probe := d.Path + string(filepath.Separator) + "room"
	defer func() { _ = os.Remove(probe) }() // it goes with the folder in any case
	return os.WriteFile(probe, make([]byte, 4096), 0o600)
}

// ours matches no name that a person or another program would choose.
var ours = regexp.MustCompile(`^\.?bddup-[A-Z2-7]{8}\.tmp$`)

// Is reports whether a name is that of a temporary folder of bddup's.
func Is(name string) bool { return ours.MatchString(name) }

// name is short, since a socket's path must be.
func name(prefix string) string { return prefix + rand.Text()[:8] + ".tmp" }

// Abandoned returns a name for a folder that is being deleted, with which a later run finishes that.
func Abandoned() string { return name(".bddup-") }

// create takes a parent that is empty or ends in a separator.
func create(parent, prefix string) (*Dir, error) {
	reclaim(parent)
	for {
		path := parent + name(prefix)
		if err := os.Mkdir(path, 0o700); errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		switch release, err := lock.Try(path); {
		case err == nil:
			return &Dir{path, release}, nil
		case errors.Is(err, lock.ErrHeld), errors.Is(err, fs.ErrNotExist): // another run took it for abandoned
		default: // no other run can lock it either, and so none removes it
			return &Dir{path, func() {}}, nil
		}
	}
}

// Reclaim removes from a folder what killed runs have left there.
func Reclaim(dir string) { reclaim(dir + string(filepath.Separator)) }

// reclaimed has the folders that this process has searched.
var reclaimed sync.Map

func reclaim(parent string) {
	key, _ := filepath.Abs(parent)
	if _, done := reclaimed.LoadOrStore(key, true); done {
		return
	}
	entries, _ := os.ReadDir(parent + ".") // making a folder there reports what is wrong
	for _, e := range entries {
		if !e.IsDir() || !Is(e.Name()) {
			continue
		}
		if release, err := lock.Try(parent + e.Name()); err == nil {
			(&Dir{parent + e.Name(), release}).Remove()
		}
	}
}
