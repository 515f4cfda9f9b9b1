package js

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/tree"
)

const cucumberPackage = "@cucumber/cucumber"

var (
	errNotInstalled = errors.New("cucumber-js is not installed in the project; " +
		"install its dependencies, as with npm install, or use --mode static")
	configurations = strings.Fields(`cucumber.js cucumber.cjs cucumber.mjs cucumber.ts cucumber.cts cucumber.mts
		cucumber.json cucumber.yaml cucumber.yml`)
)

// manifest is a package.json.
type manifest struct {
	Version                       string
	Scripts                       map[string]string
	Dependencies, DevDependencies map[string]string
}

// readManifest gives what it can read of a damaged file, of which npm will tell.
func readManifest(dir string) (m manifest) {
	content, _ := os.ReadFile(filepath.Join(dir, "package.json"))
	_ = json.Unmarshal([]byte(strings.TrimPrefix(string(content), "\ufeff")), &m)
	return m
}

// project is a package. Root is the topmost folder whose code it may load.
type project struct {
	manifest
	dir, root string
}

func openProject(dir string) project {
	p := project{readManifest(dir), dir, dir}
	for up := dir; up != filepath.Dir(up) && !tree.HasAny(up, ".git"); {
		if up = filepath.Dir(up); tree.HasAny(up, "package.json") {
			p.root = up
		}
	}
	return p
}

func (p project) usesCucumber() bool {
	for _, name := range []string{cucumberPackage, "cucumber"} {
		if p.Dependencies[name] != "" || p.DevDependencies[name] != "" {
			return true
		}
	}
	return p.testScript() != "" || tree.HasAny(p.dir, "package.json") && tree.HasAny(p.dir, configurations...) &&
		p.installed() != ""
}

// installed returns the folder of the cucumber-js that Node would find, or "".
func (p project) installed() string {
	for _, name := range []string{cucumberPackage, "cucumber"} {
		folder := filepath.Join("node_modules", filepath.FromSlash(name))
		if dir, ok := tree.Above(p.dir, folder); ok {
			return filepath.Join(dir, folder)
		}
	}
	return ""
}

// linked returns the folders of the dependencies that are given by a path.
func (p project) linked() (folders []string) {
	for _, dependencies := range []map[string]string{p.Dependencies, p.DevDependencies} {
		for _, version := range slices.Sorted(maps.Values(dependencies)) {
			protocol, folder, _ := strings.Cut(version, ":")
			if (protocol == "file" || protocol == "link") && tree.HasAny(filepath.Join(p.dir, folder), "package.json") {
				folders = append(folders, path.Clean(folder))
			}
		}
	}
	return folders
}

// hasPlugAndPlay reports whether only Yarn can find the project's dependencies.
func (p project) hasPlugAndPlay() bool { return tree.HasAny(p.root, ".pnp.cjs") }
