package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/internal/sys/cache"
	"github.com/bddup/bddup/internal/sys/scratch"
)

// Features reads the feature files. Unless bddup needs them itself, it is the
// runner that chooses them: it may have others, and need not read test data.
func (r *Report) Features(project *gherkin.Project, needed bool) {
	files, _ := project.Find() // Load has the same error
	features, err := project.Load()
	item := Item{Name: "features", Status: OK, Detail: words.Plural(len(features.Scenarios), "scenario") + " in " + words.Plural(len(files), "feature file")}
	switch {
	case err != nil:
		item.Status, item.Detail = Warning, item.Detail+"; fix these:"
		errs := []error{err}
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			errs = joined.Unwrap()
		}
		for _, err := range errs {
			item.List = append(item.List, err.Error())
			if p, ok := errors.AsType[*gherkin.Problem](err); needed || !ok || slices.Contains(files, p.File) && !strings.Contains("/"+p.File, "/testdata/") {
				item.Status = Problem
			}
		}
	case len(features.Scenarios) == 0 && needed:
		item.Status, item.Detail = Problem, item.Detail+"; give a folder with .feature files"
	case len(features.Scenarios) == 0:
		item.Status, item.Detail = Warning, item.Detail+"; unless the suite has its scenarios elsewhere, give the folder that holds them too"
	case len(features.Warnings) > 0:
		item.Status, item.Detail = Warning, item.Detail+"; look at these:"
	}
	for _, w := range features.Warnings {
		item.List = append(item.List, w.Error())
	}
	r.Add(item)
}

// Git looks at what --since needs. The rest of a check does without.
func (r *Report) Git(ctx context.Context, dir string) {
	item, err := Program(ctx, "git", "git", dir, "--version")
	if err != nil {
		r.Addf("git", Warning, "%v; only --since needs it: install git (apt install git, brew install git)", err)
		return
	}
	out, err := exec.CommandContext(ctx, "git", "-C", dir, "rev-parse", "--is-shallow-repository").CombinedOutput()
	switch answer := strings.TrimSpace(string(out)); {
	case err != nil:
		answer, _, _ = strings.Cut(strings.TrimPrefix(answer, "fatal: "), "\n")
		item.Status, item.Detail = Warning, fmt.Sprintf("%s; %s; only --since needs a clone", item.Detail, answer)
	case strings.HasSuffix(answer, "true"):
		item.Status = Warning
		item.Detail += "; the clone is shallow, so --since may lack the merge base: run git fetch --unshallow, or check out with fetch-depth: 0"
	default:
		item.Detail += "; the clone has its whole history"
	}
	r.Add(item)
}

// Cache writes to bddup's cache, which only tracing needs.
func (r *Report) Cache(needed bool) {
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
		r.Addf("cache", Problem, "%v", err)
	case err != nil:
		r.Addf("cache", Warning, "%v", err)
	case asked != "" && wanted != dir:
		r.Addf("cache", Warning, "%s cannot be written, so %s is used; set BDDUP_CACHE to a writable folder", asked, dir)
	default:
		r.Addf("cache", OK, "%s is writable", dir)
	}
}

var versionLine = regexp.MustCompile(`(?m)^(?:\w+ version|javac|Apache Maven|Gradle) (?:go|")?(\d[\w.+-]*)`)

// Program asks a program for its version, in dir.
func Program(ctx context.Context, name, program, dir string, args ...string) (Item, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return Item{}, fmt.Errorf("%s is not on PATH", program)
	}
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		return Item{}, fmt.Errorf("%s does not start (%s)", path, cmp.Or(strings.TrimSpace(string(out[max(0, len(out)-1000):])), err.Error()))
	}
	item := Item{Name: name, Status: OK}
	if m := versionLine.FindSubmatch(colours.ReplaceAll(out, nil)); m != nil {
		item.Version = string(m[1])
	}
	item.Detail = fmt.Sprintf("%s (%s)", cmp.Or(item.Version, "unknown version"), path)
	return item, nil
}

var colours = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Command adds a test command that would run in dir, for the project in root.
func (r *Report) Command(args []string, dir, root string) {
	program := args[0]
	if !filepath.IsAbs(program) && filepath.Base(program) != program {
		program = filepath.Join(dir, program)
	}
	if _, err := exec.LookPath(program); err != nil {
		r.Addf("command", Problem, "cannot run %s: %v; install it, make it executable, or give another command after --", args[0], errors.Unwrap(err))
		return
	}
	detail := inert.Shell(args...)
	if dir != root {
		detail += " (in " + Relative(root, dir) + ")"
	}
	r.Addf("command", OK, "%s", detail)
}

// Relative spells a path as a command in root would.
func Relative(root, path string) string {
	rel, err := filepath.Rel(root, path)
	switch {
	case err != nil:
		return path
	case rel != "." && filepath.IsLocal(rel):
		return "./" + filepath.ToSlash(rel)
	}
	return filepath.ToSlash(rel)
}
