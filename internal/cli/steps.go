package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bddup/bddup/check/steps"
	"github.com/bddup/bddup/internal/render/inert"
	"github.com/bddup/bddup/internal/sys/tree"
	"github.com/bddup/bddup/trace/record"
)

func (a *app) stepsCommand() *cobra.Command {
	var o steps.Options
	var format string
	cmd := &cobra.Command{
		Use:   "steps [DIR] [-- TEST COMMAND]",
		Short: "List the step definitions that are unused, ambiguous or do the same",
		Long: "List the step definitions that are unused, ambiguous or do the same, for godog and Cucumber-JVM.\n" +
			"The suite is not run: a test command only gives its build tags.\n\n" +
			"Exit status: 0 whatever is found, 2 if the glue or the features could not be read.",
		Example: "  bddup steps\n  bddup steps --format json -- go test -tags bdd ./...",
	}
	cmd.Flags().StringVar(&format, "format", "text", "text or json")
	featureFlags(cmd.Flags(), &o.Features)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var suite record.Options
		err := cmp.Or(readProject(cmd, args, &suite), oneOf("format", format, "text", "json"),
			validFeatureOptions(o.Features))
		if err != nil {
			return err
		}
		if tree.Folder(suite.Dir) != suite.Dir {
			return fmt.Errorf("%s is a file; give the folder that has the glue and the features", suite.Dir)
		}
		o.Command, o.Root = suite.Command, runners.BuildRoot(suite.Dir)
		report, err := steps.Find(cmd.Context(), suite.Dir, o)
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
