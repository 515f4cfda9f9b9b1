package history

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bddup/bddup/internal/sys/git"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/store/sources"
)

// MadeByCode takes findings between old scenarios, and returns the redundant ones that the code of the
// base did not make so. If code has changed, compare gets just those scenarios in a copy with the old code.
func (c *Changes) MadeByCode(
	ctx context.Context, old []pat.Finding, o record.Options, compare func(record.Options) (*pat.Result, error),
) (map[pat.Place]bool, error) {
	old = slices.DeleteFunc(slices.Clone(old), c.isVerbatim)
	if len(old) == 0 {
		return nil, nil
	}
	root := o.Runners.BuildRoot(o.Dir)
	edits, err := c.editedCode(ctx, sources.Project{Dir: root, Runners: o.Runners})
	if len(edits) == 0 || err != nil {
		return nil, err
	}
	work, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer work.Remove()
	copied, err := o.MoveToCopy(work.Path)
	if err == nil {
		err = revert(ctx, root, copied, edits)
	}
	if err != nil {
		return nil, err
	}
	wanted := map[site]bool{}
	for _, f := range old {
		wanted[site{f.Redundant.File, f.Redundant.Line}], wanted[site{f.Keep.File, f.Keep.Line}] = true, true
	}
	o.Only = func(all []trace.Scenario) ([]trace.Scenario, error) {
		return slices.DeleteFunc(all, func(s trace.Scenario) bool { return !wanted[site{s.File, s.Line}] }), nil
	}
	before, err := compare(o)
	if err != nil {
		return nil, err
	}
	return absentFrom(before, old), nil
}

// isVerbatim reports whether a finding holds by the text alone, and so under any glue.
func (c *Changes) isVerbatim(f pat.Finding) bool {
	a, b := c.bySite[c.siteOf(f.Redundant)], c.bySite[c.siteOf(f.Keep)]
	return a != nil && b != nil && startsWith(b.now, a.now)
}

// absentFrom allows for another keeper. A scenario that failed tells nothing, since it may need one that was left out.
func absentFrom(before *pat.Result, findings []pat.Finding) map[pat.Place]bool {
	keeper, failed, absent := map[pat.Place]pat.Place{}, map[pat.Place]bool{}, map[pat.Place]bool{}
	for _, f := range before.Findings {
		if f.Gates || f.Unsettled {
			keeper[f.Redundant] = f.Keep
		}
	}
	for _, n := range before.Skipped {
		failed[n.Place] = n.Reason == string(trace.Failed)
	}
	for _, f := range findings {
		_, wasRedundant := keeper[f.Redundant]
		absent[f.Redundant] = !wasRedundant && keeper[f.Keep] != f.Redundant && !failed[f.Redundant] && !failed[f.Keep]
	}
	return absent
}

// rawDiff matches the old mode, the old object and the path of a file in git's raw diff.
var rawDiff = regexp.MustCompile(`:(100...|000000) \d+ (\w+) \w+ \w+\x00([^\x00]+)\x00`)

// editedCode lists, as they were at the base, the sources other than features that have changed.
func (c *Changes) editedCode(ctx context.Context, p sources.Project) (edits []entry, err error) {
	diff, err := git.Run(ctx, p.Dir, "",
		"diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", c.base, "--")
	for _, m := range rawDiff.FindAllStringSubmatch(diff, -1) {
		if p.Counts(m[3], true) {
			edits = append(edits, entry{mode: m[1], object: m[2], path: m[3]})
		}
	}
	untracked, listErr := git.Run(ctx, p.Dir, "", "ls-files", "-z", "--others", "--exclude-standard")
	own := p.Files(ctx, nil) // git may not have been told to ignore installed packages
	for name := range strings.SplitSeq(untracked, "\x00") {
		if _, isOwn := slices.BinarySearch(own, name); isOwn {
			edits = slices.Insert(edits, 0, entry{mode: absentMode, path: name})
		}
	}
	return slices.DeleteFunc(edits, func(e entry) bool { return sources.IsFeature(e.path) }), errors.Join(err, listErr)
}

// revert follows no link that leaves the copy.
func revert(ctx context.Context, root, copied string, edits []entry) error {
	folder, err := os.OpenRoot(copied)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // its files are closed
	for _, e := range edits {
		if err := folder.RemoveAll(e.path); err != nil {
			return err
		}
		if e.mode == absentMode {
			continue
		}
		content, err := git.Run(ctx, root, "", "cat-file", "blob", e.object)
		if err = errors.Join(err, folder.MkdirAll(filepath.Dir(e.path), 0o700)); err != nil {
			return err
		}
		if err := folder.WriteFile(e.path, []byte(content), 0o700); err != nil { // it may be a script
			return err
		}
	}
	return nil
}
