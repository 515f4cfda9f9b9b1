package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/inject"
)

func (a *app) injectCommand() *cobra.Command {
	var o inject.Options
	var format string
	cmd := &cobra.Command{
		Use:   "inject [DIR] --out COPY --seed N [-- TEST COMMAND]",
		Short: "Plant known duplicates and near misses in a copy of the project, with COPY/labels.tsv",
		Example: "  bddup inject --out ../copy --seed 1\n" +
			"  bddup inject --out ../copy --seed 1 --count 20 --operators reword,merge,split",
		Args: cobra.ArbitraryArgs,
	}
	cmd.Flags().StringVar(&o.Out, "out", "", "the folder of the copy; it must be empty or not exist")
	cmd.Flags().Int64Var(&o.Seed, "seed", 1, "the same seed gives the same copy")
	cmd.Flags().IntVar(&o.Count, "count", 50, "how many scenarios to plant, near misses included")
	cmd.Flags().StringSliceVar(&o.Operators, "operators", nil,
		"which to use, of "+strings.Join(inject.Operators(), ", ")+" (default: all)")
	cmd.Flags().StringVar(&format, "format", "text", "the format on standard output: text, json")
	from := cmd.Flags().String("from", "", "plant the scenarios and glue of this experiment instead; see inject kit")
	a.recordFlags(cmd.Flags(), &o.Suite)
	featureFlags(cmd.Flags(), &o.Features)
	for _, name := range []string{"seed", "count", "operators"} {
		cmd.MarkFlagsMutuallyExclusive("from", name)
	}
	cmd.AddCommand(a.kitCommand())
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(readProject(cmd, args, &o.Suite), oneOf("format", format, "text", "json")); err != nil {
			return err
		}
		if err := validFeatureOptions(o.Features); err != nil {
			return err
		}
		if o.Out == "" {
			return errors.New("--out is missing; give the folder for the copy")
		}
		// The error would name the scratch copy if it came later.
		if _, _, err := runners.Detect(o.Suite.Config); err != nil {
			return err
		}
		if *from != "" {
			return a.injectFrom(cmd.Context(), o.Suite, o.Features, *from, o.Out, format)
		}
		o.Say = func(stage string) { a.say("bddup: %s", stage) }
		result, err := inject.Run(cmd.Context(), o)
		if err != nil {
			return err
		}
		a.warn(result.Warnings)
		return result.Write(a.stdout, format, o)
	}
	return cmd
}
