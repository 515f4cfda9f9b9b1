package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bddup/bddup/clone/bench"
	"github.com/bddup/bddup/clone/bench/store"
	"github.com/bddup/bddup/inject/score"
)

// benchScoring holds the flags with which detections are scored.
type benchScoring struct {
	given bench.Scoring
	flags *pflag.FlagSet
	tools []string
}

func (s *benchScoring) register(flags *pflag.FlagSet) {
	s.flags = flags
	flags.Float64Var(&s.given.Tolerance, "tolerance", 0,
		"the share of a fragment's lines that a match may miss at each end (default: the containment)")
	flags.Float64Var(&s.given.Similarity, "required-similarity", 0, "the least similarity, from 0 to 1, of a pair "+
		"that counts as a match (default: 0.6, or the least similarity if that is lower)")
}

func (s *benchScoring) registerTools(flags *pflag.FlagSet) {
	flags.StringArrayVar(&s.tools, "tool", nil, "only the tool of this name; may be repeated")
}

func (s *benchScoring) validate() error {
	if t := s.given.Tolerance; !(t >= 0 && t < 0.5) {
		return fmt.Errorf("--tolerance is %v; give a share of 0 or more and less than 0.5, such as 0.15", t)
	} else if r := s.given.Similarity; !(r >= 0 && r <= 1) {
		return fmt.Errorf("--required-similarity is %v; give a share from 0 to 1, such as 0.6", r)
	}
	return nil
}

func (s *benchScoring) score(ctx context.Context, path string) (scored bench.Scored, err error) {
	e, err := store.Load(ctx, path, s.tools...)
	if err != nil {
		return scored, err
	}
	scored = bench.Scored{File: filepath.Base(path), Experiment: e, Scoring: bench.DefaultScoring(e.Settings)}
	if s.flags.Changed("tolerance") {
		scored.Scoring.Tolerance = s.given.Tolerance
	}
	if s.flags.Changed("required-similarity") {
		scored.Scoring.Similarity = s.given.Similarity
	}
	if scored.Units, err = scored.Scoring.Score(ctx, e); err == nil && len(scored.Units) == 0 {
		err = fmt.Errorf("%s has no results yet; run bddup bench evaluate on it", path)
	}
	return scored, err
}

// benchReport holds the flags of the report.
type benchReport struct {
	benchScoring
	outputs
	details, common bool
}

func (r *benchReport) register(flags *pflag.FlagSet) {
	r.benchScoring.register(flags)
	r.outputs.register(flags, score.Formats())
	flags.BoolVar(&r.details, "details", false, "give the counts of every row, and list each miss and each wrong pair")
}

func (r *benchReport) validate(paths []string) error {
	for _, file := range r.files {
		_, out, _ := strings.Cut(file, ":")
		if slices.ContainsFunc(paths, func(path string) bool { return sameFile(path, out) }) {
			return fmt.Errorf("--output %s would overwrite the experiment; give another file", file)
		}
	}
	return cmp.Or(r.benchScoring.validate(), r.outputs.validate())
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (a *app) benchReportCommand() *cobra.Command {
	r := &benchReport{}
	cmd := &cobra.Command{
		Use:     "report FILE...",
		Short:   "Print recall and precision by operator, mutator and type; several experiments are pooled",
		Example: "  bddup bench report c.db --tolerance 0\n  bddup bench report c.db java.db --common --output html:bench.html",
	}
	r.register(cmd.Flags())
	r.registerTools(cmd.Flags())
	cmd.Flags().BoolVar(&r.common, "common", false, "count only the systems on which every tool has finished")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(someExperiments(args), r.validate(args)); err != nil {
			return err
		}
		return a.benchReport(cmd.Context(), r, args)
	}
	return cmd
}

func (a *app) benchReport(ctx context.Context, r *benchReport, paths []string) error {
	var all []bench.Scored
	for _, path := range paths {
		scored, err := r.score(ctx, path)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(all, func(s bench.Scored) bool { return s.Digest == scored.Digest }); i >= 0 {
			return fmt.Errorf("%s and %s hold the same mutant systems; join them with bddup bench merge", paths[i], path)
		}
		if r.common {
			scored.Common()
		}
		all = append(all, scored)
	}
	report := bench.NewReport(all)
	report.Details = r.details
	return r.emit(a.stdout, func(w io.Writer, format string, _ bool) error { return report.Write(w, format) })
}

// benchReview holds the flags of the review.
type benchReview struct {
	benchScoring
	reviewer, format string
	valid, invalid   []string
	list             bool
}

func (a *app) benchReviewCommand() *cobra.Command {
	r := &benchReview{}
	cmd := &cobra.Command{
		Use:   "review FILE",
		Short: "Judge the pairs of which the validator is unsure",
		Example: "  bddup bench review c.db --reviewer NAME\n  bddup bench review c.db --format json\n" +
			"  bddup bench review c.db --valid ID,ID --invalid ID",
	}
	flags := cmd.Flags()
	r.register(flags)
	r.registerTools(flags)
	flags.StringVar(&r.reviewer, "reviewer", "", "the name that the report credits the answers to")
	flags.BoolVar(&r.list, "list", false, "print the queue, and ask nothing")
	flags.StringVar(&r.format, "format", "text", "the format of the list: text, json")
	flags.StringSliceVar(&r.valid, "valid", nil, "the IDs of pairs that are clones; asks nothing")
	flags.StringSliceVar(&r.invalid, "invalid", nil, "the IDs of pairs that are none; asks nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(oneExperiment(args), r.validate(), oneOf("format", r.format, "text", "json")); err != nil {
			return err
		}
		scored, err := r.score(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		if len(r.valid)+len(r.invalid) == 0 && (r.list || flags.Changed("format")) {
			return a.print(bench.ListQueue(bench.Queue(scored.Corpus, scored.Units), r.format))
		}
		return a.benchReview(cmd, r, args[0], scored)
	}
	return cmd
}

func (a *app) benchReview(cmd *cobra.Command, r *benchReview, path string, scored bench.Scored) error {
	f, err := store.Open(cmd.Context(), path)
	if err != nil {
		return err
	}
	defer f.Close()
	queue, answers := bench.Queue(scored.Corpus, scored.Units), map[string]store.Review{}
	switch {
	case len(r.valid)+len(r.invalid) > 0:
		if answers, err = scored.Answers(queue, r.valid, r.invalid, r.reviewer); err == nil {
			err = f.SetReviews(cmd.Context(), answers)
		}
	case len(queue) > 0 && !interactive(cmd):
		return errors.New("the review needs a terminal; elsewhere use --list, and then --valid and --invalid")
	default:
		err = bench.Review(queue, a.asker(cmd), func(id string, valid bool) error {
			answers[id] = store.Review{Valid: valid, Reviewer: r.reviewer}
			return f.SetReviews(cmd.Context(), map[string]store.Review{id: answers[id]})
		})
	}
	if err == nil {
		queue = slices.DeleteFunc(queue, func(q bench.Question) bool { _, ok := answers[q.ID]; return ok })
		a.say("bddup: %d answered, %d still unsure", len(answers), len(queue))
	}
	return err
}
