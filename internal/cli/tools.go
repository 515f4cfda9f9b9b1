package cli

import (
	"context"
	"errors"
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
