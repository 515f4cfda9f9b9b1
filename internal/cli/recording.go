package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog"
	"github.com/bddup/bddup/trace/jvm"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

// runners are those that bddup has. A project with suites of several is taken for the
// first one's, unless the command or the files at its top say otherwise.
var runners = runner.Set{
	godog.Runner,
	jvm.Runner,
}

// recordFlags adds the flags of every command that runs a suite, and shows the run on standard error.
func (a *app) recordFlags(flags *pflag.FlagSet, o *record.Options) {
	o.Runners, o.Output = runners, a.stderr
	if width := terminalWidth(a.stderr); width > 0 {
		o.Progress = (&progress{out: a.stderr, width: width}).show
	}
	flags.StringSliceVar(&o.API, "api", nil, "packages, files or classes whose public functions are the public API (default: all that is not glue)")
	flags.StringSliceVar(&o.Glue, "glue", nil, "packages, files or classes that are test code, besides those that bddup recognises")
	flags.BoolVar(&o.Isolate, "isolate", false, "run each scenario in a fresh process")
	flags.DurationVar(&o.Timeout, "timeout", 0, "stop after this long, such as 90s or 10m, and keep what has finished")
	flags.BoolVarP(&o.Verbose, "verbose", "v", false, "show the suite's own output")
}

// statuses counts the first looks by how they ended, and lists those that did not pass.
func statuses(set *trace.Set) (counts map[trace.Status]int, summary string) {
	counts = map[trace.Status]int{}
	for _, s := range set.Scenarios {
		if s.Look == 1 {
			counts[s.Status]++
		}
	}
	var parts []string
	for status, n := range counts {
		if status != trace.Passed {
			parts = append(parts, fmt.Sprint(n, " ", status))
		}
	}
	slices.Sort(parts)
	return counts, strings.Join(parts, ", ")
}

// usable returns an error if a set allows no verdict.
func usable(set *trace.Set, strict bool) error {
	switch counts, summary := statuses(set); {
	case len(counts) == 0:
		return errors.New("the traces hold no scenario; record them again with bddup trace")
	case counts[trace.Passed] == 0 && counts[trace.Undefined] > 0:
		return fmt.Errorf("nothing was traced: no scenario passed (%s). Check that the suite registers its step definitions, "+
			"give the command that runs it after --, or use --mode static", summary)
	case counts[trace.Passed] == 0:
		return fmt.Errorf("nothing was traced: no scenario passed (%s). Make the suite pass, or use --mode static; --verbose shows its output", summary)
	}
	return allPassed(set, strict)
}

// allPassed returns an error if strict is set and a scenario ran without passing. A suite
// that does not know the steps of another's scenario does not count.
func allPassed(set *trace.Set, strict bool) error {
	if !strict {
		return nil
	}
	passed := map[pat.Place]bool{}
	for _, s := range firstPasses(set) {
		passed[pat.Place{File: s.File, Line: s.Line}] = true
	}
	for _, s := range set.Scenarios {
		unknown := s.Status == trace.Undefined || s.Status == trace.NotRun
		foreign := unknown && passed[pat.Place{File: s.File, Line: s.Line}]
		if s.Look == 1 && s.Status != trace.Passed && s.Status != trace.Skipped && !foreign {
			_, summary := statuses(set)
			return fmt.Errorf("--strict: not every scenario passed (%s); the first is %s:%d (%q)", summary, s.File, s.Line, s.Name)
		}
	}
	return nil
}

func aborted(set *trace.Set) error {
	if set.Aborted == "" {
		return nil
	}
	return fmt.Errorf("%s; only the scenarios that had finished were traced", set.Aborted)
}
