package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/trace/record"
)

// compareFlags adds the flags of every command that compares scenarios.
func (a *app) compareFlags(flags *pflag.FlagSet, o *check.Options) {
	flags.StringVar(&o.Mode, "mode", check.Semantic,
		"semantic, paper (call signatures only) or static (equal steps; runs nothing)")
	flags.StringArrayVar(&o.Traces, "traces", nil, "use stored traces, and run only what has changed; more files may follow")
	flags.BoolVar(&o.Gaps, "gaps", false, "in paper mode, let one trace be any subsequence of another")
	ignoreTagsFlag(flags, &o.IgnoreTags)
	a.traceFlags(flags, o)
}

func ignoreTagsFlag(flags *pflag.FlagSet, globs *[]string) {
	flags.StringSliceVar(globs, "ignore-tags", nil,
		"tags in which a duplicate may differ from its keeper, such as '@JIRA-*'")
}

const baselineUsage = "the file of accepted findings (default DIR/" + baseline.Name + ")"

func gateFlags(flags *pflag.FlagSet, g *check.Gate) {
	ageFlags(flags, g)
	flags.StringSliceVar(&g.FailOn, "fail-on", check.ProvableKinds, "the kinds of finding that exit with 1, or none")
}

// ageFlags adds the flags that tell old scenarios from new ones.
func ageFlags(flags *pflag.FlagSet, g *check.Gate) {
	flags.StringVar(&g.Baseline, "baseline", "", baselineUsage)
	flags.BoolVar(&g.NoBaseline, "no-baseline", false, "ignore the baseline")
	flags.StringVar(&g.Since, "since", "", "gate only on pairs that are new since the merge base with this revision")
}

// traceFlags adds the flags of every command that traces a whole suite.
func (a *app) traceFlags(flags *pflag.FlagSet, o *check.Options) {
	o.Program = program
	flags.BoolVar(&o.Strict, "strict", false, "exit with 2 if a scenario failed, is pending or undefined, or never ran")
	featureFlags(flags, &o.Features)
	a.recordFlags(flags, &o.Options)
}

// recordFlags adds the flags of every command that runs a suite, and shows the run on standard error.
func (a *app) recordFlags(flags *pflag.FlagSet, o *record.Options) {
	a.runFlags(flags, o)
	flags.StringSliceVar(&o.API, "api", nil,
		"packages, files or classes whose public functions are the public API (default: all that is not glue)")
	flags.StringSliceVar(&o.Glue, "glue", nil,
		"packages, files or classes that are test code, besides those that bddup recognises")
	flags.BoolVar(&o.Isolate, "isolate", false, "run each scenario in a fresh process")
}

// runFlags adds the flags of every command that starts the test command.
func (a *app) runFlags(flags *pflag.FlagSet, o *record.Options) {
	o.Runners, o.Output = runners, a.stderr
	if width := terminalWidth(a.stderr); width > 0 {
		o.Progress = (&progress{out: a.stderr, width: width}).show
	}
	flags.DurationVar(&o.Timeout, "timeout", 0, "stop after this long, such as 90s or 10m, and keep what has finished")
	flags.BoolVarP(&o.Verbose, "verbose", "v", false, "show the suite's own output")
}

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

func validKinds(kinds []string) error {
	known := slices.Concat(check.ProvableKinds, check.AdviceKinds, []string{"none"})
	for _, kind := range kinds {
		if err := oneOf("fail-on", kind, known...); err != nil {
			return err
		}
	}
	return nil
}

func validMode(mode string) error {
	return oneOf("mode", mode, check.Semantic, check.Paper, check.Static)
}
