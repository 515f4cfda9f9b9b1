package minimize

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/check/prune"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// The files that do not depend on the runner.
const (
	ScriptFile = "run.sh"
	patchFile  = "spare.patch"
)

// Written says how to run the set without bddup.
type Written struct {
	// Script runs it from any folder, and Command from the project's. Script is relative to that.
	Script  string `json:"script"`
	Command string `json:"command"`
	// Patched is set if the runner has no form for this set. It says why.
	Patched string `json:"patched,omitempty"`
}

// writer finds a form that runs exactly the set. It writes none that it has not seen to do so.
type writer struct {
	*suite
	run       record.Options
	originals *prune.Originals
	folder    string
	// unchanged is the script's condition, made before the long run.
	unchanged string
}

func (w *writer) write(ctx context.Context) (*Written, error) {
	r, _, err := w.run.Runners.Detect(w.run.Config)
	if err != nil {
		return nil, err
	}
	whole, folder := w.run.Command, tree.Relative(w.run.Dir, w.folder)
	if len(whole) == 0 && r.Plain != nil {
		whole = r.Plain(w.run.Dir)
	}
	written := &Written{Script: path.Join(folder, ScriptFile)}
	form := runner.Selection{Command: whole}
	if len(w.spare()) > 0 {
		if form, err = w.native(ctx, r, folder); err != nil && ctx.Err() == nil {
			written.Patched = err.Error()
			form, err = w.patch(ctx, whole)
		}
		if err != nil {
			return nil, fmt.Errorf("the set was not written: %w", err)
		}
	}
	written.Command = cmp.Or(form.Shell, inert.Shell(form.Command...))
	s := script{
		project: tree.Relative(w.folder, w.run.Dir), unchanged: w.unchanged,
		set: written.Command, whole: inert.Shell(whole...), patches: form.Files[patchFile] != nil,
	}
	if s.patches {
		written.Command = inert.Shell("git", "apply", path.Join(folder, patchFile)) + " && " + cmp.Or(s.set, "...")
	}
	return written, cmp.Or(save(w.folder, form.Files), save(w.folder, map[string][]byte{ScriptFile: s.text()}))
}

func save(folder string, files map[string][]byte) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := atomicfile.WriteBytes(filepath.Join(folder, name), files[name]); err != nil {
			return err
		}
	}
	return nil
}

// native returns the runner's own form, once a trial of it has run the set and nothing else.
func (w *writer) native(ctx context.Context, r *runner.Runner, folder string) (none runner.Selection, err error) {
	if r.Select == nil {
		return none, fmt.Errorf("%s cannot be given a list of scenarios", r.Name)
	}
	work, err := scratch.NewPlain()
	if err != nil {
		return none, err
	}
	defer work.Remove()
	choices := w.choices()
	trial, err := r.Select(w.run.Config, choices, filepath.ToSlash(work.Path))
	if err != nil {
		return none, err
	}
	if err := save(work.Path, trial.Files); err != nil {
		return none, err
	}
	o := w.run
	o.Command = trial.Command
	run, err := runToEnd(ctx, o)
	if err == nil {
		err = w.isExactly(run)
	}
	if err != nil {
		return none, fmt.Errorf("%s's own form was tried, but %w", r.Name, err)
	}
	return r.Select(w.run.Config, choices, folder)
}

func (w *writer) choices() (choices []runner.Choice) {
	for _, e := range w.set.Scenarios {
		if i, known := w.index[siteOf(e)]; e.Look == 1 {
			keep := !known || w.scenarios[i].keep
			choices = append(choices, runner.Choice{
				File: e.File, Line: e.Line, Name: e.Name, Suite: e.Suite, Dir: e.Dir, Keep: keep,
			})
		}
	}
	return choices
}

// isExactly returns an error unless the spare scenarios did not run, and all others ended as before.
func (w *writer) isExactly(run *trace.Set) error {
	type ending struct {
		pat.Place
		trace.Status
	}
	extra := map[ending]int{}
	count := func(e trace.Scenario, n int) {
		if e.Look == 1 && e.Status != trace.NotRun && e.Status != trace.Skipped {
			extra[ending{pat.Place{File: e.File, Line: e.Line}, e.Status}] += n
		}
	}
	for _, e := range run.Scenarios {
		count(e, 1)
	}
	for _, e := range w.set.Scenarios {
		if i, known := w.index[siteOf(e)]; !known || w.scenarios[i].keep {
			count(e, -1)
		}
	}
	for _, e := range slices.Concat(run.Scenarios, w.set.Scenarios) {
		place := pat.Place{File: e.File, Line: e.Line}
		if n := extra[ending{place, e.Status}]; n > 0 {
			return fmt.Errorf("%s ran where it should not, or ended in another way (%s)", place, e.Status)
		} else if n < 0 {
			return fmt.Errorf("%s did not run", place)
		}
	}
	if run.CommandFailed && !w.set.CommandFailed {
		return errors.New("the test command failed")
	}
	return nil
}

// patch returns a patch that takes the spare scenarios out of the feature files, once the patched suite
// has passed on a copy. A suite that names its files may need them all, and then keeps a scenario of each.
func (w *writer) patch(ctx context.Context, whole []string) (none runner.Selection, err error) {
	for _, sc := range w.scenarios {
		if !sc.keep && !w.originals.CanEdit(sc.File) {
			w.hold(sc.site(), "it cannot be left out, since it is in no feature file of the project's")
		}
	}
	plan, err := w.tryPatch(ctx)
	if err != nil && ctx.Err() == nil && plan != nil && len(plan.Emptied()) > 0 {
		for _, file := range plan.Emptied() {
			if i := slices.IndexFunc(w.scenarios, func(sc scenario) bool { return sc.File == file }); i >= 0 {
				w.hold(w.scenarios[i].site(), "the suite does not run without its feature file")
			}
		}
		plan, err = w.tryPatch(ctx)
	}
	if err != nil {
		return none, err
	}
	var patch bytes.Buffer
	if err = plan.Diff(&patch, ""); patch.Len() == 0 {
		return runner.Selection{Command: whole}, err
	}
	return runner.Selection{Files: map[string][]byte{patchFile: patch.Bytes()}, Command: whole}, err
}

func (w *writer) tryPatch(ctx context.Context) (*prune.Plan, error) {
	var spare []pat.Place
	for _, sc := range w.scenarios {
		if !sc.keep {
			spare = append(spare, sc.Place)
		}
	}
	plan, err := prune.Without(w.originals, spare, w.run.Runners)
	if err != nil {
		return nil, err
	}
	for _, n := range plan.Left {
		w.hold(scenario{Place: n.Place}.site(), n.Reason)
	}
	return plan, plan.Verify(ctx, quiet(w.run), w.set)
}
