package doctor

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/internal/config"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

// Examine looks at all that a check with these options would use. Misconfigured is
// the fault of the project's configuration file, if it has one.
func Examine(ctx context.Context, o check.Options, version string, misconfigured error) *Report {
	r, dir := &Report{}, tree.Folder(o.Dir)
	detail := fmt.Sprintf("%s (%s/%s)", version, runtime.GOOS, runtime.GOARCH)
	r.Add(runner.Item{Name: "bddup", Status: runner.OK, Version: version, Detail: detail})
	switch {
	case r.failed("configuration", misconfigured):
	case tree.HasAny(dir, config.Name):
		r.Addf("configuration", runner.OK, "%s is valid", config.Name)
	default:
		r.Addf("configuration", runner.OK, "no %s, so flags and defaults apply", config.Name)
	}
	r.Addf("mode", runner.OK, "%s", o.Mode)
	r.baseline(&o)
	r.features(o.Project(), o.Mode == check.Static)
	runs := o.Mode != check.Static && len(o.Traces) == 0
	if runs {
		r.runner(ctx, &o)
	} else {
		r.Addf("runner", runner.OK, "none is needed, because nothing is run")
	}
	if len(o.Traces) > 0 && !r.failed("traces", o.CheckTraces(ctx)) {
		r.Addf("traces", runner.OK, "%s read", words.Plural(len(o.Traces), "file"))
	}
	r.git(ctx, dir)
	if changes, err := o.Changes(ctx); !r.failed("since", err) && changes != nil {
		r.Addf("since", runner.OK, "%s added or changed since %s", words.Plural(changes.Count(), "scenario"), o.Since)
	}
	r.cache(runs)
	return r
}

// failed adds an error as a problem, and reports whether there is one.
func (r *Report) failed(name string, err error) bool {
	if err != nil {
		r.Addf(name, runner.Problem, "%v", err)
	}
	return err != nil
}

func (r *Report) baseline(o *check.Options) {
	name := baseline.Name
	if path, err := filepath.Abs(o.Baseline); err == nil && o.Baseline != "" {
		name = runner.Relative(tree.Folder(o.Dir), path)
	}
	switch accepted, err := o.Accepted(); {
	case r.failed("baseline", err):
	case o.NoBaseline:
		r.Addf("baseline", runner.OK, "none is read, because of --no-baseline")
	case accepted == nil:
		r.Addf("baseline", runner.OK, "none; bddup baseline accepts today's findings")
	case accepted.Mode != o.Mode:
		r.Addf("baseline", runner.Warning, "%s is for --mode %s, so it accepts nothing here; "+
			"use that mode, or run bddup baseline again", name, accepted.Mode)
	default:
		findings := words.Plural(len(accepted.Findings), "finding")
		r.Addf("baseline", runner.OK, "%s accepts %s in %s mode", name, findings, accepted.Mode)
	}
}

func (r *Report) runner(ctx context.Context, o *check.Options) {
	found, suite, err := o.Runners.Detect(o.Suite().Config)
	if r.failed("runner", err) {
		return
	}
	r.Addf("runner", runner.OK, "%s", found.Name)
	dir, err := scratch.New()
	if r.failed("temporary", err) {
		return
	}
	defer dir.Remove()
	if err := dir.Room(); err != nil {
		r.failed("temporary", scratch.NoRoom(err))
		return
	}
	ctx, cancel := o.WithTimeout(ctx)
	defer cancel()
	suite.Examine(ctx, o.Suite().Config, dir.Path, &r.Checklist)
}
