package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/report"
	"github.com/bddup/bddup/trace"
)

func (a *app) explainCommand() *cobra.Command {
	o := check.Options{Program: program}
	var format, dir string
	cmd := &cobra.Command{
		Use:     "explain FILE:LINE FILE:LINE [-- TEST COMMAND]",
		Short:   "Run two scenarios and show their steps, calls and checks side by side",
		Example: "  bddup explain features/fines.feature:15 features/fines.feature:16",
	}
	flags := cmd.Flags()
	flags.StringVar(&format, "format", "text", "text or json")
	flags.StringVar(&dir, "dir", "", "the project's folder (default: the project that holds the first file)")
	flags.StringArrayVar(&o.Traces, "traces", nil, "use stored traces and run nothing")
	flags.BoolVar(&o.Values, "values", false, "show run-time values, secrets included (default on a terminal)")
	ignoreTagsFlag(flags, &o.IgnoreTags)
	ageFlags(flags, &o.Gate)
	featureFlags(flags, &o.Features)
	a.recordFlags(flags, &o.Options)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if args, o.Command, err = splitCommand(cmd, args); err != nil {
			return err
		}
		if len(args) != 2 {
			return errors.New("explain takes two scenarios, each as FILE:LINE")
		}
		if o.Dir, err = projectDir([]string{cmp.Or(dir, projectOf(args[0]))}); err != nil {
			return err
		}
		first, err1 := parsePlace(o.Dir, args[0])
		second, err2 := parsePlace(o.Dir, args[1])
		if err := cmp.Or(configure(cmd, &o.Options), oneOf("format", format, "text", "json"), err1, err2); err != nil {
			return err
		}
		if err := validFeatureOptions(o.Features); err != nil {
			return err
		}
		if first == second {
			return fmt.Errorf("%s is given twice; name two scenarios", first)
		}
		if !flags.Changed("values") {
			o.Values = format == "text" && terminalWidth(a.stdout) > 0
		}
		o.Only = only(first, second)
		alignment, err := check.Explain(cmd.Context(), o, first, second)
		if err != nil {
			return err
		}
		return report.WriteAlignment(a.stdout, format, alignment, a.reportOptions())
	}
	return cmd
}

// projectOf returns the nearest root of a project above a feature file, or the current folder.
func projectOf(arg string) string {
	file, err := filepath.Abs(arg)
	for dir := filepath.Dir(file); err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if runners.IsProject(dir) {
			return dir
		}
	}
	return "."
}

// parsePlace reads FILE:LINE. The file is relative to the current folder or to the project's.
func parsePlace(dir, arg string) (pat.Place, error) {
	i := strings.LastIndex(arg, ":")
	line, err := strconv.Atoi(arg[i+1:])
	if i <= 0 || err != nil || line < 1 {
		return pat.Place{}, fmt.Errorf("%q is not FILE:LINE; "+
			"give the line of a scenario's title, or of an Examples row", arg)
	}
	file := arg[:i]
	if path, err := projectDir([]string{file}); err == nil {
		if rel, err := filepath.Rel(dir, path); err == nil {
			file = rel
		}
	}
	return pat.Place{File: filepath.ToSlash(filepath.Clean(file)), Line: line}, nil
}

// only chooses the scenarios at the given places.
func only(places ...pat.Place) func([]trace.Scenario) ([]trace.Scenario, error) {
	return func(all []trace.Scenario) (chosen []trace.Scenario, err error) {
		var known []pat.Place
		for _, s := range all {
			known = append(known, pat.Place{File: s.File, Line: s.Line})
		}
		for _, p := range places {
			if !slices.Contains(known, p) {
				return nil, pat.NoScenario(p, known)
			}
			for i, at := range known {
				if at == p {
					chosen = append(chosen, all[i])
				}
			}
		}
		return chosen, nil
	}
}
