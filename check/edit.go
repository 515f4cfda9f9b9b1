package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bddup/bddup/check/fold"
	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/internal/sys/lock"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
)

// Prune plans to remove the findings of the kinds in FailOn, and says which stay. With write it
// carries the plan out; with verify, only after the pruned suite has passed on a copy.
func Prune(ctx context.Context, o Options, write, verify bool) (*prune.Plan, error) {
	dir := tree.Folder(o.Dir)
	// Two runs may choose other keepers, and then each would remove the other's.
	release, err := o.lockIf(ctx, write, dir)
	if err != nil {
		return nil, err
	}
	defer release()
	originals := prune.Take(o.Project())
	if write {
		if err := originals.Writable(); err != nil {
			return nil, err
		}
	}
	v, err := Decide(ctx, o)
	if err != nil {
		return nil, err
	}
	unchosen := func(f pat.Finding) bool { return !slices.Contains(o.FailOn, string(f.Kind)) }
	plan, err := prune.New(originals, slices.DeleteFunc(v.Findings, unchosen), o.Runners)
	if err != nil {
		return nil, err
	}
	for _, n := range plan.Left {
		o.Say(fmt.Sprintf("%s (%q) stays: %s", n.Place, n.Name, n.Reason))
	}
	if !write {
		return plan, nil
	}
	trial := func() error { return plan.Verify(ctx, o.Suite(), v.Set) }
	return plan, plan.Write(dir, verify && len(plan.Removed) > 0, trial)
}

// Fold plans outlines for the project in the folder Dir, and tells left what stays. With write it
// carries the plan out; if scenarios move, only after the folded suite has passed on a copy.
func Fold(ctx context.Context, o Options, how fold.Options, write bool, left func([]pat.Note)) (*fold.Plan, error) {
	project := o.Project()
	o.Dir = project.Dir()
	release, err := o.lockIf(ctx, write, o.Dir)
	if err != nil {
		return nil, err
	}
	defer release()
	plan, err := fold.New(project, how)
	if err != nil {
		return nil, err
	}
	for _, w := range plan.Warnings {
		o.Say("warning: " + w.Error())
	}
	if left(plan.Left); !write || plan.Outlines == 0 {
		return plan, nil
	}
	return plan, plan.Write(o.Dir, len(plan.Moved) > 0, func() error { return plan.Verify(ctx, o.Suite()) })
}

// lockIf waits, if asked to write, until no other run of bddup writes to the feature files in dir.
func (o *Options) lockIf(ctx context.Context, write bool, dir string) (release func(), err error) {
	if !write {
		return func() {}, nil
	}
	waiting := func() { o.Say("waiting for another run of bddup that writes to this project") }
	if release, err = lock.Wait(ctx, cmp.Or(tree.Repository(dir), o.Runners.BuildRoot(dir)), waiting); err != nil {
		return nil, errors.New("the run was interrupted, and nothing was written")
	}
	return release, nil
}
