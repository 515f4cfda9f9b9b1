// Package history asks git which scenarios are new. It compares what scenarios
// say, not the lines that they stand on, so a moved scenario is not new.
package history

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/git"
	"github.com/bddup/bddup/pat"
)

func mergeBase(ctx context.Context, dir, revision string) (string, error) {
	shallow, err := git.Run(ctx, dir, "", "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", fmt.Errorf("--since needs git and a git repository: %w", err)
	}
	base, err := git.Run(ctx, dir, "", "merge-base", "--end-of-options", revision, "HEAD")
	switch {
	case err == nil:
		return strings.TrimSpace(base), nil
	case strings.TrimSpace(shallow) == "true":
		return "", fmt.Errorf("--since %s: this clone is shallow and lacks the merge base; run git fetch --unshallow, or check out with fetch-depth: 0", revision)
	}
	return "", fmt.Errorf("--since %s: it has no merge base with HEAD (%w); check the name, and fetch the branch", revision, err)
}

// Changed returns the scenarios below root, in the work tree, whose steps were
// not there at the merge base of HEAD and a revision.
func Changed(ctx context.Context, root, revision string) (map[pat.Place]bool, error) {
	dir := root
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		dir = filepath.Dir(root)
	}
	base, err := mergeBase(ctx, dir, revision)
	if err != nil {
		return nil, err
	}
	before, err := scenariosAt(ctx, dir, base)
	if err != nil {
		return nil, fmt.Errorf("--since %s: cannot read the old feature files: %w", revision, err)
	}
	now, err := gherkin.Load(root)
	if err != nil {
		return nil, err
	}
	changed := map[pat.Place]bool{}
	for _, s := range unmatched(now.Scenarios, before) {
		changed[pat.Place{File: s.File, Line: s.Line, Name: s.Name}] = true
	}
	return changed, nil
}

// unmatched pairs each old scenario with one of today's that has its steps,
// the likest first, and returns today's that are left.
func unmatched(now, before []gherkin.Scenario) []gherkin.Scenario {
	for _, likeness := range []func(gherkin.Scenario) [3]string{
		func(s gherkin.Scenario) [3]string { return [3]string{s.Key(), s.Name, s.File} },
		func(s gherkin.Scenario) [3]string { return [3]string{s.Key(), s.Name} },
		func(s gherkin.Scenario) [3]string { return [3]string{s.Key(), "", s.File} },
		func(s gherkin.Scenario) [3]string { return [3]string{s.Key()} },
	} {
		old := map[[3]string][]gherkin.Scenario{}
		for _, s := range before {
			old[likeness(s)] = append(old[likeness(s)], s)
		}
		var rest []gherkin.Scenario
		for _, s := range now {
			if key := likeness(s); len(old[key]) > 0 {
				old[key] = old[key][1:]
			} else {
				rest = append(rest, s)
			}
		}
		now, before = rest, nil
		for _, left := range old {
			before = append(before, left...)
		}
	}
	return now
}

// scenariosAt reads the feature files of a commit. One that did not parse then had no scenarios.
func scenariosAt(ctx context.Context, dir, commit string) ([]gherkin.Scenario, error) {
	listing, err := git.Run(ctx, dir, "", "ls-tree", "-r", "-z", commit)
	if err != nil {
		return nil, err
	}
	var names []string
	var objects strings.Builder
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "blob" && strings.HasSuffix(name, ".feature") {
			names = append(names, name)
			objects.WriteString(fields[2] + "\n")
		}
	}
	contents, err := git.Run(ctx, dir, objects.String(), "cat-file", "--batch=%(objectsize)")
	var scenarios []gherkin.Scenario
	for i := 0; i < len(names) && err == nil; i++ {
		header, rest, _ := strings.Cut(contents, "\n")
		size, bad := strconv.Atoi(header)
		if bad != nil || size >= len(rest) {
			return nil, fmt.Errorf("git has no content for %s", names[i])
		}
		file, _ := gherkin.Parse(names[i], []byte(rest[:size]))
		scenarios, contents = append(scenarios, file.Scenarios...), rest[size+1:]
	}
	return scenarios, err
}
