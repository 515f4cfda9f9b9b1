package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/inject/score"
	"github.com/bddup/bddup/inject/unfold"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/pat"
)

// withAdvice is semantic mode with its advice counted as candidates too, and withMutants the same for check --mutate.
const withAdvice, withMutants = "semantic+advice", "semantic+mutate"

// evalModes are those that "all" stands for.
var evalModes = []string{"semantic", withAdvice, "paper", "static"}

// evaluation holds the flags of eval.
type evaluation struct {
	check.Options
	toolRuns
	outputs
	modes, labels []string
	from, export  string
	mutants       mutation.Options
}

func (a *app) evalCommand() *cobra.Command {
	e := &evaluation{Options: check.Options{Mode: check.Semantic}}
	cmd := &cobra.Command{
		Use:   "eval [DIR] --labels TSV [--mode M] [--tool TOOL] [-- TEST COMMAND]",
		Short: "Score the modes, and code clone detectors, against labelled pairs",
		Example: "  bddup eval copy --labels copy/labels.tsv\n" +
			"  bddup eval --labels labels.tsv --mode all --tool cpd --tool jscpd\n" +
			"  bddup eval --from experiment --output html:eval.html",
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&e.labels, "labels", nil, "the known pairs; repeat it to add a review")
	flags.StringVar(&e.from, "from", "", "apply this experiment to a temporary copy, and score that")
	flags.StringSliceVar(&e.modes, "mode", []string{"semantic"},
		"any of "+strings.Join(evalModes, ", ")+", or all of these; "+withMutants)
	flags.StringVar(&e.export, "export-unjudged", "", "write the reported pairs without a label to this file")
	flags.StringArrayVar(&e.Traces, "traces", nil, "score stored traces and run no suite; more files may follow")
	e.outputs.register(flags, score.Formats())
	e.toolRuns.register(flags)
	mutantFlags(flags, &e.mutants, checkBudget)
	resultsFlag(flags, &e.mutants)
	a.traceFlags(flags, &e.Options)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(readCheck(cmd, args, &e.Options), e.validate(flags)); err != nil {
			return err
		}
		known, err := labels.ReadAll(e.labels)
		if err != nil {
			return err
		}
		if e.from != "" {
			injected, done, err := a.replay(cmd.Context(), e)
			if err != nil {
				return err
			}
			defer done()
			known = append(injected, known...)
		}
		return a.evaluate(cmd.Context(), e, known)
	}
	return cmd
}

func (e *evaluation) validate(flags *pflag.FlagSet) error {
	mutates := slices.Contains(e.modes, withMutants)
	if err := unusedMutantFlag(flags, "--mode "+withMutants); err != nil && !mutates {
		return err
	}
	switch {
	case slices.Contains(e.modes, "all") && mutates:
		e.modes = append(slices.Clone(evalModes), withMutants)
	case slices.Contains(e.modes, "all"):
		e.modes = evalModes
	case !flags.Changed("mode") && len(e.specs) > 0:
		e.modes = nil
	}
	for _, mode := range e.modes {
		if err := oneOf("mode", mode, append(evalModes, withMutants, "all")...); err != nil {
			return err
		}
	}
	switch {
	case len(e.labels) == 0 && e.from == "":
		return errors.New("--labels is missing; give a file of known pairs, such as the labels.tsv that bddup inject writes")
	case e.from != "" && len(e.Traces) > 0:
		return errors.New("--from changes the suite, so stored traces do not fit it; leave --traces out")
	case len(e.modes)+len(e.specs) == 0:
		return errors.New("--mode is empty; give a mode or a --tool")
	case e.export != "":
		if err := writable("--export-unjudged", e.export); err != nil {
			return err
		}
	}
	return cmp.Or(e.outputs.validate(), e.toolRuns.validate())
}

func (a *app) evaluate(ctx context.Context, e *evaluation, known []labels.Label) error {
	if !slices.ContainsFunc(known, func(l labels.Label) bool { return l.Source != labels.Review }) {
		return fmt.Errorf("%s: no pair is labelled; add rows below the header, "+
			"or give the labels that the review adds to", strings.Join(e.labels, ", "))
	}
	// With the feature files at hand, a wrong label shows before the suite has run.
	features, unread := e.Project().Load()
	places := labels.Places(features.Scenarios)
	if unread == nil && len(e.Traces) == 0 && len(places) > 0 {
		if _, err := labels.Resolve(known, places); err != nil {
			return err
		}
	}
	result := &score.Evaluation{}
	detections, ran, err := a.detections(ctx, e, result)
	if err != nil {
		return err
	}
	places = union(ran, places)
	pairs, err := labels.Resolve(known, places)
	if err != nil {
		return cmp.Or(unread, err)
	}
	truth := score.NewTruth(pairs)
	for _, d := range detections {
		result.Modes = append(result.Modes, truth.Measure(d))
	}
	if result.Scenarios = cmp.Or(len(ran), len(places)); len(e.tools) > 0 {
		if err := cmp.Or(unread, e.runTools(ctx, features.Scenarios, truth, result)); err != nil {
			return err
		}
	}
	a.warn(result.Warnings)
	if e.export != "" {
		review := result.Review(labels.NewIndex(places))
		if err := labels.WriteReview(e.export, review); err != nil {
			return err
		}
		a.say("bddup: wrote %d pairs to %s; set each relation, and give the file as a second --labels", len(review), e.export)
	}
	return e.emit(a.stdout, func(w io.Writer, format string, _ bool) error { return result.Write(w, format) })
}

// detections runs the modes, with one run of the suite for all. It returns the scenarios that the suite has.
func (a *app) detections(
	ctx context.Context, e *evaluation, result *score.Evaluation,
) (all []score.Detection, ran []pat.Place, err error) {
	if slices.Contains(e.modes, withMutants) {
		if err := a.prepareMutants(e.Options, &e.mutants); err != nil {
			return nil, nil, err
		}
	}
	var traced *check.Verdict
	for _, mode := range e.modes {
		v := traced
		switch {
		case mode == "static":
			e.Mode = mode
			v, err = check.Compare(ctx, e.Options)
		case traced == nil:
			if e.Mode = "paper"; slices.ContainsFunc(e.modes, isSemantic) {
				e.Mode = "semantic"
			}
			traced, err = check.Compare(ctx, e.Options)
			v = traced
		}
		if err == nil && v.Failure == nil && mode == withMutants {
			v = check.Mutate(ctx, v, e.mutants)
		}
		if err != nil || v.Failure != nil {
			if err == nil {
				a.warn(v.Warnings)
				err = v.Failure
			}
			return nil, nil, err
		}
		r := v.Result
		if mode == "paper" && r.Mode != mode {
			r = pat.Paper(e.Included(v.Set), pat.Options{})
		}
		if result.Warnings = union(result.Warnings, v.Warnings); mode != "static" {
			ran = r.Places
		}
		all = append(all, score.Detected(mode, r, v.Set, mode == withAdvice || mode == withMutants))
	}
	return all, ran, nil
}

func isSemantic(mode string) bool { return mode != check.Paper && mode != check.Static }

func union[T comparable](a, b []T) (all []T) {
	seen := map[T]bool{}
	for _, item := range slices.Concat(a, b) {
		if !seen[item] {
			seen[item], all = true, append(all, item)
		}
	}
	return all
}

// toolRuns holds the flags with which eval runs code clone detectors.
type toolRuns struct {
	specs, inputs []string
	minTokens     int
	tools         []*detector.Tool
}

func (t *toolRuns) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&t.specs, "tool", nil,
		"a code clone detector: "+strings.Join(detector.Shipped(), ", ")+", or NAME=COMMAND; may be repeated")
	flags.StringSliceVar(&t.inputs, "tool-input", []string{"unfolded"},
		"what the tools read: unfolded (the scenarios as code), features, or both with a comma")
	flags.IntVar(&t.minTokens, "min-tokens", 10, "the size of the smallest clone that a tool reports")
}

func (t *toolRuns) validate() (err error) {
	for _, input := range t.inputs {
		if err := oneOf("tool-input", input, "unfolded", "features"); err != nil {
			return err
		}
	}
	if t.minTokens < 1 || len(t.inputs) == 0 {
		return errors.New("--min-tokens must be at least 1, and --tool-input must not be empty")
	}
	t.tools, err = detector.ParseAll(t.specs)
	return err
}

// runTools adds each tool's score on each input to the result.
func (e *evaluation) runTools(
	ctx context.Context, all []gherkin.Scenario, truth *score.Truth, to *score.Evaluation,
) error {
	for _, input := range e.inputs {
		dir, err := scratch.New()
		if err != nil {
			return err
		}
		defer dir.Remove()
		var unfolded *unfold.Result
		if input == "features" {
			unfolded, err = unfold.Features(e.Dir, dir.Path, all)
		} else {
			unfolded, err = unfold.Write(ctx, e.Dir, dir.Path, unfold.Options{Command: e.Command})
		}
		if err != nil {
			return err
		}
		to.Warnings = union(to.Warnings, unfolded.Warnings)
		job := detector.Job{Dir: dir.Path, MinTokens: e.minTokens, Timeout: e.Timeout}
		for _, tool := range e.tools {
			scored, err := unfolded.Score(ctx, tool, job, truth, tool.Name+" on "+input)
			if err != nil {
				return err
			}
			to.Tools = append(to.Tools, scored)
		}
	}
	return nil
}
