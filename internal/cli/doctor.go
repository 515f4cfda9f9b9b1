package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check/baseline"
	"github.com/bddup/bddup/check/doctor"
	"github.com/bddup/bddup/internal/config"
	"github.com/bddup/bddup/internal/render/words"
	"github.com/bddup/bddup/internal/sys/scratch"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/runner"
)

func (a *app) doctorCommand() *cobra.Command {
	var c comparison
	var g gate
	var format string
	cmd := &cobra.Command{
		Use:   "doctor [DIR] [-- TEST COMMAND]",
		Short: "Show the runner, toolchain and API that check would use, and what is missing",
		Long: "Show what check would use with the same flags, and what is missing. The suite is not run.\n\n" +
			"Exit status: 0 if check can run, 2 if it cannot.",
		Example: "  bddup doctor\n  bddup doctor --glue ./helper\n  bddup doctor --mode static features",
	}
	flags := cmd.Flags()
	flags.StringVar(&format, "format", "text", "text or json")
	c.register(a, flags)
	g.register(flags)
	flags.Lookup("verbose").Usage = "show long lists in full"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := c.arguments(cmd, args)
		var misconfigured error
		if err != nil && c.Dir != "" { // a faulty file is part of the report, and faulty usage is not
			if misconfigured = configure(cmd, &c.Options); misconfigured != nil {
				err = validMode(c.mode)
			}
		}
		if err := cmp.Or(err, oneOf("format", format, "text", "json"), validKinds(g.failOn)); err != nil {
			return err
		}
		if c.Timeout < 0 {
			return errors.New("--timeout must not be negative")
		}
		r := examine(cmd.Context(), &c, g, misconfigured)
		switch {
		case cmd.Context().Err() != nil:
			return errors.New("the run was interrupted")
		case format == "json":
			err = r.WriteJSON(a.stdout)
		default:
			err = r.WriteText(a.stdout, a.reportOptions().Colour, c.Verbose)
		}
		if problems := r.Problems(); err == nil && len(problems) > 0 {
			err = fmt.Errorf("check cannot run; see to: %s", strings.Join(problems, ", "))
		}
		return err
	}
	return cmd
}

func examine(ctx context.Context, c *comparison, g gate, misconfigured error) *doctor.Report {
	r := &doctor.Report{}
	r.Add(runner.Item{Name: "bddup", Status: runner.OK, Version: version(), Detail: fmt.Sprintf("%s (%s/%s)", version(), runtime.GOOS, runtime.GOARCH)})
	switch {
	case misconfigured != nil:
		r.Addf("configuration", runner.Problem, "%v", misconfigured)
	case tree.HasAny(folder(c.Dir), config.Name):
		r.Addf("configuration", runner.OK, "%s is valid", config.Name)
	default:
		r.Addf("configuration", runner.OK, "no %s, so flags and defaults apply", config.Name)
	}
	r.Addf("mode", runner.OK, "%s", c.mode)
	examineBaseline(ctx, c, g, r)
	r.Features(c.project(), c.mode == "static")
	runs := c.mode != "static" && len(c.traces) == 0
	if runs {
		examineRunner(ctx, c, r)
	} else {
		r.Addf("runner", runner.OK, "none is needed, because nothing is run")
	}
	if len(c.traces) > 0 {
		if _, err := readCurrent(ctx, c); err != nil {
			r.Addf("traces", runner.Problem, "%v", err)
		} else {
			r.Addf("traces", runner.OK, "%s read", words.Plural(len(c.traces), "file"))
		}
	}
	r.Git(ctx, folder(c.Dir))
	if g.since != "" {
		if changes, err := c.changesSince(ctx, g.since); err != nil {
			r.Addf("since", runner.Problem, "%v", err)
		} else {
			r.Addf("since", runner.OK, "%s added or changed since %s",
				words.Plural(changes.Count(), "scenario"), g.since)
		}
	}
	r.Cache(runs)
	return r
}

func examineBaseline(ctx context.Context, c *comparison, g gate, r *doctor.Report) {
	g.since = "" // it has an item of its own
	err := g.load(ctx, c)
	name := baseline.Name
	if path, err := filepath.Abs(g.baselinePath); err == nil && g.baselinePath != "" {
		name = runner.Relative(folder(c.Dir), path)
	}
	switch {
	case err != nil:
		r.Addf("baseline", runner.Problem, "%v", err)
	case g.ignoreBaseline:
		r.Addf("baseline", runner.OK, "none is read, because of --no-baseline")
	case g.accepted == nil:
		r.Addf("baseline", runner.OK, "none; bddup baseline accepts today's findings")
	case g.accepted.Mode != c.mode:
		r.Addf("baseline", runner.Warning, "%s is for --mode %s, so it accepts nothing here; use that mode, or run bddup baseline again", name, g.accepted.Mode)
	default:
		r.Addf("baseline", runner.OK, "%s accepts %s in %s mode", name, words.Plural(len(g.accepted.Findings), "finding"), g.accepted.Mode)
	}
}

func examineRunner(ctx context.Context, c *comparison, r *doctor.Report) {
	found, suite, err := runners.Detect(c.Config)
	if err != nil {
		r.Addf("runner", runner.Problem, "%v", err)
		return
	}
	r.Addf("runner", runner.OK, "%s", found.Name)
	dir, err := scratch.New()
	if err != nil {
		r.Addf("temporary", runner.Problem, "%v", err)
		return
	}
	defer dir.Remove()
	if err := dir.Room(); err != nil {
		r.Addf("temporary", runner.Problem, "%v", scratch.NoRoom(err))
		return
	}
	ctx, cancel := withLimit(ctx, c.Timeout)
	defer cancel()
	suite.Examine(ctx, c.Config, dir.Path, &r.Checklist)
}
