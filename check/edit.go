package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bddup/bddup/check/fold"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/internal/sys/lock"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
)

// Pruning says what to do with a plan.
type Pruning struct {
	// Write carries it out. Unless NoVerify is set, the pruned suite must first pass on a copy.
	Write, NoVerify bool
	// Mutants then keep the scenarios that a later one needs. They are left out if Budget is 0.
	Mutants mutation.Options
}

// Prune plans to remove the findings of the kinds in FailOn. It says which stay, and which verification ran.
func Prune(ctx context.Context, o Options, how Pruning) (*prune.Plan, error) {
	dir := tree.Folder(o.Dir)
	// Two runs may choose other keepers, and then each would remove the other's.
	release, err := o.lockIf(ctx, how.Write, dir)
	if err != nil {
		return nil, err
	}
	defer release()
	originals := prune.Take(o.Project())
	if how.Write {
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
	if o.sayLeft(plan.Left); !how.Write {
		o.sayUnbound(plan)
		return plan, nil
	}
	if how.NoVerify && len(plan.Removed) > 0 {
		o.Say("not verified by a run or by mutants: --no-verify was given")
	}
	trial := func() error { return o.verifyPruning(ctx, plan, v, how.Mutants) }
	if err = plan.Write(dir, !how.NoVerify && len(plan.Removed) > 0, trial); err == nil {
		o.sayUnbound(plan)
	}
	return plan, err
}

func (o *Options) sayUnbound(plan *prune.Plan) {
	for _, b := range plan.Unbound {
		o.Say(b.Where() + ": this binding has no body, and goes with what it binds")
	}
}

func (o *Options) sayLeft(left []pat.Note) {
	for _, n := range left {
		o.Say(fmt.Sprintf("%s (%q) stays: %s", n.Place, n.Name, n.Reason))
	}
}

// verifyPruning runs the pruned suite first, since that is quick, and again if mutants have changed the plan.
func (o *Options) verifyPruning(ctx context.Context, plan *prune.Plan, v *Verdict, mutants mutation.Options) error {
	if err := plan.Verify(ctx, o.Suite(), v.Set); err != nil {
		return err
	}
	mutants.Run = o.Suite()
	kept, summary, err := plan.KeepNeeded(ctx, mutants, v.Set)
	if o.sayLeft(kept); err == nil && len(kept) > 0 && len(plan.Removed) > 0 {
		err = plan.Verify(ctx, o.Suite(), v.Set)
	}
	if err == nil {
		o.Say("verified by a run: the pruned suite passes, and takes the same branches")
		o.Say(summary)
	}
	return err
}

// Fold plans outlines for the project in the folder Dir, and tells left what stays. With write it
// carries the plan out. With verify, if scenarios move or the runner asks for it, the folded suite has
// to pass on a copy first.
func Fold(
	ctx context.Context, o Options, how fold.Options, write, verify bool, left func([]pat.Note),
) (*fold.Plan, error) {
	project := o.Project()
	o.Dir, how.Runners = project.Dir(), o.Runners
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
	for _, b := range plan.Unbound {
		o.Say(b.Where() + ": this binding gives way to one for the outline")
	}
	if left(plan.Left); !write || plan.Outlines == 0 {
		return plan, nil
	}
	r, _, err := o.Runners.Detect(o.Config)
	verify = verify && (len(plan.Moved) > 0 || err == nil && r.TriesFolds)
	return plan, plan.Write(o.Dir, verify, func() error { return plan.Verify(ctx, o.Suite()) })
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
