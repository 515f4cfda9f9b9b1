package equiv

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"

	"github.com/bddup/bddup/clone/equiv/subject"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/cache"
)

var notInNames = regexp.MustCompile(`\W`)

// writeTests gives each member a test, of the inputs on which it agreed with others.
func (s *search) writeTests(ctx context.Context, g *group) error {
	if !s.Tests {
		return nil
	}
	const mostInputs = 150
	inputs := map[*member][]subject.Input{}
	for i, b := range g.members {
		for _, a := range g.members[:i] {
			for _, in := range b.findings[a].examples {
				inputs[a], inputs[b] = append(inputs[a], in), append(inputs[b], in.Reordered(b.findings[a].Order))
			}
		}
	}
	return s.parallel(ctx, len(g.members), func(i int) error {
		m := g.members[i]
		own := subject.Distinct(inputs[m])
		if len(own) == 0 {
			return nil
		}
		name := notInNames.ReplaceAllString(m.Name, "_") + "_" + cache.Key(where(m.Place))[:6]
		files, err := m.Test(ctx, name, own[:min(mostInputs, len(own))])
		s.mu.Lock()
		defer s.mu.Unlock()
		s.result.tests[m.Function] = files
		return err
	})
}

// CheckTestFolder refuses a folder for ExportTests that holds anything, since files in it would be replaced.
func CheckTestFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 || err != nil && !os.IsNotExist(err) {
		return fmt.Errorf("--export-tests %s: it is not an empty folder; name a new one", dir)
	}
	return nil
}

// ExportTests writes the tests of the groups of alike functions. The run must have had Options.Tests.
func (r *Result) ExportTests(dir string) error {
	all := map[string]string{}
	for _, g := range r.groups() {
		for _, f := range g.Functions {
			if files := r.tests[f.function]; files != nil {
				maps.Copy(all, files(g.Group))
			}
		}
	}
	for name, text := range all {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(path, []byte(text)); err != nil {
			return err
		}
	}
	return nil
}
