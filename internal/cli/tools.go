package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/inject/score"
	"github.com/bddup/bddup/inject/unfold"
	"github.com/bddup/bddup/internal/sys/scratch"
)

// toolRuns holds the flags with which eval runs code clone detectors.
type toolRuns struct {
	specs, inputs []string
	minTokens     int
	tools         []*detector.Tool
}

func (t *toolRuns) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&t.specs, "tool", nil, "a code clone detector: "+strings.Join(detector.Shipped(), ", ")+", or NAME=COMMAND; may be repeated")
	flags.StringSliceVar(&t.inputs, "tool-input", []string{"unfolded"}, "what the tools read: unfolded (the scenarios as code), features, or both with a comma")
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
func (a *app) runTools(ctx context.Context, e *evaluation, scenarios []gherkin.Scenario, truth *score.Truth, result *score.Evaluation) error {
	for _, input := range e.inputs {
		dir, err := scratch.New()
		if err != nil {
			return err
		}
		defer dir.Remove()
		var unfolded *unfold.Result
		if input == "features" {
			unfolded, err = unfold.Features(e.Dir, dir.Path, scenarios)
		} else {
			unfolded, err = unfold.Write(ctx, e.Dir, dir.Path, unfold.Options{Command: e.Command})
		}
		if err != nil {
			return err
		}
		result.Warnings = union(result.Warnings, unfolded.Warnings)
		var spans []score.Span
		for _, m := range unfolded.Methods {
			if input != "features" && m.End-m.Start > 1 { // a method's body is all that can be a clone
				m.Start, m.End = m.Start+1, m.End-1
			}
			spans = append(spans, score.Span{Scenario: m.Scenario, Fragment: detector.Fragment{File: m.File, Start: m.Start, End: m.End}})
		}
		for _, tool := range e.tools {
			o, err := tool.Run(ctx, detector.Job{Dir: dir.Path, Language: unfolded.Language, MinTokens: e.minTokens, Timeout: e.Timeout})
			if err != nil {
				return err
			} else if o.Status != detector.Finished {
				return fmt.Errorf("%s %s, so it has no score: %s", tool.Name, o.Status, o.Detail)
			}
			matches := score.Match(o.Classes, spans)
			result.Tools = append(result.Tools, score.ToolScore{Score: truth.Measure(matches.Detection(tool.Name + " on " + input)), Linked: matches.Linked()})
		}
	}
	return nil
}
