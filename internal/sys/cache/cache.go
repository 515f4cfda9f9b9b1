// Package cache keeps what bddup builds outside the user's tree. An entry
// appears whole or not at all, so runs may share the cache and may be killed.
package cache

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/bddup/bddup/internal/sys/scratch"
)

// maxAge is how long an entry stays after its last use.
const maxAge = 14 * 24 * time.Hour

// Key digests the parts that decide an entry's content.
func Key(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))[:24]
}

// Folder returns a writable folder for one kind of entry, rid of those that
// are no longer used.
func Folder(kind string) (string, error) {
	roots := []string{os.Getenv("BDDUP_CACHE")}
	if dir, err := os.UserCacheDir(); err == nil && roots[0] == "" {
		roots[0] = filepath.Join(dir, "bddup")
	}
	roots = append(roots, filepath.Join(os.TempDir(), fmt.Sprint("bddup-cache-", os.Getuid())))
	var problem error
	for i, root := range roots {
		dir, err := filepath.Abs(filepath.Join(root, kind))
		if root == "" || err != nil {
			continue
		}
		// Chmod fails on a folder that someone else owns, whose content must not be run.
		if problem = os.MkdirAll(dir, 0o700); problem == nil {
			problem = os.Chmod(dir, 0o700)
		}
		if problem == nil && i > 0 { // anybody may have made the one in the temporary folder
			problem = os.Chmod(root, 0o700)
		}
		if problem == nil {
			sweep(dir)
			return dir, nil
		}
	}
	return "", fmt.Errorf("no folder for bddup's cache: %w; set BDDUP_CACHE to a writable one", problem)
}

// Entry returns the folder of an entry. If there is none yet, fill makes it in
// draft; it will then be at final.
func Entry(kind, key string, fill func(draft, final string) error) (string, error) {
	folder, err := Folder(kind)
	if err != nil {
		return "", err
	}
	final := filepath.Join(folder, key)
	if Touch(final) {
		return final, nil
	}
	work, err := scratch.Beside(final)
	if err != nil {
		return "", Unwritable(folder, err)
	}
	defer work.Remove()
	// Filling may make its folders again, so this file shows whether somebody emptied the cache meanwhile.
	draft, witness := filepath.Join(work.Path, "entry"), filepath.Join(work.Path, "witness")
	if err := cmp.Or(os.WriteFile(witness, nil, 0o600), os.Mkdir(draft, 0o700)); err != nil {
		return "", Unwritable(folder, err)
	}
	if err := fill(draft, final); err != nil {
		// A compiler's failure does not carry its cause.
		if full := cmp.Or(work.Room(), err); errors.Is(full, syscall.ENOSPC) || errors.Is(full, syscall.EDQUOT) {
			return "", Unwritable(folder, full)
		}
		return "", err
	}
	if _, err := os.Stat(witness); err != nil {
		return "", fmt.Errorf("bddup's cache %s was emptied while it was in use; run this again", filepath.Dir(folder))
	}
	if err := os.Rename(draft, final); err != nil {
		if _, missing := os.Stat(final); missing != nil { // otherwise another run was quicker
			return "", Unwritable(folder, err)
		}
	}
	return final, nil
}

// Unwritable says what to do about a failure to write to a folder from Folder.
func Unwritable(folder string, err error) error {
	return fmt.Errorf("cannot write to bddup's cache %s: %w; "+
		"make room there, or set BDDUP_CACHE to a writable folder", filepath.Dir(folder), scratch.Cause(err))
}

// Touch marks an entry as used, and reports whether it is there.
func Touch(entry string) bool {
	now := time.Now()
	return os.Chtimes(entry, now, now) == nil
}

func sweep(folder string) {
	scratch.Reclaim(folder)
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > maxAge {
			// The rename keeps a half-deleted entry from being used. Unlike a new folder, it works on a full disk.
			old := filepath.Join(folder, scratch.Abandoned())
			if os.Rename(filepath.Join(folder, e.Name()), old) == nil {
				_ = os.RemoveAll(old)
			}
		}
	}
}
