package mutation

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/bddup/bddup/internal/sys/sandbox"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

// confine gives each process the project as it was built, at its own path, and drops what the process
// does to it. An overlay does that for nothing. Where the system has none, each slot gets a copy.
func (e *Engine) confine(launch *runner.Launch) error {
	root := e.Run.Runners.BuildRoot(e.Run.Dir)
	var shared []sandbox.Mount
	for _, dir := range launch.Writable {
		if dir = tree.RealPath(dir); !tree.Within(dir, root) && sandbox.CanOverlay(dir) {
			shared = append(shared, sandbox.Mount{From: dir, At: dir, Overlay: true})
		}
	}
	if sandbox.CanOverlay(root) {
		for _, sl := range e.slots {
			sl.confined = confinedTo(append(slices.Clip(shared), sandbox.Mount{From: root, At: root, Overlay: true}))
		}
		return nil
	}
	work, err := scratch.New()
	if err != nil {
		return err
	}
	e.cleanups = append(e.cleanups, work.Remove)
	var installed []string
	for _, dir := range append(slices.Clip(launch.Installed), filepath.Join(root, ".git")) {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() && tree.Within(dir, root) {
			installed = append(installed, dir)
			shared = append(shared, sandbox.Mount{From: dir, At: dir, ReadOnly: true})
		}
	}
	for i, sl := range e.slots {
		c := projectCopy{root, filepath.Join(work.Path, strconv.Itoa(i)), installed}
		sl.confined = confinedTo(append(slices.Clip(shared), sandbox.Mount{From: c.dir, At: root}))
		sl.restore = c.restore
	}
	return nil
}

func confinedTo(mounts []sandbox.Mount) func(runner.Command, string) runner.Command {
	return func(c runner.Command, scratch string) runner.Command {
		own := sandbox.Mount{From: tree.RealPath(scratch), At: tree.RealPath(scratch)}
		outermostFirst := func(a, b sandbox.Mount) int { return len(a.At) - len(b.At) }
		c.Args = sandbox.Confine(c.Args, c.Dir,
			slices.SortedFunc(slices.Values(append(slices.Clip(mounts), own)), outermostFirst)...)
		return c
	}
}

// projectCopy is a copy of root in dir, without the files of some folders.
type projectCopy struct {
	root, dir string
	omitted   []string
}

// restore makes the copy, or makes it equal to the project again.
func (c projectCopy) restore() error {
	kept := map[string]bool{}
	err := filepath.WalkDir(c.dir, func(path string, e fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // there is no copy yet, or copying fails below
		}
		name, _ := filepath.Rel(c.dir, path) // WalkDir built the path from it
		if kept[name] = isCopyOf(filepath.Join(c.root, name), e); kept[name] {
			return nil
		}
		if err := os.RemoveAll(path); err != nil || !e.IsDir() {
			return err
		}
		return filepath.SkipDir
	})
	if err == nil {
		err = tree.Copy(c.root, c.dir, func(name string) bool {
			within := func(dir string) bool { return tree.Within(filepath.Join(c.root, name), dir) }
			return kept[name] || slices.ContainsFunc(c.omitted, within)
		})
	}
	if err != nil {
		return fmt.Errorf("cannot make the copy of the project in which mutants run: %w", err)
	}
	return nil
}

// isCopyOf is false for a link, which is as quickly made as compared.
func isCopyOf(original string, e fs.DirEntry) bool {
	a, errA := os.Lstat(original)
	b, errB := e.Info()
	if errA != nil || errB != nil || a.IsDir() || b.IsDir() {
		return errA == nil && errB == nil && a.IsDir() == b.IsDir()
	}
	return a.Mode().IsRegular() && b.Mode().IsRegular() && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
