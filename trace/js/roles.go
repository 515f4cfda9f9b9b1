package js

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

// settings tell the probe which files are the project's, its API and its glue.
func (p project) settings(o runner.Config) []string {
	return []string{
		"BDDUP_PROJECT=" + p.dir, "BDDUP_ROOT=" + p.root, "BDDUP_API=" + pathPattern(o.API),
		"BDDUP_GLUE=" + pathPattern(o.Glue), "BDDUP_OUTSIDE=" + p.outsidePattern(o),
		"BDDUP_MUTANTS=" + map[bool]string{true: "1"}[o.Mutants],
	}
}

// pathPattern turns patterns of files and folders into a regular expression. A folder
// stands for all within it; "*" matches within a name, and "**" or "..." across names.
func pathPattern(patterns []string) string {
	var alternatives []string
	for _, p := range patterns {
		p = strings.TrimPrefix(strings.ReplaceAll(p, string(os.PathSeparator), "/"), "./")
		p = strings.TrimSuffix(strings.TrimSuffix(p, "/..."), "/")
		if p == "." || p == "" {
			p = "**"
		}
		p = regexp.QuoteMeta(strings.ReplaceAll(p, "...", "**"))
		p = strings.NewReplacer(`\*\*/`, "(.*/)?", `\*\*`, ".*", `\*`, `[^/]*`).Replace(p)
		alternatives = append(alternatives, "^"+p+`(/|$|\.\w+$)`)
	}
	return strings.Join(alternatives, "|")
}

// outsidePattern matches the code that gets probes though it is not below the root, or is in
// node_modules: the packages that are linked by their path, and what the user has named there.
func (p project) outsidePattern(o runner.Config) string {
	var alternatives []string
	for _, pattern := range slices.Concat(o.API, o.Glue, p.linked()) {
		if strings.HasPrefix(pattern, "..") && pattern != "..." || strings.Contains(pattern, "node_modules") {
			alternatives = append(alternatives, pathPattern([]string{pattern})+`(?!(.*/)?node_modules/)`)
		}
	}
	return strings.Join(alternatives, "|")
}

// roots returns the folders whose changes make traces stale.
func (p project) roots(o runner.Config) []string {
	roots := []string{p.root}
	for _, pattern := range slices.Concat(o.API, o.Glue, p.linked()) {
		folder := filepath.Join(p.dir, strings.ReplaceAll(pattern, "...", "*"))
		for strings.Contains(folder, "*") {
			folder = filepath.Dir(folder)
		}
		if folder = tree.Folder(folder); !tree.Within(folder, p.root) && !slices.Contains(roots, folder) {
			roots = append(roots, folder)
		}
	}
	return roots
}
