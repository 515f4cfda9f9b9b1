package godog

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace/record"
)

// A suite, or the script around it, writes reports under names that no flag shows, and may
// read them again. So they are written, and put back afterwards. They are known by how they begin.
var (
	reportEndings = []string{"", ".out", ".txt", ".cov", ".cover", ".coverprofile", ".profile", ".tmp", ".xml", ".json",
		".jsonl", ".ndjson", ".log"}
	reportStart = regexp.MustCompile(strings.Join([]string{
		`\Amode: (set|count|atomic)\s`,                                          // a cover profile
		`\A(<\?xml[^>]*>)?\s*(<!DOCTYPE[^>]*>\s*)?<(testsuites?|coverage)[\s>]`, // JUnit and Cobertura
		`\A\[\s*\{\s*"uri":`,                                                    // Cucumber's JSON
		`\A\{"event":"TestRunStarted"`,                                          // godog's events
		`\A\{"Time":"[^"]+","Action":`,                                          // go test -json
	}, "|"))
	// foreignFolders hold inputs, and no reports of a run.
	foreignFolders = []string{".git", "vendor", "node_modules", "testdata", "fixtures"}
)

// KeepOutputs implements record.OutputKeeper.
func (*runner) KeepOutputs(o record.Options, work string) (restore func() error, err error) {
	candidates := func() []string { return reportCandidates(o.Dir) }
	return record.KeepReports(candidates, func(path string) bool { return record.BeginsAs(path, reportStart) }, work)
}

func reportCandidates(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		switch {
		case err != nil: // the suite cannot write there either
		case e.IsDir() && path != dir && (slices.Contains(foreignFolders, e.Name()) || isCache(path)):
			return filepath.SkipDir
		case e.Type().IsRegular() && slices.Contains(reportEndings, filepath.Ext(path)):
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// isCache knows the temporary folders and caches that CI jobs keep within the project.
func isCache(dir string) bool {
	name := filepath.Base(dir)
	return name == ".cache" || name == "go-build" || strings.Contains(name, "@v") || scratch.Is(name)
}
