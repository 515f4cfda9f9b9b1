package syntax

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/bddup/bddup/internal/sys/charset"
)

// ignoreRule is a line of a .gitignore file, as a glob. The matcher of go-git
// would do, but that it applies "!dir" to all in dir, as git does not.
type ignoreRule struct {
	dir, glob           string
	negated, onlyFolder bool
}

// ignoreRules are in rising order of precedence.
type ignoreRules []ignoreRule

// with adds the rules of a folder.
func (rules ignoreRules) with(dir string) (ignoreRules, error) {
	text, err := Read(filepath.Join(dir, ".gitignore"))
	if errors.Is(err, fs.ErrNotExist) {
		return rules, nil
	} else if err != nil {
		return nil, err
	}
	rules = slices.Clip(rules)
	for line := range strings.SplitSeq(charset.UnixLineEnds(text), "\n") {
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line == "" || line[0] == '#' {
			continue
		}
		r := ignoreRule{dir: dir}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.onlyFolder = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		} else if strings.HasSuffix(line, "/**") {
			line += "/*"
		}
		r.glob = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`).Replace(strings.TrimPrefix(line, "/"))
		if doublestar.ValidatePattern(r.glob) {
			rules = append(rules, r)
		}
	}
	return rules, nil
}

// ignore judges a path below the folders of all rules, whatever they say of its parents.
func (rules ignoreRules) ignore(path string, isFolder bool) bool {
	for _, r := range slices.Backward(rules) {
		relative := strings.TrimPrefix(filepath.ToSlash(path[len(r.dir):]), "/")
		if (isFolder || !r.onlyFolder) && doublestar.MatchUnvalidated(r.glob, relative) {
			return !r.negated
		}
	}
	return false
}
