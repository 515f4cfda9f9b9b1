package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// comparison holds the flags that decide a result.
type comparison struct {
	record.Options
	features     gherkin.Options
	mode         string
	traces       []string
	ignoreTags   []string
	gaps, strict bool
	// refresh lets stored traces be brought up to date by a run.
	refresh bool
}

// verdict is a result, and what to say along with it.
type verdict struct {
	*pat.Result
	warnings []string
	// set is all that ran, unless the mode is static.
	set   *trace.Set
	align func(a, b pat.Place) []pat.Row
	// elsewhere is set for stored traces that come without their project.
	elsewhere bool
	// failure means that the result is shown but decides nothing.
	failure error
}

// register adds the flags of every command that compares scenarios.
func (c *comparison) register(a *app, flags *pflag.FlagSet) {
	flags.StringVar(&c.mode, "mode", "semantic", "semantic, paper (call signatures only) or static (equal steps; runs nothing)")
	flags.StringArrayVar(&c.traces, "traces", nil, "compare stored traces and run nothing; more files may follow")
	flags.BoolVar(&c.gaps, "gaps", false, "in paper mode, let one trace be any subsequence of another")
	ignoreTagsFlag(flags, &c.ignoreTags)
	featureFlags(flags, &c.features)
	c.registerRun(a, flags)
}

func ignoreTagsFlag(flags *pflag.FlagSet, globs *[]string) {
	flags.StringSliceVar(globs, "ignore-tags", nil, "tags in which a duplicate may differ from its keeper, such as '@JIRA-*'")
}

// anyTags is for traces that are stored, since any tags may be ignored when they are compared.
var anyTags = pat.Options{IgnoreTags: []string{"*"}}

// registerRun adds the flags that decide how the suite runs.
func (c *comparison) registerRun(a *app, flags *pflag.FlagSet) {
	flags.BoolVar(&c.strict, "strict", false, "exit with 2 if a scenario failed, is pending or undefined, or never ran")
	a.recordFlags(flags, &c.Options)
}

// arguments reads the folder, the further trace files and the test command.
func (c *comparison) arguments(cmd *cobra.Command, args []string) (err error) {
	if args, c.Command, err = splitCommand(cmd, args); err != nil {
		return err
	}
	if len(c.traces) > 0 {
		args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
			info, err := os.Stat(arg)
			if err != nil || !info.IsDir() {
				c.traces = append(c.traces, arg)
			}
			return err != nil || !info.IsDir()
		})
	}
	if c.Dir, err = projectDir(args); err != nil {
		return err
	}
	given := len(c.Command) > 0
	if err := configure(cmd, &c.Options); err != nil {
		return err
	}
	c.Excludes = c.features.Excludes
	since := cmd.Flags().Lookup("since")
	c.refresh = since != nil && since.Value.String() != ""
	switch {
	case c.gaps && c.mode != "paper":
		return errors.New("--gaps belongs to the paper's algorithm; add --mode paper")
	case c.mode == "static" && len(c.traces) > 0:
		return errors.New("--mode static reads feature files, not traces; drop --traces or choose another mode")
	case len(c.traces) > 0 && given && !c.refresh:
		return errors.New("--traces runs nothing without --since, so it takes no test command")
	}
	return cmp.Or(validMode(c.mode), validFeatureOptions(c.features))
}

func (a *app) compare(ctx context.Context, c *comparison, o pat.Options) (*verdict, error) {
	o.Gaps, o.IgnoreTags = c.gaps, c.ignoreTags
	if c.mode == "static" {
		return compareFeatures(c, o)
	}
	v := &verdict{}
	if c.mode == "semantic" {
		c.Reruns = func(set *trace.Set) []trace.Scenario { return pat.Doubts(c.included(set), o) }
	}
	if c.mode == "paper" {
		c.Needs = runner.Calls
	}
	obtain := a.fresh
	if len(c.traces) > 0 {
		obtain = a.fromStored
	}
	set, err := obtain(ctx, c, v)
	if err != nil {
		return nil, err
	}
	v.set, set = set, c.included(set)
	v.align = pat.Aligner(set)
	if c.mode == "paper" {
		v.Result = pat.Paper(set, o)
	} else {
		v.Result = pat.Semantic(set, o)
	}
	if v.Abridged {
		v.warnings = append(v.warnings, fmt.Sprintf("there are over %d pairs, so each redundant scenario is listed with only one identical and one longer scenario", pat.MaxPairs))
	}
	cover := c.coverage(set, v.elsewhere)
	v.Unrun, v.warnings = cover.unrun, slices.Concat(v.warnings, set.Warnings, cover.warnings())
	v.failure = cmp.Or(v.failure, usable(set, c.strict), compared(v.Result, set), cover.complete(c.strict))
	return v, nil
}

// compared returns an error if no scenario was traced well enough to be found a duplicate.
func compared(r *pat.Result, set *trace.Set) error {
	kept := slices.ContainsFunc(r.Skipped, func(n pat.Note) bool { return n.Reason == pat.KeepTag })
	if len(r.Skipped) == r.Scenarios && !kept {
		return errors.New("nothing was traced: no scenario's own steps called production code. " +
			"If bddup took that code for glue, name it with --api; if the suite drives a program or server, use the default mode")
	}
	counts := func(s trace.Scenario) bool {
		return !slices.ContainsFunc(s.Steps, func(step trace.Step) bool { return !step.Gap.StepsCount() })
	}
	if len(r.Unfollowed) > 0 && !slices.ContainsFunc(firstPasses(set), counts) {
		first := r.Unfollowed[0]
		return fmt.Errorf("nothing could be compared, since every trace is incomplete; for %s, %s. "+
			"Mend that, or use --mode static", first.Place, first.Reason)
	}
	return nil
}

// fresh runs the suite.
func (a *app) fresh(ctx context.Context, c *comparison, v *verdict) (*trace.Set, error) {
	set, err := record.Run(ctx, c.Options)
	if err == nil {
		v.failure = aborted(set)
	}
	return set, err
}

func compareFeatures(c *comparison, o pat.Options) (*verdict, error) {
	features, err := c.project().Load()
	if err != nil {
		return nil, err
	}
	v := &verdict{Result: pat.Static(features.Scenarios, o), align: pat.StepAligner(features.Scenarios)}
	for _, w := range append(features.Warnings, gherkin.IdleColumns(features.Scenarios)...) {
		v.warnings = append(v.warnings, w.Error())
	}
	if v.Scenarios == 0 {
		v.failure = fmt.Errorf("no scenario found in %s; give a folder with .feature files", c.Dir)
	}
	return v, nil
}

// doubts chooses the scenarios that a comparison wants another look at.
func doubts(o pat.Options) func(*trace.Set) []trace.Scenario {
	return func(set *trace.Set) []trace.Scenario { return pat.Doubts(set, o) }
}
