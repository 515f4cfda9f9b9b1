package tree

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// moduleEntry matches a comment too, so that an entry within one is passed over.
var moduleEntry = regexp.MustCompile(`(?s)<!--.*?-->|<(?:module|subproject)>\s*([^<]*[^<\s])`)

// MavenRoot returns the highest folder whose pom has dir as a module, directly or through others, or else dir.
func MavenRoot(dir string) string {
	projects := []string{dir}
	for up := dir; up != filepath.Dir(up); {
		up = filepath.Dir(up)
		pom, _ := os.ReadFile(filepath.Join(up, "pom.xml")) // a folder between two projects has none
		if slices.ContainsFunc(moduleEntry.FindAllStringSubmatch(string(pom), -1), func(m []string) bool {
			return slices.Contains(projects, filepath.Join(up, strings.TrimSuffix(m[1], "pom.xml")))
		}) {
			projects = append(projects, up)
		}
	}
	return projects[len(projects)-1]
}
