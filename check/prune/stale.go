package prune

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
)

// StaleCopies lists, from dir, the copies that builds have made of the files that the plan
// deletes. A build refreshes its copy of an edited file, but goes on running that of a deleted one.
func (p *Plan) StaleCopies(dir string) (stale []string) {
	root := p.runners.BuildRoot(dir)
	deleted := map[string][]byte{}
	for _, e := range p.edits {
		if name, err := filepath.Rel(root, filepath.Join(dir, e.file)); err == nil && e.after == nil {
			deleted[filepath.ToSlash(name)] = e.before
		}
	}
	if len(deleted) == 0 {
		return nil
	}
	build := gherkin.Open(root, gherkin.Options{})
	sources, _ := build.Find() // what cannot be listed is not pruned
	for _, copied := range build.BuildCopies() {
		source := sourceOf(copied, sources)
		original, isDeleted := deleted[source]
		if !isDeleted {
			continue
		}
		// A build may fill in values, so a copy need not be equal. Then its name alone is too little.
		content, _ := os.ReadFile(filepath.Join(root, copied))
		name, err := filepath.Rel(dir, filepath.Join(root, copied))
		if err == nil && (bytes.Equal(content, original) || tree.SharedEnd(source, copied) > 1) {
			stale = append(stale, name)
		}
	}
	return stale
}

// sourceOf returns the file whose path ends most like a copy's, and then starts most like it.
func sourceOf(copied string, sources []string) string {
	sources = slices.DeleteFunc(slices.Clone(sources), func(s string) bool { return tree.SharedEnd(s, copied) == 0 })
	if len(sources) == 0 {
		return ""
	}
	sharedStart := func(s string) (n int) {
		for n < min(len(s), len(copied)) && s[n] == copied[n] {
			n++
		}
		return n
	}
	return slices.MaxFunc(sources, func(a, b string) int {
		if d := tree.SharedEnd(a, copied) - tree.SharedEnd(b, copied); d != 0 {
			return d
		}
		if d := sharedStart(a) - sharedStart(b); d != 0 {
			return d
		}
		return len(b) - len(a)
	})
}
