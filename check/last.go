package check

import (
	"context"
	"io/fs"
	"os"
	"slices"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store/sources"
)

// Last is the traces of a project's last check. It must not be changed.
type Last struct {
	*trace.Set
	key  *seal.Key
	file fs.FileInfo
}

// ReadLast returns nil if there are none. It returns known, which may be nil, unless a check has replaced that.
func ReadLast(dir string, known *Last) *Last {
	path, _ := localTraces(dir) // without a cache, there is no such file
	file, err := os.Stat(path)
	if err != nil {
		return nil
	}
	if known != nil && file.Size() == known.file.Size() && file.ModTime().Equal(known.file.ModTime()) {
		return known
	}
	if set, key := readLocal(dir); set != nil {
		return &Last{set, key, file}
	}
	return nil
}

// Fresh returns the files and lines of the traced scenarios whose code and data are as they were, and the feature
// files that have changed. It runs nothing, so after any change to the code there are none. l may be nil.
// It leaves the environment out, since that of an editor is not that of the check.
func (l *Last) Fresh(ctx context.Context, o Options) (fresh map[pat.Place]bool, features []string) {
	if l == nil {
		return nil, nil
	}
	features, _ = o.sources().Changed(ctx, l.Sources, l.key)
	inputs, _ := o.sources().ChangedInputs(&l.Basis, l.key)
	hasChanged := func(file string) bool { return inputs[file] != "" }
	if slices.ContainsFunc(features, func(file string) bool { return !sources.IsFeature(file) }) ||
		slices.ContainsFunc(l.Basis.Between.Files, hasChanged) {
		return nil, nil
	}
	fresh = map[pat.Place]bool{}
	for _, s := range l.Scenarios {
		fresh[pat.Place{File: s.File, Line: s.Line}] = true
	}
	for _, s := range l.Scenarios {
		if slices.ContainsFunc(s.Used.Files, hasChanged) {
			delete(fresh, pat.Place{File: s.File, Line: s.Line})
		}
	}
	return fresh, features
}
