package plant

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

// needed returns the folders without which the project in dir does not build,
// none within another, and the lowest folder that holds them all.
func needed(runners runner.Set, dir string) (root string, parts []string) {
	queue := []string{dir}
	if features, _ := gherkin.Find(dir); len(features) == 0 { // they are kept further up
		queue = append(queue, runners.BuildRoot(dir))
	}
	for i := 0; i < len(queue); i++ {
		for _, more := range append(runners.Needs(queue[i]), linkedFolders(queue[i])...) {
			if info, err := os.Stat(more); err == nil && info.IsDir() && !slices.Contains(queue, more) {
				queue = append(queue, more)
			}
		}
	}
	slices.Sort(queue)
	root = dir
	for _, folder := range queue {
		if !slices.ContainsFunc(parts, func(part string) bool { return tree.Within(folder, part) }) {
			parts = append(parts, folder)
		}
		for !tree.Within(folder, root) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	return root, parts
}

// linkedFolders returns where relative links lead, since they would dangle in a copy of dir alone.
// A link to a folder above dir counts only within the repository, or it could bring all of a home.
func linkedFolders(dir string) (folders []string) {
	for path, e := range tree.Files(dir, nil) { // copying will report what cannot be read
		if e.Type()&fs.ModeSymlink == 0 {
			continue
		}
		link, _ := os.Readlink(path)
		target := filepath.Join(filepath.Dir(path), link)
		if info, err := os.Stat(target); err == nil && !filepath.IsAbs(link) && !tree.Within(target, dir) {
			if !info.IsDir() {
				target = filepath.Dir(target)
			} else if repository := tree.Repository(dir); tree.Within(dir, target) &&
				(repository == "" || !tree.Within(target, repository)) {
				continue
			}
			folders = append(folders, target)
		}
	}
	return folders
}
