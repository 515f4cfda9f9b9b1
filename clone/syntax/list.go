package syntax

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/internal/sys/tree"
)

// List returns the source files at or below paths, sorted, each once however
// many ways lead to it. With languages, it returns only files in those.
//
// Below a path it leaves out .git and what .gitignore files name, those of the
// repository above the path too. It follows no symbolic link to a folder
// other than the paths themselves, so it cannot loop.
func List(paths []string, languages ...Language) ([]string, error) {
	l := lister{languages: languages, found: map[string]string{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		resolved, err := tree.Absolute(path)
		if err != nil {
			return nil, err
		}
		switch _, known := OfFile(path); {
		case info.IsDir():
			err = l.walkFrom(filepath.Clean(path), resolved)
		case !known || !info.Mode().IsRegular():
			err = fmt.Errorf("%s: not a source file; name a folder, or a .c, .h, .cs, .go or .java file", path)
		case l.wants(path):
			l.found[resolved] = filepath.Clean(path)
		}
		if err != nil {
			return nil, err
		}
	}
	return slices.Sorted(maps.Values(l.found)), nil
}

type lister struct {
	languages []Language
	found     map[string]string // by resolved path
}

func (l *lister) wants(path string) bool {
	language, known := OfFile(path)
	return known && (len(l.languages) == 0 || slices.Contains(l.languages, language))
}

func (l *lister) walkFrom(dir, resolved string) error {
	var above []string
	for at := resolved; !tree.HasAny(at, ".git"); above = append(above, at) {
		if filepath.Dir(at) == at {
			above = nil
			break
		}
		at = filepath.Dir(at)
	}
	var rules ignoreRules
	for _, parent := range slices.Backward(above) {
		if rules.ignore(parent, true) {
			rules = nil
		}
		var err error
		if rules, err = rules.with(parent); err != nil {
			return err
		}
	}
	// Whoever names an ignored folder wants it read.
	if rules.ignore(resolved, true) {
		rules = nil
	}
	return l.walk(dir, resolved, rules)
}

func (l *lister) walk(dir, resolved string, rules ignoreRules) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if rules, err = rules.with(resolved); err != nil {
		return err
	}
	for _, entry := range entries {
		path, target := filepath.Join(dir, entry.Name()), filepath.Join(resolved, entry.Name())
		if entry.Name() == ".git" || !entry.IsDir() && !l.wants(path) || rules.ignore(target, entry.IsDir()) {
			continue
		}
		switch {
		case entry.IsDir():
			if err := l.walk(path, target, rules); err != nil {
				return err
			}
		case entry.Type().IsRegular():
			l.found[target] = path
		default:
			if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
				continue
			}
			if target, err = tree.Absolute(path); err != nil {
				return err
			}
			if _, known := l.found[target]; !known {
				l.found[target] = path
			}
		}
	}
	return nil
}
