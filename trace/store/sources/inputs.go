package sources

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/seal"
)

// NoteInputs digests the files and variables that a run, which began at the given time, has used.
// A file that is not there counts as its folder, since its name may have been made from a secret.
func (p Project) NoteInputs(set *trace.Set, key *seal.Key, began time.Time) {
	b, values := &set.Basis, variables(key)
	b.Files, b.Variables = map[string]string{}, map[string]string{}
	note := func(u *trace.Usage) {
		u.Files = slices.Clone(u.Files)
		for i := range u.Files {
			u.Files[i] = p.noteFile(b, u.Files[i], key, began)
		}
		slices.Sort(u.Files)
		u.Files = slices.Compact(u.Files)
		for _, name := range u.Variables {
			b.Variables[name] = values[name].digest
		}
	}
	b.Between.Files = slices.DeleteFunc(slices.Clone(b.Between.Files), IsFeature) // the runner has read them
	note(&b.Between)
	for i := range set.Scenarios {
		note(&set.Scenarios[i].Used)
	}
}

// noteFile returns the name under which it has noted a file.
func (p Project) noteFile(b *trace.Basis, file string, key *seal.Key, began time.Time) string {
	if _, known := b.Files[file]; known {
		return file
	}
	switch info, err := os.Stat(filepath.Join(p.Dir, file)); {
	case err != nil && file != "." && path.Base(file) != "..":
		return p.noteFile(b, path.Dir(file), key, began)
	case err == nil && !info.IsDir() && info.ModTime().After(began):
		b.Files[file] = "" // the next run would find it otherwise than this one did
	default:
		b.Files[file] = key.Seal(p.content(file))
	}
	return file
}

// content digests a file, or the names in a folder. Code and features are followed in other ways.
func (p Project) content(file string) string {
	full := filepath.Join(p.Dir, file)
	if info, err := os.Stat(full); err != nil || !info.IsDir() {
		return tree.Sum(full)
	}
	names := []string{"folder"}
	entries, _ := os.ReadDir(full) // the suite could not list it either
	for _, e := range entries {
		if name := e.Name(); !IsFeature(name) && !p.Runners.IsCode(name) {
			names = append(names, name)
		}
	}
	return cache.Key(names...)
}

type variable struct{ name, digest string }

// variables returns the environment by sealed names.
func variables(key *seal.Key) map[string]variable {
	all := map[string]variable{}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		all[key.Seal(name)] = variable{name, key.Seal(entry)}
	}
	return all
}

// ChangedInputs returns the files and variables of a basis that have changed, each with what to call it.
func (p Project) ChangedInputs(b *trace.Basis, key *seal.Key) (files, names map[string]string) {
	files, names = map[string]string{}, map[string]string{}
	for file, sum := range b.Files {
		if sum != key.Seal(p.content(file)) {
			files[file] = file
		}
	}
	now := variables(key)
	for name, sum := range b.Variables {
		if now[name].digest != sum {
			names[name] = strings.TrimSpace("an environment variable " + now[name].name)
		}
	}
	return files, names
}
