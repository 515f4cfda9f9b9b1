package e2e

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Snapshot is the mode and content of all that is below a folder, by path.
type Snapshot map[string]string

// TakeSnapshot leaves out .tmp, which testscript makes the temporary folder.
func TakeSnapshot(dir string) (Snapshot, error) {
	s := Snapshot{}
	return s, filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if e.Name() == ".tmp" {
			return filepath.SkipDir
		}
		info, err := e.Info()
		if err != nil {
			return err
		}
		var content []byte
		if info.Mode().IsRegular() {
			content, err = os.ReadFile(path)
		}
		s[path] = fmt.Sprintf("%v %x", info.Mode(), sha256.Sum256(content))
		return err
	})
}

// Changes lists the paths that were added, changed or removed by the time of later.
func (s Snapshot) Changes(later Snapshot) []string {
	var paths []string
	for _, either := range []Snapshot{s, later} {
		for path := range either {
			if s[path] != later[path] {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
