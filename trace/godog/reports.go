package godog

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace/runner"
)

// A suite, or the script around it, writes reports under names that no flag shows, so they are
// known by how they begin.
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

func reports(o runner.Config) runner.Reports {
	return runner.Reports{
		Root:  o.Dir,
		Skips: func(dir string) bool { return slices.Contains(foreignFolders, filepath.Base(dir)) || isCache(dir) },
		Is: func(path string) bool {
			return slices.Contains(reportEndings, filepath.Ext(path)) && runner.BeginsAs(path, reportStart)
		},
	}
}

// isCache knows the temporary folders and caches that CI jobs keep within the project.
func isCache(dir string) bool {
	name := filepath.Base(dir)
	return name == ".cache" || name == "go-build" || strings.Contains(name, "@v") || scratch.Is(name)
}
