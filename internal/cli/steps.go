package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check/steps"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/tree"
)

func (a *app) stepsCommand() *cobra.Command {
	var o steps.Options
	var format string
	cmd := &cobra.Command{
		Use:   "steps [DIR] [-- TEST COMMAND]",
		Short: "List the step definitions that are unused, ambiguous or do the same",
		Long: "List the step definitions that are unused, ambiguous or do the same. No scenario runs.\n" +
			"For Go and Java the source is read, and a test command only gives its build tags.\n" +
			"For JavaScript and Python the test command loads the glue.\n\n" +
			"Exit status: 0 whatever is found, 2 if the glue or the features could not be read.",
		Example: "  bddup steps\n  bddup steps --format json -- go test -tags bdd ./...",
	}
	cmd.Flags().StringVar(&format, "format", "text", "text or json")
	a.runFlags(cmd.Flags(), &o.Suite)
	featureFlags(cmd.Flags(), &o.Features)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		suite := &o.Suite
		err := cmp.Or(readProject(cmd, args, suite), oneOf("format", format, "text", "json"),
			validFeatureOptions(o.Features))
		if err != nil {
			return err
		}
		if tree.Folder(suite.Dir) != suite.Dir {
			return fmt.Errorf("%s is a file; give the folder that has the glue and the features", suite.Dir)
		}
		o.Root = runners.BuildRoot(suite.Dir)
		report, err := steps.Find(cmd.Context(), o)
		if err != nil {
			return err
		}
		text := report.Text()
		if format == "json" {
			text = inert.JSON(report)
		}
		_, err = io.WriteString(a.stdout, text)
		return err
	}
	return cmd
}
