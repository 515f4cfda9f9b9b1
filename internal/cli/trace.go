package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/report"
	"github.com/bddup/bddup/trace"
	"github.com/bddup/bddup/trace/store"
)

func (a *app) traceCommand() *cobra.Command {
	c := check.Options{Mode: check.Semantic}
	var out, part string
	cmd := &cobra.Command{
		Use:   "trace [DIR] --out TRACES [--shard I/N] [-- TEST COMMAND]",
		Short: "Run the suite and store its traces as XML",
		Example: "  bddup trace --out traces.xml\n  bddup trace --out traces.xml.gz -- make bdd\n" +
			"  bddup trace --shard 2/4 --out part-2.xml.gz",
	}
	flags := cmd.Flags()
	flags.StringVarP(&out, "out", "o", "", "the file to write; a name that ends in .gz is compressed")
	flags.StringVar(&part, "shard", "", "run only part I of N, such as 2/4; check --traces merges the parts")
	flags.BoolVar(&c.Values, "values", false, "keep readable values, secrets included, beside their digests")
	a.traceFlags(flags, &c)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var shard trace.Shard
		if flags.Changed("shard") {
			shard, err = store.ParseShard(part)
		}
		if err := cmp.Or(err, readCheck(cmd, args, &c), writable("--out", out)); err != nil {
			return err
		}
		v, err := check.Record(cmd.Context(), c, shard)
		if err != nil {
			return err
		}
		a.warn(v.Warnings)
		if err := store.Write(out, v.Set); err != nil {
			return err
		}
		a.say("bddup: wrote the traces of %d passed scenarios to %s", len(check.Passed(v.Set)), out)
		if len(v.Unrun) > 0 {
			a.warn([]string{"these scenarios did not run: " + report.ByFile(v.Unrun)})
		}
		return v.Failure
	}
	return cmd
}
