package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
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
	exports                 []string
	all, fresh, review      bool
	reviews, replay         string
	pairs, tests, classPath string
	sample                  int
}

func (a *app) equivCommand() *cobra.Command {
	var e equivalence
	cmd := &cobra.Command{
		Use:   "equiv PATH...",
		Short: "Find C and Java functions that behave alike; this runs them",
		Example: "  bddup equiv src\n  bddup equiv old.c new.c --function parse --all --output json:report.json\n" +
			"  bddup equiv --pairs labels.csv\n" +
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
	flags.StringVar(&e.tests, "export-tests", "", "write the groups' inputs as JUnit and C tests into this new folder")
	flags.StringVar(&e.pairs, "pairs", "", "score the labelled pairs of this CSV file, or of EqBench's folder")
	flags.IntVar(&e.sample, "sample", 0, "score only this many of --pairs, chosen by --seed")
	flags.StringVar(&e.classPath, "class-path", "", "the jars and folders of classes that Java methods may use")
	flags.StringVar(&e.Limits.CompileCommands, "compile-commands", "",
		"the compile_commands.json of the C files (default: the nearest)")
	flags.DurationVar(&e.Budget, "budget", 0, "stop after this time, and report what is known")
	flags.BoolVar(&e.Unconfined, "unconfined", false,
		"where the code cannot be confined, run it with your files and network")
	cmd.MarkFlagsMutuallyExclusive("all", "min-match")
	for _, other := range []string{"replay", "function", "reviews"} {
		cmd.MarkFlagsMutuallyExclusive("pairs", other)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e.Paths, e.Limits.ClassPath, e.Tests = args, filepath.SplitList(e.classPath), e.tests != ""
		if err := cmp.Or(e.validate(), e.validateFiles()); err != nil {
			return err
		}
		e.Progress = a.progressBar
		if !e.fresh {
			e.Resume = program()
		}
		if e.replay != "" {
			return a.replayCounterexamples(cmd.Context(), &e)
		} else if e.pairs != "" {
			return a.scorePairs(cmd.Context(), &e)
		}
		return a.findEquivalent(cmd, &e)
	}
	return cmd
}

func (e *equivalence) validate() error {
	switch l := e.Limits; {
	case len(e.Paths) == 0 && e.replay+e.pairs == "":
		return errors.New("no path is given; name the files or folders to search")
	case len(e.Paths) > 0 && e.pairs != "":
		return errors.New("--pairs names its own files; give no path with it")
	case e.sample < 0 || e.sample > 0 && e.pairs == "":
		return errors.New("--sample needs --pairs, and a number above 0")
	case e.Budget < 0:
		return errors.New("--budget must be above 0")
	case !(e.MinMatch >= 0 && e.MinMatch <= 100):
		return errors.New("--min-match must be from 0 to 100")
	case l.Tests < 1 || l.Timeout <= 0 || e.Jobs < 1:
		return errors.New("--tests, --test-timeout and --jobs must be above 0")
	case l.Elements < 1 || l.Elements > equiv.MaxElements:
		return fmt.Errorf("--elements must be from 1 to %d", equiv.MaxElements)
	}
	return nil
}

func (e *equivalence) validateFiles() error {
	err := cmp.Or(e.outputs.validate(), validFiles("export", e.exports, equiv.ExportFormats()))
	if e.Tests {
		err = cmp.Or(err, equiv.CheckTestFolder(e.tests))
	}
	if e.review && e.reviews == "" {
		return errors.New("--review needs a file for its answers; add --reviews FILE")
	} else if e.review {
		return cmp.Or(err, writable("--reviews", e.reviews))
	}
	return err
}

func (a *app) findEquivalent(cmd *cobra.Command, e *equivalence) error {
	if e.all {
		e.MinMatch = 0
	}
	reviews, err := equiv.OpenReviews(e.reviews)
	if err != nil {
		return err
	}
	result, err := equiv.Run(cmd.Context(), e.Options)
	if err != nil {
		return err
	}
	if reviews.Apply(result); e.review && cmd.Context().Err() == nil {
		if err := reviews.Queue(result).Ask(a.asker(cmd)); err != nil {
			return err
		}
	}
	return a.deliver(cmd.Context(), e, result, result.Write)
}

func (a *app) scorePairs(ctx context.Context, e *equivalence) error {
	labelled, err := equiv.ReadLabels(e.pairs)
	if err != nil {
		return err
	}
	if e.sample > 0 {
		labelled = equiv.Sample(labelled, e.sample, e.Limits.Seed)
	}
	scores, err := equiv.Score(ctx, labelled, e.Options)
	if err != nil {
		return err
	}
	return a.deliver(ctx, e, scores.Result, scores.Write)
}

// deliver writes the report and the exports. After an interrupt it writes only the report, which says that it is partial.
func (a *app) deliver(ctx context.Context, e *equivalence, r *equiv.Result, write func(io.Writer, string) error) error {
	if r.Resumed > 0 {
		a.say("bddup: took %d verdicts from an earlier run; --fresh runs all again", r.Resumed)
	}
	err := e.emit(a.stdout, func(w io.Writer, format string, _ bool) error { return write(w, format) })
	if ctx.Err() != nil {
		const advice = "the same command goes on from the pairs that are done"
		return errors.Join(err, errors.New("the run was interrupted; "+advice))
	}
	for _, export := range e.exports {
		format, path, _ := strings.Cut(export, ":")
		err = errors.Join(err, r.Export(ctx, format, path))
	}
	if e.Tests {
		err = errors.Join(err, r.ExportTests(e.tests))
	}
	return err
}

func (a *app) replayCounterexamples(ctx context.Context, e *equivalence) error {
	all, err := equiv.Replay(ctx, e.replay, e.Options)
	if err != nil {
		return err
	}
	err = e.emit(a.stdout, func(w io.Writer, format string, _ bool) error { return all.Write(w, format) })
	return cmp.Or(err, all.Failure())
}
