package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/clone/equiv"
)

// equivalence holds the flags of equiv.
type equivalence struct {
	equiv.Options
	outputs
	exports            []string
	all, fresh, review bool
	reviews, replay    string
}

func (a *app) equivCommand() *cobra.Command {
	var e equivalence
	cmd := &cobra.Command{
		Use:   "equiv PATH...",
		Short: "Find C and Java functions that behave alike; this runs them",
		Example: "  bddup equiv src\n  bddup equiv old.c new.c --function parse --all --output json:report.json\n" +
			"  bddup equiv --replay report.json\n  bddup equiv src --reviews reviews.json --review --export sqlite:groups.db",
	}
	flags := cmd.Flags()
	e.register(flags, equiv.Formats())
	flags.BoolVar(&e.all, "all", false, "list the different pairs too")
	flags.Float64Var(&e.MinMatch, "min-match", 100, "list the different pairs whose match rate is at least this percentage")
	flags.StringSliceVar(&e.Functions, "function", nil, "compare only the functions of these names")
	flags.BoolVar(&e.Twins, "twins", false, "compare Java methods that differ only in names and layout too")
	flags.BoolVar(&e.Limits.PaperFilters, "paper-filters", false, "leave out all the Java methods that the paper does")
	flags.IntVar(&e.Limits.Tests, "tests", 100, "the most paths to explore in one function")
	flags.IntVar(&e.Limits.Elements, "elements", 100, "the most elements in an array, string or collection")
	flags.DurationVar(&e.Limits.Timeout, "test-timeout", 2*time.Second, "the time limit of one execution")
	flags.Int64Var(&e.Limits.Seed, "seed", 1, "the seed of the random inputs")
	flags.IntVarP(&e.Jobs, "jobs", "j", runtime.GOMAXPROCS(0), "how many functions to work on at once")
	flags.BoolVar(&e.fresh, "fresh", false, "neither reuse nor keep verdicts")
	flags.StringVar(&e.replay, "replay", "", "run the counterexamples of this JSON report again")
	flags.StringVar(&e.reviews, "reviews", "", "the file that keeps the answers of --review")
	flags.BoolVar(&e.review, "review", false, "ask about each pair that never differed")
	flags.StringArrayVar(&e.exports, "export", nil,
		"write the groups as a data set, as sqlite:PATH or jsonl:PATH; may be repeated")
	flags.BoolVar(&e.Unconfined, "unconfined", false,
		"where the code cannot be confined, run it with your files and network")
	cmd.MarkFlagsMutuallyExclusive("all", "min-match")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e.Paths = args
		if err := cmp.Or(e.validate(), e.outputs.validate(), validFiles("export", e.exports, equiv.ExportFormats())); err != nil {
			return err
		}
		e.Progress = a.progressBar
		if e.replay != "" {
			return a.replayCounterexamples(cmd.Context(), &e)
		}
		return a.findEquivalent(cmd, &e)
	}
	return cmd
}

func (e *equivalence) validate() error {
	switch l := e.Limits; {
	case len(e.Paths) == 0 && e.replay == "":
		return errors.New("no path is given; name the files or folders to search")
	case !(e.MinMatch >= 0 && e.MinMatch <= 100):
		return errors.New("--min-match must be from 0 to 100")
	case l.Tests < 1 || l.Timeout <= 0 || e.Jobs < 1:
		return errors.New("--tests, --test-timeout and --jobs must be above 0")
	case l.Elements < 1 || l.Elements > equiv.MaxElements:
		return fmt.Errorf("--elements must be from 1 to %d", equiv.MaxElements)
	case e.review && e.reviews == "":
		return errors.New("--review needs a file for its answers; add --reviews FILE")
	case e.review:
		return writable("--reviews", e.reviews)
	}
	return nil
}

func (a *app) findEquivalent(cmd *cobra.Command, e *equivalence) error {
	if e.all {
		e.MinMatch = 0
	}
	if !e.fresh {
		e.Resume = program()
	}
	reviews, err := equiv.OpenReviews(e.reviews)
	if err != nil {
		return err
	}
	result, err := equiv.Run(cmd.Context(), e.Options)
	if err != nil {
		return err
	}
	if result.Resumed > 0 {
		a.say("bddup: took %d verdicts from an earlier run; --fresh runs all again", result.Resumed)
	}
	if reviews.Apply(result); e.review {
		if err := reviews.Queue(result).Ask(a.asker(cmd)); err != nil {
			return err
		}
	}
	for _, export := range e.exports {
		format, path, _ := strings.Cut(export, ":")
		if err := result.Export(cmd.Context(), format, path); err != nil {
			return err
		}
	}
	return e.emit(a.stdout, func(w io.Writer, format string, _ bool) error { return result.Write(w, format) })
}

func (a *app) replayCounterexamples(ctx context.Context, e *equivalence) error {
	all, err := equiv.Replay(ctx, e.replay, e.Options)
	if err != nil {
		return err
	}
	err = e.emit(a.stdout, func(w io.Writer, format string, _ bool) error { return all.Write(w, format) })
	return cmp.Or(err, all.Failure())
}
