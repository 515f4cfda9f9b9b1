package prune

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/tree"
)

// Originals are a project's feature files as they were before the comparison.
// Findings name lines, so they hold for no other content.
type Originals struct {
	project *gherkin.Project
	dir     string
	taken   time.Time
	files   []string
	sums    map[string]string
}

// Take notes a project's feature files.
func Take(project *gherkin.Project) *Originals {
	o := &Originals{project: project, dir: project.Dir(), taken: time.Now(), sums: map[string]string{}}
	o.files, _ = project.Find() // the comparison reports what it cannot read
	for _, file := range o.files {
		if sum := tree.Sum(filepath.Join(o.dir, file)); sum != "" {
			o.sums[file] = sum
		}
	}
	return o
}

// Writable returns an error if no feature file could be replaced.
func (o *Originals) Writable() (err error) {
	tried := map[string]bool{}
	for _, file := range o.files {
		if folder := filepath.Dir(file); !tried[folder] {
			tried[folder] = true
			if err = atomicfile.Check(filepath.Join(o.dir, file)); err == nil {
				break
			}
		}
	}
	return err
}

// has reports whether a path names a file, or did so before the comparison. A runner's name for a feature may not.
func (o *Originals) has(file string) bool {
	_, known := o.sums[file]
	return known || tree.HasAny(o.dir, file)
}

// CanEdit reports whether a plan can remove scenarios from a file.
func (o *Originals) CanEdit(file string) bool { return o.has(file) && filepath.IsLocal(file) }

// read returns a file's content, which must still be the original.
func (o *Originals) read(file string) ([]byte, error) {
	path := filepath.Join(o.dir, file)
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	sum, known := o.sums[file]
	same := err == nil && sum == fmt.Sprintf("%x", sha256.Sum256(content))
	if info, err := os.Stat(path); !known && err == nil { // the suite runs a file that the search skips
		same = info.ModTime().Before(o.taken)
	}
	if !same {
		return nil, changed(file)
	}
	return content, nil
}

func changed(file string) error {
	return fmt.Errorf("%s has changed since it was compared, so nothing was written; run bddup again", file)
}
