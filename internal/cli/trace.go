package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/internal/sys/atomicfile"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/report"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/record"
	"github.com/bddup/bddup/trace/seal"
	"github.com/bddup/bddup/trace/store"
)

func (a *app) traceCommand() *cobra.Command {
	c := comparison{mode: "semantic", Options: record.Options{Reruns: doubts(anyTags)}}
	var out, part string
	cmd := &cobra.Command{
		Use:     "trace [DIR] --out TRACES [--shard I/N] [-- TEST COMMAND]",
		Short:   "Run the suite and store its traces as XML",
		Example: "  bddup trace --out traces.xml\n  bddup trace --out traces.xml.gz -- make bdd\n  bddup trace --shard 2/4 --out part-2.xml.gz",
	}
	flags := cmd.Flags()
	flags.StringVarP(&out, "out", "o", "", "the file to write; a name that ends in .gz is compressed")
	flags.StringVar(&part, "shard", "", "run only part I of N, such as 2/4; check --traces merges the parts")
	flags.BoolVar(&c.Values, "values", false, "keep readable values, secrets included, beside their digests")
	featureFlags(flags, &c.features)
	c.registerRun(a, flags)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var shard trace.Shard
		if flags.Changed("shard") {
			shard, err = store.ParseShard(part)
			c.Only = func(all []trace.Scenario) ([]trace.Scenario, error) { return store.Divide(all, &shard), nil }
			c.Reruns = allThenDoubts
		}
		if err := cmp.Or(err, c.arguments(cmd, args), writable("--out", out)); err != nil {
			return err
		}
		if c.Key, err = seal.New(shard.Count > 1); err != nil {
			return err
		}
		if shard.Count > 1 && !seal.IsGiven() {
			a.say("bddup: %s is not set, so this shard fits only those recorded on this machine", seal.Variable)
		}
		var files trace.Sources
		c.Built = func(roots []string) { files = c.sources().Take(cmd.Context(), roots, c.Key) }
		set, err := record.Run(cmd.Context(), c.Options)
		if err != nil {
			return err
		}
		set.Sources, set.Settings, set.Shard, set.Key = files, settings(c.Options, c.Key), shard, c.Key.ID
		c.sources().Complete(cmd.Context(), set)
		a.warn(set.Warnings)
		if err := store.Write(out, set); err != nil {
			return err
		}
		a.say("bddup: wrote the traces of %d passed scenarios to %s", len(firstPasses(set)), out)
		if shard.Count > 1 { // whether anything passed is a question for all shards together
			return cmp.Or(aborted(set), allPassed(c.included(set), c.strict))
		}
		return a.judgeWhole(&c, c.included(set))
	}
	return cmd
}

// judgeWhole names the scenarios that a whole run has missed, and returns an error if it allows no verdict.
func (a *app) judgeWhole(c *comparison, set *trace.Set) error {
	cover := c.coverage(set, false)
	if a.warn(cover.warnings()); len(cover.unrun) > 0 {
		a.warn([]string{"these scenarios did not run: " + report.ByFile(cover.unrun)})
	}
	return cmp.Or(aborted(set), usable(set, c.strict), cover.complete(c.strict))
}

func firstPasses(set *trace.Set) (passed []trace.Scenario) {
	for _, s := range set.Scenarios {
		if s.Look == 1 && s.Status == trace.Passed {
			passed = append(passed, s)
		}
	}
	return passed
}

// allThenDoubts gives every scenario of a shard a second look, since its twin may be in another.
func allThenDoubts(set *trace.Set) []trace.Scenario {
	if n := len(set.Scenarios); n > 0 && set.Scenarios[n-1].Look > 1 {
		return pat.Doubts(set, anyTags)
	}
	return firstPasses(set)
}

// writable refuses a path that cannot take a file, before a long run is spent on it.
func writable(flag, path string) error {
	if path == "" {
		return fmt.Errorf("%s is missing; give the file to write", flag)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s %s is a folder; give the name of a file", flag, path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return atomicfile.Check(path)
}
