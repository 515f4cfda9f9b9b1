package history

import (
	"context"
	"fmt"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
)

// Old is a project's scenarios as of an earlier commit. It is safe for concurrent use.
type Old struct {
	dir, base  string
	scenarios  []gherkin.Scenario
	likenesses []likeness
}

// ReadOld reads the scenarios at the merge base of HEAD and a revision. It returns known,
// which may be nil, if that is of the same commit.
func ReadOld(ctx context.Context, project *gherkin.Project, revision string, known *Old) (*Old, error) {
	base, err := mergeBase(ctx, project.Dir(), revision)
	if err != nil {
		return nil, err
	}
	if known != nil && known.base == base {
		return known, nil
	}
	old := &Old{dir: project.Dir(), base: base}
	if old.scenarios, err = scenariosAt(ctx, project, base); err != nil {
		return nil, fmt.Errorf("--since %s: cannot read the old feature files: %w", revision, err)
	}
	for i := range old.scenarios {
		old.likenesses = append(old.likenesses, likenessOf(&old.scenarios[i]))
	}
	return old, nil
}

// Changes ties scenarios to the old ones. They may be few, if they are all that have their steps.
func (old *Old) Changes(now []gherkin.Scenario, o pat.Options) *Changes {
	sought := map[likeness]bool{}
	for i := range now {
		sought[likeness{steps: now[i].Key()}], sought[likeness{name: now[i].Name, file: now[i].File}] = true, true
	}
	var before []gherkin.Scenario
	for i, l := range old.likenesses {
		if sought[likeness{steps: l.steps}] || sought[likeness{name: l.name, file: l.file}] {
			before = append(before, old.scenarios[i])
		}
	}
	c := &Changes{old.dir, old.base, o.CountingTags(), map[site]*lineage{}, map[string]string{}}
	for _, l := range match(now, before) {
		c.bySite[c.siteOf(pat.Place{File: l.now.File, Line: l.now.Line})] = l
	}
	return c
}
