package prune

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/bddup/bddup/internal/scratch"
	"github.com/bddup/bddup/internal/tree"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

// Verify runs the pruned suite on a copy of root, within which the project is
// at dir. It returns an error unless all that passed before still passes, and
// every branch that the suite took reliably is still taken.
func (p *Plan) Verify(root, dir string, before *trace.Set, run func(dir string) (*trace.Set, error)) error {
	work, err := scratch.New()
	if err != nil {
		return err
	}
	defer work.Remove()
	top, err := filepath.EvalSymlinks(work.Path)
	rel, relErr := filepath.Rel(root, dir)
	copied := filepath.Join(top, filepath.Base(root))
	if err = errors.Join(err, relErr); err == nil {
		err = tree.Copy(root, copied)
	}
	for _, e := range p.edits {
		// Writing through a link that leaves the copy would change the original.
		if real, linkErr := filepath.EvalSymlinks(filepath.Join(copied, rel, e.file)); err == nil && (linkErr != nil || !strings.HasPrefix(real, top)) {
			err = fmt.Errorf("%s is a link to a file outside the project", e.file)
		}
	}
	if err == nil {
		err = p.Apply(filepath.Join(copied, rel))
	}
	if errors.Is(err, syscall.ENOSPC) {
		err = scratch.NoRoom(syscall.ENOSPC)
	}
	if err != nil {
		return fmt.Errorf("cannot make a pruned copy: %w", err)
	}
	missing := reliableBranches(before)
	// A branch that depends on timing gets a second chance.
	for try := 0; try == 0 || try == 1 && len(missing) > 0; try++ {
		after, err := run(filepath.Join(copied, rel))
		if err != nil {
			return fmt.Errorf("the pruned suite does not run: %w", err)
		}
		if err := p.passes(before, after); err != nil {
			return err
		}
		for _, s := range after.Scenarios {
			for branch := range branches(&s) {
				delete(missing, branch)
			}
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("the pruned suite no longer takes %d branches, such as the one at %s", len(missing), slices.Min(slices.Collect(maps.Keys(missing))))
	}
	return nil
}

func (p *Plan) passes(before, after *trace.Set) error {
	if after.Aborted != "" {
		return fmt.Errorf("the pruned suite does not finish: %s", after.Aborted)
	}
	if after.CommandFailed && !before.CommandFailed {
		return errors.New("the test command fails on the pruned suite, and passed before")
	}
	// Lines have moved, so scenarios are counted by file and title.
	wanted := map[pat.Place]int{}
	for sign, set := range map[int]*trace.Set{1: before, -1: after} {
		for _, s := range set.Scenarios {
			if s.Look == 1 && s.Status == trace.Passed && (sign < 0 || !slices.Contains(p.Removed, pat.Place{File: s.File, Line: s.Line, Name: s.Name})) {
				wanted[pat.Place{File: s.File, Name: s.Name}] += sign
			}
		}
	}
	for place, n := range wanted {
		if n > 0 {
			return fmt.Errorf("%q in %s no longer passes in the pruned suite; it may need what a removed scenario leaves behind", place.Name, place.File)
		}
	}
	return nil
}

func branches(s *trace.Scenario) map[string]bool {
	taken := map[string]bool{}
	for _, step := range s.Steps {
		for _, e := range step.Events {
			for _, branch := range e.Branches {
				taken[branch] = true
			}
		}
	}
	return taken
}

// reliableBranches returns those that some scenario took each time it ran,
// without those that any took only at times, as with a cold or a warm cache.
func reliableBranches(set *trace.Set) map[string]bool {
	type key struct {
		pat.Place
		suite string
	}
	first := map[key]map[string]bool{}
	all, noise := map[string]bool{}, map[string]bool{}
	for _, s := range set.Scenarios {
		k, taken := key{pat.Place{File: s.File, Line: s.Line}, s.Suite}, branches(&s)
		if first[k] == nil {
			first[k] = taken
			maps.Copy(all, taken)
		}
		for branch := range first[k] {
			noise[branch] = noise[branch] || !taken[branch]
		}
	}
	maps.DeleteFunc(all, func(branch string, _ bool) bool { return noise[branch] })
	return all
}
