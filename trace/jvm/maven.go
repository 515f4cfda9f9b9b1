package jvm

import (
	"cmp"
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

// moduleEntry matches a comment too, so that an entry within one is passed over.
var moduleEntry = regexp.MustCompile(`(?s)<!--.*?-->|<(?:module|subproject)>\s*([^<]*[^<\s])`)

// mavenBuild returns the folder of the topmost pom that has dir as a module, directly or through
// others, or else dir. Root holds all its modules; it differs if one of them is listed as "../app".
func mavenBuild(dir string) (aggregator, root string) {
	// What lies beside the repository is somebody else's.
	limit := cmp.Or(tree.Repository(dir), filepath.Dir(dir))
	var above, beside []string
	for up := dir; up != filepath.Dir(up); {
		up = filepath.Dir(up)
		if above = append(above, up); tree.Within(up, limit) {
			beside = append(beside, projectsIn(up)...)
		}
	}
	if aggregator = topmost(dir, above); aggregator == dir {
		aggregator = topmost(dir, beside)
	}
	root = aggregator
	for _, module := range modulesOf(aggregator) {
		for tree.Within(module, limit) && !tree.Within(module, root) {
			root = filepath.Dir(root)
		}
	}
	return aggregator, root
}

func topmost(module string, candidates []string) string {
	for _, candidate := range candidates {
		if slices.Contains(modulesOf(candidate), module) {
			module = candidate
		}
	}
	return module
}

// projectsIn lists the folders in dir that have a pom, unless anybody may add one, as in /tmp.
func projectsIn(dir string) (folders []string) {
	if info, err := os.Stat(dir); err != nil || info.Mode()&fs.ModeSticky != 0 {
		return nil
	}
	poms, _ := fs.Glob(os.DirFS(dir), "*/pom.xml") // the pattern is ours
	for _, pom := range poms {
		folders = append(folders, filepath.Join(dir, filepath.Dir(pom)))
	}
	return folders
}

// modulesOf lists a folder with the modules that its pom has, directly or through others.
func modulesOf(dir string) []string {
	modules := []string{dir}
	for i := 0; i < len(modules); i++ {
		pom, _ := os.ReadFile(filepath.Join(modules[i], "pom.xml")) // a folder between two projects has none
		for _, m := range moduleEntry.FindAllStringSubmatch(string(pom), -1) {
			module := filepath.Join(modules[i], strings.TrimSuffix(m[1], "pom.xml"))
			if !slices.Contains(modules, module) {
				modules = append(modules, module)
			}
		}
	}
	return modules
}

func mavenNeeds(dir string) (folders []string) {
	var pom struct {
		Parent *struct {
			Path *string `xml:"relativePath"`
		} `xml:"parent"`
	}
	if !tree.HasAny(dir, "pom.xml") {
		return nil
	}
	_, root := mavenBuild(dir)
	folders = append(folders, root)
	if xml.Unmarshal(read(dir, "pom.xml"), &pom) == nil && pom.Parent != nil {
		parent := filepath.Dir(dir)
		if pom.Parent.Path != nil {
			parent = filepath.Join(dir, strings.TrimSuffix(strings.TrimSpace(*pom.Parent.Path), "pom.xml"))
		}
		if tree.HasAny(parent, "pom.xml") {
			folders = append(folders, parent)
		}
	}
	return folders
}
