package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/store/sources"
)

// featureFlags adds the flags of every command that reads feature files.
func featureFlags(flags *pflag.FlagSet, o *gherkin.Options) {
	flags.StringSliceVar(&o.Exclude, "exclude", nil, "feature files and folders to leave out, as globs from DIR")
	flags.StringVar(&o.Language, "language", "", `the dialect of the feature files that have no "# language:" line`)
}

func validFeatureOptions(o gherkin.Options) error {
	for _, glob := range o.Exclude {
		if err := gherkin.CheckExclude(glob); err != nil {
			return fmt.Errorf("--exclude %w", err)
		}
	}
	if err := gherkin.CheckLanguage(o.Language); err != nil && o.Language != "" {
		return fmt.Errorf("--language %w", err)
	}
	return nil
}

// project returns the feature files that a comparison is about.
func (c *comparison) project() *gherkin.Project { return gherkin.Open(c.Dir, c.features) }

// included returns a set without the excluded scenarios, which the runner may have run all the same.
func (c *comparison) included(set *trace.Set) *trace.Set {
	if len(c.features.Exclude) == 0 {
		return set
	}
	rest := *set
	rest.Scenarios = slices.DeleteFunc(slices.Clone(set.Scenarios), func(s trace.Scenario) bool {
		return c.features.Excludes(s.File)
	})
	return &rest
}

func (c *comparison) sources() sources.Project {
	return sources.Project{Dir: c.Dir, Runners: c.Runners}
}
