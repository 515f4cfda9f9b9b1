package plant

import (
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
)

// needed returns the folders without which the project in dir does not build,
// none within another, and the lowest folder that holds them all.
func needed(dir string) (root string, parts []string) {
	queue := []string{dir}
	if features, _ := gherkin.Find(dir); len(features) == 0 { // they are kept further up
		queue = append(queue, tree.BuildRoot(dir))
	}
	for i := 0; i < len(queue); i++ {
		for _, more := range slices.Concat(goNeeds(queue[i]), mavenNeeds(queue[i]), gradleNeeds(queue[i]), linkedFolders(queue[i])) {
			if info, err := os.Stat(more); err == nil && info.IsDir() && !slices.Contains(queue, more) {
				queue = append(queue, more)
			}
		}
	}
	slices.Sort(queue)
	root = dir
	for _, folder := range queue {
		if !slices.ContainsFunc(parts, func(part string) bool { return within(folder, part) }) {
			parts = append(parts, folder)
		}
		for !within(folder, root) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	return root, parts
}

// above returns the nearest folder, from dir upwards, that holds one of the names.
func above(dir string, names ...string) (string, bool) {
	for ; !tree.HasAny(dir, names...); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
	return dir, true
}

func isJVM(dir string) bool {
	return tree.HasAny(dir, "pom.xml", "build.gradle", "build.gradle.kts") && !tree.HasAny(dir, "go.mod", "go.work")
}

// read is for build files. If one is missing or broken, the build will say so.
func read(dir, name string) []byte {
	content, _ := os.ReadFile(filepath.Join(dir, name))
	return content
}

func goNeeds(dir string) (folders []string) {
	if isJVM(dir) {
		return nil
	}
	local := func(from, path string) {
		if modfile.IsDirectoryPath(path) && !filepath.IsAbs(path) {
			folders = append(folders, filepath.Join(from, path))
		}
	}
	if module, ok := above(dir, "go.mod"); ok {
		folders = append(folders, module)
		if f, err := modfile.Parse("go.mod", read(module, "go.mod"), nil); err == nil {
			for _, r := range f.Replace {
				local(module, r.New.Path)
			}
		}
	}
	if work, ok := above(dir, "go.work"); ok && os.Getenv("GOWORK") != "off" {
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

func mavenNeeds(dir string) (folders []string) {
	var pom struct {
		Parent *struct {
			Path *string `xml:"relativePath"`
		} `xml:"parent"`
	}
	if !tree.HasAny(dir, "pom.xml") {
		return nil
	}
	folders = append(folders, tree.MavenRoot(dir))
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

func gradleNeeds(dir string) []string {
	if top, ok := above(dir, "settings.gradle", "settings.gradle.kts"); ok && tree.HasAny(dir, "build.gradle", "build.gradle.kts") {
		return []string{top}
	}
	return nil
}

// linkedFolders returns where relative links lead, since they would dangle in a copy of dir alone.
// A link to a folder above dir counts only within the repository, or it could bring all of a home.
func linkedFolders(dir string) (folders []string) {
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error { // copying will report what cannot be read
		if err != nil || e.Type()&fs.ModeSymlink == 0 {
			return nil
		}
		link, _ := os.Readlink(path)
		target := filepath.Join(filepath.Dir(path), link)
		if info, err := os.Stat(target); err == nil && !filepath.IsAbs(link) && !within(target, dir) {
			if !info.IsDir() {
				target = filepath.Dir(target)
			} else if repository := tree.Repository(dir); within(dir, target) && (repository == "" || !within(target, repository)) {
				return nil
			}
			folders = append(folders, target)
		}
		return nil
	})
	return folders
}
