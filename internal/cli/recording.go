package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/godog"
	"github.com/bddup/bddup/trace/jvm"
	"github.com/bddup/bddup/trace/record"
)

// recordFlags adds the flags of every command that runs a suite.
func recordFlags(flags *pflag.FlagSet, o *record.Options) {
	flags.StringSliceVar(&o.API, "api", nil, "packages, files or classes whose public functions are the public API (default: all that is not glue)")
	flags.StringSliceVar(&o.Glue, "glue", nil, "packages, files or classes that are test code, besides those that bddup recognises")
	flags.BoolVar(&o.Isolate, "isolate", false, "run each scenario in a fresh process")
	flags.DurationVar(&o.Timeout, "timeout", 0, "stop after this long, such as 90s or 10m, and keep what has finished")
	flags.BoolVarP(&o.Verbose, "verbose", "v", false, "show the suite's own output")
}

// jvmCommand matches the programs that say that a suite is Java's.
var jvmCommand = regexp.MustCompile(`^(mvn|gradle|java)w?(\.\w+)?$`)

// detect finds the runner of a project. One with both languages is taken for Go's,
// unless the command or the files at its top say otherwise.
func detect(dir string, command []string) (record.Runner, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; give the folder of the project, or use --mode static", dir)
	}
	detectors := []func(string) record.Runner{godog.Detect, jvm.Detect}
	if len(command) > 0 && jvmCommand.MatchString(filepath.Base(command[0])) || tree.HasAny(dir, jvmFiles...) && !tree.HasAny(dir, goFiles...) {
		slices.Reverse(detectors)
	}
	for _, d := range detectors {
		if runner := d(dir); runner != nil {
			return runner, nil
		}
	}
	return nil, fmt.Errorf("no suite found in %s: no Go file there imports github.com/cucumber/godog, and it is no Maven or Gradle project. "+
		"Give the folder of the project, or use --mode static to compare the feature files of any runner", dir)
}

// These files mark the root of a project.
var (
	goFiles  = []string{"go.mod", "go.work"}
	jvmFiles = []string{"pom.xml", "build.gradle", "build.gradle.kts"}
)

// record runs the suite, with progress on a terminal.
func (a *app) record(ctx context.Context, o record.Options) (*trace.Set, error) {
	if o.Timeout < 0 {
		return nil, errors.New("--timeout must not be negative")
	}
	runner, err := detect(o.Dir, o.Command)
	if err != nil {
		return nil, err
	}
	o.Output = a.stderr
	if width := terminalWidth(a.stderr); width > 0 && !o.Verbose {
		o.Progress = (&progress{out: a.stderr, width: width}).show
		defer o.Progress(record.Progress{})
	}
	return record.Run(ctx, runner, o)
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
