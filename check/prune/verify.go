package prune

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
)

// Verify runs the pruned suite on a copy of the project in o.Dir. It returns an error
// unless all that passed before still passes, what was removed no longer runs, and
// every branch that the suite took reliably is still taken.
func (p *Plan) Verify(ctx context.Context, o record.Options, before *trace.Set) error {
	return p.Trial(o, func(o record.Options) error { return p.verify(ctx, o, before) })
}

func (p *Plan) verify(ctx context.Context, o record.Options, before *trace.Set) error {
	missing := reliableBranches(before)
	// A branch that depends on timing gets a second chance.
	for try := 0; try == 0 || try == 1 && len(missing) > 0; try++ {
		after, err := record.Run(ctx, o)
		if err != nil {
			return fmt.Errorf("the pruned suite does not run: %w", err)
		}
		if err := p.passes(before, after); err != nil {
			return err
		}
		for _, s := range after.Scenarios {
			for branch := range s.Branches() {
				delete(missing, branch)
			}
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("the pruned suite no longer takes %d branches, such as the one at %s",
			len(missing), slices.Min(slices.Collect(maps.Keys(missing))))
	}
	return nil
}

// copyTo makes the pruned copy, and returns the options that run the suite there.
func (p *Plan) copyTo(work string, o record.Options) (record.Options, error) {
	top, err := filepath.EvalSymlinks(work)
	if err != nil {
		return o, err
	}
	o.Reruns = nil
	if _, err := o.MoveToCopy(top); err != nil {
		return o, err
	}
	for _, e := range p.edits {
		// Writing through a link that leaves the copy would change the original.
		real, err := filepath.EvalSymlinks(filepath.Join(o.Dir, e.file))
		if err != nil || !strings.HasPrefix(real, top) {
			return o, fmt.Errorf("%s is a link to a file outside the project", e.file)
		}
	}
	return o, p.Apply(o.Dir)
}

func (p *Plan) passes(before, after *trace.Set) error {
	if after.Aborted != "" {
		return fmt.Errorf("the pruned suite does not finish: %s", after.Aborted)
	}
	if after.CommandFailed && !before.CommandFailed {
		return errors.New("the test command fails on the pruned suite, and passed before")
	}
	// Lines have moved, so scenarios are counted by file and title.
	wanted, gone := map[pat.Place]int{}, map[pat.Place]bool{}
	for _, place := range p.Removed {
		gone[place] = true
	}
	for sign, set := range map[int]*trace.Set{1: before, -1: after} {
		for _, s := range set.Scenarios {
			removed := sign > 0 && gone[pat.Place{File: s.File, Line: s.Line, Name: s.Name}]
			if s.Look == 1 && s.Status == trace.Passed && !removed {
				wanted[pat.Place{File: s.File, Name: s.Name}] += sign
			}
		}
	}
	for _, removed := range p.Removed {
		if wanted[pat.Place{File: removed.File, Name: removed.Name}] < 0 {
			return fmt.Errorf("%q still runs in the pruned copy, so the suite reads its features from elsewhere; "+
				"give it paths within the project, or add --no-verify", removed.Name)
		}
	}
	for place, n := range wanted {
		if n > 0 {
			return fmt.Errorf("%q in %s no longer passes in the pruned suite; "+
				"it may need what a removed scenario leaves behind", place.Name, place.File)
		}
	}
	return nil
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
		k, taken := key{pat.Place{File: s.File, Line: s.Line}, s.Suite}, s.Branches()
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
