// Package history asks git which pairs of scenarios a change has made. It compares what
// scenarios say, not where they stand, so a moved scenario is not new. Whether a
// change to the code has joined two old scenarios, only a run of the old code can tell.
package history

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
)

// Changes tie the scenarios in the work tree to those of an earlier commit.
type Changes struct {
	dir, base string
	counting  func(tags []string) []string
	bySite    map[site]*lineage
	real      map[string]string
}

// A site has a path without links, since a runner may reach a file by another than bddup does.
type site struct {
	file string
	line int
}

// A lineage is a scenario with what it was.
type lineage struct {
	now *gherkin.Scenario
	// before had the same steps. Without one, edited had the same title. Both may be nil.
	before, edited *gherkin.Scenario
}

// Since compares a project's work tree with the merge base of HEAD and a revision.
func Since(ctx context.Context, project *gherkin.Project, revision string, o pat.Options) (*Changes, error) {
	old, err := ReadOld(ctx, project, revision, nil)
	if err != nil {
		return nil, err
	}
	now, err := project.Load()
	if err != nil {
		return nil, err
	}
	return old.Changes(now.Scenarios, o), nil
}

func (c *Changes) siteOf(p pat.Place) site {
	if c.real[p.File] == "" {
		c.real[p.File] = tree.RealPath(filepath.Join(c.dir, p.File))
	}
	return site{c.real[p.File], p.Line}
}

// Count returns the number of scenarios that were added or changed.
func (c *Changes) Count() (n int) {
	for _, l := range c.bySite {
		if c.isNew(l) {
			n++
		}
	}
	return n
}

// IsNew reports whether a scenario was added, or changed in anything that decides a verdict.
func (c *Changes) IsNew(p pat.Place) bool { return c.isNew(c.bySite[c.siteOf(p)]) }

func (c *Changes) isNew(l *lineage) bool {
	return l != nil && (l.before == nil || !c.sameTags(l.now, l.before) || !sameContext(l.now, l.before))
}

func (c *Changes) sameTags(a, b *gherkin.Scenario) bool {
	return slices.Equal(c.counting(a.Tags), c.counting(b.Tags))
}

func sameContext(a, b *gherkin.Scenario) bool { return a.Context() == b.Context() }

// Made reports whether the change has made a finding, through either of its scenarios.
func (c *Changes) Made(f pat.Finding) bool {
	a, b := c.bySite[c.siteOf(f.Redundant)], c.bySite[c.siteOf(f.Keep)]
	switch {
	case a == nil || b == nil:
		return c.isNew(a) || c.isNew(b)
	case a.before == nil:
		return true
	case b.before == nil:
		return c.isNew(a) || b.edited == nil || !startsWith(b.edited, a.before) || !c.sameTags(b.edited, a.before)
	case slices.Contains(a.before.Tags, pat.KeepTag):
		return true
	}
	// What changed in both alike, such as a tag on their feature, did not join them.
	joined := func(same func(a, b *gherkin.Scenario) bool) bool {
		return !same(a.before, b.before) && (!same(a.now, a.before) || !same(b.now, b.before))
	}
	return joined(c.sameTags) || joined(sameContext)
}

// startsWith reports whether long opens with the steps of short.
func startsWith(long, short *gherkin.Scenario) bool {
	n := len(short.Steps)
	return len(long.Steps) >= n && gherkin.Scenario{Steps: long.Steps[:n]}.Key() == short.Key()
}
