package record

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/wire"
)

// locator finds the source of a feature that a runner names by a URI: a path
// from wherever it ran, in an embedded file system, or on a class path.
type locator struct {
	root  string
	known map[[3]string]string
	// sums maps the project's feature files to the digests of their content.
	sums map[string]string
}

func newLocator(root string) *locator { return &locator{root: root, known: map[[3]string]string{}} }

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

// isLeftOver reports whether a feature is in Maven's output alone. Maven keeps its
// copy of a deleted file, and a scenario that the next clean build drops covers nothing.
func (l *locator) isLeftOver(a *wire.Scenario) bool {
	file := l.locate(a)
	if strings.Contains("/"+file, "/target/test-classes/") {
		return true
	}
	if _, isSource := l.sums[file]; isSource || l.sums == nil {
		return false
	}
	for source := range l.sums {
		if strings.HasSuffix(source, "/"+file) { // the build filters it, so its content differs
			return false
		}
	}
	_, err := os.Stat(filepath.Join(a.Dir, "target", "test-classes", file))
	return err == nil
}

func digestFile(path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

func (l *locator) search(dir, uri, content string) string {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real
	}
	path := filepath.FromSlash(uri)
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	direct, err := filepath.Rel(l.root, path)
	if direct = filepath.ToSlash(direct); err != nil {
		direct = uri
	}
	sum := digestFile(path)
	if sum != "" && sum == content && filepath.IsLocal(direct) {
		return direct
	}
	if l.sums == nil {
		l.sums = map[string]string{}
		files, _ := gherkin.Find(l.root) // what cannot be listed keeps the runner's name
		for _, file := range files {
			l.sums[file] = digestFile(filepath.Join(l.root, file))
		}
	}
	best, bestScore := "", 0
	for file, sum := range l.sums {
		// The same content counts most, then the same end of the path, then the same start.
		score := 1000*shared(reversed(file), reversed(uri)) + shared(strings.Split(file, "/"), strings.Split(direct, "/"))
		if sum == content {
			score += 1_000_000
		}
		if (sum == content || content == "" && score >= 1000) && (score > bestScore || score == bestScore && file < best) {
			best, bestScore = file, score
		}
	}
	switch {
	case best != "":
		return best
	case sum != "":
		return direct
	}
	return uri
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
