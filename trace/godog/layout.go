package godog

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

var layout = runner.Layout{
	Tools:      regexp.MustCompile(`^go(\.exe)?$`),
	BuildFiles: []string{"go.mod", "go.work"},
	Code:       regexp.MustCompile(`\.(go|[chs]|cc|cpp)$|(^|/)go\.(mod|sum|work)$`),
	Inputs:     regexp.MustCompile(`(^|/)modules\.txt$`),
	Outlined:   isOutlined,
	Needs:      needs,
	FromAbove:  fromAbove,
	Reports:    reports,
}

func isOutlined(file string) bool {
	return strings.HasSuffix(file, ".go") && !slices.Contains(strings.Split(file, "/"), "vendor")
}

// read is for build files. If one is missing or broken, the build will say so.
func read(dir, name string) []byte {
	content, _ := os.ReadFile(filepath.Join(dir, name))
	return content
}

func needs(dir string) (folders []string) {
	local := func(from, path string) {
		if modfile.IsDirectoryPath(path) && !filepath.IsAbs(path) {
			folders = append(folders, filepath.Join(from, path))
		}
	}
	if module, ok := tree.Above(dir, "go.mod"); ok {
		folders = append(folders, module)
		if f, err := modfile.Parse("go.mod", read(module, "go.mod"), nil); err == nil {
			for _, r := range f.Replace {
				local(module, r.New.Path)
			}
		}
	}
	if work, ok := tree.Above(dir, "go.work"); ok && os.Getenv("GOWORK") != "off" {
		folders = append(folders, work)
		if f, err := modfile.ParseWork("go.work", read(work, "go.work"), nil); err == nil {
			for _, u := range f.Use {
				local(work, "./"+u.Path)
			}
			for _, r := range f.Replace {
				local(work, r.New.Path)
			}
		}
	}
	return folders
}

func fromAbove(o runner.Config, top string) runner.Config {
	project := tree.Relative(top, o.Dir)
	respell := func(patterns []string) []string {
		patterns = slices.Clone(patterns)
		for i, p := range patterns {
			if strings.HasPrefix(p, "./") || strings.HasPrefix(p, "../") || strings.HasSuffix(p, ".go") {
				patterns[i] = "./" + path.Join(project, p)
			}
		}
		return patterns
	}
	above := runner.Config{Dir: top, API: respell(o.API), Glue: respell(o.Glue)}
	switch c := o.Command; {
	case len(c) > 1 && c[0] == "go" && c[1] == "test" && !slices.Contains(c, "-C"):
		above.Command = slices.Concat(c[:2], []string{"-C", project}, c[2:])
	case len(c) == 0 && tree.HasAny(top, "go.mod") && tree.HasAny(o.Dir, "go.mod"): // go passes over a nested module
		above.Command = []string{"go", "test", "-C", project, "./..."}
	}
	return above
}
