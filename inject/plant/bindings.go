package plant

import (
	"slices"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/runner"
)

// HasBody reports whether code names a scenario, and may do more than bind it. A copy would do less.
func (s *Site) HasBody(scenario gherkin.Scenario) bool {
	return slices.ContainsFunc(s.bindings.Of(scenario), func(b runner.Binding) bool { return !b.Bare })
}

// Bind makes whatever binds an old scenario by its title bind a new one too, in the same file or one beside it.
func (c *Changes) Bind(old gherkin.Scenario, file, title string) error {
	return c.bindLike(c.site.bindings.Of(old), file, title)
}

func (c *Changes) bindLike(bindings []runner.Binding, file, title string) error {
	for _, b := range bindings {
		if b.Like == nil || b.Like(file, title) == "" {
			continue // the scenario is then reported as not run
		}
		source, err := c.Read(b.File)
		if err != nil {
			return err
		}
		c.files[b.File] = b.Add(source, b.Like(file, title))
	}
	return nil
}
