package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/internal/atomicfile"
	"github.com/bddup/bddup/internal/record"
	"github.com/bddup/bddup/internal/sources"
	"github.com/bddup/bddup/internal/stored"
	"github.com/bddup/bddup/pat"
	"github.com/bddup/bddup/trace"
)

func (a *app) traceCommand() *cobra.Command {
	c := comparison{mode: "semantic", Options: record.Options{Again: doubts(anyTags)}}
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
	c.registerRun(flags)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var shard trace.Shard
		if flags.Changed("shard") {
			shard, err = stored.ParseShard(part)
			c.Only = func(all []trace.Scenario) ([]trace.Scenario, error) { return stored.Divide(all, &shard), nil }
			c.Again = allThenDoubts
		}
		if err := cmp.Or(err, c.arguments(cmd, args), writable("--out", out)); err != nil {
			return err
		}
		var files trace.Sources
		c.Built = func(roots []string) { files = sources.Take(cmd.Context(), c.Dir, roots) }
		set, err := a.record(cmd.Context(), c.Options)
		if err != nil {
			return err
		}
		set.Sources, set.Settings, set.Shard = files, settings(c.Options), shard
		sources.Complete(cmd.Context(), c.Dir, set)
		a.warn(set.Warnings)
		if err := stored.Write(out, set); err != nil {
			return err
		}
		a.say("bddup: wrote the traces of %d passed scenarios to %s", len(firstPasses(set)), out)
		if shard.Count > 1 { // whether anything passed is a question for all shards together
			return cmp.Or(aborted(set), allPassed(set, c.strict))
		}
		return cmp.Or(aborted(set), usable(set, c.strict))
	}
	return cmd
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
