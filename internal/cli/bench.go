package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bddup/bddup/clone/bench"
	"github.com/bddup/bddup/clone/bench/corpus"
	"github.com/bddup/bddup/clone/bench/mutate"
	"github.com/bddup/bddup/clone/syntax"
	"github.com/bddup/bddup/inject/detector"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/trace/store"
)

func (a *app) benchCommand() *cobra.Command {
	run := a.benchRunCommand()
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure code clone detectors on injected, mutated clones",
		Long: "bddup bench injects mutated copies of real code into a subject system, runs clone detectors on each\n" +
			"mutant system, and reports their recall and precision for each kind of edit.\n\n" +
			"On a terminal, bddup bench alone asks for each option and explains it.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !interactive(cmd) {
				return errors.New("bench needs a command: run, generate, evaluate, review, report, " +
					"export, import or merge; see bddup bench --help")
			}
			run.SetContext(cmd.Context())
			return run.RunE(run, nil)
		},
	}
	cmd.AddCommand(run, a.benchGenerateCommand(), a.benchEvaluateCommand(), a.benchReportCommand(),
		a.benchReviewCommand(), a.benchExportCommand(),
		a.benchJoinCommand("import FILE --out EXPERIMENT",
			"Check a file that someone sent, and add its systems, results and reviews to yours", oneExperiment),
		a.benchJoinCommand("merge FILE... --out EXPERIMENT",
			"Join the shards, or other copies, of one experiment", someExperiments))
	return cmd
}

// benchGeneration holds the flags of the first phase.
type benchGeneration struct {
	bench.Generation
	mutators []string
}

func (g *benchGeneration) register(flags *pflag.FlagSet) {
	d := corpus.Defaults()
	flags.SortFlags = false
	flags.StringVar(&g.Subject, "subject", "", "the folder of source files that the clones are injected into")
	flags.BoolVar(&g.InPlace, "in-place", false, "select from the subject and inject only the mutant, as in the 2009 paper")
	flags.StringVar(&g.Repository, "repository", "", "the folder of other source files that the fragments are selected from")
	flags.StringVar(&g.Language, "language", "", "c, csharp, go or java (default: that of most files in the subject)")
	flags.StringVar(&g.Granularity, "granularity", d.Granularity,
		"what a fragment is: function, block, or sequence of statements")
	flags.IntVar(&g.Fragments, "fragments", d.Fragments, "how many fragments to select; each goes through every mutator")
	flags.StringSliceVar(&g.mutators, "mutator", nil,
		"an operator, a sequence as NAME=mSRI+mILs, all for each operator alone, or random for random sequences; "+
			"may be repeated (default: all and random)")
	flags.IntVar((*int)(&g.Mutants), "mutants", int(d.Mutants),
		"how many mutants each mutator makes of each fragment; 25 gives about the 2009 paper's 10,000 systems")
	flags.IntVar((*int)(&g.Edits), "edits", int(d.Edits),
		"the most edits in a mutant, whose number is drawn at random; 1 is the 2013 paper's form")
	flags.IntVar(&g.Injections, "injections", d.Injections,
		"how many mutant systems to make of each clone, each with it in other places")
	flags.IntVar(&g.MinLines, "min-lines", d.MinLines, "the fewest lines that a fragment has")
	flags.IntVar(&g.MaxLines, "max-lines", d.MaxLines, "the most lines that a fragment has")
	flags.IntVar(&g.MinTokens, "min-tokens", d.MinTokens, "the fewest tokens that a fragment has")
	flags.IntVar(&g.MaxTokens, "max-tokens", d.MaxTokens, "the most tokens that a fragment has")
	flags.Float64Var(&g.MinSimilarity, "min-similarity", d.MinSimilarity,
		"the least share, from 0 to 1, that a mutant keeps of its fragment")
	flags.Float64Var(&g.Containment, "containment", d.Containment,
		"the least distance of an edit from the fragment's ends, as a share of its lines")
	flags.Uint64Var(&g.Seed, "seed", d.Seed, "the same seed, settings and sources give the same systems")
	flags.BoolVar(&g.Replace, "replace", false,
		"replace the systems of an existing file; detections on those that stay the same are kept")
}

func (g *benchGeneration) validate() (err error) {
	switch {
	case g.Subject == "":
		return errors.New("--subject is missing; give the folder of source files to inject into")
	case g.Repository == "" && !g.InPlace:
		return errors.New("--repository is missing; give a folder to select fragments from, " +
			"or --in-place to select them from the subject")
	case g.Repository != "" && g.InPlace:
		return errors.New("--in-place selects from the subject; leave --repository out")
	case g.Language == "":
		if g.Language, err = corpus.Language(g.Subject); err != nil {
			return err
		}
	}
	language, err := syntax.Named(g.Language)
	if g.Language = string(language); err != nil {
		return err
	}
	if g.Mutators, err = corpus.ParseMutators(g.mutators); err != nil {
		return err
	}
	return g.Validate()
}

func operatorHelp() string {
	help := "Operators:"
	for _, o := range mutate.Operators() {
		help += fmt.Sprintf("\n  %-8s type %d  %s", o.Name, o.Type, o.Description)
	}
	return help
}

func (a *app) benchGenerateCommand() *cobra.Command {
	g := &benchGeneration{}
	cmd := &cobra.Command{
		Use:     "generate FILE --subject DIR --repository DIR",
		Short:   "Make the mutant systems, and store them in FILE",
		Long:    "Make the mutant systems, and store them in FILE. Run it again to resume.\n\n" + operatorHelp(),
		Example: "  bddup bench generate c.db --subject gzip --repository httpd --mutator all --mutator edited=mSRI+mILs",
	}
	g.register(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args, err := a.guideIfBare(cmd, args)
		if err != nil {
			return ignoreDeclined(err)
		}
		if err := cmp.Or(oneExperiment(args), g.validate()); err != nil {
			return err
		}
		return a.benchGenerate(cmd.Context(), g, args[0])
	}
	return cmd
}

func oneExperiment(args []string) error {
	switch len(args) {
	case 0:
		return errors.New("the experiment's file is missing; give one, such as experiment.db")
	case 1:
		return nil
	}
	return fmt.Errorf("%q is one argument too many; give one experiment's file", args[1])
}

func someExperiments(args []string) error { return oneExperiment(args[:min(len(args), 1)]) }

func (a *app) benchGenerate(ctx context.Context, g *benchGeneration, path string) error {
	if err := writable("the experiment", path); err != nil {
		return err
	}
	progress, end := a.progressBar("generating")
	summary, err := g.Run(ctx, path, progress)
	if end(); err != nil {
		return resumable(ctx, err)
	}
	a.warn(summary.Warnings(g.Fragments))
	a.say("bddup: %s has %d mutant systems, from %d of %d fragments",
		filepath.Base(path), summary.Systems, summary.Fragments, summary.Candidates)
	return nil
}

func resumable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errors.New("interrupted; with the experiment in a file, the same command resumes")
	}
	return err
}

// progressBar draws on a terminal only.
func (a *app) progressBar(stage string) (progress func(done, total int), end func()) {
	if terminalWidth(a.stderr) == 0 {
		return func(int, int) {}, func() {}
	}
	var bar *progressbar.ProgressBar
	progress = func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetWidth(24),
				progressbar.OptionSetDescription(stage), progressbar.OptionThrottle(time.Second/10),
				progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true),
				progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done) // a bar that cannot be drawn does no harm
	}
	return progress, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}

// benchEvaluation holds the flags of the second phase.
type benchEvaluation struct {
	bench.Evaluation
	specs []string
	shard string
}

func (e *benchEvaluation) register(flags *pflag.FlagSet) {
	flags.SortFlags = false
	flags.StringArrayVar(&e.specs, "tool", nil, "a detector: "+strings.Join(detector.Shipped(), ", ")+
		", or NAME=COMMAND; may be repeated (default: "+strings.Join(detector.Variants(), ", ")+")")
	flags.IntVar(&e.MinTokens, "tool-tokens", 0,
		"the fewest tokens in a clone that the tools are to report (default: half of the least fragment)")
	flags.IntVar(&e.MinLines, "tool-lines", 0,
		"the fewest lines in a clone that the tools are to report (default: a third of the least fragment)")
	flags.DurationVar(&e.Timeout, "timeout", 5*time.Minute, "how long a tool may take on one system; 0 is no limit")
	flags.IntVar(&e.Jobs, "jobs", runtime.GOMAXPROCS(0), "how many tools run at once")
	flags.IntVar(&e.Sample, "sample", 0, "run on only this many systems, spread evenly over the mutators (default: all)")
	flags.StringVar(&e.shard, "shard", "", "run only part I of N, as I/N; bddup bench merge joins the parts")
	flags.BoolVar(&e.Retry, "retry", false, "run the tools again where they crashed or timed out")
}

func (e *benchEvaluation) validate() (err error) {
	switch {
	case e.Jobs < 1:
		return errors.New("--jobs must be at least 1")
	case min(e.MinTokens, e.MinLines, e.Sample) < 0 || e.Timeout < 0:
		return errors.New("--tool-tokens, --tool-lines, --sample and --timeout must not be negative")
	case e.shard != "":
		if e.Shard, err = store.ParseShard(e.shard); err != nil {
			return err
		}
	}
	if len(e.specs) == 0 {
		e.specs = detector.Variants()
	}
	e.Tools, err = detector.ParseAll(e.specs)
	return err
}

func (a *app) benchEvaluateCommand() *cobra.Command {
	e := &benchEvaluation{}
	cmd := &cobra.Command{
		Use:   "evaluate FILE [--tool TOOL]...",
		Short: "Run detectors on the mutant systems",
		Long: "Run detectors on the mutant systems, and store what they report. Only what FILE lacks is run,\n" +
			"so the same command resumes. A command that FILE records is never run.",
		Example: "  bddup bench evaluate c.db\n" +
			"  bddup bench evaluate c.db --tool cpd --tool 'mine=./detect --csv {dir}' --sample 100",
	}
	e.register(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(oneExperiment(args), e.validate()); err != nil {
			return err
		}
		efforts, err := a.benchEvaluate(cmd.Context(), e, args[0])
		return cmp.Or(err, bench.Unusable(efforts))
	}
	return cmd
}

func (a *app) benchEvaluate(ctx context.Context, e *benchEvaluation, path string) ([]bench.Effort, error) {
	progress, end := a.progressBar("evaluating")
	efforts, err := e.Run(ctx, path, progress)
	if end(); err != nil {
		return nil, resumable(ctx, err)
	}
	for _, t := range efforts {
		if t.Changed {
			a.warnf("%s had another command or version before; those results no longer count", t.Tool)
		}
		a.say("bddup: %s: %d run, %d reused", t.Tool, t.Ran, t.Reused)
		if t.Failed > 0 {
			a.warnf("%s did not finish on %d of the systems, which --retry runs again; it %s",
				t.Tool, t.Failed, t.Failure)
		}
	}
	return efforts, nil
}

func (a *app) benchRunCommand() *cobra.Command {
	g, e, r := &benchGeneration{}, &benchEvaluation{}, &benchReport{}
	cmd := &cobra.Command{
		Use:   "run [FILE] --subject DIR --repository DIR [--tool TOOL]...",
		Short: "Generate, evaluate and report; without FILE, nothing is kept",
		Long:  "Generate, evaluate and report. Without FILE, nothing is kept.\n\n" + operatorHelp(),
		Example: "  bddup bench run --subject examples/clones/subject --repository examples/clones/repository " +
			"--fragments 3 --mutants 1",
	}
	g.register(cmd.Flags())
	e.register(cmd.Flags())
	r.register(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args, err := a.guideIfBare(cmd, args)
		if err != nil {
			return ignoreDeclined(err)
		}
		if len(args) == 0 {
			dir, err := scratch.New()
			if err != nil {
				return err
			}
			defer dir.Remove()
			args = []string{filepath.Join(dir.Path, "experiment.db")}
		}
		if err := cmp.Or(oneExperiment(args), g.validate(), e.validate(), r.validate(args)); err != nil {
			return err
		}
		for _, t := range e.Tools {
			if _, err := t.Version(cmd.Context(), g.Language); err != nil {
				return err
			}
		}
		if err := a.benchGenerate(cmd.Context(), g, args[0]); err != nil {
			return err
		}
		efforts, err := a.benchEvaluate(cmd.Context(), e, args[0])
		if err != nil {
			return err
		}
		return cmp.Or(a.benchReport(cmd.Context(), r, args), bench.Unusable(efforts))
	}
	return cmd
}
