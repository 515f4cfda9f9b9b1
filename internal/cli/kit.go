package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/gherkin"
	"github.com/bddup/bddup/inject/kit"
	"github.com/bddup/bddup/inject/labels"
	"github.com/bddup/bddup/inject/plant"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/runner"
)

func (a *app) kitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "kit [DIR] --seed N [--out FOLDER]",
		Short:   "Print task sheets and an answer form for people who write duplicates",
		Example: "  bddup inject kit --seed 1\n  bddup inject kit --seed 1 --count 10 --out ../experiment",
	}
	seed := cmd.Flags().Int64("seed", 1, "the same seed gives the same sheets")
	count := cmd.Flags().Int("count", 6, "the number of tasks for each protocol")
	out := cmd.Flags().StringP("out", "o", "", "start an experiment in this new folder, instead of printing the sheets")
	format := cmd.Flags().String("format", "text", "text or json")
	var reading gherkin.Options
	featureFlags(cmd.Flags(), &reading)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir, err := projectDir(args)
		if err = cmp.Or(err, oneOf("format", *format, "text", "json")); err != nil {
			return err
		}
		project := &record.Options{Config: runner.Config{Dir: dir}}
		if err := cmp.Or(configure(cmd, project), validFeatureOptions(reading)); err != nil {
			return err
		}
		if entries, _ := os.ReadDir(*out); len(entries) > 0 {
			return fmt.Errorf("--out %s is not empty; give a new folder", *out)
		} else if *count < 1 {
			return errors.New("--count must be at least 1")
		}
		features, err := gherkin.Open(dir, reading).Load()
		if err != nil {
			return err
		}
		files, warnings, err := kit.Kit(tree.Folder(dir), features.Scenarios, *seed, *count)
		if err != nil {
			return err
		}
		if a.warn(warnings); *out != "" {
			for _, f := range files {
				file := filepath.Join(*out, f.Path)
				if err := cmp.Or(writable("--out", file), atomicfile.WriteBytes(file, []byte(f.Content))); err != nil {
					return err
				}
			}
			a.say("bddup: wrote the kit to %s; its README.md says what goes where", *out)
		}
		var text strings.Builder
		if *format == "json" {
			text.WriteString(inert.JSON(map[string]any{"version": 1, "files": files}))
		} else if *out == "" {
			for _, f := range files[:len(files)-kit.NotForWriters] {
				fmt.Fprintf(&text, "==> %s <==\n%s\n", f.Path, f.Content)
			}
		}
		return a.print(text.String())
	}
	return cmd
}

// applyAnswers puts an experiment into a scratch copy. The caller must close the site.
func (a *app) applyAnswers(
	ctx context.Context, o record.Options, reading gherkin.Options, from, out string,
) (*plant.Site, *kit.Applied, error) {
	answers, err := kit.Load(from, gherkin.Open(o.Dir, reading))
	if err != nil {
		return nil, nil, err
	}
	a.warn(answers.Warnings)
	for _, p := range answers.Unmapped {
		a.warnf("%s (%q) is mapped to no original, so it is left out", p, p.Name)
	}
	site, err := plant.Open(o, reading, out)
	if err != nil {
		return nil, nil, err
	}
	applied, err := answers.Apply(ctx, site)
	if err != nil {
		site.Close()
		return nil, nil, err
	}
	return site, applied, nil
}

// replay points an evaluation at a scratch copy with the experiment in it.
func (a *app) replay(ctx context.Context, e *evaluation) (known []labels.Label, done func(), err error) {
	unused := filepath.Join(os.TempDir(), fmt.Sprint("bddup-no-copy-", os.Getpid())) // nothing is committed
	site, applied, err := a.applyAnswers(ctx, e.Suite(), e.Features, e.from, unused)
	if err != nil {
		return nil, nil, err
	}
	e.Options.Options = site.Options
	return applied.Labels("."), site.Close, nil
}

// injectFrom applies an experiment to a copy, and reports the scenarios that do not run yet.
func (a *app) injectFrom(
	ctx context.Context, o record.Options, reading gherkin.Options, from, out, format string,
) error {
	site, applied, err := a.applyAnswers(ctx, o, reading, from, out)
	if err != nil {
		return err
	}
	defer site.Close()
	set, err := record.Run(ctx, site.Options)
	if err == nil {
		err = check.Aborted(set)
	}
	if err == nil {
		err = applied.Commit()
	}
	if err != nil {
		return err
	}
	if notice := site.Notice(); notice != "" {
		a.say("bddup: %s", inert.Text(notice))
	}
	return a.print(applied.Report(ctx, set, format))
}
