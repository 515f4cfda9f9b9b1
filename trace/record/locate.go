package record

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
	"github.com/bddup/bddup/trace/wire"
)

// locator finds the source of a feature that a runner names by a URI: a path
// from wherever it ran, in an embedded file system, or on a class path.
type locator struct {
	root   string
	runner *runner.Runner
	known  map[[3]string]string
	// sums maps the project's feature files to the digests of their content.
	sums map[string]string
}

func newLocator(root string, r *runner.Runner) *locator {
	return &locator{root: root, runner: r, known: map[[3]string]string{}}
}

var lineSuffix = regexp.MustCompile(`(:\d+)+$`)

func (l *locator) locate(a *wire.Scenario) string {
	if a == nil {
		return "an earlier scenario"
	}
	key := [3]string{a.Dir, a.URI, a.Content}
	if _, ok := l.known[key]; !ok {
		l.known[key] = l.search(a.Dir, lineSuffix.ReplaceAllString(a.URI, ""), a.Content)
	}
	return l.known[key]
}

// isLeftOver reports whether a feature is in a build's output alone. A build may keep its
// copy of a deleted file, and a scenario that the next clean build drops covers nothing.
func (l *locator) isLeftOver(a *wire.Scenario) bool {
	file := l.locate(a)
	if (runner.Set{l.runner}).IsCopy(file) {
		return true
	}
	_, isSource := l.sums[file]
	copies := l.runner.Copies
	return copies != "" && !isSource && l.sums != nil && tree.Sum(filepath.Join(a.Dir, copies, file)) != ""
}

func (l *locator) search(dir, uri, content string) string {
	full := filepath.FromSlash(uri)
	if !filepath.IsAbs(full) {
		full = filepath.Join(tree.RealPath(dir), full)
	}
	direct, sum := tree.Relative(l.root, full), tree.Sum(full)
	if sum != "" && sum == content && filepath.IsLocal(direct) {
		return direct
	}
	if file := l.source(relative(l.root, dir), uri, direct, content); file != "" {
		return file
	}
	if sum != "" {
		return direct
	}
	return uri
}

// source returns the project's file with the given content, or "". Among equal files,
// the one whose path ends most like the URI wins, then the one nearest to where it ran.
func (l *locator) source(dir, uri, direct, content string) string {
	if l.sums == nil {
		l.sums = map[string]string{}
		files, _ := gherkin.Find(l.root) // what cannot be listed keeps the runner's name
		for _, file := range files {
			l.sums[file] = tree.Sum(filepath.Join(l.root, file))
		}
	}
	best, bestScore := "", -1
	for file, sum := range l.sums {
		score := 1000 * shared(reversed(file), reversed(uri))
		score += shared(strings.Split(file, "/"), strings.Split(direct, "/"))
		if l.runner.Loads != nil && l.runner.Loads(file, dir, uri) {
			score += 1_000_000
		} else if sum != content {
			continue
		}
		if sum == content {
			score += 2_000_000
		}
		if score > bestScore || score == bestScore && file < best {
			best, bestScore = file, score
		}
	}
	return best
}

func reversed(path string) []string {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' || r == ':' })
	slices.Reverse(parts)
	return parts
}

func shared(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
