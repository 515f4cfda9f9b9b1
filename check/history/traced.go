package history

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/bddup/bddup/internal/sys/git"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/store/sources"
)

// WasTraced reports whether some sources, of which the given ones have changed since, are the code of the base.
func (c *Changes) WasTraced(ctx context.Context, p sources.Project, traced trace.Sources, changed []string) bool {
	root := p.Runners.BuildRoot(p.Dir)
	edits, err := c.editedCode(ctx, sources.Project{Dir: root, Runners: p.Runners})
	changed = slices.DeleteFunc(slices.Clone(changed), sources.IsFeature)
	if err != nil || len(edits) != len(changed) {
		return false
	}
	for _, e := range edits {
		file, sum := tree.Relative(p.Dir, filepath.Join(root, e.path)), ""
		if e.mode != absentMode {
			content, err := git.Run(ctx, root, "", "cat-file", "blob", e.object)
			if sum = sources.Digest([]byte(content)); err != nil {
				return false
			}
		}
		if traced.Files[file] != sum || !slices.Contains(changed, file) {
			return false
		}
	}
	return true
}
