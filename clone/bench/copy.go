package bench

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"time"

	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/clone/bench/store"
)

// workingCopy is a folder that becomes one mutant system after another.
type workingCopy struct {
	dir    string
	corpus *store.Corpus
	// unpatched has the files that are as in the subject, as they looked when written.
	unpatched map[string]fs.FileInfo
}

// Extract writes a mutant system into a folder, and removes all else from that.
func Extract(c *store.Corpus, s store.System, dir string) error {
	return (&workingCopy{dir: dir, corpus: c}).checkOut(s)
}

// checkOut rewrites only the files that differ. It also undoes what a tool has done
// to the folder, which would otherwise colour the next run.
func (w *workingCopy) checkOut(s store.System) error {
	if err := os.MkdirAll(w.dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(w.dir) // no path and no link leads out of a root
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it was only a handle
	patched := func(file string) bool {
		return slices.ContainsFunc(s.Edits, func(e corpus.Edit) bool { return e.File == file })
	}
	kept, folders := map[string]fs.FileInfo{}, map[string]bool{".": true}
	for file := range w.corpus.Files {
		for dir := path.Dir(file); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	err = fs.WalkDir(root.FS(), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && folders[file] {
			return err
		}
		if now, err := entry.Info(); err == nil && !patched(file) && same(w.unpatched[file], now) {
			kept[file] = now
			return nil
		}
		if err = root.RemoveAll(file); err == nil && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
	if w.unpatched = kept; err != nil {
		return err
	}
	// Dated back, a file shows a tool's change even within one tick of the clock.
	date := time.Now().Add(-time.Hour)
	for file := range w.corpus.Files {
		if kept[file] != nil {
			continue
		}
		err := root.MkdirAll(path.Dir(file), 0o755)
		err = errors.Join(err, root.WriteFile(file, w.corpus.Content(s, file), 0o644), root.Chtimes(file, date, date))
		if err == nil && !patched(file) {
			kept[file], err = root.Lstat(file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func same(a, b fs.FileInfo) bool {
	return a != nil && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}
