// Package putback leaves a suite's reports as they were before a run, which would falsify them.
// A build may read its reports again, so they are written, and put back afterwards.
//
// The copies lie in a journal in the cache, which is all that it takes to put them back. So
// the watchdog can do that for a run that was killed, and failing that the next run.
package putback

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/lock"
)

// A Journal is a folder with an index, a list of the paths that are to be put back, and a copy of each that existed.
type Journal string

type index struct {
	Reports Reports
	Before  []string // the candidates that were there
}

// heartbeat is how often a run dates its index. What changes after the last beat is the user's own work.
const heartbeat = time.Second

// Of returns the journal of the run that has this scratch folder.
func Of(run string) (Journal, error) {
	folder, err := cache.Folder("reports")
	return Journal(filepath.Join(folder, cache.Key(run))), err
}

func (j Journal) file(name string) string { return filepath.Join(string(j), name) }

// copyOf has a name that is no report's, since the cache may lie in the project.
func (j Journal) copyOf(path string) string { return j.file("bddup-" + cache.Key(path)) }

// Start notes the reports as they are. The function that it returns puts them back, and removes the new ones.
func (j Journal) Start(reports Reports) (restore func() error, err error) {
	j.recoverOthers()
	if err := os.MkdirAll(string(j), 0o700); err != nil {
		return nil, cache.Unwritable(j.file(".."), err)
	}
	release, err := lock.Wait(context.Background(), string(j), func() {})
	if err != nil {
		return nil, err
	}
	before := reports.candidates()
	for _, path := range before {
		if err == nil && reports.isReport(path) {
			err = j.Keep(path)
		}
	}
	content, _ := json.Marshal(index{reports, before}) // it has strings and patterns only
	if err == nil {
		err = os.WriteFile(j.file("index"), content, 0o600)
	}
	if err != nil {
		defer release()
		_ = os.RemoveAll(string(j)) // the cache sweeps what is left
		return nil, cache.Unwritable(j.file(".."), err)
	}
	running, stop := context.WithCancel(context.Background())
	go func() {
		for ; running.Err() == nil; time.Sleep(heartbeat) {
			cache.Touch(j.file("index"))
		}
	}()
	return func() error {
		defer release()
		stop()
		return j.restore(time.Time{})
	}, nil
}

// Keep notes a file that is about to be written, whether or not it exists. Any process may call it.
func (j Journal) Keep(path string) error {
	note := j.copyOf(path)
	if _, err := os.Stat(note + ".path"); err == nil {
		return nil
	}
	switch info, err := os.Stat(path); {
	case err != nil:
	case !info.Mode().IsRegular():
		return nil
	default:
		if err := copyWithDate(path, note, info); errors.Is(err, fs.ErrPermission) {
			return nil // it is another user's, as a container leaves
		} else if err != nil {
			return err
		}
	}
	return os.WriteFile(note+".path", []byte(path), 0o600)
}

// Recover does what a killed run has left undone. It waits for a run that is not quite dead.
func (j Journal) Recover() {
	if release, err := lock.Wait(context.Background(), string(j), func() {}); err == nil {
		defer release()
		_ = j.restore(time.Time{}) // nobody is there to be told
	}
}

func (j Journal) recoverOthers() {
	others, _ := fs.Glob(os.DirFS(j.file("..")), "*/index") // the pattern is ours
	for _, name := range others {
		other := Journal(j.file("../" + filepath.Dir(name)))
		if release, err := lock.Try(string(other)); err == nil {
			if beat, err := os.Stat(other.file("index")); err == nil {
				_ = other.restore(beat.ModTime().Add(2 * heartbeat)) // it may be another project's
			}
			release()
		}
	}
}

// restore leaves what has changed after a moment, unless that is zero.
func (j Journal) restore(until time.Time) (err error) {
	var x index
	content, err := os.ReadFile(j.file("index"))
	if err = errors.Join(err, json.Unmarshal(content, &x)); err != nil {
		return errors.Join(err, os.RemoveAll(string(j)))
	}
	paths := slices.DeleteFunc(x.Reports.candidates(), func(path string) bool {
		_, wasThere := slices.BinarySearch(x.Before, path)
		return wasThere || !x.Reports.isReport(path)
	})
	notes, _ := fs.Glob(os.DirFS(string(j)), "*.path") // the pattern is ours
	for _, note := range notes {
		path, _ := os.ReadFile(j.file(note))
		if j.file(note) == j.copyOf(string(path))+".path" { // otherwise its writer was killed
			paths = append(paths, string(path))
		}
	}
	for _, path := range paths {
		if until.IsZero() || lastChange(path).Before(until) {
			err = errors.Join(err, putBack(j.copyOf(path), path))
		}
	}
	// The index goes first, since a note without its copy would remove a file.
	return errors.Join(err, os.Remove(j.file("index")), os.RemoveAll(string(j)))
}

// lastChange is that of the folder above, for a file that is gone.
func lastChange(path string) time.Time {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil {
			return info.ModTime()
		}
	}
	return time.Now()
}

func putBack(saved, path string) error {
	old, wasAbsent := os.Stat(saved)
	now, isAbsent := os.Stat(path)
	switch {
	case wasAbsent != nil && isAbsent != nil:
		return nil
	case wasAbsent != nil:
		return os.Remove(path)
	case isAbsent != nil:
	case now.Size() == old.Size() && now.ModTime().Equal(old.ModTime()):
		return nil
	case now.Size() > old.Size() && isLog(path, saved) &&
		bytes.Equal(bytesBefore(saved, old.Size()), bytesBefore(path, old.Size())):
		return nil // it was only added to, perhaps with bddup's own output
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return copyWithDate(saved, path, old)
}

func copyWithDate(from, to string, info fs.FileInfo) error {
	if err := atomicfile.Copy(from, to); err != nil {
		return err
	}
	return errors.Join(os.Chmod(to, info.Mode()), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
