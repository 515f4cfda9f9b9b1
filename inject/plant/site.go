// Package plant adds scenarios and glue to a copy of a project.
//
// The original is only read. Changes are tried in a scratch copy, and the copy
// that the user gets is made afresh, so it holds nothing that a build left and
// appears whole or not at all.
package plant

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// LabelsFile is the name of the labels, at the top of the copy.
const LabelsFile = "labels.tsv"

// A Site is a project on its way to a changed copy.
type Site struct {
	// Options run the suite in the scratch copy.
	Options record.Options
	// Project is the path of the project within the copy: "." unless its build needs more.
	Project string
	// Features reads feature files as the project's runner would, and Top is the top of the scratch copy.
	Features *gherkin.Project
	Top      string

	original, root, out string
	parts               []string
	scratch             *scratch.Dir
	applied             map[string][]byte
	bindings            runner.Bindings
}

// Open makes the scratch copy of the project in o.Dir. The folder out must be
// empty or not exist. The caller must call Close.
func Open(o record.Options, reading gherkin.Options, out string) (*Site, error) {
	if info, err := os.Stat(o.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; give the folder of the project", o.Dir)
	}
	s := &Site{Options: o, original: o.Dir, Features: gherkin.Open(o.Dir, reading)}
	var err error
	if s.out, err = vacant(out); err != nil {
		return nil, err
	}
	if err := atomicfile.Check(s.out + ".new"); err != nil { // the copy is renamed into place, so it is the parent that counts
		return nil, fmt.Errorf("--out %s cannot be written: %w; give a folder elsewhere", out, errors.Unwrap(err))
	}
	s.root, s.parts = needed(o.Runners, o.Dir)
	s.Project = tree.Relative(s.root, o.Dir)
	for _, word := range o.Command {
		if strings.Contains(word+"/", o.Dir+"/") {
			return nil, fmt.Errorf("the test command names %s, so it would run the original and not the copy; "+
				"use paths relative to the project", o.Dir)
		}
	}
	if s.scratch, err = scratch.New(); err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(s.scratch.Path)
	if s.Top = filepath.Join(resolved, filepath.Base(s.root)); err == nil {
		err = s.copyTo(s.Top)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.Options.Dir, s.Options.Original = filepath.Join(s.Top, s.Project), o.Dir
	s.bindings = o.Runners.Bindings(s.Features)
	return s, nil
}

// Close removes the scratch copy.
func (s *Site) Close() { s.scratch.Remove() }

// vacant returns out as an absolute path without links.
func vacant(out string) (string, error) {
	path, err := filepath.Abs(out)
	if err != nil {
		return "", err
	}
	switch entries, err := os.ReadDir(path); {
	case len(entries) > 0:
		return "", fmt.Errorf("--out %s is not empty; give a new folder", out)
	case err == nil:
		return filepath.EvalSymlinks(path)
	case !errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("--out %s cannot be used as a folder (%w); give a new one", out, errors.Unwrap(err))
	}
	parent, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return "", fmt.Errorf("--out %s: the folder %s does not exist; create it first", out, filepath.Dir(out))
	}
	return filepath.Join(parent, filepath.Base(path)), nil
}

func (s *Site) copyTo(to string) error {
	for _, part := range s.parts {
		copied := filepath.Join(to, tree.Relative(s.root, part))
		if err := tree.Copy(part, copied, s.Options.Runners.IsCopy); err != nil {
			return fmt.Errorf("cannot copy the project: %w", err)
		}
	}
	if s.out != s.root && tree.Within(s.out, s.root) { // the user's folder may lie within the project
		return os.RemoveAll(filepath.Join(to, tree.Relative(s.root, s.out)))
	}
	return nil
}

// Try makes the scratch copy equal to the original with these changes, whatever was tried before.
func (s *Site) Try(c *Changes) error {
	files := maps.Clone(c.files)
	for name := range s.applied {
		if _, still := files[name]; still {
			continue
		}
		content, err := os.ReadFile(filepath.Join(s.original, name))
		if files[name] = content; errors.Is(err, fs.ErrNotExist) {
			delete(files, name)
			err = s.remove(name)
		}
		if err != nil {
			return err
		}
	}
	// A file that keeps its date spares the build some work.
	maps.DeleteFunc(files, func(name string, content []byte) bool {
		before, ok := s.applied[name]
		return ok && slices.Equal(before, content)
	})
	s.applied = maps.Clone(c.files)
	return s.write(s.Top, files)
}

// remove deletes a file that was added, with the copies that a build would go on running.
func (s *Site) remove(name string) error {
	err := os.Remove(filepath.Join(s.Options.Dir, name))
	return errors.Join(err, filepath.WalkDir(s.Top, func(path string, e fs.DirEntry, err error) error {
		if err != nil || e.Name() != filepath.Base(name) || !s.Options.Runners.IsCopy(path) {
			return err
		}
		return os.Remove(path)
	}))
}

func (s *Site) write(root string, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(root, s.Project, name)
		if !staysWithin(path, root) {
			return fmt.Errorf("%s leads out of the project, so it cannot be changed in a copy", name)
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), atomicfile.WriteBytes(path, files[name])); err != nil {
			return err
		}
	}
	return nil
}

// staysWithin reports whether writing to path, through whatever links, changes only what is in root.
func staysWithin(path, root string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); err == nil {
			resolved, err := filepath.EvalSymlinks(path)
			return err == nil && tree.Within(resolved, root)
		}
	}
	return false
}

// Writable reports whether a file of the project can be changed in the copy alone.
func (s *Site) Writable(name string) bool {
	return staysWithin(filepath.Join(s.Options.Dir, name), s.Top)
}

// Commit writes the user's copy: the original with these changes, the labels, and
// the settings with which bddup runs the suite from the top of the copy.
func (s *Site) Commit(c *Changes, known []labels.Label) error {
	stage, err := scratch.Beside(s.out)
	if err != nil {
		return fmt.Errorf("cannot write the copy: %w", err)
	}
	defer stage.Remove()
	top := filepath.Join(stage.Path, "copy")
	if err := s.copyTo(top); err != nil {
		return err
	}
	// Either may be a link to the original's.
	if err := os.RemoveAll(filepath.Join(top, LabelsFile)); err != nil {
		return err
	}
	if err := errors.Join(s.write(top, c.files), s.writeSettings(top),
		labels.Write(filepath.Join(top, LabelsFile), known)); err != nil {
		return err
	}
	if err := os.Remove(s.out); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write the copy: %w", err)
	}
	return os.Rename(top, s.out)
}
