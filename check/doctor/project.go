package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace/runner"
)

// features reads the feature files. Unless bddup needs them itself, it is the
// runner that chooses them: it may have others, and need not read test data.
func (r *Report) features(project *gherkin.Project, needed bool) {
	files, _ := project.Find() // Load has the same error
	features, err := project.Load()
	item := runner.Item{Name: "features", Status: runner.OK}
	item.Detail = words.Plural(len(features.Scenarios), "scenario") + " in " + words.Plural(len(files), "feature file")
	switch {
	case err != nil:
		item.Status, item.Detail = runner.Warning, item.Detail+"; fix these:"
		errs := []error{err}
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			errs = joined.Unwrap()
		}
		for _, err := range errs {
			item.List = append(item.List, err.Error())
			p, ok := errors.AsType[*gherkin.Problem](err)
			if needed || !ok || slices.Contains(files, p.File) && !strings.Contains("/"+p.File, "/testdata/") {
				item.Status = runner.Problem
			}
		}
	case len(features.Scenarios) == 0 && needed:
		item.Status, item.Detail = runner.Problem, item.Detail+"; give a folder with .feature files"
	case len(features.Scenarios) == 0:
		item.Status = runner.Warning
		item.Detail += "; unless the suite has its scenarios elsewhere, give the folder that holds them too"
	case len(features.Warnings) > 0:
		item.Status, item.Detail = runner.Warning, item.Detail+"; look at these:"
	}
	for _, w := range features.Warnings {
		item.List = append(item.List, w.Error())
	}
	r.Add(item)
}

// git looks at what --since needs. The rest of a check does without.
func (r *Report) git(ctx context.Context, dir string) {
	item, err := runner.Program(ctx, "git", "git", dir, "--version")
	if err != nil {
		r.Addf("git", runner.Warning, "%v; only --since needs it: install git (apt install git, brew install git)", err)
		return
	}
	out, err := exec.CommandContext(ctx, "git", "-C", dir, "rev-parse", "--is-shallow-repository").CombinedOutput()
	switch answer := strings.TrimSpace(string(out)); {
	case err != nil:
		answer, _, _ = strings.Cut(strings.TrimPrefix(answer, "fatal: "), "\n")
		item.Status, item.Detail = runner.Warning, item.Detail+"; "+answer+"; only --since needs a clone"
	case strings.HasSuffix(answer, "true"):
		item.Status = runner.Warning
		item.Detail += "; the clone is shallow, so --since may lack the merge base: run git fetch --unshallow, " +
			"or check out with fetch-depth: 0"
	default:
		item.Detail += "; the clone has its whole history"
	}
	r.Add(item)
}

// cache writes to bddup's cache, which only tracing needs.
func (r *Report) cache(needed bool) {
	dir, err := cache.Folder("index")
	if err == nil {
		var probe *scratch.Dir
		if probe, err = scratch.Beside(filepath.Join(dir, "entry")); err == nil {
			err = probe.Room()
			probe.Remove()
		}
		if err != nil {
			err = fmt.Errorf("%w; set BDDUP_CACHE to a writable folder", err)
		}
	}
	dir = filepath.Dir(dir)
	asked := os.Getenv("BDDUP_CACHE")
	switch wanted, _ := filepath.Abs(asked); {
	case err != nil && needed:
		r.Addf("cache", runner.Problem, "%v", err)
	case err != nil:
		r.Addf("cache", runner.Warning, "%v", err)
	case asked != "" && wanted != dir:
		r.Addf("cache", runner.Warning, "%s cannot be written, so %s is used; set BDDUP_CACHE to a writable folder",
			asked, dir)
	default:
		r.Addf("cache", runner.OK, "%s is writable", dir)
	}
}
