package cli

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check"
	"github.com/bddup/bddup/check/minimize"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/tree"
)

func (a *app) minimizeCommand() *cobra.Command {
	c := check.Options{Mode: check.Semantic}
	var o minimize.Options
	var out outputs
	cmd := &cobra.Command{
		Use:   "minimize [DIR] [-- TEST COMMAND]",
		Short: "Find the quickest set of scenarios that kills every mutant that the suite kills",
		Long: "Find a least set of scenarios, by run time, that kills every mutant that the suite kills and takes\n" +
			"every branch that it takes. Nothing is deleted: run the set on every push, and the suite at night.\n\n" +
			"Exit status: 0 if a set was found, also when the budget ran out, and 2 if not.",
		Example: "  bddup minimize --write-set least\n" +
			"  bddup minimize --budget 1h --output html:least.html",
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Folder, "write-set", "", "a folder for a script that runs only the set, without bddup")
	out.register(flags, []string{"text", "json", "html"})
	mutantFlags(flags, &o.Mutants, 30*time.Minute)
	shardFlags(flags, &o.Mutants)
	a.traceFlags(flags, &c)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(readCheck(cmd, args, &c), out.validate()); err != nil {
			return err
		}
		if err := a.prepareMutants(c, &o.Mutants); err != nil {
			return err
		}
		if err := prepareSetFolder(&o, flags.Changed("write-set")); err != nil {
			return err
		}
		ctx, cancel := c.WithTimeout(cmd.Context())
		defer cancel()
		r, err := check.Minimize(ctx, c, o)
		if r == nil {
			return err
		}
		a.warn(r.Warnings)
		return errors.Join(err, out.emit(a.stdout, func(w io.Writer, format string, toFile bool) error {
			switch format {
			case "text":
				return r.WriteText(w, a.reportOptions().Colour && !toFile)
			case "html":
				return r.WriteHTML(w, filepath.Base(c.Dir))
			}
			_, err := io.WriteString(w, inert.JSON(r))
			return err
		}))
	}
	return cmd
}

// prepareSetFolder refuses a folder that cannot take the set, before a long run is spent on it.
func prepareSetFolder(o *minimize.Options, given bool) (err error) {
	switch {
	case !given:
		return nil
	case o.Folder == "":
		return errors.New("--write-set is empty; give the folder to write to")
	case o.Mutants.Shard.Count > 1:
		return errors.New("a shard tries too few mutants for --write-set; " +
			"gather the shards' --results in one folder, and run again without --shard")
	}
	if err := writable("--write-set", filepath.Join(o.Folder, minimize.ScriptFile)); err != nil {
		return err
	}
	o.Folder, err = tree.Absolute(o.Folder)
	return err
}
