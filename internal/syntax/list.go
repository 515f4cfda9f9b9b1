package syntax

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"github.com/bddup/bddup/internal/charset"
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
		resolved, err := resolve(path)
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
	files := make([]string, 0, len(l.found))
	for _, path := range l.found {
		files = append(files, path)
	}
	slices.Sort(files)
	return files, nil
}

type lister struct {
	languages []Language
	found     map[string]string // by resolved path
}

func resolve(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func (l *lister) wants(path string) bool {
	language, known := OfFile(path)
	return known && (len(l.languages) == 0 || slices.Contains(l.languages, language))
}

func (l *lister) walkFrom(dir, resolved string) error {
	var above []string
	for at := resolved; !isRepository(at); above = append(above, at) {
		if filepath.Dir(at) == at {
			above = nil
			break
		}
		at = filepath.Dir(at)
	}
	var patterns []gitignore.Pattern
	for _, parent := range slices.Backward(above) {
		var err error
		if patterns, err = withIgnoreFile(patterns, parent); err != nil {
			return err
		}
	}
	// Whoever names an ignored folder wants it read.
	if gitignore.NewMatcher(patterns).Match(parts(resolved), true) {
		patterns = nil
	}
	return l.walk(dir, resolved, patterns)
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

func parts(path string) []string { return strings.Split(filepath.ToSlash(path), "/") }

func withIgnoreFile(patterns []gitignore.Pattern, dir string) ([]gitignore.Pattern, error) {
	text, err := Read(filepath.Join(dir, ".gitignore"))
	if errors.Is(err, fs.ErrNotExist) {
		return patterns, nil
	} else if err != nil {
		return nil, err
	}
	patterns = slices.Clip(patterns)
	for line := range strings.SplitSeq(charset.UnixLineEnds(text), "\n") {
		if strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, parts(dir)))
		}
	}
	return patterns, nil
}

func (l *lister) walk(dir, resolved string, patterns []gitignore.Pattern) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if patterns, err = withIgnoreFile(patterns, resolved); err != nil {
		return err
	}
	ignore := gitignore.NewMatcher(patterns)
	for _, entry := range entries {
		path, target := filepath.Join(dir, entry.Name()), filepath.Join(resolved, entry.Name())
		if entry.Name() == ".git" || !entry.IsDir() && !l.wants(path) || ignore.Match(parts(target), entry.IsDir()) {
			continue
		}
		switch {
		case entry.IsDir():
			if err := l.walk(path, target, patterns); err != nil {
				return err
			}
		case entry.Type().IsRegular():
			l.found[target] = path
		default:
			if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
				continue
			}
			if target, err = resolve(path); err != nil {
				return err
			}
			if _, known := l.found[target]; !known {
				l.found[target] = path
			}
		}
	}
	return nil
}
