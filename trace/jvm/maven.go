package jvm

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

// moduleEntry matches a comment too, so that an entry within one is passed over.
var moduleEntry = regexp.MustCompile(`(?s)<!--.*?-->|<(?:module|subproject)>\s*([^<]*[^<\s])`)

// mavenRoot returns the highest folder whose pom has dir as a module, directly or through others, or else dir.
func mavenRoot(dir string) string {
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

func mavenNeeds(dir string) (folders []string) {
	var pom struct {
		Parent *struct {
			Path *string `xml:"relativePath"`
		} `xml:"parent"`
	}
	if !tree.HasAny(dir, "pom.xml") {
		return nil
	}
	folders = append(folders, mavenRoot(dir))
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
