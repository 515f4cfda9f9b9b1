package mutation

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/internal/sys/sandbox"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// confinement makes a scratch copy of the project in work, and returns what confines a trial's
// commands. They see the copy at the project's own path, so what was built there still runs.
func confinement(o record.Options, work string) (func(runner.Command, string) runner.Command, error) {
	root, copied := o.Runners.BuildRoot(o.Dir), filepath.Join(work, "project")
	if err := tree.Copy(root, copied, o.Runners.IsCopy); err != nil {
		return nil, fmt.Errorf("cannot make the copy of the project in which mutants run: %w", err)
	}
	mounts := []sandbox.Mount{{From: copied, At: root}}
	if repository := filepath.Join(root, ".git"); tree.HasAny(repository, "HEAD") {
		mounts = append(mounts, sandbox.Mount{From: repository, At: repository, ReadOnly: true})
	}
	return func(c runner.Command, own string) runner.Command {
		c.Args = sandbox.Confine(c.Args, c.Dir, slices.Concat(mounts, writable(work), writable(own))...)
		return c
	}, nil
}

func writable(dir string) []sandbox.Mount {
	real, _ := filepath.EvalSymlinks(dir) // bddup has made it
	return []sandbox.Mount{{From: real, At: real}}
}
