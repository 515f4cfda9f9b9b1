package cli

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/mutation"
	"github.com/bddup/bddup/internal/sys/sandbox"
	"github.com/bddup/bddup/trace/store"
)

var errWorkers = errors.New("--workers must be from 1 to 1024")

// mutantFlags adds the flags of every command that runs mutants.
func mutantFlags(flags *pflag.FlagSet, o *mutation.Options, budget time.Duration) {
	flags.DurationVar(&o.Budget, "budget", budget, "the time for trying mutants, after tracing and building")
	flags.Uint64Var(&o.Seed, "seed", 1, "decides the order in which mutants are tried")
	flags.BoolVar(&o.Unconfined, "unconfined", false, "run mutants with your files and network, where they can do harm")
	flags.IntVar(&o.Workers, "workers", 0, "how many mutants run at once (default: one for each core; 1 if unconfined)")
}

// shardFlags adds the flags of the commands whose results are kept.
func shardFlags(flags *pflag.FlagSet, o *mutation.Options) {
	flags.Func("shard", "try only part `I/N` of the mutants, such as 2/4; --results joins the parts",
		func(text string) (err error) {
			o.Shard, err = store.ParseShard(text)
			return err
		})
	resultsFlag(flags, o)
}

func resultsFlag(flags *pflag.FlagSet, o *mutation.Options) {
	flags.StringVar(&o.Results, "results", "", "the folder that keeps the results of mutants (default: the cache)")
}

// prepareMutants returns an error unless the suite of a check can run with mutants, and gives the options that suite.
func (a *app) prepareMutants(c check.Options, o *mutation.Options) error {
	switch {
	case o.Budget <= 0:
		return errors.New("--budget must be more than nothing, such as 30s or 10m")
	case o.Workers < 0 || o.Workers > 1024:
		return errWorkers
	}
	if err := mutation.Supported(c.Options); err != nil {
		return err
	}
	o.Run = c.Suite()
	return sandbox.Require("mutants", o.Unconfined)
}
