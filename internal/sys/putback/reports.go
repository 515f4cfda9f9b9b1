package putback

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/input"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
)

// Reports says which files are a suite's reports. Patterns see paths from Root, with forward slashes.
type Reports struct {
	Root string
	// Skip matches the folders that hold inputs.
	Skip *regexp.Regexp
	// Place, if set, matches the files that are reports whatever they hold.
	Place *regexp.Regexp
	// Other files count if they have one of the Endings, and their first bytes match Start or they are a test log.
	Endings []string
	Start   *regexp.Regexp
	// Named are files and folders, also outside Root, that may be reports or hold some.
	Named []string
}

var (
	// testLog matches, near the start or end of a text, what runners and builds print.
	testLog = regexp.MustCompile(`(?m)^(\d+ [Ss]cenarios? \(\S*\d+ |(ok  |FAIL)\t\S+\s+[\d(\[]|=== RUN |` +
		`--- (PASS|FAIL): |total:\s+\(statements\)|(\S*INFO\S* )?\S*BUILD (SUCCESS|FAIL))`)
	// ownReport marks the JUnit report of a bddup that runs at the same time.
	ownReport = []byte(`<testsuite name="bddup"`)

	// distantPath matches a path that may leave the project.
	distantPath  = regexp.MustCompile(`(?:^|[\s"'=:>,])((?:\.\.|\$\{?\w+\}?|[A-Za-z]:)?[/\\][^\s"',;:<>|&()*]+)`)
	reportFile   = regexp.MustCompile(`\.(xml|(nd)?jsonl?|html|txt|log|out|exec|cov\w*)$`)
	reportFolder = regexp.MustCompile(`(?i)(^|[-_])(reports?|results?)$`)
)

// Mentioned returns the paths in a text that may be those of reports outside dir.
func Mentioned(dir, text string) (paths []string) {
	for _, m := range distantPath.FindAllStringSubmatch(text, -1) {
		path := os.ExpandEnv(m[1])
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		isAddress := strings.HasPrefix(m[1], "//") // it may hold a secret
		if !isAddress && (reportFile.MatchString(path) || reportFolder.MatchString(filepath.Base(path))) {
			paths = append(paths, filepath.Clean(path))
		}
	}
	return paths
}

// MentionedBy is Mentioned for a command, the scripts that it may run, and the environment.
func MentionedBy(dir string, command []string) []string {
	texts := slices.Concat(command, os.Environ())
	for _, word := range append(strings.Fields(strings.Join(command, " ")), "Makefile") {
		script, _ := input.Read(filepath.Join(dir, word), 1<<20) // most words name none
		texts = append(texts, string(script))
	}
	return Mentioned(dir, strings.Join(texts, "\n"))
}

func (r Reports) isPlace(path string) bool {
	return r.Place != nil && r.Place.MatchString(tree.Relative(r.Root, path))
}

// candidates lists the files that are reports, or would be with the right content.
func (r Reports) candidates() (paths []string) {
	for _, top := range append(r.Named, r.Root) {
		_ = filepath.WalkDir(top, func(path string, e fs.DirEntry, err error) error {
			switch {
			case err != nil, path == r.Root && top == r.Root: // the suite cannot write where bddup cannot read
			case e.IsDir() && r.skips(path, top):
				return filepath.SkipDir
			case !e.Type().IsRegular() || strings.Contains(e.Name(), "bddup"):
			case r.isPlace(path) || slices.Contains(r.Endings, filepath.Ext(path)):
				paths = append(paths, path)
			}
			return nil
		})
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (r Reports) skips(dir, top string) bool {
	if dir == top {
		return !reportFolder.MatchString(filepath.Base(dir)) || tree.Within(r.Root, dir)
	}
	return scratch.Is(filepath.Base(dir)) || r.Skip.MatchString(tree.Relative(r.Root, dir)) && !r.isPlace(dir)
}

func (r Reports) isReport(candidate string) bool {
	if r.isPlace(candidate) {
		return true
	}
	start := bytesBefore(candidate, sampleSize)
	return r.Start.Match(start) && !bytes.Contains(start, ownReport) || isLog(candidate, candidate)
}

// isLog judges a name by the content at a path.
func isLog(name, path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.Contains([]string{"", ".txt", ".log", ".out"}, filepath.Ext(name)) &&
		(testLog.Match(bytesBefore(path, sampleSize)) || testLog.Match(bytesBefore(path, info.Size())))
}

const sampleSize = 512

// bytesBefore returns a sample of a file that ends at an offset, or where the file does.
func bytesBefore(path string, end int64) []byte {
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }() // it was only read
	sample := make([]byte, min(end, sampleSize))
	n, _ := f.ReadAt(sample, end-int64(len(sample)))
	return sample[:n]
}
